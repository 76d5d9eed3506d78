"""What a visit made of one target, and what an audit found."""

from collections.abc import Iterable
from dataclasses import dataclass

from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.hints import CarriedAlong, Hints, Lack
from backport.model.lists import Suggestion
from backport.model.pairs import Attempt, Standing, State, Target, Watch
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Marked, Pick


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


@dataclass(frozen=True)
class BranchAudit:
    branch: str
    since: str  # when the range starts, as GitHub writes a time
    rows: tuple[Standing, ...]  # outstanding first, each part in the order of merging
    suggestions: tuple[Suggestion, ...] | None = ()  # None if they could not be worked out


@dataclass(frozen=True)
class Audit:
    branches: tuple[BranchAudit, ...] = ()
    gaps: tuple[BackportError, ...] = ()  # what kept us from seeing everything
    out_of_date: tuple[Standing, ...] = ()  # the pairs that a visit could mend, listed or not
    chosen_by_days: int = 0  # no branch was named, so it took those asked for within so many days
    target_prefix: str = ""  # `owner/name`, if the branches are in another repository
    status_only: bool = False  # the target is private, and its audit will be public

    @property
    def outstanding(self) -> int | None:
        """A pull request counts once for each branch. None unless we saw everything."""
        rows = (row for branch in self.branches for row in branch.rows)
        return sum(row.is_outstanding for row in rows) if self.branches and not self.gaps else None

    @property
    def suggestions(self) -> list[Suggestion]:
        return [each for branch in self.branches for each in branch.suggestions or ()]

    @property
    def suggested(self) -> int | None:
        is_known = all(branch.suggestions is not None for branch in self.branches)
        return len(self.suggestions) if is_known and self.outstanding is not None else None


def in_working_order(rows: Iterable[Standing]) -> tuple[Standing, ...]:
    """A prerequisite merged before what needs it, so the order of merging can be applied."""
    return tuple(
        sorted(rows, key=lambda r: (not r.is_outstanding, r.source.closed_at, r.source.number))
    )
