"""Patterns as in a workflow's `branches:` and `paths:` filters."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

_STARS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*"}
_TOKEN = re.compile(r"\*\*/|\*\*|\[(?:\w-\w|\w)+\]|\\.|.", re.DOTALL)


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
