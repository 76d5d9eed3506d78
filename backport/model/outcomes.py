"""What a visit made of one target, as a report needs to know it."""

from dataclasses import dataclass

from backport.model.errors import BackportError
from backport.model.hints import CarriedAlong, Hints, Lack
from backport.model.pairs import Attempt, Standing, State, Target, Watch
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Marked, Pick
from backport.model.pulls import PullRequest


def attempt_of(pick: Pick, hints: Hints | None) -> Attempt:
    if isinstance(pick, AlreadyPresent):
        return Attempt(State.ARRIVED)
    if not isinstance(pick, Conflicted | Marked):
        return Attempt(State.MISSING)
    if hints and hints.are_on_their_way:
        return Attempt(State.WAITING, awaits=hints.enough[0].backport)
    return Attempt(State.CONFLICTED)


@dataclass(frozen=True)
class Outcome:
    target: Target
    branch: str = ""  # the backport's head
    pick: Pick | None = None
    standing: Standing | None = None  # None for a commit that is only tried, away from GitHub
    error: BackportError | None = None
    created: bool = False
    refreshed: bool = False
    merges_itself: bool = False  # this visit turned auto-merge on
    leftover: str | None = None  # the tip of our own outdated branch, which a person may replace
    prerequisites: tuple[CarriedAlong, ...] = ()
    carried_before: tuple[int, ...] = ()  # the prerequisites that it had before a refresh
    left_out: tuple[str, ...] = ()  # why an open chain may not keep all of its prerequisites
    dropped: tuple[str, ...] = ()  # the files whose edits a person's push took out of the backport
    hints: Hints | None = None
    lacks: tuple[Lack, ...] = ()
    watch: Watch | None = None
    notes: tuple[str, ...] = ()
    target_notes: tuple[str, ...] = ()  # these tell of the target, so a private one hides them
    warnings: tuple[BackportError, ...] = ()

    @property
    def state(self) -> State:
        if self.standing:
            return self.standing.state
        return attempt_of(self.pick, self.hints).state if self.pick else State.MISSING

    @property
    def backport(self) -> PullRequest | None:
        return self.standing.backport.pull if self.standing and self.standing.backport else None

    @property
    def succeeded(self) -> bool:
        if self.error or self.state in (State.CONFLICTED, State.WAITING):
            return False
        return self.state is not State.PROBABLY_ARRIVED or isinstance(self.pick, Applied)
