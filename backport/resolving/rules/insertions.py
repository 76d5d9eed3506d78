"""An insertion beside lines that the target lacks."""

import re

from backport.resolving.rules.languages import (
    is_comment,
    is_credits,
    is_prose,
    is_source_code,
)
from backport.resolving.rules.region import Region
from backport.resolving.syntax.text_reader import UNDERLINE
from backport.text.line_diff import Edit, Lines, filled, indent

MAX_SURROUNDING_LINES = 6

_CONDITIONAL = re.compile(rb"# *if")
_ITEM = re.compile(rb"\s*+([-*+|]|\d+[.)])\s")
_LEAD_IN = re.compile(rb".*:[*_]*\s*$|\*\*.*\*\*\s*$")
_HEADING = re.compile(rb"#+ |" + UNDERLINE.pattern)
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
