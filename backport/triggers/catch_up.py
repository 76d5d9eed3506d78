"""Does the work that an audit found undone, as when an event never reached us."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from backport.github.client import GitHub
from backport.model.audits import Audit, AuditRow
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.requests import Declined, Request
from backport.model.states import State
from backport.text.quoting import count
from backport.triggers.asking import look_again

MAX_SOURCES = 20
_SPARE_REQUESTS = 100  # of the hour's allowance, for the merges that come meanwhile


@dataclass(frozen=True)
class Overdue:
    number: int
    branches: tuple[str, ...]


def overdue_in(audit: Audit, config: Config) -> list[Overdue]:
    """Oldest first. Those that may well fail again come last, so that they starve no others."""
    rows: dict[int, dict[str, AuditRow]] = {}
    for branch in audit.branches:
        for row in branch.rows:
            if row.retry != "no" and (config.follow_up or row.state is not State.STALE):
                rows.setdefault(row.source.number, {})[branch.branch] = row

    def turn(number: int) -> tuple[bool, str, int]:
        return min((r.retry != "due", r.source.closed_at, number) for r in rows[number].values())

    return [Overdue(number, tuple(rows[number])) for number in sorted(rows, key=turn)]


def catch_up(
    overdue: Sequence[Overdue], github: GitHub, config: Config
) -> Iterator[Request | Declined]:
    for done, each in enumerate(overdue):
        left = github.requests_left
        if done == MAX_SOURCES or (left is not None and left < _SPARE_REQUESTS):
            why = "that is its limit" if done == MAX_SOURCES else "the token has few requests left"
            cause = f"The catch-up stopped after {count(done, 'pull request')}, as {why}."
            rest = f"The next run goes on with the other {len(overdue) - done:,}."
            yield Declined(BackportError(cause, rest), "notice")
            return
        yield look_again(github.pulls.get(each.number), each.branches, github, config, True)
