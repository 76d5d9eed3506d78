"""What was asked for, and what came of it."""

from dataclasses import dataclass
from enum import Enum, auto

from backport.model.errors import BackportError
from backport.model.hints import Hints
from backport.model.picks import Conflicted, Marked, Pick
from backport.model.pulls import PullRequest


@dataclass(frozen=True)
class Ask:
    """A branch name as someone gave it, not yet checked against the repository."""

    name: str
    label: str | None = None
    guessed: bool = False  # read from a built-in spelling, so the label may mean something else
    anew: bool = False  # overrides a backport that a person closed
    by: str | None = None  # who asked in this event; None for a setting or an earlier label


@dataclass(frozen=True)
class Target:
    repo: str
    branch: str
    asks: tuple[Ask, ...] = ()
    exists: bool = True

    @property
    def key(self) -> tuple[str, str]:
        """Finds its section in the report."""
        return self.repo.casefold(), self.branch

    @property
    def anew(self) -> bool:
        return any(ask.anew for ask in self.asks)

    @property
    def only_by_label(self) -> bool:
        return bool(self.asks) and all(ask.label for ask in self.asks)


class Mode(Enum):
    PUBLISH = auto()
    OBSERVE = auto()  # report on a merged source, pushing nothing
    PREVIEW = auto()


@dataclass(frozen=True)
class Request:
    source: PullRequest
    asks: tuple[Ask, ...]
    mode: Mode = Mode.PUBLISH
    asked_at: str = ""  # an ask does not override a closing that came after it
    trigger: str | None = None  # the label whose arrival caused this, which must name a target


@dataclass(frozen=True)
class Outcome:
    target: Target
    branch: str = ""  # the backport's head
    pick: Pick | None = None
    backport: PullRequest | None = None
    error: BackportError | None = None
    surveyed: bool = False  # this run saw which backports exist
    created: bool = False
    leftover: str | None = None  # the tip of our own stale branch, which a person may replace
    hints: Hints | None = None
    notes: tuple[str, ...] = ()
    warnings: tuple[BackportError, ...] = ()
    pending: tuple[str, ...] = ()  # finishing steps that the next run should try

    @property
    def succeeded(self) -> bool:
        return self.error is None and not isinstance(self.pick, Conflicted | Marked)


@dataclass(frozen=True)
class Report:
    source: PullRequest
    mode: Mode
    outcomes: tuple[Outcome, ...]
    status_only: bool = False  # the target is private and the source is not
    commented: bool = False  # this run changed the comment
    warnings: tuple[BackportError, ...] = ()
