"""The order in which a clash tries the rules."""

from itertools import pairwise

from backport.model.conflicts import RULES
from backport.resolving.rules import (
    applied,
    deletions,
    imports,
    insertions,
    missing_names,
    touching,
)
from backport.resolving.rules.edits import Edit
from backport.resolving.rules.limits import MAX_EDITS_IN_CLASH
from backport.resolving.rules.region import Placer, Region
from backport.resolving.rules.whitespace import Respacing

_PLACERS: dict[str, Placer] = {
    "touching-edits": touching.place,
    "already-deleted": deletions.place,
    "already-applied": applied.place,
    "missing-neighbours": insertions.place,
}


def settle_region(region: Region) -> tuple[str, list[Edit]] | None:
    """The rule that settles a clash, and its edits to the target's lines."""
    if region.base in (region.ours, region.theirs):
        return "whitespace", region.change  # One side differs only in its line endings.
    if region.ours == region.theirs:
        return "already-applied", []
    if sides := imports.sides(region):
        edits = imports.merge(*sides)
        return None if edits is None else ("imports", edits)
    return _edit_by_edit(region)


def _edit_by_edit(region: Region) -> tuple[str, list[Edit]] | None:
    respacing = Respacing(region)
    if len(region.change) > MAX_EDITS_IN_CLASH or missing_names.missing_within_clash(
        respacing.region
    ):
        return None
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
            return None
        used.add(found[0])
        placed.append(found[1])
    if any(first.end > second.start for first, second in pairwise(placed)):
        return None
    # RULES runs from the least to the most presuming, which is the one to disclose.
    return max(used, key=list(RULES).index), placed


def _place(edit: Edit, region: Region) -> tuple[str, Edit] | None:
    for name, place in _PLACERS.items():
        if moved := place(edit, region):
            return name, moved
    return None
