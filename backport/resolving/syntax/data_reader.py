"""JSON, TOML and YAML, read as values under their keys."""

import json
import tomllib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from backport.resolving.syntax.reading import ANYWHERE, Fact, Owner, Reading, is_wordy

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
