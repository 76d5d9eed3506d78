"""Whole functions and classes, whose order and neighbours do not matter."""

from backport.resolving.rules.region import Region
from backport.resolving.syntax.readers import read
from backport.text.line_diff import Edit, Lines, filled, indent


def place(edit: Edit, region: Region) -> Edit | None:
    file = region.file
    if not edit.inserts or not _are_definitions(edit.lines, file.theirs, file.path):
        return None
    match region.drift_touching(edit):
        case [drift] if drift.inserts and _are_definitions(drift.lines, file.ours, file.path):
            at = region.on_target(drift) + len(drift.lines)
        case [drift] if drift.start == edit.start and _keeps_its_depth(drift, region):
            at = region.on_target(drift)
        case _:
            return None
    return Edit(at, at, edit.lines)


def _are_definitions(lines: Lines, text: bytes, path: str) -> bool:
    return read(path, text).are_whole_definitions(lines)


def _keeps_its_depth(drift: Edit, region: Region) -> bool:
    old, own = filled(region.base[drift.start : drift.end]), filled(drift.lines)
    return bool(old and own) and indent(old[0]) == indent(own[0])
