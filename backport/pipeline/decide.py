"""Decides what to do for one target. Pure: the one place that chooses draft and auto-merge."""

from collections.abc import Collection
from dataclasses import dataclass

from backport.model.errors import BackportError
from backport.model.outcomes import Request, Target
from backport.model.picks import Applied, Marked, Pick, Resolved
from backport.model.pulls import PullRequest
from backport.pipeline.survey import Leftover
from backport.pipeline.targets import is_valid_branch
from backport.text.markers import BackportKind, Stamp
from backport.text.quoting import code


@dataclass(frozen=True)
class Publish:
    head: str
    kind: BackportKind
    push: bool = True
    replaces: str | None = None

    @property
    def draft(self) -> bool:
        return self.kind in ("resolved", "conflicts")


def stands(backport: PullRequest, target: Target, request: Request) -> bool:
    """Whether an earlier backport settles the matter."""
    if backport.state != "closed" or not target.anew:
        return True
    # A rerun of the job repeats an old ask, which the closing has answered.
    return bool(request.asked_at) and request.asked_at < backport.closed_at


def check_branch_name(branch: str, heads: Collection[str], reserved: Collection[str]) -> None:
    fix = "Change `branch_name`."
    if not is_valid_branch(branch):
        raise BackportError(f"Git cannot create a branch named {code(branch)}.", fix)
    if branch in reserved:
        raise BackportError(
            f"The branch name {code(branch)} is taken by a target or by another backport.",
            "Put `${pull_number}` and `${target_branch}` in `branch_name`.",
        )
    for other in heads:
        if other.startswith(f"{branch}/") or branch.startswith(f"{other}/"):
            raise BackportError(
                f"Git cannot create {code(branch)}: one branch's name cannot be another's folder.",
                "Delete the other branch, or change `branch_name`.",
                detail=f"It clashes with {code(other)}.",
            )


def plan(pick: Pick, leftover: Leftover | None, branch: str, flagged: bool) -> Publish | None:
    if leftover and not leftover.untouched:
        if leftover.usable:
            return Publish(leftover.tip, "by-hand", push=False)
        raise BackportError(
            f"{code(branch)} has someone's commits but not the whole change, so it was left alone.",
            "Finish the backport on it and open its pull request, or delete it and rerun the job.",
        )
    if not isinstance(pick, Applied | Resolved | Marked):
        return None
    kind: BackportKind = "held" if flagged else "clean"
    if not isinstance(pick, Applied):
        kind = "resolved" if isinstance(pick, Resolved) else "conflicts"
    if leftover and leftover.usable:
        return Publish(leftover.tip, kind, push=False)
    return Publish(pick.head, kind, replaces=leftover.tip if leftover else None)


def why_no_auto_merge(stamp: Stamp, suspect: bool, trusted_base: bool) -> str | None:
    if suspect or stamp.kind == "held":
        return "the backport carries a warning"
    if stamp.kind != "clean":
        return "the pick was not clean"
    if not trusted_base:
        return "the source's base is neither the default branch nor in `source_branches`"
    return None
