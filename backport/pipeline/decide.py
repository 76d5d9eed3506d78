"""Step 3: what to do for one target. Pure, and the only place that chooses."""

from dataclasses import dataclass

from backport.model.errors import BackportError
from backport.model.picks import AlreadyPresent, Applied, Marked, Resolved
from backport.model.pulls import PullRequest
from backport.pipeline.pick import Picked
from backport.pipeline.survey import TargetSurvey
from backport.text.markers import BackportKind, read_stamp
from backport.text.quoting import code


@dataclass(frozen=True)
class Proposal:
    """What a backport is to hold, and how it is to be offered."""

    head: str
    kind: BackportKind
    draft: bool
    no_auto_merge: str | None  # the reason, if there is one


@dataclass(frozen=True)
class Create:
    """Push a branch and open its pull request."""

    proposal: Proposal
    replaces: str | None  # the tip of our own outdated branch


@dataclass(frozen=True)
class Adopt:
    """Open the pull request for a branch that is there already."""

    proposal: Proposal


@dataclass(frozen=True)
class Keep:
    """A backport exists, and its commits stay as they are."""

    backport: PullRequest
    no_auto_merge: str | None = None


@dataclass(frozen=True)
class StandBack:
    """Nothing is opened: the change is there, it conflicts, or something is in the way."""

    problem: BackportError | None = None


Decision = Create | Adopt | Keep | StandBack


def decide(state: TargetSurvey, picked: Picked) -> Decision:
    backport, result, leftover = state.backport, picked.result, picked.leftover
    if backport and not (picked.result and _is_asked_again(state, backport)):
        stamp = read_stamp(backport.body)
        return Keep(backport, _why_no_auto_merge(stamp.kind if stamp else "by-hand", state, picked))
    if isinstance(result, AlreadyPresent):
        return StandBack()
    if state.name_problem:
        return StandBack(state.name_problem)
    if leftover and not leftover.untouched:
        if leftover.usable:
            return Adopt(_proposal(leftover.tip, "by-hand", state, picked))
        return StandBack(_unfinished_by_a_person(state.branch))
    if not isinstance(result, Applied | Resolved | Marked):
        return StandBack()
    if leftover and leftover.usable:
        return Adopt(_proposal(leftover.tip, _kind(picked), state, picked))
    proposal = _proposal(result.head, _kind(picked), state, picked)
    return Create(proposal, replaces=leftover.tip if leftover else None)


def stands_on_the_pick(decision: Decision) -> bool:
    """False where a person's work, or their closing, makes our own pick beside the point."""
    if isinstance(decision, Keep):
        return decision.backport.state == "open"
    return not (isinstance(decision, Adopt) and decision.proposal.kind == "by-hand")


def _is_asked_again(state: TargetSurvey, backport: PullRequest) -> bool:
    # A rerun of the job repeats an old ask, which the closing has answered.
    answered = bool(state.asked_at) and state.asked_at < backport.closed_at
    return backport.state == "closed" and state.target.anew and not answered


def _kind(picked: Picked) -> BackportKind:
    if isinstance(picked.result, Applied):
        return "held" if picked.cautions or picked.hidden else "clean"
    return "resolved" if isinstance(picked.result, Resolved) else "conflicts"


def _proposal(head: str, kind: BackportKind, state: TargetSurvey, picked: Picked) -> Proposal:
    draft = kind in ("resolved", "conflicts")
    return Proposal(head, kind, draft, _why_no_auto_merge(kind, state, picked))


def _why_no_auto_merge(kind: BackportKind, state: TargetSurvey, picked: Picked) -> str | None:
    if kind == "held" or picked.cautions or not picked.carried:
        return "the backport carries a warning"
    if kind != "clean":
        return "the pick was not clean"
    if not state.trusted_base:
        return "the source's base is neither the default branch nor in `source_branches`"
    return None if state.asked_by_writer else "nobody with write permission asked"


def _unfinished_by_a_person(branch: str) -> BackportError:
    return BackportError(
        f"{code(branch)} has someone's commits but not the whole change, so it was left alone.",
        "Finish the backport on it and open its pull request, or delete it and rerun the job.",
    )
