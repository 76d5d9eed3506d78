"""Checks what a pick made. That git met no conflict does not make it right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from backport.git.repository import Repo
from backport.model.differences import Comparison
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
    comparison = compare(repo, carried[0].landed, onto, result.head)
    if isinstance(result, Applied):
        remarks += comparison_warnings(comparison)
        remarks += [_AS_ONE_COMMIT] if result.as_one_commit else []
        holds = holds or bool(comparison.foreign or comparison.lacking)
    else:
        remarks += comparison_warnings(_outside_conflicts(comparison, result))
    return Inspection(tuple(remarks), holds)


def _outside_conflicts(comparison: Comparison, result: Resolved | Marked) -> Comparison:
    """The files that conflicted differ by design, and the draft shows how."""
    shown = {each.path for each in result.resolutions}
    shown.update(file.path for file in (result.files if isinstance(result, Marked) else ()))
    shown.update([pair.old for pair in comparison.renamed if pair.new in shown])
    return replace(
        comparison,
        foreign=tuple(file for file in comparison.foreign if file.path not in shown),
        lacking=tuple(file for file in comparison.lacking if file.path not in shown),
    )
