"""What was asked for."""

from dataclasses import dataclass
from typing import Literal

from backport.model.errors import BackportError
from backport.model.events import CommentEvent
from backport.model.pulls import PullRequest


@dataclass(frozen=True)
class Ask:
    """A branch name as someone gave it, not yet checked against the repository."""

    name: str
    label: str | None = None
    guessed: bool = False  # read from a built-in spelling, so the label may mean something else
    anew: bool = False  # overrides a backport that a person closed or reverted
    by: str | None = None  # who asked in this event; None for a setting or an earlier label
    command: bool = False  # a writer's `/backport`, which may rebuild a draft with markers
    refresh: bool = False  # that command was on the backport itself
    with_prerequisites: bool = False
    milestone: bool = False
    # We are only looking again. It is a request if the source's comments show that one was made.
    recalled: bool = False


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
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(ask.label for ask in self.asks if ask.label))


@dataclass(frozen=True)
class Request:
    sources: tuple[PullRequest, ...]  # carried in this order, in one backport for each target
    asks: tuple[Ask, ...]
    publishes: bool = True  # False only reports what is there, or what would happen
    counts: bool = True  # towards the run's outputs and exit code
    asked_at: str = ""  # an ask does not override a closing that came after it
    answers: CommentEvent | None = None  # a command on a backport, which gets its own reply

    @property
    def source(self) -> PullRequest:
        """The one that names the backport and gets the report."""
        return self.sources[-1]


@dataclass(frozen=True)
class Declined:
    """Something looked like a request, and this is why nothing is done."""

    reason: BackportError
    level: Literal["notice", "warning"] = "warning"
