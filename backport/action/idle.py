"""Spots events that ask for nothing. In doubt, it says that there is work.

It reads the raw payload, as importing even our own records takes longer than starting Python.
"""

from collections.abc import Mapping

from backport.model.revert_sign import REVERT_SIGN

_OPT_INS = ("default_labels", "nudge_conflicts", "docs_preview_url", "welcome_comment")


def is_idle(name: str, payload: object, environment: Mapping[str, str]) -> bool:
    def value(name: str) -> str:
        return environment.get(f"INPUT_{name.upper()}", "").strip()

    def given(name: str) -> bool:
        return value(name).lower() not in ("", "false", "auto")

    def text(*keys: str, within: object = payload) -> str:
        return str(_at(within, *keys) or "")

    if given("source_pr_number"):
        return False
    if name == "issue_comment":
        return "/backport" not in text("comment", "body").lower()
    pull = _at(payload, "pull_request")
    if name not in ("pull_request", "pull_request_target") or not isinstance(pull, dict):
        return False
    merged = bool(pull.get("merged") or pull.get("merged_at"))
    if pull.get("state") == "closed" and not merged:
        return True
    labels = (
        text("name", within=one) for one in (*(pull.get("labels") or ()), _at(payload, "label"))
    )
    own_rules = given("label_pattern") or given("label_map")
    if any(label and (own_rules or "backport" in label.lower()) for label in labels):
        return False
    if not merged:
        return not any(map(given, _OPT_INS))
    title, body = text("title", within=pull), text("body", within=pull)
    head = text("head", "ref", within=pull)
    our_prefix = (value("branch_name") or "backport-").partition("$")[0]
    if "<!-- backport:" in body or head.startswith(our_prefix):
        return False
    return not (given("target_branches") or REVERT_SIGN.search(f"{title}\n{head}\n{body}"))


def _at(data: object, *keys: str) -> object:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data
