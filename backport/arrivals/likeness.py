"""Compares changes by what they do to files."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from backport.git.objects import FileEdit
from backport.git.patches import Diffs, Replacement
from backport.resolving.rules.languages import TEST_OR_NOTE

MAX_FILES = 300  # a change to more is compared by whole files, and none of them is downloaded
_OPPOSITE = {b"+": b"-", b"-": b"+"}
WORD = re.compile(rb"[\w\x80-\xff]+")


def opposite(line: bytes) -> bytes:
    return _OPPOSITE[line[:1]] + line[1:]


@cache
def is_code(path: str) -> bool:
    return not TEST_OR_NOTE.search(path)


def main_edits(edits: Sequence[FileEdit]) -> Sequence[FileEdit]:
    """A backport often leaves tests and notes out, and a back-out often leaves them in."""
    return [edit for edit in edits if is_code(edit.path)] or edits


class Patch:
    """Its lines are taken apart only when a question needs them."""

    def __init__(self, edits: tuple[FileEdit, ...], diffs: Diffs) -> None:
        self.edits = edits
        self._diffs = diffs
        self._is_sweeping = len(edits) > MAX_FILES
        self._runs: dict[str, tuple[Replacement, ...]] = {}

    def runs(self, edit: FileEdit) -> tuple[Replacement, ...]:
        if edit.path not in self._runs:
            self._runs[edit.path] = () if self._is_sweeping else self._diffs.of(edit)
        return self._runs[edit.path]

    def equals(self, other: "Patch") -> bool:
        """The same edits in the same surroundings, at whichever line numbers."""
        return len(self.edits) == len(other.edits) and all(
            ours == theirs
            or (
                (ours.path, mode_change(ours)) == (theirs.path, mode_change(theirs))
                and (self.runs(ours) or None) == other.runs(theirs)
            )
            for ours, theirs in zip(self.edits, other.edits, strict=True)
        )

    def lines_of(self, edit: FileEdit) -> set[bytes]:
        """Those that say something, each after its `+` or `-`. A binary file is one line."""
        changed = () if self._is_sweeping else self._diffs.changed_lines(edit)
        if not changed:
            return {b"+" + repr(edit.new or edit.path).encode()}
        return {line[:1] + line[1:].strip() for line in changed if WORD.search(line)}

    def net_lines_of(self, edit: FileEdit) -> set[bytes]:
        """Never empty, and exactly the opposites of those of the edit's revert."""
        counts = Counter(() if self._is_sweeping else self._diffs.changed_lines(edit))
        # Of two equal lines, a diff and its reverse may not pick the same.
        net = {line for line, count in counts.items() if count > counts[opposite(line)]}
        return net or {b"-" + repr(edit.old).encode(), b"+" + repr(edit.new).encode()}

    @cached_property
    def lines(self) -> frozenset[bytes]:
        return frozenset().union(*map(self.lines_of, self.edits))

    @cached_property
    def new_or_gone(self) -> set[bytes]:
        """Without the lines that only moved, which the opposite change would share."""
        return {line for line in self.lines if opposite(line) not in self.lines}

    def has_much_of(self, source: "Patch") -> bool:
        shared = self.lines & source.new_or_gone
        # Two updates of one line remove the same text, and are different changes all the same.
        adds_alike = _adds(shared) or not _adds(source.lines)
        return bool(shared) and adds_alike and 3 * len(shared) >= len(source.new_or_gone)


def _adds(lines: Iterable[bytes]) -> bool:
    return any(line.startswith(b"+") for line in lines)


def mode_change(edit: FileEdit) -> tuple[str | None, ...]:
    modes = tuple(entry.mode if entry else None for entry in (edit.old, edit.new))
    return () if modes[0] == modes[1] else modes
