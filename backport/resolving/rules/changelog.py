"""New changelog entries, each put under the target's matching heading.

Markdown, reStructuredText and plain text are all read as a tree of headings and entries.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from backport.formats.lines import Edit, Lines, indent

MAX_NEW_ENTRIES = 50

_BULLET = re.compile(rb"[ \t]*[-*+][ \t]")
_LABEL = re.compile(rb"[-*+]( \S+){1,3}(?<=[:*])")  # such as "- Parser:", above its sub-bullets
_HASHES = re.compile(rb"(#{1,6}|={1,6})[ \t]+\S")
_UNDERLINE = re.compile(rb"([-=~^+*#\"'`])\1{2,}")
_VERSION = re.compile(rb"\bv?\d")
_UNRELEASED = re.compile(
    rb"\b(un-?released|not (yet )?released|upcoming|in development|next (release|version)|tb[ad])\b"
    rb"|^\W*(next|main|master|dev|head)\W*$"
)
_PLAIN_RELEASE = re.compile(
    rb"[\[(*]{0,2}((version |release |changes in |v)?\d+[.-]\d|unreleased|upcoming|next release)"
)
_PLAIN_GROUP = re.compile(
    rb"[\w ]{1,40}:|\*\*[^*]{1,40}\*\*:?"
    rb"|added|changed|deprecated|removed|fixed|security|features|(bug ?)?fixes"
)
_NEXT_RELEASE = b"unreleased"  # the key of that heading, however a branch words it
_PLAIN_RELEASE_LEVEL, _PLAIN_GROUP_LEVEL, _LABEL_LEVEL, _ENTRY_LEVEL = range(20, 24)

_Trail = tuple[bytes, ...]  # the keys from the top of the file down to a passage


@dataclass(eq=False)
class _Passage:
    """A heading or an entry, without the blank lines around it."""

    start: int
    lines: Lines
    key: bytes  # the same for its counterpart on another branch
    level: int
    gap: Lines = ()  # the blank line above it; the file's start counts as one
    children: list["_Passage"] = field(default_factory=list)

    @property
    def is_heading(self) -> bool:
        return self.level < _LABEL_LEVEL

    @property
    def is_release(self) -> bool:
        return self.is_heading and (self.key == _NEXT_RELEASE or bool(_VERSION.search(self.key)))

    @property
    def end(self) -> int:
        return self.children[-1].end if self.children else self.start + len(self.lines)

    def walk(self, trail: _Trail = ()) -> Iterator[tuple[_Trail, "_Passage"]]:
        for child in self.children:
            yield (*trail, child.key), child
            yield from child.walk((*trail, child.key))


def carry(base: Lines, ours: Lines, theirs: Lines, blank: bytes) -> list[Edit] | None:
    """Insertions for the target's file. Declines if the change does more than add entries."""
    source, target = _outline(theirs, blank), _outline(ours, blank)
    old = Counter(trail for trail, _ in _outline(base, blank).walk())
    new = set()
    for trail, passage in source.walk():
        old[trail] -= 1
        if old[trail] < 0 and not passage.children:
            new.add(passage)
    if +old or not 0 < len(new) <= MAX_NEW_ENTRIES or any(each.is_heading for each in new):
        return None
    if (insertions := _insertions(source, target, new, in_release=False)) is None:
        return None
    added: dict[int, Lines] = {}
    for at, lines in insertions:
        added[at] = added.get(at, ()) + lines
    for _, passage in target.walk():
        # Other headings go without a blank line above only if that is the target's style.
        needs_gap = passage.is_heading and (len(passage.lines) > 1 or passage.start == 0)
        if needs_gap and added.get(passage.start, (blank,))[-1].strip():
            added[passage.start] += (blank,)
    if 0 in added and not added[0][0].strip():
        added[0] = added[0][1:]
    return [Edit(at, at, lines) for at, lines in sorted(added.items())]


def _insertions(
    source: _Passage, target: _Passage, new: set[_Passage], in_release: bool
) -> list[tuple[int, Lines]] | None:
    """Where each of the new passages under `source` goes under its counterpart, `target`."""
    found = []
    counterparts = {child.key: child for child in reversed(target.children)}
    for child in source.children:
        if not (lines := _new_lines(child, new)):
            continue
        if counterpart := counterparts.get(child.key):
            inner = _insertions(child, counterpart, new, in_release or child.is_release)
            if inner is None:
                return None
            found += inner
        elif child.is_heading and not _may_create(child, target, new, in_release):
            return None
        else:
            found.append(_place(child, lines, source, target, new))
    return found


def _new_lines(passage: _Passage, new: set[_Passage]) -> Lines:
    """Its new entries, and the headings that lead to them."""
    if passage in new:
        return passage.lines
    lines: Lines = ()
    for child in passage.children:
        if inner := _new_lines(child, new):
            lines += (child if lines else passage.children[0]).gap + inner
    return lines and passage.lines + lines


