"""A changelog in Markdown, reStructuredText or plain text, read as headings and entries."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from backport.text.line_diff import Lines, indent

_BULLET = re.compile(rb"[ \t]*[-*+][ \t]")
_HASHES = re.compile(rb"(#{1,6}|={1,6})[ \t]+\S")
_UNDERLINE = re.compile(rb"([-=~^+*#\"'`])\1{2,}\s*")
_VERSION = re.compile(rb"\bv?\d")
_UNRELEASED = re.compile(
    rb"\b(un-?released|not yet released|upcoming|in development|next (release|version)|tb[ad])\b"
    rb"|^\W*(next|main|master|dev|head)\W*$"
)
_PLAIN_RELEASE = re.compile(
    rb"[\[(*]{0,2}((version |release |changes in |v)?\d+[.-]\d|unreleased|upcoming|next release)"
)
_PLAIN_GROUP = re.compile(
    rb"[\w ]{1,40}:|\*\*[^*]{1,40}\*\*:?"
    rb"|added|changed|deprecated|removed|fixed|security|features|(bug ?)?fixes"
)
_NUMBERED = re.compile(rb"\d\.\d")
_STATUS = re.compile(
    rb"[*_(]*+(release date:|released:?)?[*_ ]*+"
    rb"(un-?released|not yet released|not released yet|in development|tb[ad])[*_).]*+"
)
_PLAIN_RELEASE_LEVEL, _PLAIN_GROUP_LEVEL, _BULLET_LEVEL = 20, 21, 22


@dataclass(frozen=True)
class Passage:
    """A heading or an entry, without the blank lines around it."""

    start: int
    lines: Lines

    @property
    def end(self) -> int:
        return self.start + len(self.lines)

    @cached_property
    def text(self) -> bytes:
        return b" ".join(b"".join(self.lines).split())


@dataclass
class Chapter:
    heading: Passage
    title: bytes
    level: int
    entries: list[Passage] = field(default_factory=list)
    children: list["Chapter"] = field(default_factory=list)

    @property
    def is_bullet(self) -> bool:
        return self.level == _BULLET_LEVEL

    @property
    def is_unreleased(self) -> bool:
        return bool(_UNRELEASED.search(self.title))

    @property
    def names_version(self) -> bool:
        return bool(_VERSION.search(self.title))

    @property
    def is_release(self) -> bool:
        return self.is_unreleased or self.names_version

    @property
    def end(self) -> int:
        if self.children:
            return self.children[-1].end
        return self.entries[-1].end if self.entries else self.heading.end


def outline(lines: Lines) -> Chapter:
    root = Chapter(Passage(0, ()), b"", 0)
    trail = [root]
    styles: dict[tuple[bytes, bool], int] = {}
    at = 0
    while at < len(lines):
        if not lines[at].strip():
            at += 1
        elif section := _heading_at(lines, at, styles):
            _take_status(section, lines)
            while trail[-1].level >= section.level:
                trail.pop()
            trail[-1].children.append(section)
            trail.append(section)
            at = section.heading.end
        else:
            entry = _entry_at(lines, at, styles)
            trail[-1].entries.append(entry)
            at = entry.end
    return root


def as_group(entry: Passage) -> Chapter:
    """An entry, read as the heading of its sub-bullets."""
    lines = entry.lines
    at = next((i for i in range(1, len(lines)) if _BULLET.match(lines[i])), len(lines))
    head = Passage(entry.start, lines[: max(i for i in range(at) if lines[i].strip()) + 1])
    group = Chapter(head, head.text, _BULLET_LEVEL)
    while at < len(lines):
        if lines[at].strip():
            inner = _entry_at(lines, at, {})
            group.entries.append(Passage(entry.start + at, inner.lines))
            at = inner.end
        else:
            at += 1
    return group


def is_bulleted(entry: Passage) -> bool:
    return bool(_BULLET.match(entry.lines[0]))


def _take_status(section: Chapter, lines: Lines) -> None:
    """An "Unreleased" line beneath a version number is part of that heading."""
    at = section.heading.end
    if at < len(lines) and not lines[at].strip():
        at += 1
    status, below = (*lines[at : at + 2], b"", b"")[:2]
    is_status = _STATUS.fullmatch(status.strip().lower()) and not _UNDERLINE.fullmatch(below)
    if is_status and _NUMBERED.search(section.title):
        section.heading = Passage(section.heading.start, lines[section.heading.start : at + 1])
        section.title += b" (unreleased)"


def _heading_at(lines: Lines, at: int, styles: dict[tuple[bytes, bool], int]) -> Chapter | None:
    def section(height: int, title: bytes, level: int) -> Chapter:
        return Chapter(Passage(at, lines[at : at + height]), title.strip(b"#=*: \t\r\n"), level)

    first, second, third = (line.lower() for line in (*lines[at : at + 3], b"", b"")[:3])
    if hashes := _HASHES.match(first):
        return section(1, first, len(hashes[1]))
    if _UNDERLINE.fullmatch(first) and second.strip() and third.strip() == first.strip():
        return section(3, second, styles.setdefault((first[:1], True), len(styles) + 1))
    if _BULLET.match(first):
        return None
    if _UNDERLINE.fullmatch(second):
        return section(2, first, styles.setdefault((second[:1], False), len(styles) + 1))
    if _PLAIN_RELEASE.match(first):
        return section(1, first, _PLAIN_RELEASE_LEVEL)
    if _PLAIN_GROUP.fullmatch(first.strip()):
        return section(1, first, _PLAIN_GROUP_LEVEL)
    return None


def _entry_at(lines: Lines, start: int, styles: dict[tuple[bytes, bool], int]) -> Passage:
    """An entry runs on through deeper lines and, if it has a bullet, unindented wrapping."""
    depth = len(indent(lines[start]))
    bulleted = _BULLET.match(lines[start])
    end = start + 1
    for at in range(end, len(lines)):
        line = lines[at]
        if not line.strip():
            continue
        wraps = bulleted and at == end and not _BULLET.match(line)
        deeper = len(indent(line)) > depth and (bulleted or not _BULLET.match(line))
        if not deeper and not (wraps and not _heading_at(lines, at, styles)):
            break
        end = at + 1
    return Passage(start, lines[start:end])
