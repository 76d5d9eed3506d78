"""A clash, read as the edits that each side made to the same old lines, and when to doubt it."""

import builtins
import keyword
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from backport.formats.lines import Edit, Lines, diff, edits_between, filled, matches
from backport.model.picks import MarkedFile
from backport.resolving.proposal import Objection
from backport.resolving.rules.languages import is_markup
from backport.resolving.syntax.readers import has_parser, read, words
from backport.resolving.syntax.reading import is_wordy

MAX_GROWTH = 3  # a line that became more lines than this was rewritten, not reworded
_COMMON_WORDS = {*dir(builtins), *keyword.kwlist} | words(
    b"cls const do done echo end export false fi function let new nil null self then this true var"
)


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


def doubt_about_place(region: Region) -> Objection | None:
    on_target = {line.strip() for line in region.ours}
    lost = {line.strip() for line in region.base if is_wordy(line)} - on_target
    if any(_is_elsewhere(line, region) for line in lost):
        return Objection("the target has the neighbouring lines in another place")
    return None


def doubt_about(region: Region) -> Objection | None:
    for drift in region.drift:
        old = region.base[drift.start : drift.end]
        if filled(old) and len(filled(drift.lines)) > MAX_GROWTH * len(filled(old)):
            return Objection("the target rewrote the neighbouring lines")
        if _is_a_missing_passage(drift, region):
            return Objection("the text stands beside a passage that the target lacks")
    return doubt_about_place(region) or _doubt_about_wording(region)


def _doubt_about_wording(region: Region) -> Objection | None:
    """The new lines may follow their neighbours in a way that the target's lines do not."""
    file = region.file
    new = [line for edit in region.change for line in edit.lines]
    reworded = [
        line for edit in region.drift if edit.lines for line in region.base[edit.start : edit.end]
    ]
    base, ours, theirs = (read(file.path, text) for text in (file.base, file.ours, file.theirs))
    names = (theirs.names_in(new) & base.names_in(reworded)) - ours.names_in(region.ours)
    if not has_parser(file.path):  # Words are then the only sign of a name that the target lacks.
        names |= (theirs.used_in(new) & base.names) - ours.names - theirs.bound_in(new)
    names -= _COMMON_WORDS
    return (
        Objection("the new lines use a name that the target's own lines there do not,", min(names))
        if names
        else None
    )


def _is_elsewhere(line: bytes, region: Region) -> bool:
    return _line_counts(region.file.base)[line] == 1 and line in _line_counts(region.file.ours)


def _is_a_missing_passage(drift: Edit, region: Region) -> bool:
    missing = filled(region.base[drift.start : drift.end])
    return is_markup(region.path) and not drift.lines and len(missing) > 1


@lru_cache(2)
def _line_counts(text: bytes) -> Counter[bytes]:
    return Counter(line.strip() for line in text.split(b"\n"))
