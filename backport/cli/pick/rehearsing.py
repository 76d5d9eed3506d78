"""What the engine makes of a whole source, before anything is done in the working tree."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Source
from backport.model.commits import Change
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Pick, Resolved
from backport.picking.comparison import compare
from backport.picking.merging import edits_of
from backport.picking.net_change import net_change
from backport.picking.replay import pick
from backport.picking.steps import Aids
from backport.text.comparison_warnings import comparison_warnings
from backport.text.quoting import code

_AS_ONE = "The commits conflict one by one, so their net change is carried as one commit."


def aids_for(desk: Desk, job: Job, source: Source) -> Aids:
    siblings = cache(partial(desk.standing.siblings, source, job.target))
    return Aids(source.landed, siblings, desk.model_for(job.target))


def changes_to_make(
    desk: Desk, job: Job, source: Source, onto: str
) -> tuple[Sequence[Change], Sequence[str]]:
    """The commits that the Action would make, and any notes about that."""
    result = _pick(desk, replace(aids_for(desk, job, source), model=None), onto)
    if isinstance(result, AlreadyPresent):
        return (), [f"{code(job.target)} has the change of {source.name} already."]
    notes = []
    if isinstance(result, Applied):
        notes = comparison_warnings(compare(desk.connection.repo, source.landed, onto, result.head))
    is_one = isinstance(result, Applied | Resolved) and result.as_one_commit
    if is_one and (net := net_change(desk.connection.repo, source.landed)):
        return [net], [*notes, _AS_ONE]
    return source.landed.changes, notes


def trial(desk: Desk, job: Job) -> tuple[Source, str, Pick]:
    """For a dry run: the source that decides the job's fate, what it went onto, and its pick."""
    onto = job.start
    verdict: tuple[Source, str, Pick] = job.sources[-1], onto, AlreadyPresent()
    if not job.queue:
        return job.sources[-1], onto, Applied(onto)
    for source in job.sources:
        result = _pick(desk, aids_for(desk, job, source), onto)
        if isinstance(result, Conflicted):
            return source, onto, result
        if isinstance(result, Applied | Resolved):
            if not isinstance(verdict[2], Resolved):
                verdict = source, onto, result
            onto = result.head
    return verdict


def first_conflict(desk: Desk, job: Job) -> list[str]:
    """The files in which plain git would stop."""
    onto, options = job.onto, replace(desk.options, resolve=False)
    for source in job.sources:
        result = pick(desk.connection.repo, source.landed, onto, options)
        if isinstance(result, Conflicted):
            return [file.path for file in result.files]
        onto = result.head if isinstance(result, Applied | Resolved) else onto
    return []


def _pick(desk: Desk, aids: Aids, onto: str) -> Pick:
    repo, whole = desk.connection.repo, aids.landed.whole
    tree, edits = repo.objects.tree(onto), edits_of(repo.objects, whole)
    if whole.base and any(edit.old and not repo.objects.entry(tree, edit.path) for edit in edits):
        desk.connection.target.fetch_moved_files(whole.base, onto)
    return pick(repo, aids.landed, onto, desk.options, siblings=aids.siblings, model=aids.model)
