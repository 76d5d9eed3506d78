"""A file as lines: their differences, in near-linear time, and the conflict markers among them."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import takewhile
from operator import eq

Lines = tuple[bytes, ...]

# Each level rereads its lines, so an unlimited depth could take quadratic time.
MAX_DEPTH = 8
# A project's attributes can make them longer than git's 7. The divider is left out, as a row of
# equals signs also underlines a heading.
MARKER = re.compile(rb"(?m)^(?:<{7,}|>{7,}|\|{7,})(?: [^\r\n]*)?(?=\r?$)")


@dataclass(frozen=True)
class Edit:
    """Replace the old lines from `start` up to `end` with `lines`."""

    start: int
    end: int
    lines: Lines

    @property
    def inserts(self) -> bool:
        return self.start == self.end


def split(text: bytes) -> Lines:
    """Lines with their endings. As in git, a lone carriage return does not end one."""
    return tuple(BytesIO(text).readlines())


def indent(line: bytes) -> bytes:
    return line[: len(line) - len(line.lstrip(b" \t"))]


def filled(lines: Sequence[bytes]) -> Lines:
    return tuple(line for line in lines if line.strip())


def matches(old: Lines, new: Lines) -> dict[int, int]:
    """Where each surviving old line is among the new ones: a patience diff.

    Repeated lines only match next to another match. A stray brace or blank line
    therefore never splits one rewrite into edits that look independent.
    """
    return dict(_matches(old, new, range(len(old)), range(len(new)), MAX_DEPTH))


def edits_between(matched: dict[int, int], old: Lines, new: Lines) -> list[Edit]:
    edits = []
    old_start = new_start = 0
    for old_end, new_end in (*matched.items(), (len(old), len(new))):
        if old_start < old_end or new_start < new_end:
            edits.append(Edit(old_start, old_end, new[new_start:new_end]))
        old_start, new_start = old_end + 1, new_end + 1
    return edits


def diff(old: Lines, new: Lines) -> list[Edit]:
    start = _alike(old, new)  # most of a file is the same, and needs no matching
    same = _alike(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - same], new[start : len(new) - same]
    edits = edits_between(matches(old, new), old, new)
    return [Edit(start + edit.start, start + edit.end, edit.lines) for edit in edits]


def with_edits(edits: Sequence[Edit], lines: Lines) -> Lines:
    """The edits must be in order and must not overlap."""
    result: list[bytes] = []
    done = 0
    for edit in edits:
        result += lines[done : edit.start] + edit.lines
        done = edit.end
    return (*result, *lines[done:])


def _matches(
    old: Lines, new: Lines, left: range, right: range, depth: int
) -> Iterator[tuple[int, int]]:
    same = _alike(map(old.__getitem__, left), map(new.__getitem__, right))
    yield from zip(left[:same], right[:same], strict=True)
    left, right = left[same:], right[same:]
    same = _alike(map(old.__getitem__, left[::-1]), map(new.__getitem__, right[::-1]))
    tail = zip(left[len(left) - same :], right[len(right) - same :], strict=True)
    left, right = left[: len(left) - same], right[: len(right) - same]
    if depth and left and right and (anchors := _anchors(old, new, left, right)):
        i, j = left.start, right.start
        for anchor in anchors:
            if i < anchor[0] and j < anchor[1]:
                yield from _matches(old, new, range(i, anchor[0]), range(j, anchor[1]), depth - 1)
            yield anchor
            i, j = anchor[0] + 1, anchor[1] + 1
        yield from _matches(old, new, range(i, left.stop), range(j, right.stop), depth - 1)
    yield from tail


def _alike(old: Iterable[bytes], new: Iterable[bytes]) -> int:
    """How many lines are the same from the start."""
    return sum(takewhile(bool, map(eq, old, new)))


def _anchors(old: Lines, new: Lines, left: range, right: range) -> list[tuple[int, int]]:
    """The longest ordered chain of lines that each side has exactly once."""
    in_new = _unique(new, right)
    pairs = [(i, in_new[line]) for line, i in _unique(old, left).items() if line in in_new]
    chain_ends: list[int] = []
    lengths = []
    for _, j in pairs:
        length = bisect_left(chain_ends, j)
        chain_ends[length : length + 1] = [j]
        lengths.append(length)
    chain: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(chain_ends) - len(chain) - 1:
            chain.append(pair)
    return chain[::-1]


def _unique(lines: Lines, span: range) -> dict[bytes, int]:
    counts = Counter(within := lines[span.start : span.stop])
    return {x: i for i, x in enumerate(within, span.start) if counts[x] == 1 and x.strip()}


def marker_lines(contents: Iterable[bytes | None]) -> set[bytes]:
    return {line for text in contents if text for line in MARKER.findall(text)}


def has_new_markers(text: bytes, *originals: bytes | None) -> bool:
    return not marker_lines([text]) <= marker_lines(originals)
