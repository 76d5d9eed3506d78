"""Checks what a pick made. That git met no conflict does not make it right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from backport.failures import attempt
from backport.git.objects import Pair, blob_ids
from backport.git.process import GitError
from backport.git.repo import Repo
from backport.model.commits import Change, Landed
from backport.model.hints import Lack
from backport.model.picks import Applied, Conflicted, Marked, Pick, Resolved, Versions
from backport.names.lacking import find_lacks
from backport.names.origins import declined_for, with_origins
from backport.pairs.gather import Carried
from backport.picking.compare import compare, hidden_characters
from backport.picking.merge import trees_of
from backport.prerequisites.search import SECONDS
from backport.resolving.proposal import within_limits
from backport.text import prerequisites as advice
from backport.text.backport import hidden_warnings
from backport.text.conflicts import comparison_warnings

_AS_ONE_COMMIT = "The commits conflict one by one, so their net change is carried as one commit."


@dataclass(frozen=True)
class Inspection:
    remarks: tuple[str, ...] = ()  # they name the target's files, so a private target hides them
    holds_auto_merge: bool = False
    lacks: tuple[Lack, ...] = ()


def inspect_result(result: Pick, carried: Sequence[Carried], onto: str, repo: Repo) -> Inspection:
    return inspect_pick(result, [each.landed for each in carried], onto, repo)


def inspect_pick(result: Pick, sources: Sequence[Landed], onto: str, repo: Repo) -> Inspection:
    whole = sources[-1].whole
    blocking = result.files if isinstance(result, Conflicted | Marked) else ()
    declined = _traced(declined_for(blocking), whole, onto, repo)
    if not isinstance(result, Applied | Resolved | Marked):
        return Inspection(lacks=declined)
    remarks = hidden_warnings(hidden_characters(repo, onto, result.head))
    found = Inspection(lacks=declined)
    if not isinstance(result, Marked):
        tree = repo.objects.tree(result.head)
        found = _names(repo, whole, onto, tree)
        if isinstance(result, Applied) and len(sources) == 1:  # a proposal has passed these
            remarks += failed_checks(
                repo, trees_of(repo.objects, whole), repo.objects.tree(onto), tree
            )
    remarks += found.remarks
    holds = bool(remarks)
    if len(sources) == 1:  # a chain differs from the source by design, and is a draft that says so
        conflicted = _conflicted_paths(result)
        comparison = compare(repo, sources[0], onto, result.head, conflicted, with_twins=True)
        remarks += comparison_warnings(comparison)
        if isinstance(result, Applied):
            remarks += [_AS_ONE_COMMIT] if result.as_one_commit else []
            holds = holds or comparison.raises_doubt
    return replace(found, remarks=tuple(remarks), holds_auto_merge=holds)


def inspect_edit(repo: Repo, change: Change, onto: str, tree: str) -> tuple[str, ...]:
    """Warnings about `tree`, which is how a person settled `change` on the commit `onto`."""
    faults = failed_checks(repo, trees_of(repo.objects, change), repo.objects.tree(onto), tree)
    return (*faults, *_names(repo, change, onto, tree).remarks)


def _names(repo: Repo, change: Change, onto: str, tree: str) -> Inspection:
    try:
        found = find_lacks(repo, trees_of(repo.objects, change), repo.objects.tree(onto), tree)
    except GitError as error:
        return Inspection((advice.names_not_checked(error),))
    lacks = _traced(found.lacks, change, onto, repo)
    return Inspection(tuple(advice.lacking_names(lacks, found.unchecked)), lacks=lacks)


def _traced(lacks: tuple[Lack, ...], change: Change, onto: str, repo: Repo) -> tuple[Lack, ...]:
    """The names are worth telling even if the search for their commits fails."""
    if not lacks or (base := change.base) is None:
        return lacks
    with repo.git.within(SECONDS):
        traced = attempt(lambda: with_origins(repo, lacks, base, onto))
    return traced if isinstance(traced, tuple) else lacks


def failed_checks(repo: Repo, change: Pair, target: str, result: str) -> Iterator[str]:
    """What the checks on proposals would say of the files that are neither side's version."""
    from backport.resolving.checks import objection_to_text

    objects = repo.objects
    changed = {edit.path: edit for edit in objects.edits(*change)}
    sides = {}
    for edit in objects.edits(target, result):
        source = changed.get(edit.path, replace(edit, new=edit.old))
        if edit.old and edit.new and edit.new != source.new:
            sides[edit.path] = (source.old, edit.old, source.new, edit.new)
    repo.need_blobs(
        blob_ids(entry for entries in sides.values() for entry in entries[::2]),
        blob_ids(entry for entries in sides.values() for entry in entries[1::2]),
    )
    files = (Versions(path, *map(objects.content, entries[:3])) for path, entries in sides.items())
    for file in within_limits(files):
        text = objects.content(sides[file.path][3]) or b""
        if b"\0" not in text and (found := objection_to_text([file], text)):
            yield advice.failed_check(file.path, found.reason, found.name)


def _conflicted_paths(result: Applied | Resolved | Marked) -> set[str]:
    if isinstance(result, Applied):
        return set()
    marked = result.files if isinstance(result, Marked) else ()
    return {each.path for each in result.resolutions} | {file.path for file in marked}
