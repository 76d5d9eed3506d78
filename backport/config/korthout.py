"""korthout/backport-action's spellings, translated into ours."""

import json
import re
from collections.abc import Mapping
from typing import Any

from backport.model.errors import bad_input
from backport.text.quoting import code

_JAVASCRIPT = re.compile(r"\\k<(\w+)>|\\u\{([0-9a-fA-F]+)\}|\\.|\[\^\]|\(\?<(?![=!])", re.DOTALL)
_CHOICES: dict[str, dict[str, dict[str, Any]]] = {
    "cherry_picking": {"auto": {}, "pull_request_head": {"from_head": True}},
    "cherry_picking_merge_mode": {"default": {}, "whitespace_tolerant": {"ignore_line_ends": True}},
    "merge_commits": {
        "auto": {},
        "fail": {"merge_commits": "fail"},
        "skip": {"merge_commits": "skip"},
    },
    "comment_style": {"legacy": {}, "summary": {}},
    "experimental.conflict_resolution": {
        "fail": {"resolve": False},
        "draft_commit_conflicts": {"commit_markers": True},
    },
}


def python_regex(pattern: str) -> str:
    def translate(match: re.Match[str]) -> str:
        if match[1]:
            return f"(?P={match[1]})"
        if match[2]:
            return f"\\U{int(match[2], 16):08x}"
        return {"[^]": r"[\s\S]", "(?<": "(?P<"}.get(match[0], match[0])

    return _JAVASCRIPT.sub(translate, pattern)


def pick_options(inputs: Mapping[str, Any]) -> dict[str, Any]:
    """The `PickOptions` fields that these inputs set."""
    resolution = _experimental(inputs["experimental"]).get("conflict_resolution", "")
    values = {**inputs, "experimental.conflict_resolution": resolution}
    fields: dict[str, Any] = {}
    for name, choices in _CHOICES.items():
        if value := str(values[name]).strip().lower():
            if value not in choices:
                allowed = " or ".join(map(code, choices))
                raise bad_input(name, f"must be {allowed}, not {code(value)}.")
            fields |= choices[value]
    return fields


def downstream(experimental: str, own_repo: str) -> str:
    settings = _experimental(experimental)
    if not (name := settings.get("downstream_repo")):
        return ""
    return f"{settings.get('downstream_owner') or own_repo.partition('/')[0]}/{name}"


def _experimental(text: str) -> dict[str, Any]:
    try:
        settings = json.loads(text or "{}")
    except ValueError:
        settings = None
    if not isinstance(settings, dict):
        raise bad_input(
            "experimental", 'must be a JSON object, such as `{"conflict_resolution": "fail"}`.'
        )
    return settings
