"""Puts the pull requests that a conflicting job is missing before its own sources."""

from dataclasses import replace

from backport.cli.pick_flow.desk import Desk
from backport.cli.pick_flow.journal import Job, Source
from backport.model.picks import Conflicted, Resolved
from backport.model.requests import Target
from backport.picking.replay import pick
from backport.pipeline.chains import described, find_chain
from backport.pipeline.sources import Carried


def with_chain(desk: Desk, job: Job) -> Job:
    """A job for one source. If it applies as it is, nothing is added."""
    (source,), repo = job.sources, desk.connection.repo
    alone = pick(repo, source.landed, job.onto, desk.options)
    if not isinstance(alone, Conflicted | Resolved):
        return job
    if source.pull is None:
        note = "No prerequisite was carried, as this commit is not a whole pull request."
        return replace(job, notes=(*job.notes, note))
    carried = Carried(source.pull, source.landed)
    target = Target(desk.connection.github.target_name, job.target)
    chain = find_chain(carried, alone.conflict, target, desk.needs(carried), desk.inquiry, repo)
    conflicted = {file.path for file in alone.conflict.files} | {r.path for r in alone.resolutions}
    return replace(
        job,
        sources=(*(Source(each.landed, each.source) for each in chain.prerequisites), source),
        prerequisites=tuple(described(each, conflicted, repo) for each in chain.prerequisites),
        notes=(*job.notes, *chain.refusals),
    )
