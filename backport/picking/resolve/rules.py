"""The rules by name, and the order in which a clash tries them."""

from itertools import pairwise

from backport.picking.resolve import deletions, insertions, touching
from backport.picking.resolve.edits import Edit
from backport.picking.resolve.region import Placer, Region

RULES = {
    "touching-edits": "The two branches changed neighbouring lines, so both edits were kept.",
    "missing-neighbours": "The new lines were added without the neighbours that the target lacks.",
    "already-deleted": "Some of the lines that the change deletes were already gone.",
    "changelog": "Only the new changelog entry was added, under the matching heading.",
}

# From the least to the most presuming. A clash is named after the last one that it needed.
_PLACERS: dict[str, Placer] = {
    "touching-edits": touching.place,
    "already-deleted": deletions.place,
    "missing-neighbours": insertions.place,
}


def settle_region(region: Region) -> tuple[str, list[Edit]] | None:
    """The rule that settles a clash, and its edits to the target's lines."""
    used = set()
    placed = []
    for edit in region.change:
        for name, place in _PLACERS.items():
            if (moved := place(edit, region)) is not None:
                used.add(name)
                placed.append(moved)
                break
        else:
            return None
    if not placed or any(first.end > second.start for first, second in pairwise(placed)):
        return None
    return max(used, key=list(_PLACERS).index), placed
