"""Finds an edit's place in another version of its file, and tells how that place reads."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter, mul

from backport.formats.lines import Lines, diff

Bag = Counter[bytes]  # of lines or of words
_CONTEXT = 3
_SHORT = 2000  # the bytes of a paragraph that is worth remembering
_WORD = re.compile(rb"\d+(?:\.\w+)+|[\w\x80-\xff]+|[-+*/%<>=!&|^~]+")  # or a version or an operator
_HASH_COMMENT = re.compile(rb"#(?<!\S#)#*(?:[ \t].*|(?=\r?$))", re.MULTILINE)
_SLASH_COMMENT = re.compile(rb"\n[ \t]*/(?:/.*|\*[\s\S]{0,9999}?\*/)")
_IMPORT = re.compile(rb"(?:import|from|use|using|#\s*include)\s")
_LISTED = re.compile(rb'\w+(?: as \w+)?,$|(?:\w+ )?"[\w./-]+"$')  # perhaps within a long import


def _lines(code: bytes) -> Lines:
    code = _HASH_COMMENT.sub(b"", _SLASH_COMMENT.sub(b"\n", b"\n" + code))
    return tuple(filter(None, map(bytes.strip, code.split(b"\n"))))


_known_lines = lru_cache(8192)(_lines)  # the versions of a file share most of their paragraphs


class Text:
    """A file's lines, without blank ones, comments or indentation."""

    def __init__(self, content: bytes) -> None:
        if b"/*" in content:  # such a comment may span paragraphs
            content = _SLASH_COMMENT.sub(b"\n", b"\n" + content)
        lines = [_known_lines(x) if len(x) < _SHORT else _lines(x) for x in content.split(b"\n\n")]
        self.lines = tuple(chain.from_iterable(lines))
        self.counts = Counter(self.lines)

    @cached_property
    def joined(self) -> bytes:
        return b"\n".join((b"", *self.lines, b""))

    @cached_property
    def position(self) -> dict[bytes, int]:
        return dict(zip(self.lines, range(len(self.lines)), strict=True))


@dataclass(frozen=True)
class Place:
    """The stretch around a hunk, between the nearest lines that both files have just once."""

    was: Lines  # in the hunk's own file, before it
    now: Lines  # in the other file
    start: int  # of `now`
    distances: tuple[int, int]  # from the hunk to those two lines


@dataclass(frozen=True, eq=False)
class Change:
    """What a stretch of lines gains and loses, in whichever order they stand."""

    removed: Lines
    added: Lines

    @cached_property
    def brought(self) -> Bag:
        return _bag(self.added) - Counter(self.removed)

    @cached_property
    def dropped(self) -> Bag:
        return _bag(self.removed) - Counter(self.added)

    @cached_property
    def gained(self) -> Bag:
        return _words(self.brought) - _words(self.dropped)

    @cached_property
    def lost(self) -> Bag:
        return _words(self.dropped) - _words(self.brought)


_known_change = lru_cache(256)(Change)  # most later commits to a file leave a place as it is


