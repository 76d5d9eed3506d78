"""Turns sources and branch names into jobs. It changes no ref and no file."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from backport.cli.pick.branches import taking_up
from backport.cli.pick.description import template_values
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Pending, Source
from backport.cli.pick.standing import Earlier
from backport.cli.pick.worktree import first_conflict
from backport.git.own_tree import WorkingTree
from backport.model.errors import BackportError
from backport.model.picks import Conflicted, Resolved
from backport.picking.replay import pick
from backport.pipeline.targets import branch_name_problem, refuse_if_too_many
from backport.text.quoting import code, codes
from backport.text.templates import fill

log = logging.getLogger(__name__)


def jobs_for(
    desk: Desk, sources: Sequence[Source], to: Sequence[str], *, one_pr: bool, chains: bool
) -> list[Job]:
    wanted: dict[str, list[Source]] = {}
    for source in sources:
        for target in _targets(desk, source, to):
            wanted.setdefault(target, []).append(source)
    refuse_if_too_many(len(wanted))
    desk.connection.target.fetch_commits([desk.heads[target] for target in wanted], 1)
    jobs: list[Job] = []
    for target, asked in wanted.items():
        log.debug("Looking at what %s has.", code(target))
        found = desk.standing.earlier_work(asked, target, named=bool(to))
        singles = [_job(desk, s, target, earlier) for s, earlier in zip(asked, found, strict=True)]
        if chains:
            singles = [with_chain(desk, job) if job.status == "planned" else job for job in singles]
        jobs += _batched(singles) if one_pr else singles
    return jobs


def _targets(desk: Desk, source: Source, to: Sequence[str]) -> list[str]:
    if targets := desk.standing.targets(source, [_without_remote(desk, name) for name in to]):
        return targets
    why = "has no backport label" if source.pull else "is no pull request, so it has no labels"
    raise BackportError(f"{source.name} {why}.", "Name a branch with `--to`.")


def _without_remote(desk: Desk, name: str) -> str:
    """People write `origin/2.x` as readily as `2.x`."""
    remote, _, rest = name.partition("/")
    is_remote = any(each.name == remote for each in desk.connection.project.remotes)
    return rest if is_remote and name not in desk.heads and rest in desk.heads else name


def _job(desk: Desk, source: Source, target: str, earlier: Earlier) -> Job:
    tip = desk.heads[target]
    job = Job((source,), target, tip, "", tip, backport=earlier.backport, notes=earlier.notes)
    if earlier.settled_as:
        return replace(job, status=earlier.settled_as)
    return replace(job, notes=(*job.notes, *source.landed.notes))


def with_chain(desk: Desk, job: Job) -> Job:
    """Puts before a job's one source the pull requests that it needs, if it conflicts."""
    (source,) = job.sources
    alone = pick(desk.connection.repo, source.landed, job.onto, desk.options)
    if not isinstance(alone, Conflicted | Resolved):
        return job
    along, refusals = desk.standing.chain(source, alone, job.target)
    notes = (*job.notes, *refusals)
    return replace(job, sources=(*along, source), prerequisites=tuple(along.values()), notes=notes)


def _batched(singles: Sequence[Job]) -> Iterator[Job]:
    yield from (job for job in singles if job.status != "planned")
    if planned := [job for job in singles if job.status == "planned"]:
        # One source may be another's prerequisite, and is then carried once.
        sources = {source.name: source for job in planned for source in job.sources}
        along = {f"#{each.number}": each for job in planned for each in job.prerequisites}
        asked = {job.sources[-1].name for job in planned}
        yield replace(
            planned[-1],
            sources=tuple(sources.values()),
            prerequisites=tuple(each for name, each in along.items() if name not in asked),
            notes=tuple(f"{job.sources[-1].name}: {note}" for job in planned for note in job.notes),
        )


def with_branches(desk: Desk, jobs: Sequence[Job], tree: WorkingTree) -> list[Job]:
    """Names each job's branch, and refuses one that would replace a person's commits."""
    reserved = {job.target for job in jobs} | {desk.connection.project.repo.default_branch}
    reserved |= {source.pull.base for job in jobs for source in job.sources if source.pull}
    named = []
    for job in jobs:
        if job.status == "planned":
            job = _with_branch(desk, job, tree, reserved)
            reserved.add(job.branch)
        named.append(job)
    return named


def _with_branch(desk: Desk, job: Job, tree: WorkingTree, reserved: set[str]) -> Job:
    pushes, draft = desk.choices.push, job.backport
    if draft and pushes and not desk.destinations.can_write:
        note = f"This takes the place of the draft #{draft.number}, which holds conflicts."
        job, draft = replace(job, backport=None, notes=(*job.notes, note)), None
    values = template_values(job, desk.connection.project.server.web)
    branch = draft.head if draft else fill(desk.config.templates.branch, values)
    job = replace(job, branch=branch, queue=tuple(map(Pending, range(len(job.sources)))))
    heads, where = desk.heads if draft else {}, desk.connection.target.repository
    if pushes and not draft:
        destination = desk.destinations.usual()
        heads, where = desk.connection.branches(destination.supply), destination.repo.name
        pulls = desk.connection.github.target.pulls
        if opened := destination.open_pull(pulls, branch, job.target):
            return replace(job, status="open", backport=opened, queue=())
        destination.supply.fetch_commits([heads[branch]] if branch in heads else [], 1)
    if problem := branch_name_problem(branch, heads, reserved):
        raise BackportError(problem.cause, "Pass another `--branch-name`.", detail=problem.detail)
    local = tree.commit_of(f"refs/heads/{branch}")
    job = taking_up(job, desk.connection.repo, local, heads.get(branch), where)
    if not (job.queue or draft) and (paths := first_conflict(desk, job)):
        # The branch was made earlier, as by `--no-push`, and its reviewer must still hear of this.
        note = f"This conflicted in {codes(paths)}, and was finished by hand."
        return replace(job, notes=(*job.notes, note))
    return job
