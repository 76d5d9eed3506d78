"""Brings the one comment up to date, and with it the labels and who has been told."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from backport.config.labels import readings
from backport.github.issues_api import Issues
from backport.github.marked_comments import Converged, converge
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.markers import REPORT
from backport.model.options import Config
from backport.model.outcomes import Outcome
from backport.model.pairs import Row, Rows, Standing, Visit
from backport.model.pulls import Comment, PullRequest
from backport.pairs.containment import attempt
from backport.pairs.gather import Clients
from backport.pairs.listings import Conversation
from backport.pairs.state import is_worth_a_row, label_changes
from backport.pairs.statements import by_labels, is_its_label
from backport.pairs.wishes import Asked
from backport.pipeline.alerts import alert, tell_prerequisites
from backport.text import report_comment
from backport.text.view import View


@dataclass(frozen=True)
class Report:
    visit: Visit
    asked: Asked
    standings: tuple[Standing, ...]
    outcomes: tuple[Outcome, ...]  # those that are worth a row
    view: View
    earlier: Conversation  # as this visit first saw it
    rows: Rows = field(default_factory=dict)  # as this visit left them
    written: Converged = field(default=Converged())
    raced: tuple[str, ...] = ()  # the branches whose rows another run has changed meanwhile
    warnings: tuple[BackportError, ...] = ()

    @property
    def source(self) -> PullRequest:
        return self.asked.source


def view_of(source: PullRequest, github: Sides, config: Config) -> View:
    return View(
        previewing=source.state == "open",
        server=github.server.web,
        source_repo=source.repo.name,
        source_number=source.number,
        source_commit=source.merge_commit or source.head_sha,
        status_only=github.is_status_only(source.repo),
        ignore_line_ends=config.picking.ignore_line_ends,
        # No event tells us when another repository's branch moves.
        follow_up=config.follow_up and not github.is_cross_repo,
    )


def report(
    visit: Visit, asked: Asked, outcomes: Sequence[Outcome], earlier: Conversation, clients: Clients
) -> Report:
    source, issues, config = asked.source, clients.github.source.issues, clients.config
    view = view_of(source, clients.github, config)
    shown = tuple(each for each in outcomes if each.standing and is_worth_a_row(each.standing))
    standings = tuple(each.standing for each in outcomes if each.standing)
    if config.dry_run:
        return Report(visit, asked, standings, shown, view, earlier)
    table = _Table(asked, outcomes, shown, view, earlier.rows, config)
    # What another run writes after our first look is its own news, so with none we need no second.
    is_settled = not earlier.failure and (not earlier.reports or table.is_in(earlier.reports))
    known = earlier.reports if is_settled else None
    written = attempt(partial(converge, issues, source.number, REPORT, table.compose, known))
    results: list[object] = [written]
    if source.state == "merged":
        branches = [row.target.branch for row in earlier.rows.values()]
        results.append(attempt(partial(_set_labels, source, table.rows, branches, issues, config)))
    if source.state == "merged" and isinstance(written, Converged):
        results.append(attempt(partial(alert, source, shown, table.rows, earlier, issues)))
        if view.follow_up and not earlier.failure:
            results.append(attempt(partial(tell_prerequisites, source, shown, issues)))
    return Report(
        *(visit, asked, standings, shown, view, earlier, table.rows),
        written=written if isinstance(written, Converged) else Converged(),
        raced=tuple(table.raced),
        warnings=tuple(each for each in results if isinstance(each, BackportError)),
    )


def _set_labels(
    source: PullRequest, rows: Rows, branches: Sequence[str], issues: Issues, config: Config
) -> None:
    missing, unwanted = label_changes(source, rows.values(), branches, config.targets)
    for label in unwanted:
        issues.remove_label(source.number, label)
    if missing:
        issues.add_labels(source.number, missing)


class _Table:
    """Merges this visit's rows with those in the comment, which other runs may be writing too.

    Nobody arbitrates: a row that has changed under us stays, and its pair is visited again.
    """

    def __init__(
        self,
        asked: Asked,
        outcomes: Sequence[Outcome],
        shown: Sequence[Outcome],
        view: View,
        seen: Rows,
        config: Config,
    ) -> None:
        self._source, self._view, self._seen = asked.source, view, seen
        labelled = (
            name for each in by_labels(asked.source, config.targets) for name in readings(each)
        )
        self._wanted = {name.casefold() for name in (*asked.wanted, *labelled)}
        self._visited = {each.target.key for each in outcomes}
        self._blind = {o.target.key for o in outcomes if o.standing and not o.standing.facts.tip}
        self._ours = {row.target.key: row for row in report_comment.rows_of(shown, view)}
        self.raced: list[str] = []
        self.rows = self._merged(seen)

    def is_in(self, reports: Sequence[Comment]) -> bool:
        body = self.compose(list(reports))
        return body is None or [each.body.strip() for each in reports] == [body.strip()]

    def compose(self, reports: list[Comment]) -> str | None:
        stored = report_comment.rows_in(reports)
        if self._view.previewing and any(row.status for row in stored.values()):
            return None
        self.rows = self._merged(stored)
        return report_comment.render(self.rows.values()) if self.rows or reports else None

    def _merged(self, stored: Rows) -> Rows:
        return self._ours | {key: row for key, row in stored.items() if self._keeps(row)}

    def _keeps(self, theirs: Row) -> bool:
        key, ours = theirs.target.key, self._ours.get(theirs.target.key)
        if theirs.status is None:  # a preview gives way to anything
            return False
        # If this visit failed before it could look at the branch, the old row knows better.
        if key in self._blind and (theirs.pull or theirs.was_there):
            return True
        is_news = theirs != self._seen.get(key)
        if key not in self._visited:
            return is_news or bool(theirs.pull) or theirs.was_there or self._is_wanted(theirs)
        if not is_news or (ours and _gist(theirs) == _gist(ours)):
            return False
        if theirs.target.branch not in self.raced:
            self.raced.append(theirs.target.branch)
        return True

    def _is_wanted(self, row: Row) -> bool:
        if not row.by_label or row.target.branch.casefold() in self._wanted:
            return True
        return any(is_its_label(label, row) for label in self._source.labels)


def _gist(row: Row) -> tuple[object, ...]:
    return row.status, row.pull, row.head, row.failed, row.by_label, row.verdict
