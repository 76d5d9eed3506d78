"""Chooses a file's parser, and reads data and plain text. A parser is imported when needed."""

import json
import os
import re
import tomllib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from backport.formats.lines import indent, split
from backport.resolving.rules.languages import is_changelog, is_dockerfile, is_prose, suffix
from backport.resolving.syntax.python_reader import read_python
from backport.resolving.syntax.reading import (
    ANYWHERE,
    MAX_DEPTH,
    Fact,
    Owner,
    Reading,
    ReadingBuilder,
    is_wordy,
)

GRAMMARS = {
    extension: (f"tree_sitter_{package}", function)
    for package, function, extensions in (
        ("go", "language", ".go"),
        ("javascript", "language", ".js .jsx .mjs .cjs"),
        ("typescript", "language_typescript", ".ts .mts .cts"),
        ("typescript", "language_tsx", ".tsx"),
        ("java", "language", ".java"),
        ("c", "language", ".c"),
        ("cpp", "language", ".h .cc .hh .cpp .hpp .cxx .hxx"),
        ("rust", "language", ".rs"),
    )
    for extension in extensions.split()
}


def has_parser(path: str) -> bool:
    """Whether it is code that we read as such."""
    return suffix(path) in (*GRAMMARS, ".py", ".pyi")


@lru_cache(256)  # each target of a large change asks for many of the same files
def read(path: str, text: bytes) -> Reading:
    """What the parser refuses altogether is read as plain text, with one error."""
    kind = suffix(path)
    if kind in GRAMMARS:
        from backport.resolving.syntax.tree_reader import read_tree

        return read_tree(GRAMMARS[kind], text)
    if kind in (".py", ".pyi"):
        return read_python(text) or replace(read_text(path, text), errors=1)
    as_text = read_text(path, text)
    if kind in FORMATS:
        return read_data(kind, text, as_text) or replace(as_text, errors=1)
    return as_text


# Files with no parser are read by their indentation, sections and words.

_SECTION = re.compile(rb"\[(?! [-!\"$])[^#;]*\]\s*+([#;].*+\s*)?$")
_STAGE = re.compile(rb"(?i)\s*FROM\s")
UNDERLINE = re.compile(rb"[-=~^]{3,}\s*$")
_REMARK_OR_VERSION = re.compile(rb"(?<!\S)(?:(?:#|//).*|v\d++\.\d[-+.\w]*)")
_KEY = re.compile(rb"[- \t\"]*+([-\w.]++)\"?(?::|\s*+=(?!=))")
_WORD = re.compile(rb"(?<![\w\x80-\xff])[A-Za-z_\x80-\xff][\w\x80-\xff]*")


def words(text: bytes) -> set[str]:
    return set(map(os.fsdecode, set(_WORD.findall(text))))


def read_text(path: str, text: bytes) -> Reading:
    lines = split(text)
    if is_prose(path):
        return _read_prose(path, lines)
    found = ReadingBuilder(lines)
    opens_section = (_STAGE if is_dockerfile(path) else _SECTION).match
    above: list[tuple[int, str]] = []
    for at, line in enumerate(lines):
        if line.lstrip().startswith((b"#", b"//")):
            found.own(at, at, ANYWHERE)
        elif line.strip():
            depth = -1 if opens_section(line) else len(indent(line))
            while above and above[-1][0] >= depth:
                above.pop()
            found.own(at, at, tuple(label for _, label in above[:MAX_DEPTH]))
            code = _REMARK_OR_VERSION.sub(b"", line)
            above.append((depth, os.fsdecode(b" ".join(_WORD.findall(code)))))
            key = _KEY.match(code)
            for name in words(key[1] if key else b""):
                found.bind(name, at, ())
            for name in words(code[key.end() :] if key else code):
                found.use(name, at, None)
    return found.finish()


