"""Matches, fills in and orders names: globs, templates and versions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise

_STARS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*"}
_TOKEN = re.compile(r"\*\*/|\*\*|\[(?:\w-\w|\w)+\]|\\.|.", re.DOTALL)
PLACEHOLDERS = (
    "pull_number",
    "pull_title",
    "pull_author",
    "pull_description",
    "issue_refs",
    "target_branch",
    "commits",
)
_PLACEHOLDER = re.compile(r"\$\{(\w+)\}")


def matches(patterns: Sequence[str], name: str) -> bool:
    """The last pattern that matches decides; one that starts with `!` excludes."""
    for pattern in reversed(patterns):
        glob = pattern.removeprefix("!")
        if glob == name or _compiled(glob).fullmatch(name):  # a name may hold a `+`
            return not pattern.startswith("!")
    return bool(patterns) and all(pattern.startswith("!") for pattern in patterns)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """`?` and `+` repeat what precedes them, as in `*.jsx?`."""
    tokens = _TOKEN.findall(pattern)
    parts = (
        token if token in "?+" and before not in ("", "?", "+", *_STARS) else _regex(token)
        for before, token in pairwise(["", *tokens])
    )
    return re.compile("".join(parts), re.DOTALL)


def _regex(token: str) -> str:
    if token in _STARS:
        return _STARS[token]
    in_order = all(low <= high for low, high in re.findall(r"(\w)-(\w)", token))
    if token.startswith("[") and len(token) > 1 and in_order:
        return token
    return re.escape(token.removeprefix("\\") or token)


def fill(template: str, values: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), template)


def pattern_of(template: str, groups: Mapping[str, str] | None = None) -> str:
    """A regular expression for what the template can give, capturing nothing unless told."""
    pieces = _PLACEHOLDER.split(template)
    return "".join(
        (groups or {}).get(piece, ".*") if index % 2 else re.escape(piece)
        for index, piece in enumerate(pieces)
    )


def in_version_order(name: str) -> tuple[str, str]:
    """A key for sorting, by which `release/1.10` follows `v1.9`, and `main` follows both."""
    version = re.sub(r"^\D+(?=\d)", "", name)
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), version), name


def nearest_first(branches: Iterable[str], target: str) -> list[str]:
    """Those other than the target. Of two that are equally near, the newer comes first."""
    order = sorted({*branches, target}, key=in_version_order)
    place = order.index(target)
    by_distance = sorted(range(len(order)), key=lambda index: (abs(index - place), -index))
    return [order[index] for index in by_distance[1:]]
