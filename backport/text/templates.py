"""Fills users' placeholders in one pass, evaluating nothing."""

import re
from collections.abc import Mapping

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


def fill(template: str, values: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), template)


def pattern_of(template: str, groups: Mapping[str, str] | None = None) -> str:
    """A regular expression for what the template can give, capturing nothing unless told."""
    pieces = _PLACEHOLDER.split(template)
    return "".join(
        (groups or {}).get(piece, ".*") if index % 2 else re.escape(piece)
        for index, piece in enumerate(pieces)
    )
