"""The order in which a clash tries the rules."""

from itertools import pairwise

from backport.model.conflicts import RULES
from backport.resolving.limits import MAX_EDITS_IN_CLASH
from backport.resolving.proposal import Objection
from backport.resolving.rules import (
    applied,
    definitions,
    deletions,
    imports,
    insertions,
    touching,
    versions,
)
from backport.resolving.rules.doubts import doubt_about, doubt_about_place
from backport.resolving.rules.region import Placer, Region
from backport.resolving.rules.whitespace import Respacing
from backport.text.line_diff import Edit

_PLACERS: dict[str, Placer] = {
    "touching-edits": touching.place,
    "already-deleted": deletions.place,
    "already-applied": applied.place,
    "missing-neighbours": insertions.place,
    "new-definition": definitions.place,
}


def settle_region(region: Region) -> tuple[str, list[Edit]] | Objection:
    """The rule that settles a clash, and its edits to the target's lines."""
    if region.base in (region.ours, region.theirs):
        return "whitespace", region.change  # One side differs only in its line endings.
    if region.ours == region.theirs:
        return "already-applied", []
    if sides := imports.sides(region):
        edits = imports.merge(*sides)
        if edits is None:
            return Objection("both sides changed one import")
        return doubt_about_place(region) or ("imports", edits)
    settled = _edit_by_edit(region)
    if not isinstance(settled, Objection):
        return doubt_about(region) or settled
    return ("version-bump", raised) if (raised := versions.merge(region)) else settled


def _edit_by_edit(region: Region) -> tuple[str, list[Edit]] | Objection:
    respacing = Respacing(region)
    if len(region.change) > MAX_EDITS_IN_CLASH:
        return Objection("the conflict is too large")
    used = set()
    placed = []
    for edit in region.change:
        if respacing.affects(edit):
            used.add("whitespace")
            restyled = respacing.restyle(edit)
            found = _place(restyled, respacing.region) if restyled else None
        else:
            found = _place(edit, respacing.region)
        if found is None:
            return _why_not(edit, respacing.region)
        used.add(found[0])
        placed.append(found[1])
    if any(first.end > second.start for first, second in pairwise(placed)):
        return Objection("both sides changed the same lines")
    # RULES runs from the least to the most presuming, which is the one to disclose.
    return max(used, key=list(RULES).index), placed


def _place(edit: Edit, region: Region) -> tuple[str, Edit] | None:
    for name, place in _PLACERS.items():
        if moved := place(edit, region):
            return name, moved
    return None


def _why_not(edit: Edit, region: Region) -> Objection:
    drifts = region.drift_touching(edit)
    overlapping = [each for each in drifts if each.start < edit.end and edit.start < each.end]
    if any(each.lines for each in overlapping):
        return Objection("both sides changed the same lines")
    if edit.inserts and any(each.inserts for each in drifts):
        return Objection("both sides added lines at one place")
    if overlapping and not edit.inserts:
        return Objection("the change edits lines that the target lacks")
    if edit.inserts and not any(each.lines for each in drifts):
        return Objection("the new lines belong with lines that the target lacks")
    return Objection("it is unclear where the new lines belong")
