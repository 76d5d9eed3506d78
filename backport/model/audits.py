"""What an audit finds: how each pull request that was asked for stands on each branch."""

from collections.abc import Iterable
from dataclasses import dataclass

from backport.model.errors import BackportError
from backport.model.pairs import Standing
from backport.model.repairs import Suggestion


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
