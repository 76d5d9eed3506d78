"""Checks what a pick made. That git met no conflict does not make it right."""

from collections.abc import Sequence
from dataclasses import dataclass

from backport.git.repository import Repo
from backport.model.picks import Applied, Marked, Pick, Resolved
from backport.picking.comparison import compare
from backport.picking.hidden_unicode import hidden_characters
from backport.pipeline.sources import Carried
from backport.text.backport_body import hidden_warnings
from backport.text.comparison_warnings import comparison_warnings

_AS_ONE_COMMIT = "The commits conflict one by one, so their net change is carried as one commit."


@dataclass(frozen=True)
class Inspection:
    remarks: tuple[str, ...] = ()  # they name the target's files, so a private target hides them
    holds_auto_merge: bool = False


def inspect_result(result: Pick, carried: Sequence[Carried], onto: str, repo: Repo) -> Inspection:
    if not isinstance(result, Applied | Resolved | Marked):
        return Inspection()
    remarks = hidden_warnings(hidden_characters(repo, onto, result.head))
    holds = bool(remarks)
    if len(carried) > 1:  # a chain differs from the source by design, and is a draft that says so
        return Inspection(tuple(remarks), holds)
    comparison = compare(
        repo, carried[0].landed, onto, result.head, _conflicted_paths(result), with_twins=True
    )
    remarks += comparison_warnings(comparison)
    if isinstance(result, Applied):
        remarks += [_AS_ONE_COMMIT] if result.as_one_commit else []
        holds = holds or comparison.raises_doubt
    return Inspection(tuple(remarks), holds)


def _conflicted_paths(result: Applied | Resolved | Marked) -> set[str]:
    if isinstance(result, Applied):
        return set()
    marked = result.files if isinstance(result, Marked) else ()
    return {each.path for each in result.resolutions} | {file.path for file in marked}
