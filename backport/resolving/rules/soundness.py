"""Last checks on a settled file as a whole."""

import ast
import json
import tomllib
import warnings
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable

from backport.model.conflicts import MarkedFile, SettledFile
from backport.resolving.rules.edits import split
from backport.resolving.rules.languages import is_checksum_list, is_source_code, suffix
from backport.resolving.rules.names import words
from backport.resolving.rules.scopes import breaks_a_name
from backport.resolving.rules.statements import declares

_PARSERS: dict[str, Callable[[bytes], object]] = {
    ".py": ast.parse,
    ".pyi": ast.parse,
    ".json": json.loads,
    ".toml": lambda text: tomllib.loads(text.decode()),
}


def is_sound(file: MarkedFile, settled: SettledFile) -> bool:
    return not (
        _misses_a_move(file, settled)
        or _declares_twice(file, settled.content)
        or _needs_fresh_checksums(file, settled.content)
        or breaks_a_name(file, settled.content)
        or _breaks_syntax(file, settled.content)
        or (BOM_UTF8 in settled.content[1:] and BOM_UTF8 not in file.ours[1:] + file.theirs[1:])
    )


def _lines(text: bytes) -> set[bytes]:
    return {line.strip() for line in split(text)}


def _misses_a_move(file: MarkedFile, settled: SettledFile) -> bool:
    """Whether a line that both sides seemed to delete was only moved by one of them."""
    survivors = _lines(settled.content) - (_lines(file.ours) & _lines(file.theirs))
    for each in settled.resolutions:
        deleted = _lines(each.clash.base) - _lines(each.clash.ours) - _lines(each.clash.theirs)
        if any(map(words, deleted & survivors)):
            return True
    return False


def _declares_twice(file: MarkedFile, content: bytes) -> bool:
    if not is_source_code(file.path):
        return False
    ours, theirs, result = (Counter(declares(text)) for text in (file.ours, file.theirs, content))
    return any(count > max(ours[line], theirs[line], 1) for line, count in result.items())


def _needs_fresh_checksums(file: MarkedFile, content: bytes) -> bool:
    """A swapped version carries over. What else comes and goes depends on the target's modules."""
    if not is_checksum_list(file.path):
        return False
    lines = split(content)
    return len(lines) != len(split(file.ours)) or len(set(lines)) < len(lines)


def _breaks_syntax(file: MarkedFile, content: bytes) -> bool:
    parse = _PARSERS.get(suffix(file.path))
    if parse is None or _parses(parse, content):
        return False
    return _parses(parse, file.ours) and _parses(parse, file.theirs)


def _parses(parse: Callable[[bytes], object], text: bytes) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
