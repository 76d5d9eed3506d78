"""What finally happened to one target."""

from dataclasses import dataclass, field

from backport.model.errors import BackportError
from backport.model.hints import CarriedAlong, Hints
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Marked, Pick
from backport.model.pulls import PullRequest
from backport.model.requests import Target
from backport.model.states import Arrival, State


@dataclass(frozen=True)
class Watch:
    """A few of the files in a conflict, and a digest of how the target had them."""

    paths: tuple[str, ...]
    digest: str


@dataclass(frozen=True)
class Outcome:
    target: Target
    branch: str = ""  # the backport's head
    pick: Pick | None = None
    backport: PullRequest | None = None
    error: BackportError | None = None
    arrival: Arrival = field(default=Arrival())  # as it was before this run
    surveyed: bool = False  # this run saw which backports exist
    wanted: bool = True  # False if we only looked, and nobody has asked for this target
    asked_by: str = ""
    created: bool = False
    refreshed: bool = False
    stale_in: tuple[str, ...] = ()  # the files in which the backport no longer merges
    leftover: str | None = None  # the tip of our own outdated branch, which a person may replace
    prerequisites: tuple[CarriedAlong, ...] = ()
    left_out: tuple[str, ...] = ()  # why an open chain may not keep all of its prerequisites
    hints: Hints | None = None
    watch: Watch | None = None
    notes: tuple[str, ...] = ()
    target_notes: tuple[str, ...] = ()  # these tell of the target, so a private one hides them
    warnings: tuple[BackportError, ...] = ()

    @property
    def state(self) -> State:
        known = self.arrival.state
        if known in (State.ARRIVED, State.SKIPPED):
            return known
        if self.backport and self.backport.state == "open":
            if isinstance(self.pick, Marked):
                return State.CONFLICTED
            return State.STALE if self.stale_in else State.OPEN
        if isinstance(self.pick, AlreadyPresent):
            return State.ARRIVED
        if self.error and known is State.PROBABLY_ARRIVED:
            return State.MISSING
        if self.pick is None or known is State.PROBABLY_ARRIVED:
            return known
        if isinstance(self.pick, Conflicted | Marked):
            return State.WAITING if self.hints and self.hints.are_on_their_way else State.CONFLICTED
        return State.MISSING

    @property
    def awaits(self) -> int | None:
        """The backport that has to merge first."""
        return self.hints.enough[0].backport if self.hints and self.state is State.WAITING else None

    @property
    def succeeded(self) -> bool:
        if self.error or self.state in (State.CONFLICTED, State.WAITING):
            return False
        return self.state is not State.PROBABLY_ARRIVED or isinstance(self.pick, Applied)
