"""Step 3: what to do for one target. Pure, and the only place that chooses."""

from collections.abc import Mapping
from dataclasses import dataclass

from backport.model.errors import BackportError
from backport.model.markers import DRAFT_KINDS, BackportKind, read_stamp
from backport.model.picks import AlreadyPresent, Applied, Marked, Resolved
from backport.model.pulls import PullRequest
from backport.model.requests import Request, Target
from backport.model.states import State
from backport.pipeline.open_backports import OpenBackport
from backport.pipeline.pick import Picked
from backport.pipeline.survey import TargetSurvey
from backport.text.quoting import code


@dataclass(frozen=True)
class Offer:
    """What a backport is to hold, and how it is to be offered."""

    head: str
    kind: BackportKind
    draft: bool
    no_auto_merge: str | None  # the reason, if there is one


@dataclass(frozen=True)
class Create:
    """Push a branch and open its pull request."""

    offer: Offer
    replaces: str | None  # the tip of our own outdated branch


@dataclass(frozen=True)
class Adopt:
    """Open the pull request for a branch that is there already."""

    offer: Offer


@dataclass(frozen=True)
class Refresh:
    """Put a fresh pick in our open backport."""

    offer: Offer
    backport: PullRequest
    stops_auto_merge: bool


@dataclass(frozen=True)
class Keep:
    """A backport exists, and its commits stay as they are."""

    backport: PullRequest
    no_auto_merge: str | None = None
    could_rebuild: bool = False  # it holds markers, and a fresh pick would not


@dataclass(frozen=True)
class Withdraw:
    """Our backport is open, but the change is skipped or may be there: it must not merge itself."""

    backport: PullRequest


@dataclass(frozen=True)
class StandBack:
    """Nothing is opened: the change is there, it conflicts, or something is in the way."""

    problem: BackportError | None = None


Decision = Create | Adopt | Refresh | Keep | Withdraw | StandBack


def decide(state: TargetSurvey, picked: Picked, follow_up: bool) -> Decision:
    arrival, result, leftover = state.arrival, picked.result, picked.leftover
    if arrival.state in (State.ARRIVED, State.SKIPPED):
        return Withdraw(arrival.ours) if arrival.ours else StandBack()
    if arrival.state is State.OPEN and arrival.backport:
        return _for_open(arrival.backport, state, picked, follow_up)
    if arrival.state is State.PROBABLY_ARRIVED and not arrival.finding.copy:
        cause = "Its backport has merged, but we could not confirm that the branch still has it."
        return StandBack(BackportError(f"{cause} {arrival.finding.doubt}", "Ask again later."))
    if not state.may_open or result is None or isinstance(result, AlreadyPresent):
        return StandBack()
    if arrival.state is State.PROBABLY_ARRIVED and not isinstance(result, Applied):
        return StandBack()
    if state.name_problem:
        return StandBack(state.name_problem)
    if leftover and not leftover.untouched:
        if leftover.usable:
            return Adopt(_offer(leftover.tip, "by-hand", state, picked))
        return StandBack(_unfinished_by_a_person(state.branch))
    if not isinstance(result, Applied | Resolved | Marked):
        return StandBack()
    if leftover and leftover.usable:
        return Adopt(_offer(leftover.tip, _kind(state, picked), state, picked))
    offer = _offer(result.head, _kind(state, picked), state, picked)
    return Create(offer, replaces=leftover.tip if leftover else None)


def allowed_by(request: Request, decisions: Mapping[Target, Decision]) -> dict[Target, Decision]:
    """A request that only looks opens nothing, but it still stops a double from merging itself."""
    return {t: d for t, d in decisions.items() if request.publishes or isinstance(d, Withdraw)}


def _for_open(
    backport: PullRequest, state: TargetSurvey, picked: Picked, follow_up: bool
) -> Refresh | Keep | Withdraw:
    stamp = read_stamp(backport.body) if state.arrival.ours else None
    if stamp is None:
        return Keep(backport)
    # On one that opened with the warning, auto-merge is a person's informed choice.
    if state.arrival.finding.copy and backport.auto_merge and stamp.kind == "clean":
        return Withdraw(backport)
    existing, result, leftover = picked.existing or OpenBackport(), picked.result, picked.leftover
    no_auto_merge = _why_no_auto_merge(stamp.kind, state, picked)
    if not (leftover and leftover.untouched and isinstance(result, Applied | Resolved)):
        return Keep(backport, no_auto_merge)
    asks = state.target.asks
    is_commanded = any(ask.command for ask in asks)
    has_markers = isinstance(existing.as_picked, Marked)
    if leftover.usable:  # the branch is up to date, though its marker may not be
        head, is_due = leftover.tip, backport.head_sha != stamp.head
    elif has_markers:  # it may be in someone's editor
        head, is_due = result.head, is_commanded
    else:  # never one that is merely behind, unasked: a push can dismiss approvals
        gains_chain = bool(picked.prerequisites) and not stamp.also
        is_stale = bool(existing.clashing_paths) and (follow_up or is_commanded)
        head = result.head
        is_due = is_stale or any(ask.refresh for ask in asks) or (gains_chain and is_commanded)
    if not is_due:
        return Keep(backport, no_auto_merge, could_rebuild=has_markers)
    kind = _kind(state, picked)
    return Refresh(_offer(head, kind, state, picked), backport, stops_auto_merge=kind != "clean")


def _kind(state: TargetSurvey, picked: Picked) -> BackportKind:
    if picked.prerequisites:
        return "chain"
    if not isinstance(picked.result, Applied):
        return "resolved" if isinstance(picked.result, Resolved) else "conflicts"
    may_be_there = state.arrival.finding.copy is not None
    is_held = picked.cautions or picked.inspection.holds_auto_merge or may_be_there
    return "held" if is_held or state.arrival.state is State.REVERTED else "clean"


def _offer(head: str, kind: BackportKind, state: TargetSurvey, picked: Picked) -> Offer:
    return Offer(head, kind, kind in DRAFT_KINDS, _why_no_auto_merge(kind, state, picked))


def _why_no_auto_merge(kind: BackportKind, state: TargetSurvey, picked: Picked) -> str | None:
    if kind == "held" or picked.cautions:
        return "the backport carries a warning"
    if kind != "clean":
        return "it carries prerequisites" if kind == "chain" else "the pick was not clean"
    if state.arrival.finding.copy:
        return "the change has probably arrived"
    if state.doubts:
        return "one of our checks could not be completed"
    if not state.trusted_base:
        return "the source's base is neither the default branch nor in `source_branches`"
    return None if state.asked.by_writer else "nobody with write permission asked"


def _unfinished_by_a_person(branch: str) -> BackportError:
    return BackportError(
        f"{code(branch)} has someone's commits but not the whole change, so it was left alone.",
        "Finish the backport on it and open its pull request, or delete it and ask again.",
    )
