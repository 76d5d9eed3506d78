"""Spots events that ask for nothing. In doubt, it says that there is work.

It reads the raw payload, as importing even our own records takes longer than starting Python.
"""

import re
from collections.abc import Mapping

from backport.formats.revert_sign import REVERT_SIGN

_BACKPORT_SIGN = re.compile(r"back-?port|cherry|\bbp\b|\((?:#|GH-)\d+\)", re.IGNORECASE)
_OPT_INS = ("default_labels", "nudge_conflicts", "docs_preview_url", "welcome_comment")


def is_like_korthout(environment: Mapping[str, str]) -> bool:
    return "korthout" in environment.get("INPUT_COMPATIBILITY", "").lower()


def is_on(name: str, environment: Mapping[str, str]) -> bool:
    value = environment.get(f"INPUT_{name.upper()}", "")
    return value.strip().lower() not in ("", "false", "auto")


def why_idle(name: str, payload: object, environment: Mapping[str, str]) -> str | None:
    """The reason, as a clause, or None if there may be work."""

    def value(name: str) -> str:
        return environment.get(f"INPUT_{name.upper()}", "").strip()

    def given(name: str) -> bool:
        return is_on(name, environment)

    def text(*keys: str, within: object = payload) -> str:
        return str(_at(within, *keys) or "")

    if given("source_pr_number"):
        return None
    is_in_place = text("action") == "created" and _at(payload, "issue", "pull_request") is not None
    if (
        "/backport" in (text("comment", "body") + text("review", "body")).lower()
        and not is_in_place
    ):
        return "`/backport` counts only in a new comment on a pull request, outside a review"
    if name == "issue_comment":
        is_work = "/backport" in text("comment", "body").lower() or is_like_korthout(environment)
        return None if is_work else "the comment has no `/backport`"
    pull = _at(payload, "pull_request")
    if name not in ("pull_request", "pull_request_target") or not isinstance(pull, dict):
        return None
    merged = bool(pull.get("merged") or pull.get("merged_at"))
    title, body = text("title", within=pull), text("body", within=pull)
    head, action = text("head", "ref", within=pull), text("action")
    words = f"{title}\n{head}\n{body}"
    our_prefix = (value("branch_name") or "backport-").partition("$")[0]
    is_ours = "<!-- backport:" in body or head.startswith(our_prefix)
    is_elsewhere = text("base", "ref", within=pull) != text("repository", "default_branch")
    # A merge may have moved a release branch, and a backport may say so only in its commits.
    has_ended = merged or action == "closed"
    may_matter = is_ours or (is_elsewhere and (has_ended or _BACKPORT_SIGN.search(words)))
    if may_matter and action in ("opened", "reopened", "closed"):
        return None
    is_automatic = pull.get("auto_merge")
    if action == "synchronize" and ("<!-- backport:pull" in body or (is_ours and is_automatic)):
        return None  # a person's push turns auto-merge off
    if pull.get("state") == "closed" and not merged:
        return "the pull request was closed without merging"
    labels = (
        text("name", within=one) for one in (*(pull.get("labels") or ()), _at(payload, "label"))
    )
    own_rules = given("label_pattern") or given("label_map")
    skips = value("skip_label").lower()
    for label in map(str.lower, filter(None, labels)):
        if own_rules or "backport" in label or label in skips:
            return None
    if "milestone" in value("label_map").lower() and (
        pull.get("milestone") or "milestone" in action
    ):
        return None
    if merged and (given("target_branches") or REVERT_SIGN.search(words)):
        return None
    is_suggesting = value("suggest_repairs").lower() != "false" and not is_like_korthout(
        environment
    )
    is_previewed = value("preview").lower() != "false" and action != "synchronize"
    if is_suggesting and (action == "closed" if merged else is_previewed):
        from backport.repairs.named import named_as_repaired

        if named_as_repaired(f"{title}\n\n{body}", text("repository", "full_name")):
            return None
    return None if not merged and any(map(given, _OPT_INS)) else "no label asks for a backport"


def _at(data: object, *keys: str) -> object:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data
