"""Deleting lines, some of which the target lacks already."""

from backport.resolving.rules.insertions import is_amid
from backport.resolving.rules.region import Region
from backport.text.line_diff import Edit


def place(edit: Edit, region: Region) -> Edit | None:
    if edit.inserts or edit.lines:
        return None
    drifts = [
        drift
        for drift in region.drift_touching(edit)
        if drift.start < edit.end and edit.start < drift.end
    ]
    if not drifts or any(drift.lines for drift in drifts):
        return None
    if any(
        is_amid(region.base[d.start : edit.start], region.base[edit.end : d.end]) for d in drifts
    ):
        return None
    left = [region.kept[i] for i in range(edit.start, edit.end) if i in region.kept]
    start = left[0] if left else region.on_target(drifts[0])
    return Edit(start, start + len(left), ())