def _may_create(heading: _Passage, parent: _Passage, new: set[_Passage], in_release: bool) -> bool:
    """A version's heading belongs to its branch; "Unreleased" and "Fixed" belong to any."""
    needed = [heading, *(each for _, each in heading.walk() if _new_lines(each, new))]
    if any(each.is_release and each.key != _NEXT_RELEASE for each in needed):
        return False
    if heading.is_release:
        # The target's releases must be its siblings, and this version must not be out yet.
        others = [each for each in parent.children if each.is_heading]
        is_out = any(each.lines[0] == heading.lines[0] for each in others)
        return all(each.is_release for each in others[:1]) and not is_out
    return in_release or not any(each.is_release for _, each in parent.walk())


def _place(
    passage: _Passage, lines: Lines, source: _Passage, target: _Passage, new: set[_Passage]
) -> tuple[int, Lines]:
    """Keeps its place among the neighbours that both have. A last entry stays last."""
    own = [each for each in target.children if each.is_heading == passage.is_heading]
    peers = [each for each in source.children if each.is_heading == passage.is_heading]
    if passage.is_heading:
        later = {each.key for each in peers if each.start > passage.start}
        end = target.start + len(target.lines)
        for child in target.children:
            if child.is_heading and (passage.is_release or child.key in later):
                break
            end = child.end
        return end, passage.gap + lines
    if not own:
        is_first = passage is next(each for each in peers if _new_lines(each, new))
        return target.start + len(target.lines), (peers[0] if is_first else passage).gap + lines
    gap = own[1].gap if len(own) > 1 else peers[1].gap if len(peers) > 1 else ()
    above = [each.key for each in peers if each.start < passage.start and each not in new]
    is_last = all(each in new for each in peers if each.start > passage.start)
    if is_last and (above or passage not in new):
        return own[-1].end, gap + lines
    ends = {each.key: each.end for each in own}
    if shared := [key for key in above if key in ends]:
        return ends[shared[-1]], gap + lines
    return own[0].start, lines + gap


def _outline(lines: Lines, blank: bytes) -> _Passage:
    """What stands under the file's title, which each branch may word in its own way."""
    root = _Passage(0, (), b"", 0)
    trail = [root]
    styles: dict[tuple[bytes, int], int] = {}
    at = 0
    while at < len(lines):
        if not lines[at].strip():
            at += 1
            continue
        passage = _heading_at(lines, at, styles) or _entry_at(lines, at, styles)
        passage.gap = () if at and lines[at - 1].strip() else (blank,)
        while trail[-1].level >= passage.level or (
            trail[-1].level == _LABEL_LEVEL and indent(lines[at]) <= indent(trail[-1].lines[0])
        ):
            trail.pop()
        trail[-1].children.append(passage)
        trail.append(passage)
        at = passage.end
    headings = [each for each in root.children if each.is_heading]
    if len(headings) != 1 or headings[0].level >= _PLAIN_RELEASE_LEVEL:
        return root
    is_title = not headings[0].is_release or any(each.is_release for each in headings[0].children)
    return headings[0] if is_title else root


def _heading_at(lines: Lines, at: int, styles: dict[tuple[bytes, int], int]) -> _Passage | None:
    first, second, third = (line.rstrip().lower() for line in (*lines[at : at + 3], b"", b"")[:3])
    title, height = first, 1
    if hashes := _HASHES.match(first):
        level = len(hashes[1])
    elif _UNDERLINE.fullmatch(first) and second and third == first:
        title, height, level = second, 3, styles.setdefault((first[:1], 3), len(styles) + 1)
    elif _UNDERLINE.fullmatch(second) and not _BULLET.match(first):
        height, level = 2, styles.setdefault((second[:1], 2), len(styles) + 1)
    elif _PLAIN_RELEASE.match(first):
        level = _PLAIN_RELEASE_LEVEL
    elif _PLAIN_GROUP.fullmatch(first.strip()):
        level = _PLAIN_GROUP_LEVEL
    else:
        return None
    # An "Unreleased" line beneath a version number is part of that heading.
    below = at + height + (not b"".join(lines[at + height : at + height + 1]).strip())
    status, after = (line.strip().lower() for line in (*lines[below : below + 2], b"", b"")[:2])
    is_short = len(status.split()) <= 5 and not (_BULLET.match(status) or _HASHES.match(status))
    if is_short and not after and _UNRELEASED.search(status) and _VERSION.search(title):
        title, height = status, below + 1 - at
    key = _NEXT_RELEASE if _UNRELEASED.search(title) else title.strip(b"#=*: \t")
    return _Passage(at, lines[at : at + height], key, level)


def _entry_at(lines: Lines, start: int, styles: dict[tuple[bytes, int], int]) -> _Passage:
    """An entry runs on through deeper lines and, if it has a bullet, unindented wrapping."""
    first, below = (*lines[start : start + 2], b"")[:2]
    if _LABEL.fullmatch(first.strip()) and _BULLET.match(below) and indent(below) > indent(first):
        return _Passage(start, (first,), first.strip(), _LABEL_LEVEL)
    bulleted = _BULLET.match(first)
    end = start + 1
    for at in range(end, len(lines)):
        if not (line := lines[at]).strip():
            continue
        wraps = bulleted and at == end and not _BULLET.match(line)
        deeper = len(indent(line)) > len(indent(first)) and (bulleted or not _BULLET.match(line))
        if not deeper and not (wraps and not _heading_at(lines, at, styles)):
            break
        end = at + 1
    own = lines[start:end]
    return _Passage(start, own, b" ".join(b"".join(own).split()), _ENTRY_LEVEL)
