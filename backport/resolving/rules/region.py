"""A clash, read as the edits that each side made to the same old lines."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from backport.model.conflicts import MarkedFile
from backport.text.line_diff import Edit, Lines, diff, edits_between, matches


@dataclass(frozen=True)
class Region:
    """Every line has the target's ending, so lines compare by their text."""

    file: MarkedFile
    ours: Lines
    base: Lines
    theirs: Lines
    before: Lines  # the merged lines just above

    @property
    def path(self) -> str:
        return self.file.path

    @cached_property
    def change(self) -> list[Edit]:
        return diff(self.base, self.theirs)

    @cached_property
    def kept(self) -> dict[int, int]:
        """Where the target has each old line that it left alone."""
        return matches(self.base, self.ours)

    @cached_property
    def drift(self) -> list[Edit]:
        """How the target differs from the old lines."""
        return edits_between(self.kept, self.base, self.ours)

    def drift_touching(self, edit: Edit) -> list[Edit]:
        first = bisect_left(self.drift, edit.start, key=lambda other: other.end)
        last = bisect_right(self.drift, edit.end, key=lambda other: other.start)
        return self.drift[first:last]

    def on_target(self, drift: Edit) -> int:
        """Where the target's version of these lines starts."""
        return self.kept[drift.start - 1] + 1 if drift.start else 0


# Turns one edit of the old lines into an edit of the target's lines, or declines.
Placer = Callable[[Edit, Region], Edit | None]
