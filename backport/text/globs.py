"""Patterns as in a workflow's `branches:` and `paths:` filters."""

import re
from collections.abc import Sequence

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_TOKEN = re.compile(r"\*\*/|\*\*|\[(?:\w-\w|\w)+\]\+?|.", re.DOTALL)


def matches(patterns: Sequence[str], name: str) -> bool:
    """The last pattern that matches decides; one that starts with `!` excludes."""
    for pattern in reversed(patterns):
        tokens = _TOKEN.findall(pattern.removeprefix("!"))
        if re.fullmatch("".join(map(_regex, tokens)), name, re.DOTALL):
            return not pattern.startswith("!")
    return bool(patterns) and all(pattern.startswith("!") for pattern in patterns)


def _regex(token: str) -> str:
    if token in _WILDCARDS:
        return _WILDCARDS[token]
    in_order = all(low <= high for low, high in re.findall(r"(\w)-(\w)", token))
    return token if len(token) > 1 and in_order else re.escape(token)
