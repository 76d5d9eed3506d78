"""Whether a change leans on a name that the target does not have."""

import builtins
from collections.abc import Sequence

from backport.model.conflicts import Versions
from backport.resolving.proposal import Objection
from backport.resolving.rules.languages import PYTHON, is_source_code, suffix
from backport.resolving.rules.region import Region
from backport.resolving.syntax.readers import read
from backport.resolving.syntax.text_reader import words
from backport.text.line_diff import Lines, split

_IN_PYTHON = {*dir(builtins), *dir(str), *dir(list), *dir(dict), *dir(set), "self", "cls"}
_IN_OTHERS = words(
    b"""
    and append bool byte case const do done echo elif else end error esac export false fi for
    from function if import in int len let make new nil not null or require return self std string
    then this true var while
    """
)


def _given(path: str) -> set[str]:
    """The names that come with the language."""
    return _IN_PYTHON if suffix(path) in PYTHON else _IN_OTHERS


def _lacks(names: set[str]) -> Objection | None:
    return Objection("the change uses a name that the target lacks,", min(names)) if names else None


def missing_within_clash(region: Region) -> Objection | None:
    """Whether the new lines use a name on which the target and the old lines disagree."""
    file = region.file
    new = [line for edit in region.change for line in edit.lines]
    reworded = [
        line for edit in region.drift if edit.lines for line in region.base[edit.start : edit.end]
    ]
    if not words(b"".join(new)) & words(b"".join(reworded)):
        return None
    used = read(file.path, file.theirs).names_in(new) - _given(file.path)
    used &= read(file.path, file.base).names_in(reworded)
    return _lacks(used - read(file.path, file.ours).names_in(region.ours))


def missing_in_file(file: Versions, result: bytes) -> Objection | None:
    """Whether the new lines use a name that the source's file had and the target's lacks."""
    base, ours, merged = (read(file.path, text or b"") for text in (file.base, file.ours, result))
    new = _new_lines(file.ours, result)
    given = _given(file.path) - base.exported
    return _lacks((merged.used_in(new) - merged.bound_in(new) - ours.names - given) & base.names)


def missing_across_files(touched: Sequence[Versions]) -> Objection | None:
    """Whether the change uses something that one of its files defines only on the source."""
    files = [file for file in touched if is_source_code(file.path)]
    # Words come first, so that most files need not be parsed.
    suspects = {
        word for file in files for word in words(b"".join(_new_lines(file.base, file.theirs)))
    }
    for file in files:
        suspects -= words(file.ours or b"")
    defined: set[str] = set()
    used: set[str] = set()
    for file in files:
        if file.base and suspects & words(file.base):
            defined |= suspects & read(file.path, file.base).exported
    for file in files:
        new = _new_lines(file.base, file.theirs)
        if file.theirs and defined & words(b"".join(new)):
            theirs = read(file.path, file.theirs)
            used |= theirs.used_in(new)
            defined -= theirs.bound_in(new)
    return _lacks(defined & used)


def _new_lines(old: bytes | None, new: bytes | None) -> Lines:
    known = {line.strip() for line in split(old or b"")}
    return tuple(line for line in split(new or b"") if line.strip() not in known)
