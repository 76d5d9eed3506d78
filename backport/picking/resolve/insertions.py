"""An insertion beside lines that the target lacks."""

import re

from backport.picking.resolve.edits import Edit, Lines, filled, indent
from backport.picking.resolve.languages import is_credits, is_prose
from backport.picking.resolve.region import Region

MAX_SURROUNDING_LINES = 6

_SECTION = re.compile(rb"\[.*\]\s*$|# *if")
_HEADING = re.compile(rb"#+ |[-=~^]{3,}\s*$")
_BRANCH = re.compile(rb"\W*(else|elif|elsif|except|catch|finally)\b")
_FIRST_BRANCH = re.compile(rb"\s*(if|try)\b")
_ANNOTATION = re.compile(rb"\s*(@|#\[|#\s|//|/\*|\*[\s/])")


def place(edit: Edit, region: Region) -> Edit | None:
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


def is_amid(above: Lines, below: Lines) -> bool:
    """With so many missing lines around it, an edit is to something that the target lacks."""
    above, below = filled(above), filled(below)
    return bool(above and below) and len(above + below) > MAX_SURROUNDING_LINES


def _belongs_to_them(added: Lines, above: Lines, below: Lines, path: str) -> bool:
    if not filled(added):
        return False
    if is_amid(above, below):
        return True
    return _continues(filled(added), filled(above), path) or _introduces(added, below, path)


def _continues(added: Lines, above: Lines, path: str) -> bool:
    """Whether the new lines are inside a block or section that a missing line opens."""
    if any(len(indent(line)) < len(indent(added[0])) for line in above):
        return True
    if is_prose(path):
        return any(map(_HEADING.match, above)) and not any(map(_HEADING.match, added[:2]))
    if _BRANCH.match(added[0]) and any(map(_FIRST_BRANCH.match, above)):
        return True
    return any(map(_SECTION.match, above)) and not any(map(_SECTION.match, added))


def _introduces(added: Lines, below: Lines, path: str) -> bool:
    """Whether the new lines decorate, describe or enclose the missing line after them."""
    if not below or not below[0].strip() or not added[-1].strip() or is_prose(path):
        return False
    opens_block = len(indent(below[0])) > len(indent(added[-1]))
    return opens_block or bool(_ANNOTATION.match(added[-1]))
