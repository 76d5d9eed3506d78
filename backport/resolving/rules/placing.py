"""The rules that find one edit's place among the target's lines."""

import re

from backport.formats.lines import Edit, Lines, filled, indent
from backport.resolving.rules.languages import is_comment, is_credits, is_prose, is_source_code
from backport.resolving.rules.region import Region
from backport.resolving.syntax.readers import UNDERLINE, read, words

MAX_SURROUNDING_LINES = 6
_CONDITIONAL = re.compile(rb"# *if")
_ITEM = re.compile(rb"\s*+([-*+|]|\d+[.)])\s")
_LEAD_IN = re.compile(rb".*:[*_]*\s*$|\*\*.*\*\*\s*$")
_HEADING = re.compile(rb"#+ |" + UNDERLINE.pattern)
_BRANCH = re.compile(rb"\W*(else|elif|elsif|except|catch|finally)\b")
_FIRST_BRANCH = re.compile(rb"\s*(if|try)\b")
_ANNOTATION = re.compile(rb"\s*(@|#\[|#\s|//|/\*|\*[\s/])")


def place(edit: Edit, region: Region) -> tuple[str, Edit] | None:
    """The first rule that turns an edit of the old lines into an edit of the target's, and that."""
    rules = {
        "touching-edits": _place_touching,
        "already-deleted": _delete_what_is_left,
        "already-applied": _skip_applied,
        "missing-neighbours": _insert_without_neighbours,
        "new-definition": _add_definitions,
    }
    for name, rule in rules.items():
        if moved := rule(edit, region):
            return name, moved
    return None


def _place_touching(edit: Edit, region: Region) -> Edit | None:
    """Edits that touch but do not overlap."""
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


def _delete_what_is_left(edit: Edit, region: Region) -> Edit | None:
    """Deleting lines, some of which the target lacks already."""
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
        _is_amid(region.base[d.start : edit.start], region.base[edit.end : d.end]) for d in drifts
    ):
        return None
    left = [region.kept[i] for i in range(edit.start, edit.end) if i in region.kept]
    start = left[0] if left else region.on_target(drifts[0])
    return Edit(start, start + len(left), ())


def _skip_applied(edit: Edit, region: Region) -> Edit | None:
    """An edit that the target has made too."""
    if region.drift_touching(edit) != [edit]:
        return None
    at = region.on_target(edit)
    return Edit(at, at, ())


def _insert_without_neighbours(edit: Edit, region: Region) -> Edit | None:
    """An insertion beside lines that the target lacks."""
    if is_credits(region.path):
        return None  # In a list of people, maintainers bring the missing names along too.
    match region.drift_touching(edit):
        case [missing] if edit.inserts and not missing.lines:
            above = region.base[missing.start : edit.start]
            below = region.base[edit.start : missing.end]
            if _belongs_to_them(edit.lines, above, below, region.path):
                return None
            at = region.on_target(missing)
            return Edit(at, at, edit.lines)
        case _:
            return None


def _is_amid(above: Lines, below: Lines) -> bool:
    """With so many missing lines around it, an edit is to something that the target lacks."""
    above, below = filled(above), filled(below)
    return bool(above and below) and len(above + below) > MAX_SURROUNDING_LINES


def _belongs_to_them(added: Lines, above: Lines, below: Lines, path: str) -> bool:
    if not filled(added):
        return False
    if _is_amid(above, below):
        return True
    return _continues(filled(added), filled(above), path) or _introduces(added, below, path)


def _continues(added: Lines, above: Lines, path: str) -> bool:
    """Whether the new lines are inside a block or list that a missing line opens."""
    first = next((line for line in added if not is_comment(line, path)), added[0])
    if any(len(indent(line)) < len(indent(added[0])) for line in above):
        return True
    if not is_source_code(path) and _joins_their_list(first, above, path):
        return True
    if is_prose(path):
        return _continues_prose(added, above)
    if _BRANCH.match(added[0]) and any(map(_FIRST_BRANCH.match, above)):
        return True
    return any(map(_CONDITIONAL.match, above)) and not any(map(_CONDITIONAL.match, added))


def _joins_their_list(first: bytes, above: Lines, path: str) -> bool:
    """Items may stand at the same depth as the key or sentence that they belong to."""
    return bool(_ITEM.match(first)) and any(
        indent(line) == indent(first) and not _ITEM.match(line) and not is_comment(line, path)
        for line in above
    )


def _continues_prose(added: Lines, above: Lines) -> bool:
    if sum(line.lstrip().startswith(b"```") for line in above) % 2:
        return True
    if _HEADING.match(added[0]) or any(map(UNDERLINE.match, added[1:2])):
        return False
    return any(map(_LEAD_IN.match, above)) and not _LEAD_IN.match(added[0])


def _introduces(added: Lines, below: Lines, path: str) -> bool:
    """Whether the new lines decorate, describe or enclose the missing line after them."""
    if not below or not below[0].strip() or not added[-1].strip() or is_prose(path):
        return False
    opens_block = len(indent(below[0])) > len(indent(added[-1]))
    return opens_block or bool(_ANNOTATION.match(added[-1]))


def _add_definitions(edit: Edit, region: Region) -> Edit | None:
    """Whole functions and classes, whose order and neighbours do not matter."""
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