def _read_prose(path: str, lines: tuple[bytes, ...]) -> Reading:
    """A line belongs to the heading above it. In a changelog, headings differ by branch."""
    is_log = is_changelog(path)
    headings = {
        at
        for at, (line, below) in enumerate(zip(lines, (*lines[1:], b""), strict=False))
        if re.match(rb"#+ ", line) or (is_wordy(line) and UNDERLINE.match(below))
    }
    found = ReadingBuilder([b"" if at in headings else line for at, line in enumerate(lines)])
    owner: Owner = ()
    margin = b"\n"  # how the further lines of a changelog's entry begin
    for at, line in enumerate(lines):
        if at in headings and not is_log:
            owner = (os.fsdecode(line.strip(b"# \r\n")),)
        if is_log and line.strip() and not line.startswith(margin):
            # The rest of an entry, such as its author, may well be in other entries too.
            owner, margin = (os.fsdecode(line.strip()),), indent(line) + b" "
            margin = margin if line.lstrip().startswith((b"- ", b"* ", b"+ ")) else b"\n"
        found.own(at, at, owner)
    return found.finish()


# JSON, TOML and YAML are read as values under their keys.

_NAMING_KEYS = ("name", "id", "repo")


@dataclass(frozen=True)
class _Table:
    """Unlike a dict, it keeps a key that is repeated."""

    pairs: list[tuple[str, object]]


def _json(text: bytes) -> list[object]:
    return [json.loads(text, object_pairs_hook=_Table)]


def _toml(text: bytes) -> list[object]:
    return [tomllib.loads(text.decode())]


def _yaml(text: bytes) -> list[object]:
    import yaml

    seen: set[int] = set()

    def plain(node: yaml.Node) -> object:
        if id(node) in seen:
            return "*"  # Following aliases can take exponential time.
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            return _Table([(str(plain(key)), plain(value)) for key, value in node.value])
        if isinstance(node, yaml.SequenceNode):
            return [plain(item) for item in node.value]
        return node.value

    try:
        documents = list(yaml.compose_all(text, yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise ValueError from error
    return [plain(document) for document in documents]


FORMATS: dict[str, Callable[[bytes], list[object]]] = {
    ".json": _json,
    ".toml": _toml,
    ".yaml": _yaml,
    ".yml": _yaml,
}


def read_data(suffix: str, text: bytes, as_text: Reading) -> Reading | None:
    """None if it is not valid. The names and the comments are taken from `as_text`."""
    facts = Counter({fact: n for fact, n in as_text.facts.items() if fact[0] == ANYWHERE})
    repeats: Counter[str] = Counter()
    try:
        for number, document in enumerate(FORMATS[suffix](text)):
            _flatten(document, (str(number),), "", facts, repeats)
    except (ValueError, RecursionError):
        return None
    return replace(as_text, facts=facts, repeats=repeats)


def _flatten(
    value: object, owner: Owner, key: str, facts: Counter[Fact], repeats: Counter[str]
) -> None:
    if pairs := _pairs(value):
        repeats += Counter(name for name, _ in pairs) - Counter(dict(pairs).keys())
        for name, inner in pairs:
            _flatten(inner, (*owner, key), name, facts, repeats)
    elif isinstance(value, list):
        for item in value:
            _flatten(item, (*owner, key), _label(item), facts, repeats)
    else:
        lines = [line.strip() for line in str(value).split("\n")]
        texts = [f"{key}: {lines[0]}"] if len(lines) == 1 else lines
        place = owner if len(lines) == 1 else (*owner, key)
        encoded = (each.encode(errors="replace") for each in texts)
        facts.update((place, each) for each in encoded if is_wordy(each))


def _pairs(value: object) -> list[tuple[str, object]]:
    if isinstance(value, dict):
        return list(value.items())
    return value.pairs if isinstance(value, _Table) else []


def _label(item: object) -> str:
    """What tells an item of a list from its neighbours, whose number differs by branch."""
    table = dict(_pairs(item))
    return next((str(table[key]) for key in _NAMING_KEYS if key in table), "")
