"""Spacing and line endings: set aside while the rules work, then restored in the target's style."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from backport.formats.lines import Edit, Lines, filled, indent, matches, split
from backport.model.picks import Clash, MarkedFile
from backport.resolving.rules.languages import PYTHON, ignores_indentation, suffix
from backport.resolving.rules.region import Region

MAX_UNIT = 8
# Spacing inside quotes is content. An unclosed quote runs to the end of the line.
_QUOTED = rb""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
_TOKEN = re.compile(_QUOTED + rb"|[\w\x80-\xff]+|[-+*/<>=&|!]+|\S")
_SPACED_WORD = re.compile(_QUOTED + rb"|[^\s\"']+")


def usual_ending(*texts: bytes) -> bytes:
    """The commoner ending in the first text that has any."""
    text = next((text for text in texts if b"\n" in text), b"")
    return b"\r\n" if 2 * text.count(b"\r\n") > text.count(b"\n") else b"\n"


def without_ending(line: bytes) -> bytes:
    return line[:-1].removesuffix(b"\r") if line.endswith(b"\n") else line


def with_ending(lines: Lines, ending: bytes) -> Lines:
    return tuple(without_ending(line) + ending for line in lines)


def whole_lines(text: bytes, ending: bytes) -> Lines:
    """The lines as they are, with an ending lent to a last line that has none."""
    return split(text + ending if _is_open(text) else text)


def true_sides(clash: Clash, file: MarkedFile) -> Clash:
    """A file's last clash, without the endings that git adds to make room for its markers."""

    def trim(side: bytes, whole: bytes) -> bytes:
        if not _is_open(whole):
            return side
        bare = side.removesuffix(b"\n")
        return bare if whole.endswith(bare) else bare.removesuffix(b"\r")

    return Clash(
        ours=trim(clash.ours, file.ours),
        base=trim(clash.base, file.base),
        theirs=trim(clash.theirs, file.theirs),
    )


def loses_a_conversion(clash: Clash, ending: bytes) -> bool:
    """Whether the change gives old lines other endings, which the target does not have yet."""
    base, theirs = split(clash.base), split(clash.theirs)
    same = matches(with_ending(base, ending), with_ending(theirs, ending))
    converted = tuple(
        theirs[j]
        for i, j in same.items()
        if base[i] != theirs[j] and not _is_open(base[i]) and not _is_open(theirs[j])
    )
    lines = converted + whole_lines(clash.ours, ending)
    return bool(converted) and lines != with_ending(lines, ending)


def with_final_ending(text: bytes, file: MarkedFile) -> bytes:
    """End the text as the target ends, unless the change itself alters that."""
    deciding = file.ours if _is_open(file.base) == _is_open(file.theirs) else file.theirs
    return without_ending(text) if _is_open(deciding) else text


def _is_open(text: bytes) -> bool:
    return bool(text) and not text.endswith(b"\n")


@dataclass(frozen=True)
class Respacing:
    """Rewrites a clash's old lines, and the edits to them, in the target's spacing."""

    original: Region

    @cached_property
    def region(self) -> Region:
        old = self.original
        same = matches(self._bare(old.base), self._bare(old.ours))
        base = tuple(old.ours[same[i]] if i in same else line for i, line in enumerate(old.base))
        return old if base == old.base else replace(old, base=base)

    def affects(self, edit: Edit) -> bool:
        pairs = self._pairs(edit)
        if self._has_other_unit and any(map(indent, filled(edit.lines))):
            return True
        if edit.inserts:
            return any(indent(old) != indent(new) for old, new in pairs)
        return any(old != new for old, new in pairs)

    def restyle(self, edit: Edit) -> Edit | None:
        old = self.original.base[edit.start : edit.end]
        shifts = {(indent(old), indent(new)) for old, new in self._pairs(edit) if old.strip()}
        if edit.lines == self.region.base[edit.start : edit.end]:
            return edit
        if self._bare(filled(old)) == self._bare(filled(edit.lines)):
            return None  # Both sides respaced these lines, each in its own way.
        if self._has_other_unit:
            lines = _rescaled(edit.lines, self._units)
        elif all(old == new for old, new in shifts):
            lines = edit.lines
        else:
            # Where depth has meaning, a shifted line may be in another block altogether.
            lines = _shifted(edit.lines, shifts) if ignores_indentation(self.region.path) else None
        return None if lines is None else replace(edit, lines=lines)

    @cached_property
    def _units(self) -> tuple[bytes, bytes]:
        return _unit(self.original.file.base), _unit(self.original.file.ours)

    @cached_property
    def _has_other_unit(self) -> bool:
        """Whether the target has the same depths in another unit, such as tabs for spaces."""
        shifts = {
            (indent(old), indent(new))
            for old, new in zip(self.original.base, self.region.base, strict=True)
            if old.strip() and indent(old) != indent(new)
        }
        return (
            bool(shifts)
            and all(0 < len(unit) <= MAX_UNIT for unit in self._units)
            and all(old.replace(*self._units) == new for old, new in shifts)
        )

    def _pairs(self, edit: Edit) -> list[tuple[bytes, bytes]]:
        """The lines that an edit replaces, or else its neighbours, in both spacings."""
        base = self.original.base
        span = list(range(edit.start, edit.end))
        if not filled(base[edit.start : edit.end]):
            above = range(edit.start - 1, max(edit.start - 5, -1), -1)
            below = range(edit.end, min(edit.end + 4, len(base)))
            for side in (above, below):
                span += [i for i in side if base[i].strip()][:1]
        return [(base[i], self.region.base[i]) for i in span]

    def _bare(self, lines: Lines) -> Lines:
        path = self.original.path
        token = _TOKEN if ignores_indentation(path) or suffix(path) in PYTHON else _SPACED_WORD
        return tuple(b" ".join(token.findall(line.strip())) for line in lines)


def _unit(text: bytes) -> bytes:
    """One level of a file's indentation."""
    found = re.search(rb"^([ \t]+)[^\s*]", text, re.MULTILINE)
    return found[1] if found else b""


def _rescaled(lines: Lines, units: tuple[bytes, bytes]) -> Lines | None:
    if any(indent(line).replace(units[0], b"") for line in filled(lines)):
        return None
    return tuple(indent(line).replace(*units) + line.lstrip(b" \t") for line in lines)


def _shifted(lines: Lines, shifts: set[tuple[bytes, bytes]]) -> Lines | None:
    """The same shape, moved in or out as one block."""
    old_margin, new_margin = min(shifts, key=lambda shift: len(shift[0]))
    if any(new_margin + old.removeprefix(old_margin) != new for old, new in shifts):
        return None
    if not all(line.startswith(old_margin) for line in filled(lines)):
        return None
    return tuple(
        new_margin + line.removeprefix(old_margin) if line.strip() else line for line in lines
    )
