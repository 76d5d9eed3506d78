"""Edits that touch but do not overlap."""

from backport.resolving.rules.languages import is_comment
from backport.resolving.rules.region import Region
from backport.resolving.syntax.text_reader import words
from backport.text.line_diff import Edit, Lines, filled, indent


def place(edit: Edit, region: Region) -> Edit | None:
    return _insertion(edit, region) if edit.inserts else _replacement(edit, region)


def _replacement(edit: Edit, region: Region) -> Edit | None:
    start = region.kept.get(edit.start)
    if start is None:
        return None
    if any(region.kept.get(i) != start + i - edit.start for i in range(edit.start, edit.end)):
        return None
    if any(_disturbs(edit, drift, region) for drift in region.drift_touching(edit)):
        return None
    return Edit(start, start + edit.end - edit.start, edit.lines)


def _disturbs(edit: Edit, drift: Edit, region: Region) -> bool:
    """Whether the edit leaves in doubt where lines that the target inserted belong."""
    old, new = filled(region.base[edit.start : edit.end]), filled(edit.lines)
    own = filled(drift.lines)
    if not old or not own:
        return bool(own and new)  # Filling a blank line is an insertion, and so is the target's.
    is_below = drift.start >= edit.end
    if not new and not is_below:
        return drift.inserts and not words(old[0])  # The bracket that closes them.
    if not new:
        return drift.inserts and _depth(own[0]) > min(map(_depth, old))
    edge = -1 if is_below else 0
    # Lines that the edit adds at this edge would compete with the target's for one place.
    grows = len(new) > len(old) and words(new[edge]) and not _same_line(old, new, edge)
    return drift.inserts and (bool(grows) or _depth(old[edge]) != _depth(new[edge]))


def _insertion(edit: Edit, region: Region) -> Edit | None:
    match region.drift_touching(edit):
        case []:
            at = region.kept[edit.start - 1] + 1 if edit.start else 0
        case [drift] if drift.inserts and not filled(drift.lines) and filled(edit.lines):
            at = region.on_target(drift)  # The target only added a blank line here.
            return Edit(at, at + len(drift.lines) * (not edit.lines[-1].strip()), edit.lines)
        case [drift] if drift.start == edit.start and _only_rewords(drift, edit, region, edge=0):
            at = region.on_target(drift)
        case [drift] if drift.end == edit.start and _only_rewords(drift, edit, region, edge=-1):
            at = region.on_target(drift) + len(drift.lines)
        case _:
            return None
    return Edit(at, at, edit.lines)


def _only_rewords(drift: Edit, edit: Edit, region: Region, edge: int) -> bool:
    """Whether the target changed the line beside the insertion, and inserted nothing there."""
    old, own = filled(region.base[drift.start : drift.end]), filled(drift.lines)
    if not old or not own or _depth(old[edge]) != _depth(own[edge]):
        return False
    if _wordy(edit.lines) & _wordy(own):
        return False
    if edge == 0 and is_comment(edit.lines[-1], region.path):
        return False  # It describes the source's version of the line.
    return len(own) == len(old) or _same_line(old, own, edge)


def _same_line(old: Lines, new: Lines, edge: int) -> bool:
    """Whether the first or last new line is a version of the first or last old one."""
    was, now = words(old[edge]), words(new[edge])
    is_closest = all(len(was & words(line)) <= len(was & now) for line in new)
    return is_closest and 2 * len(was & now) > len(was | now)


def _wordy(lines: Lines) -> set[bytes]:
    return {line for line in lines if words(line)}


def _depth(line: bytes) -> int:
    return len(indent(line))
