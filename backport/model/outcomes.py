"""What finally happened to one target."""

from dataclasses import dataclass

from backport.model.errors import BackportError
from backport.model.hints import Hints
from backport.model.picks import Conflicted, Marked, Pick
from backport.model.pulls import PullRequest
from backport.model.requests import Target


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
