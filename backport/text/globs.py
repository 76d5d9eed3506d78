"""Patterns as in a workflow's `branches:` and `paths:` filters."""

import re
from collections.abc import Sequence
from functools import cache

_STARS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*"}
_TOKEN = re.compile(r"\*\*/|\*\*|\[(?:\w-\w|\w)+\]|\\.|.", re.DOTALL)


def matches(patterns: Sequence[str], name: str) -> bool:
    """The last pattern that matches decides; one that starts with `!` excludes."""
    for pattern in reversed(patterns):
        if _compiled(pattern.removeprefix("!")).fullmatch(name):
            return not pattern.startswith("!")
    return bool(patterns) and all(pattern.startswith("!") for pattern in patterns)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """In a workflow, `?` and `+` repeat what precedes them, as in `*.jsx?`.

    Version 1 read them as a shell does, as in `?.x` and `c++/*`, so either reading may match.
    """
    as_workflow, as_shell, previous = "", "", ""
    for token in _TOKEN.findall(pattern):
        repeats = token in ("?", "+") and previous not in ("", "?", "+", *_STARS)
        as_workflow += token if repeats else _regex(token)
        as_shell += token if token == "+" and previous[1:].endswith("]") else _regex(token)
        previous = token
    return re.compile(f"{as_workflow}|{as_shell}", re.DOTALL)


def _regex(token: str) -> str:
    if token in _STARS:
        return _STARS[token]
    if token == "?":
        return "[^/]"
    in_order = all(low <= high for low, high in re.findall(r"(\w)-(\w)", token))
    if token.startswith("[") and len(token) > 1 and in_order:
        return token
    return re.escape(token.removeprefix("\\") or token)
