"""Imports as a set: add the ones that the change adds, and remove the ones it removes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from backport.formats.lines import Edit, Lines, filled, indent
from backport.resolving.proposal import MAX_IMPORT_CLASH_BYTES
from backport.resolving.rules.languages import is_source_code
from backport.resolving.rules.region import Region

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
LINE_LENGTH = 88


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


Item = tuple[bytes, bytes]  # a module, and one name taken from it
Items = dict[Item, Statement]

_ORDERS: tuple[Callable[[bytes], tuple[object, ...]], ...] = (
    lambda text: (not text.isupper(), text[:1].islower(), text.lower()),  # isort's
    lambda text: (text,),
    lambda text: (text.lower(),),
)


def sides(region: Region) -> tuple[list[Statement], list[Statement], list[Statement]] | None:
    """The base, ours and theirs, if all are imports and the change only adds or removes some."""
    texts = (region.base, region.ours, region.theirs)
    if any(sum(map(len, lines)) > MAX_IMPORT_CLASH_BYTES for lines in texts):
        return None
    base, ours, theirs = (read(lines, region) for lines in texts)
    if base is None or ours is None or theirs is None:
        return None
    old, new = _items(base), _items(theirs)
    reorders = [item for item in old if item in new] != [item for item in new if item in old]
    regroups = _blanks(region.base) != _blanks(region.theirs)
    repeats_a_module = len({each.module for each in theirs}) < len(theirs)
    if old.keys() == new.keys() or reorders or regroups or repeats_a_module:
        return None
    return base, ours, theirs


def _blanks(lines: Lines) -> int:
    return len(lines) - len(filled(lines))


def merge(
    base: list[Statement], ours: list[Statement], theirs: list[Statement]
) -> list[Edit] | None:
    old, own, new = _items(base), _items(ours), _items(theirs)
    added = [item for item in new if item not in old and item not in own]
    removed = old.keys() - new.keys()
    if _overlap(old, own, added, removed):
        return None
    sources = {statement.module: statement for statement in theirs}
    edits = []
    for statement in ours:
        names = [name for name in statement.names if (statement.module, name) not in removed]
        for item in [item for item in added if item[0] == statement.module]:
            names.insert(_position(item[1], names, new[item].names), item[1])
            added.remove(item)
        if tuple(names) != statement.names:
            lines = _written(statement, names, sources.get(statement.module))
            edits.append(Edit(statement.start, statement.end, lines))
    modules = [statement.module for statement in ours]
    for statement in theirs:
        if names := [name for name in statement.names if (statement.module, name) in added]:
            index = _position(statement.module, modules, list(sources))
            at = _line_for(index, ours, follows=_follows(statement, theirs))
            edits.append(Edit(at, at, _written(statement, names, statement)))
    return sorted(edits, key=lambda edit: (edit.start, edit.end))


def _items(statements: list[Statement]) -> Items:
    return {(each.module, name): each for each in statements for name in each.names}


def _overlap(old: Items, own: Items, added: list[Item], removed: set[Item]) -> bool:
    """Whether each side replaced one import in its own way, or they bind one name twice."""
    target_added = [item for item in own if item not in old]
    if target_added and any(item not in own for item in removed):
        return True
    # An import that the target spells differently suggests that the new ones need it too.
    bound = {_bound_name(item) for item in target_added}
    return any(_bound_name(item) in bound for item in (*added, *old.keys() - own.keys()))


def _bound_name(item: Item) -> bytes:
    module, name = item
    words = (name or module).partition(b" //")[0].partition(b" #")[0].split() or [module]
    if b"from" in words[1:]:
        return words[1]
    return words[-1].rpartition(b"/")[2].strip(b'"')


def _position(new: bytes, present: Sequence[bytes], source: Sequence[bytes]) -> int:
    """Between the neighbours that it has in the source, and there in sorted order."""
    at = source.index(new)
    places = {text: index for index, text in enumerate(present)}
    first = max((places[text] + 1 for text in source[:at] if text in places), default=0)
    later = (places[text] for text in source[at:] if places.get(text, -1) >= first)
    last = min(later, default=len(present))
    if first == last:
        return first
    order = next((key for key in _ORDERS if list(source) == sorted(source, key=key)), _ORDERS[0])
    return next((i for i in range(first, last) if order(_key(present[i])) > order(_key(new))), last)


def _key(text: bytes) -> bytes:
    """Plain imports sort before `from` imports, and an alias does not count."""
    text = text.strip()
    return text.partition(b'"')[2] or text.replace(b"from ", b"~", 1)


def _follows(statement: Statement, theirs: list[Statement]) -> bool:
    """Whether it belongs with the imports above it, not with a group that starts below."""
    return statement.start == 0 or any(other.end == statement.start for other in theirs)


def _line_for(index: int, ours: list[Statement], follows: bool) -> int:
    if index < len(ours) and not follows:
        return ours[index].start
    return ours[index - 1].end if index else 0


def _written(statement: Statement, names: list[bytes], source: Statement | None) -> Lines:
    if not names:
        return ()
    if source and tuple(names) == source.names:
        return source.lines
    padding = b" " if statement.head.endswith(b"{ ") else b""
    line = statement.head + b", ".join(names) + padding + statement.tail
    if len(statement.lines) > 1:
        layout = statement.lines
    elif source and len(source.lines) > 1 and len(line.rstrip()) > LINE_LENGTH:
        layout = source.lines
    else:
        return (line,)
    ending = layout[0][len(layout[0].rstrip(b"\r\n")) :]
    return (layout[0], *(indent(layout[1]) + name + b"," + ending for name in names), layout[-1])
