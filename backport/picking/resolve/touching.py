"""Edits that touch but do not overlap."""

from backport.picking.resolve.edits import Edit, filled
from backport.picking.resolve.region import Region


def place(edit: Edit, region: Region) -> Edit | None:
    if edit.inserts:
        return _place_insertion(edit, region)
    start = region.kept.get(edit.start)
    if start is None:
        return None
    if any(region.kept.get(i) != start + i - edit.start for i in range(edit.start, edit.end)):
        return None
    return Edit(start, start + edit.end - edit.start, edit.lines)


def _place_insertion(edit: Edit, region: Region) -> Edit | None:
    match region.drift_touching(edit):
        case []:
            at = region.kept[edit.start - 1] + 1 if edit.start else 0
        case [drift] if drift.inserts or not drift.lines:
            return None
        case [drift] if drift.start == edit.start:
            at = region.on_target(drift)
        case [drift] if drift.end == edit.start:
            at = region.on_target(drift) + len(drift.lines)
        case _:
            return None
    if any(set(filled(edit.lines)) & set(drift.lines) for drift in region.drift_touching(edit)):
        return None
    return Edit(at, at, edit.lines)
