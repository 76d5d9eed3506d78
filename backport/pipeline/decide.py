"""What to do for one target. Pure, and the only place that chooses."""

from dataclasses import dataclass

from backport.formats.quoting import code
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.markers import DRAFT_KINDS, BackportKind
from backport.model.options import Config
from backport.model.pairs import Backport, Purpose, Standing, State, Verb
from backport.model.picks import AlreadyPresent, Applied, Marked, Resolved
from backport.pairs.state import may_open
from backport.pairs.targets import is_trusted_base
from backport.pipeline.attempt import Picked, is_commanded
from backport.text.rows import why_held


@dataclass(frozen=True)
class Offer:
    """What a backport is to hold."""

    head: str
    kind: BackportKind

    @property
    def draft(self) -> bool:
        return self.kind in DRAFT_KINDS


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


@dataclass(frozen=True)
class Keep:
    """A backport is open, and its commits stay as they are."""

    could_rebuild: bool = False  # it holds markers, and a fresh pick would not


@dataclass(frozen=True)
class StandBack:
    """Nothing is opened: the change is there, it conflicts, or something is in the way."""

    problem: BackportError | None = None


Decision = Create | Adopt | Refresh | Keep | StandBack


@dataclass(frozen=True)
class Place:
    """The branch that a new backport would come from."""

    name: str
    problem: BackportError | None = None


def decide(standing: Standing, picked: Picked, place: Place, follow_up: bool) -> Decision:
    finding, result, leftover = standing.facts.finding, picked.result, picked.leftover
    if standing.opened and standing.is_outstanding:
        return _for_open(standing, standing.opened, picked, follow_up)
    if standing.state is State.PROBABLY_ARRIVED and not finding.copy:
        cause = "Its backport has merged, but we could not confirm that the branch still has it."
        return StandBack(BackportError(f"{cause} {finding.doubt}", "Ask again later."))
    if not may_open(standing) or result is None or isinstance(result, AlreadyPresent):
        return StandBack()
    if standing.state is State.PROBABLY_ARRIVED and not isinstance(result, Applied):
        return StandBack()
    if standing.facts.source_reverted_by and standing.facts.purpose is Purpose.FOLLOW_UP:
        return StandBack()  # a change that was taken back opens only when someone asks
    if place.problem:
        return StandBack(place.problem)
    if leftover and not leftover.untouched:
        if leftover.usable:
            return Adopt(Offer(leftover.tip, "by-hand"))
        return StandBack(_unfinished_by_a_person(place.name))
    if not isinstance(result, Applied | Resolved | Marked):
        return StandBack()
    if leftover and leftover.usable:
        return Adopt(Offer(leftover.tip, _kind(standing, picked)))
    return Create(Offer(result.head, _kind(standing, picked)), leftover.tip if leftover else None)


def _for_open(
    standing: Standing, opened: Backport, picked: Picked, follow_up: bool
) -> Refresh | Keep:
    backport, result, leftover = opened.pull, picked.result, picked.leftover
    if not (backport.stamp and leftover and leftover.untouched):
        return Keep()
    if not isinstance(result, Applied | Resolved):
        return Keep()
    is_mended = backport.stamp.failed_inspection and _kind(standing, picked) == "clean"
    if leftover.usable:  # the branch is up to date, though its marker may not be
        head, is_due = leftover.tip, backport.has_left_our_head or is_mended
    elif opened.is_pushed_to:  # someone may have dropped one of our commits on purpose
        return Keep()
    elif opened.has_markers:  # it may be in someone's editor
        head, is_due = result.head, is_commanded(standing)
    else:  # never one that is merely behind, unasked: a push can dismiss approvals
        gains_chain = bool(picked.prerequisites) and not backport.stamp.also
        is_stale = bool(opened.clashes_in or is_mended) and (follow_up or is_commanded(standing))
        is_asked = is_commanded(standing, Verb.REFRESH) or (gains_chain and is_commanded(standing))
        head, is_due = result.head, is_stale or is_asked
    if not is_due:
        return Keep(could_rebuild=opened.has_markers)
    return Refresh(Offer(head, _kind(standing, picked)), backport)


def _kind(standing: Standing, picked: Picked) -> BackportKind:
    facts = standing.facts
    if picked.prerequisites:
        return "chain"
    if not isinstance(picked.result, Applied):
        return "resolved" if isinstance(picked.result, Resolved) else "conflicts"
    is_in_doubt = facts.source_reverted_by or facts.finding.copy or facts.finding.reverted_by
    has_a_warning = picked.inspection.holds_auto_merge or picked.repairs.holds_auto_merge
    return "held" if is_in_doubt or has_a_warning else "clean"


def why_no_auto_merge(standing: Standing, kind: BackportKind, config: Config) -> str | None:
    """For our open backport, which is of that kind."""
    if kind == "held":
        return "the backport carries a warning"
    if kind == "by-hand":
        return "a person made its commits"
    if kind != "clean":
        return "it carries prerequisites" if kind == "chain" else "the pick was not clean"
    if standing.holds:
        return why_held(standing.holds)
    if standing.facts.gaps:
        return "one of our checks could not be completed"
    if not is_trusted_base(standing.source, config.targets):
        return "the source's base is neither the default branch nor in `source_branches`"
    return None if standing.wish.by_writer else "nobody with write permission asked"


def _unfinished_by_a_person(branch: str) -> BackportError:
    return BackportError(
        f"{code(branch)} has someone's commits but not the whole change, so it was left alone.",
        "Finish the backport on it and open its pull request, or delete it and ask again.",
    )
