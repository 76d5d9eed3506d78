"""Compares changes by what they do to files."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from posixpath import basename

from backport.git.objects import FileEdit
from backport.git.patches import Diffs, Replacement

MAX_FILES = 300  # a change to more is compared by whole files, and none of them is downloaded
TEST_OR_NOTE = re.compile(
    r"(?:^|[/_.-])(?:tests?|specs?|docs?|changes|changelogs?|news)(?:$|[/_.-])|\.(?:md|rst)$",
    re.IGNORECASE,
)
_OPPOSITE = {b"+": b"-", b"-": b"+"}
WORD = re.compile(rb"[\w\x80-\xff]+")


def opposite(line: bytes) -> bytes:
    return _OPPOSITE[line[:1]] + line[1:]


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

    @cached_property
    def files(self) -> list[tuple[FileEdit, tuple[Replacement, ...]]]:
        return [(edit, self.runs(edit)) for edit in self.edits]

    @cached_property
    def main_edits(self) -> Sequence[FileEdit]:
        """A back-out often leaves tests and notes in place, and a release often sweeps them up."""
        return [edit for edit in self.edits if not TEST_OR_NOTE.search(edit.path)] or self.edits

    @cached_property
    def main(self) -> "Patch":
        """The patch of the main edits alone."""
        is_all = self._is_sweeping or len(self.main_edits) == len(self.edits)
        return self if is_all else Patch(tuple(self.main_edits), self._diffs)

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

    def is_undone_by(self, other: "Patch") -> bool:
        if len(self.edits) != len(other.edits):
            return False
        for (edit, runs), (later, later_runs) in zip(self.files, other.files, strict=True):
            backwards = [(run.added, run.removed) for run in later_runs]
            restores = runs and [(run.removed, run.added) for run in runs] == backwards
            if edit.path != later.path or not (restores or later.new == edit.old):
                return False
        return True

    def has_most_of(self, source: "Patch") -> bool:
        return 5 * len(self.lines & source.lines) >= 4 * len(source.lines) > 0

    def has_much_of(self, source: "Patch") -> bool:
        shared = self.lines & source.new_or_gone
        # Two updates of one line remove the same text, and are different changes all the same.
        adds_alike = _adds(shared) or not _adds(source.lines)
        return bool(shared) and adds_alike and 3 * len(shared) >= len(source.new_or_gone)

    def has_some_of(self, source: "Patch") -> bool:
        """Whether this could be the source adapted, rather than something else under its name."""
        theirs = {basename(edit.path): edit for edit in source.edits}
        pairs = [(e, theirs[name]) for e in self.edits if (name := basename(e.path)) in theirs]
        return bool(  # the cheapest tests first
            any(ours == other for ours, other in pairs)
            or any(self.lines_of(ours) & source.lines_of(other) for ours, other in pairs)
            or self.lines & source.lines
            or self.equals(source)
            or any(_are_alike(self.runs(ours), source.runs(other)) for ours, other in pairs)
        )


def _adds(lines: Iterable[bytes]) -> bool:
    return any(line.startswith(b"+") for line in lines)


def mode_change(edit: FileEdit) -> tuple[str | None, ...]:
    modes = tuple(entry.mode if entry else None for entry in (edit.old, edit.new))
    return () if modes[0] == modes[1] else modes


def _are_alike(ours: tuple[Replacement, ...], theirs: tuple[Replacement, ...]) -> bool:
    """Whether they bring in a word in common, or rewrite the lines at the same place."""

    def new_words(runs: tuple[Replacement, ...]) -> set[bytes]:
        before = b"".join(run.above + run.removed + run.below for run in runs)
        added = b"".join(run.added for run in runs)
        return set(WORD.findall(added)) - set(WORD.findall(before))

    def places(runs: tuple[Replacement, ...]) -> set[tuple[bytes, bytes]]:
        return {neighbours(run) for run in runs if run.removed}

    return bool(new_words(ours) & new_words(theirs) or places(ours) & places(theirs))


def neighbours(run: Replacement) -> tuple[bytes, bytes]:
    return run.above[run.above.rfind(b"\n", 0, -1) + 1 :], run.below[: run.below.find(b"\n") + 1]
