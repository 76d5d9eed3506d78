"""What goes with the push that refreshes a backport. Each write can be repeated."""

from backport.github.client import GitHub
from backport.github.marked_comments import say_once
from backport.github.transport import ApiError
from backport.model.markers import DRAFT_KINDS, after_stamp, read_stamp
from backport.model.options import CONFLICT_LABEL
from backport.model.pulls import PullRequest
from backport.pipeline.decide import Refresh
from backport.pipeline.describing import Description
from backport.text.quoting import code

_WHAT_CHANGED = {
    "clean": "The change applies cleanly there.",
    "held": "It now carries a warning, so auto-merge is off. The description has the warning.",
    "resolved": "That took a conflict resolution, so this is a draft and auto-merge is off. "
    "The description shows what changed: please review it.",
    "chain": "It carries prerequisites, so this is a draft and auto-merge is off. "
    "The description lists them.",
}


def before_refresh(decision: Refresh, description: Description, github: GitHub) -> None:
    """Before the push, so that a resolution can never merge itself."""
    backport = decision.backport
    if decision.stops_auto_merge and backport.auto_merge:
        github.pulls.disable_auto_merge(backport)
    if decision.offer.draft and not backport.draft:
        try:
            github.pulls.set_draft(backport, True)
        except ApiError as error:
            if "draft" not in error.said.lower():
                raise
            github.pulls.edit(backport.number, title=description.warning_title)


def after_refresh(decision: Refresh, description: Description, github: GitHub) -> PullRequest:
    """The marker comes last: while it is behind the branch, the next run repeats all this."""
    backport, stamp = decision.backport, description.stamp
    text = (
        f"This backport was picked again onto the latest {code(stamp.target)}. "
        + _WHAT_CHANGED[stamp.kind]
    )
    say_once(github.issues, backport.number, f"refreshed-{stamp.onto}-{stamp.kind}", text)
    before = read_stamp(backport.body)
    if backport.draft and not decision.offer.draft and before and before.kind in DRAFT_KINDS:
        github.pulls.set_draft(backport, False)
    if backport.has_label(CONFLICT_LABEL):
        github.issues.remove_label(backport.number, CONFLICT_LABEL)
    return github.pulls.edit(backport.number, body=description.body + after_stamp(backport.body))
