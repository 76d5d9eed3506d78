"""Import statements in the common languages."""

import re
from dataclasses import dataclass

from backport.resolving.rules.languages import is_source_code
from backport.resolving.rules.region import Region
from backport.text.line_diff import Lines, indent

MAX_STATEMENT_LINES = 100
MAX_LINE_BYTES = 500

_NAMES = rb"(?P<names>[\w$\s,]+)"
_LISTS = (
    re.compile(rb"(?P<head>[ \t]*from [\w.]+ import )\(" + _NAMES + rb"\)(?P<tail>\r?\n)"),
    re.compile(rb"(?P<head>[ \t]*from [\w.]+ import )(?P<names>[\w ,]+)(?P<tail>\r?\n)"),
    re.compile(rb"(?P<head>import (type )?\{ ?)" + _NAMES + rb"(?P<tail>\} from \S+\r?\n)"),
    re.compile(rb"(?P<head>(pub )?use [\w:]+\{)" + _NAMES + rb"(?P<tail>\};\r?\n)"),
)
_OPENS_LIST = re.compile(rb"[ \t]*(from [\w.]+ import \(|import (type )?[({]|use [\w:]+\{)\s*")
_SINGLE = re.compile(
    rb"[ \t]*(import [^(){}]+|from [\w.]+ import [^()]+|# *include *[<\"].*"
    rb"|(pub )?use [\w:\\*]+( as \w+)?;|using [\w.]+;|require(_relative)? ['\"]\S+)\s*(?<!\\\n)"
)
_MEMBER = re.compile(rb"[ \t]+(([\w.]+ )?\"[^\"]+\"|\w+( as \w+)?,)\s*+((//|#).*+\s*)?")


@dataclass(frozen=True)
class Statement:
    """One import. A list of names is `head`, `names`, `tail`; any other is all `head`."""

    start: int
    lines: Lines
    head: bytes
    names: tuple[bytes, ...] = (b"",)
    tail: bytes = b""

    @property
    def end(self) -> int:
        return self.start + len(self.lines)

    @property
    def module(self) -> bytes:
        return self.head.rstrip() + self.tail.rstrip()


def is_import(line: bytes) -> bool:
    return len(line) <= MAX_LINE_BYTES and bool(_SINGLE.fullmatch(line))


def read(lines: Lines, region: Region) -> list[Statement] | None:
    """None unless the lines are nothing but imports and blank lines."""
    if not is_source_code(region.path):
        return None
    in_list = _inside_list(region.before)
    statements = []
    at = 0
    while at < len(lines):
        if not lines[at].strip():
            at += 1
            continue
        statement = _member_at(lines, at) if in_list else _statement_at(lines, at)
        if statement is None:
            return None
        statements.append(statement)
        at = statement.end
    return statements


def _inside_list(before: Lines) -> bool:
    for line in reversed(before):
        if len(line) > MAX_LINE_BYTES:
            break
        if line.strip() and not _MEMBER.fullmatch(line):
            return bool(_OPENS_LIST.fullmatch(line))
    return False


def _member_at(lines: Lines, at: int) -> Statement | None:
    return Statement(at, (lines[at],), lines[at]) if _MEMBER.fullmatch(lines[at]) else None


def _statement_at(lines: Lines, at: int) -> Statement | None:
    own = lines[at : at + 1]
    if _OPENS_LIST.fullmatch(lines[at]):
        for line in lines[at + 1 : at + MAX_STATEMENT_LINES]:
            own += (line,)
            if len(indent(line)) <= len(indent(lines[at])):
                break
    for pattern in _LISTS:
        if found := pattern.fullmatch(b"".join(own)):
            names = tuple(name.strip() for name in found["names"].split(b",") if name.strip())
            return Statement(at, own, found["head"], names, found["tail"])
    return Statement(at, own, own[0]) if len(own) == 1 and is_import(own[0]) else None
