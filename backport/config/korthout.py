"""korthout/backport-action's spellings, translated into ours."""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from backport.formats.quoting import code, codes
from backport.model.errors import bad_input

# With `compatibility: korthout`, these replace the inputs that are at our own default.
DEFAULTS: dict[str, str | bool] = {
    "label_pattern": "^backport ([^ ]+)$",
    "skip_label": "",
    "merge_commits": "fail",
    "resolve_conflicts": False,
    "pull_description": "# Description\nBackport of #${pull_number} to `${target_branch}`.",
    "fail_on_error": False,
    "preview": False,
    "follow_up": False,
    "suggest_repairs": False,
}
_EXPERIMENTS = ("conflict_resolution", "downstream_repo", "downstream_owner")

_JAVASCRIPT = re.compile(r"\\k<(\w+)>|\\u\{([0-9a-fA-F]+)\}|\\.|\[\^\]|\(\?<(?![=!])", re.DOTALL)


def python_regex(pattern: str) -> str:
    def translate(match: re.Match[str]) -> str:
        if match[1]:
            return f"(?P={match[1]})"
        if match[2]:
            return f"\\U{int(match[2], 16):08x}"
        return {"[^]": r"[\s\S]", "(?<": "(?P<"}.get(match[0], match[0])

    return _JAVASCRIPT.sub(translate, pattern)


def conflict_resolution(experimental: str) -> str:
    value = str(_experimental(experimental).get("conflict_resolution", "")).strip().lower()
    if value not in ("", "fail", "draft_commit_conflicts"):
        problem = f"must be `fail` or `draft_commit_conflicts`, not {code(value)}."
        raise bad_input("experimental.conflict_resolution", problem)
    return value


def downstream(experimental: str, own_repo: str) -> str:
    settings = _experimental(experimental)
    if not (name := settings.get("downstream_repo")):
        return ""
    if "/" in str(name).strip("/"):
        fix = "Put the owner in `downstream_owner`."
        raise bad_input("experimental", f"takes only a name in `downstream_repo`. {fix}")
    return f"{settings.get('downstream_owner') or own_repo.partition('/')[0]}/{name}"


def doubts_about_experiments(experimental: str) -> Iterator[str]:
    """Words that complete "The input `experimental` …"."""
    settings = _experimental(experimental)
    for key in (key for key in settings if key not in _EXPERIMENTS):
        close = get_close_matches(key.lower(), _EXPERIMENTS, 1, cutoff=0.8)
        advice = f"Write `{close[0]}`." if close else f"The keys are {codes(_EXPERIMENTS)}."
        is_about_the_place = close and close[0].startswith("downstream")
        if is_about_the_place and settings[key] and close[0] not in settings:
            # To go on would open the backports in a repository that they were not meant for.
            raise bad_input("experimental", f"has the unknown key {code(key)}. {advice}")
        yield f"has the unknown key {code(key)}, which changes nothing. {advice}"
    if settings.get("downstream_owner") and not settings.get("downstream_repo"):
        yield "has `downstream_owner`, which changes nothing without `downstream_repo`."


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
