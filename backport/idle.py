"""Spots events that ask for nothing, before the slow imports. In doubt, it says there is work."""

from collections.abc import Mapping

from backport.events import CommentEvent, Event, Ignored, PullEvent
from backport.text.reverts import may_be_revert

_OPT_INS = ("default_labels", "nudge_conflicts", "docs_preview_url", "welcome_comment")


def is_idle(event: Event, environment: Mapping[str, str]) -> bool:
    def given(name: str) -> bool:
        value = environment.get(f"INPUT_{name.upper()}", "")
        return value.strip().lower() not in ("", "false", "auto")

    if isinstance(event, Ignored):
        return True
    if given("source_pr_number"):
        return False
    if isinstance(event, CommentEvent):
        return "/backport" not in event.body.lower()
    if not isinstance(event, PullEvent):
        return False
    pull = event.pull
    if pull.state == "closed":
        return True
    labels = [label.lower() for label in (*pull.labels, event.label) if label]
    own_rules = given("label_pattern") or given("label_map")
    if any(own_rules or "backport" in label for label in labels):
        return False
    if pull.state == "open":
        return not any(map(given, _OPT_INS))
    prefix = (environment.get("INPUT_BRANCH_NAME", "").strip() or "backport-").partition("$")[0]
    may_be_backport = "<!-- backport:" in pull.body or pull.head.startswith(prefix)
    return not (given("target_branches") or may_be_backport or may_be_revert(pull))
