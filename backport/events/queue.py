"""Makes a run's visits in turn, with those that follow from them, and notes what came of each."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from backport.config.labels import vetoing
from backport.failures import attempt
from backport.github.comments import say_once
from backport.github.transport import Locked
from backport.model.errors import BackportError
from backport.model.outcomes import Audit
from backport.model.pairs import Purpose, State, Visit
from backport.pairs.gather import Clients
from backport.pairs.statements import by_labels
from backport.pairs.targets import TooManyTargets
from backport.pipeline.report import Report, dependents
from backport.pipeline.visit import visit
from backport.resolving.llm.resolver import ModelResolver

MAX_FOLLOW_UPS = 30
SPARE_REQUESTS = 100  # of the hour's allowance, for the merges that come meanwhile


class Queue:
    """One failure never stops the rest."""

    def __init__(self, clients: Clients) -> None:
        self.clients = clients
        self._model = ModelResolver(clients.config.model) if clients.config.model else None
        self._follow_ups = 0
        self._made: set[tuple[object, ...]] = set()  # since a visit last changed anything
        self.reports: list[Report] = []
        self.audit: Audit | None = None
        self.errors: list[BackportError] = []
        self.warnings: list[BackportError] = []
        self.notices: list[BackportError] = []

    def visit(self, first: Visit) -> Report | None:
        """What the event itself is about. No limit holds it back."""
        report = self._make(first)
        waiting = deque(self._after(report))
        while waiting:
            if _key(each := waiting.popleft()) not in self._made and self._has_room(each):
                waiting += self._after(self._make(each))
        return report

    def follow(self, later: Visit) -> bool:
        """Follow-up, within the run's limit and the token's reserve. False once it has stopped."""
        if _key(later) in self._made:
            return True
        if has_room := self._has_room(later):
            self.visit(later)
        return has_room

    def chore(self, chore: Callable[[], object]) -> None:
        if not self.clients.config.dry_run:
            self.contain(chore)

    def contain(self, work: Callable[[], object], *, fails: bool = True) -> None:
        """Follow-up's own failures do not fail the run."""
        if isinstance(error := attempt(work), BackportError):
            (self.errors if fails else self.warnings).append(error)

    def why_stopped(self) -> str:
        """Empty while there is room for more follow-up."""
        left = self.clients.github.source.requests_left
        if left is not None and left < SPARE_REQUESTS:
            return "the token has few requests left"
        is_at_the_limit = self._follow_ups >= MAX_FOLLOW_UPS
        return f"{MAX_FOLLOW_UPS} visits are its limit" if is_at_the_limit else ""

    def _has_room(self, later: Visit) -> bool:
        if later.purpose is Purpose.ASKED:
            return True
        if why := self.why_stopped():
            cause = f"This run's follow-up stopped, as {why}."
            self.notices.append(BackportError(cause, "The rest is left for the next run."))
        self._follow_ups += not why
        return not why

    def _make(self, each: Visit) -> Report | None:
        # Only what someone asks for in this very event may go to the user's model.
        model = self._model if each.purpose is Purpose.ASKED else None
        report = attempt(partial(visit, each, self.clients, model))
        failures = self.errors if each.purpose.counts else self.warnings
        if isinstance(report, TooManyTargets):
            issues = self.clients.github.source.issues
            self.chore(partial(say_once, issues, each.number, "limit", str(report)))
        if isinstance(report, BackportError):
            failures.append(report)
            self._made.add(_key(each))
            return None
        if report.written.created or report.written.edited:
            self._made.clear()
        if not report.raced:
            self._made.add(_key(each))
        # With no report, a conflict would be lost in silence.
        failures += (warning for warning in report.warnings if isinstance(warning, Locked))
        self.notices += report.asked.notices
        self.reports.append(report)
        return report

    def _after(self, report: Report | None) -> list[Visit]:
        if report is None or self.clients.config.dry_run:
            return []
        later: list[Visit] = []
        for cause in (_after_a_race, _after_a_change):
            self.contain(partial(later.extend, cause(report, self.clients)), fails=False)
        return later


def _key(each: Visit) -> tuple[object, ...]:
    pull = each.source
    as_read = None if isinstance(pull, int) else (pull.state, pull.head_sha, pull.labels)
    return each.number, as_read, each.purpose, each.branches, each.said_now


def _after_a_race(report: Report, clients: Clients) -> Iterator[Visit]:
    """GitHub has no conditional write, so we read again what we may have written over."""
    before, written, options = report.source, report.written, clients.config.targets
    if report.raced:
        purpose = Purpose.FOLLOW_UP if report.visit.purpose.publishes else Purpose.LOOK
        said = tuple(each for each in report.visit.said_now if each.branch in report.raced)
        yield Visit(before.number, purpose, report.raced, said)
    # A veto that came during our push must not find auto-merge on. Labels often come several at
    # once, so a request looks for more. Follow-up ends before a later label's run can have begun.
    is_exposed = any(each.merges_itself for each in report.outcomes)
    is_exposed |= written.edited and report.visit.purpose is Purpose.ASKED
    is_exposed |= bool(written.comments) and before.state == "open"
    now = clients.github.source.pulls.get(before.number) if is_exposed else before
    if before.state == "open":
        if (now.state, now.head_sha, now.labels) != ("open", before.head_sha, before.labels):
            yield Visit(now)
        return
    asked_before, asked_now = (set(by_labels(pull, options)) for pull in (before, now))
    known = {comment.id for comment in report.earlier.comments}
    new_comments = (each for each in written.comments if each.id not in known)
    ours = ("<!-- backport:",)
    has_command = any(
        "/backport" in c.body.lower() and not c.body.startswith(ours) for c in new_comments
    )
    veto = vetoing(now.labels, options)
    visited = {each.target.branch for each in report.asked.pairs}
    shown = {row.target.branch for row in report.rows.values()}
    if added := tuple(each for each in asked_now - asked_before if each.label and not veto):
        yield Visit(now, Purpose.ASKED, (), added)
    if has_command or asked_before - asked_now or veto != vetoing(before.labels, options):
        yield Visit(now)
    elif written.comments and not veto and (lost := report.asked.wanted - visited - shown):
        yield Visit(now, branches=tuple(sorted(lost)))


def _after_a_change(report: Report, clients: Clients) -> Iterator[Visit]:
    """The other pairs that depend on these."""
    follows_up = clients.config.follow_up and report.source.state == "merged"
    needed_by = dependents(report.earlier, clients.github.source.issues) if follows_up else []
    for outcome in report.outcomes:
        branch, standing = outcome.target.branch, outcome.standing
        row = standing.facts.row if standing else None
        # Each pull request in a chain has a report of its own. A refresh may have dropped one.
        stamp = standing.ours.stamp if standing and standing.ours else None
        for number in dict.fromkeys((*outcome.carried_before, *(stamp.also if stamp else ()))):
            yield Visit(number, branches=(branch,))
        has_changed = row is None or row.status is not outcome.state
        if has_changed or outcome.state is State.ARRIVED:
            waiting = (number for number, where in needed_by if where == branch)
            yield from (Visit(number, Purpose.FOLLOW_UP, (branch,)) for number in waiting)
        if follows_up and has_changed and outcome.state is State.ARRIVED:
            # What has arrived here may hold the resolution that another branch lacks.
            rows = report.rows.values()
            if blocked := tuple(r.target.branch for r in rows if r.failed and r.watch):
                yield Visit(report.source.number, Purpose.FOLLOW_UP, blocked)