@dataclass(frozen=True, eq=False)
class Hunk(Change):
    """The lines of `old` from `start` up to `end` became `added`, which gave `new`."""

    old: Text
    new: Text
    start: int
    end: int

    @property
    def is_code(self) -> bool:
        """Imports differ between branches for reasons of their own."""
        above = (self.old.lines[index] for index in range(self.start - 1, -1, -1))
        opening = next((line for line in above if not _LISTED.match(line)), b"")
        return any(
            not _IMPORT.match(opening if _LISTED.match(line) else line)
            for line in self.brought + self.dropped
        )

    def place_in(self, text: Text) -> Place:
        old = self.old

        def nearest(indices: range, edge: int) -> tuple[int, int]:
            for index in indices:
                if text.counts[line := old.lines[index]] == 1 == old.counts[line]:
                    return index, text.position[line]
            return indices.stop, edge

        top, above = nearest(range(self.start - 1, -1, -1), -1)
        bottom, below = nearest(range(self.end, len(old.lines)), len(text.lines))
        distances = self.start - top - 1, bottom - self.end
        if below <= above:  # the two were reordered, so go by the nearer one
            length = bottom - top + len(self.added)
            is_top = distances[0] <= distances[1]
            above, below = (above, above + length) if is_top else (max(below - length, -1), below)
        return Place(
            old.lines[top + 1 : bottom], text.lines[above + 1 : below], above + 1, distances
        )

    def is_untouched_in(self, text: Text) -> bool:
        """Whether its old lines stand between the same neighbours, more often than they should."""
        lines = b"\n".join((b"", *self.old.lines[max(self.start - 1, 0) : self.end + 1], b""))
        return text.joined.count(lines) > self.new.joined.count(lines)

    def is_written_in(self, text: Text) -> bool:
        """Whether its place in the text has its new lines, and has lost its old ones."""
        if not self.brought.keys() <= text.counts.keys() or self.is_untouched_in(text):
            return False  # an edit that shows nearby is to a twin
        place = self.place_in(text)
        change = _known_change(place.was, place.now)
        if not self.brought:
            return _share(self.lost, change.lost) > 0.8
        return self.brought <= change.brought and self.dropped <= change.dropped

    def is_moved_to(self, other: "Hunk") -> bool:
        """Whether the other brings its lines, and not just in place of a twin in the same file."""
        lines = self.brought & other.brought
        return any(other.growth(line) >= self.growth(line) > 0 for line in lines)

    def growth(self, line: bytes) -> int:
        return self.new.counts[line] - self.old.counts[line]

    def has_place_in(self, text: Text) -> bool:
        """Whether the text has the lines that it changes, or those between which it adds."""
        place = self.place_in(text)
        if self.dropped:
            old = self.old.counts
            is_filled = max(place.distances) < _CONTEXT and len(place.now) >= len(place.was)
            return is_filled or any(
                text.counts[line] >= old[line] or _has_like(place.now, line)
                for line in self.dropped
            )
        beside = self.old.lines[max(self.start - 1, 0) : self.start + 1]
        return min(place.distances) < _CONTEXT or any(_has_like(place.now, x) for x in beside)

    def may_belong_in(self, text: Text) -> bool:
        """A looser test, for its own file: the stretch around it is there, however it is worded."""
        place = self.place_in(text)
        return self.has_place_in(text) or 2 * len(place.now) >= len(place.was) > 0

    def is_at_home_in(self, text: Text) -> bool:
        """A stricter test, for a file of another name: it has much of the very lines around."""
        return _share(self._around, text.counts) >= 0.5 and self.has_place_in(text)

    def is_wanted_in(self, text: Text) -> bool:
        """For its own file: that has the lines around it, or in its place those that it changes."""
        has_old_lines = bool(self.dropped) and self.dropped <= _bag(self.place_in(text).now)
        return has_old_lines or self.is_at_home_in(text)

    @cached_property
    def _around(self) -> Bag:
        return _bag(self.old.lines[max(self.start - _CONTEXT, 0) : self.end + _CONTEXT])

    def touches(self, place: Place) -> bool:
        """The place must be one in this hunk's old file."""
        return self.start <= place.start + len(place.now) and place.start <= self.end

    def likeness(self, others: Iterable["Hunk"]) -> float:
        """How much of what it does to the words those do too, from 0 to 1."""
        kind = attrgetter("gained" if self.gained else "lost" if self.lost else "brought")
        bags = list(map(kind, others))
        found = bags[0] if len(bags) == 1 else Counter(chain(*(bag.elements() for bag in bags)))
        return _share(kind(self), found)

    def is_rewritten_by(self, other: "Hunk") -> bool:
        """For a hunk in the same place: whether it too takes out the lines that this one does."""
        is_still_there = self.dropped <= _bag(self.place_in(other.new).now)
        return bool(other.dropped) and other.is_code >= self.is_code and not is_still_there

    def lives_on_in(self, text: Text) -> bool:
        """Whether most of what it did shows in a later version of its file."""
        fresh = {x: n for x, n in self.brought.items() if text.counts[x] > self.old.counts[x]}
        has_lines = _share(self.brought, Counter(fresh)) >= 0.5
        if has_lines and not any(line in text.counts for line in self.dropped):
            return True  # this spares finding its place
        place = self.place_in(text)
        change = _known_change(place.was, place.now)
        if not self.gained and self.lost:
            return _share(self.lost, change.lost) >= 0.5
        return (
            (has_lines and self.dropped.keys().isdisjoint(place.now))
            or _share(self.gained, change.gained) >= 0.5
            or self.is_written_in(text)
        )

    def is_removed_from(self, text: Text) -> bool:
        """Whether its place reads as it did before, with nothing else standing in for it."""
        grows = self.brought.total() > self.dropped.total()
        if not grows and not all(line in text.counts for line in self.dropped):
            return False
        place = self.place_in(text)
        was, now = _bag(place.was), _bag(place.now)
        # The neighbours may have been reworded too, so we also count the lines that are left.
        # If many of them went, the branch no longer has a place for it.
        has_shrunk = grows and 0 <= was.total() - now.total() < _CONTEXT
        is_back = (self.dropped and self.dropped <= now) or (
            has_shrunk and self.lost <= _words(now)
        )
        return is_back and self.has_place_in(text) and not self.lives_on_in(text)


def hunks_between(old: Text, new: Text) -> list[Hunk]:
    edits = diff(old.lines, new.lines)
    return [Hunk(old.lines[e.start : e.end], e.lines, old, new, e.start, e.end) for e in edits]


def _bag(lines: Lines) -> Bag:
    return Counter(filter(_WORD.search, lines))


def _words(lines: Bag) -> Bag:
    return Counter(_WORD.findall(b" ".join(lines.elements())))


def _share(wanted: Bag, found: Bag) -> float:
    """By letters, so that a name counts for more than an "if" or a "not"."""
    shared = sum(len(x) * min(wanted[x], found[x]) for x in wanted.keys() & found.keys())
    return shared / sum(map(mul, map(len, wanted), wanted.values())) if shared else 0


def _has_like(lines: Lines, line: bytes) -> bool:
    words = Counter(_WORD.findall(line))
    return any(_share(words, Counter(_WORD.findall(other))) >= 0.5 for other in lines)
