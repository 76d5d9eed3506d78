"""What an audit finds: how each pull request that was asked for stands on each branch."""

from dataclasses import dataclass, field
from typing import Literal

from backport.model.errors import BackportError
from backport.model.pulls import PullRequest
from backport.model.states import Arrival, State


@dataclass(frozen=True)
class AuditRow:
    source: PullRequest
    state: State
    arrival: Arrival = field(default=Arrival())
    backport: int | None = None
    awaits: int | None = None  # the prerequisite's backport, while it is waiting
    source_reverted_by: str | None = None  # the commit that took it back on its own base
    has_left_its_base: bool = False  # by a force push
    # Whether the main job could do more for it. It has tried a "doubtful" one before, in vain.
    retry: Literal["due", "doubtful", "no"] = "no"

    @property
    def is_outstanding(self) -> bool:
        return self.state not in (State.ARRIVED, State.SKIPPED)


@dataclass(frozen=True)
class BranchAudit:
    branch: str
    since: str  # when the range starts, as GitHub writes a time
    rows: tuple[AuditRow, ...]  # outstanding first, each part in the order of merging


@dataclass(frozen=True)
class Audit:
    branches: tuple[BranchAudit, ...] = ()
    gaps: tuple[BackportError, ...] = ()  # what kept us from seeing everything
    target_prefix: str = ""  # `owner/name`, if the branches are in another repository
    status_only: bool = False  # the target is private, and its audit will be public

    @property
    def outstanding(self) -> int | None:
        """A pull request counts once for each branch. None if we could not see everything."""
        rows = (row for branch in self.branches for row in branch.rows)
        return None if self.gaps else sum(row.is_outstanding for row in rows)


def in_working_order(rows: list[AuditRow]) -> tuple[AuditRow, ...]:
    """A prerequisite merged before what needs it, so the order of merging can be applied."""
    return tuple(
        sorted(rows, key=lambda r: (not r.is_outstanding, r.source.closed_at, r.source.number))
    )
