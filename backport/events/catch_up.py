"""The Action's audit, and the visits that mend what it finds, as when an event never reached us."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from backport.audit.scope import Since
from backport.audit.status import audit
from backport.events.moves import later_in_turn
from backport.events.queue import Queue
from backport.formats.quoting import codes, count
from backport.model.errors import BackportError
from backport.model.github import MAX_BODY
from backport.model.outcomes import Audit, in_working_order
from backport.model.pairs import Purpose, Standing, Visit
from backport.pairs.state import is_listed, retry_of
from backport.pipeline.report import Report
from backport.text.dashboard import dashboard, gaps_in

MAX_SOURCES = 20
_ROOM_FOR_THE_MARKER = 2000
# A backport comes before a row or a label. What may fail again comes last, to starve no others.
_TURNS = ("due", "no", "doubtful")


def on_audit(queue: Queue) -> None:
    clients, options = queue.clients, queue.clients.config.audit
    found = audit(options.branches, Since(), clients)
    queue.audit = found
    queue.errors += map(BackportError, gaps_in(found))
    # With settings that could not be read, a visit might undo what the project's own have done.
    if options.catch_up and not clients.config.unread:
        earlier = len(queue.reports)
        clients.workspace.expire_heads()
        _catch_up(_visits_for(found, clients.config.follow_up), queue)
        queue.audit = _updated(found, queue.reports[earlier:])
    if options.issue_title:
        queue.chore(partial(_keep_issue, options.issue_title, queue.audit, queue))


def _visits_for(found: Audit, follow_up: bool) -> list[list[Visit]]:
    """For each source, by turn and then oldest first."""
    purposes: dict[Standing, Purpose] = {}
    for branch in found.branches:
        due = [r for r in branch.rows if retry_of(r) != "no" and (follow_up or not r.opened)]
        queued = later_in_turn({row.source.number: row.ours for row in due if row.ours})
        for row in due:
            if row.source.number not in queued:
                purposes[row] = Purpose.FOLLOW_UP
            elif not row.is_queued:
                purposes[row] = Purpose.QUEUE
    # A source that gets its report now gets all of its rows, or the next run would add the rest.
    sources = {row.source.number for row in (*purposes, *found.out_of_date)}
    rows = (row for branch in found.branches for row in branch.rows)
    unreported = [row for row in rows if row.source.number in sources and row.facts.row is None]
    for row in (*found.out_of_date, *unreported):
        # A run that was cut short may have left an open backport unfinished.
        is_unfinished = row.ours and row.opened and not row.opened.clashes_in and row.is_outstanding
        purposes.setdefault(row, Purpose.FOLLOW_UP if is_unfinished else Purpose.LOOK)
    branches: dict[int, dict[Purpose, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in sorted(purposes, key=_turn):
        branches[row.source.number][purposes[row]].append(row.facts.target.branch)
    return [
        [Visit(number, purpose, tuple(names)) for purpose, names in by_purpose.items()]
        for number, by_purpose in branches.items()
    ]


def _turn(row: Standing) -> tuple[bool, int, str, int]:
    is_urgent = bool(row.holds and row.opened and row.opened.pull.auto_merge)
    return not is_urgent, _TURNS.index(retry_of(row)), row.source.closed_at, row.source.number


def _catch_up(sources: Sequence[Sequence[Visit]], queue: Queue) -> None:
    for done, visits in enumerate(sources):
        if why := "that is its limit" if done == MAX_SOURCES else queue.why_stopped():
            cause = f"The catch-up stopped after {count(done, 'pull request')}, as {why}."
            rest = f"The next run goes on with the other {len(sources) - done:,}."
            queue.notices.append(BackportError(cause, rest))
            return
        if queue.clients.config.dry_run:
            branches = codes([name for visit in visits for name in visit.branches or ()])
            queue.notices.append(
                BackportError(f"The catch-up would try #{visits[0].number} on {branches}.")
            )
        else:
            for visit in visits:
                queue.follow(visit)


def _updated(found: Audit, reports: Iterable[Report]) -> Audit:
    """With what the catch-up did, which spares a second audit."""
    newer = {
        (each.source.url, each.facts.target.branch): each
        for report in reports
        for each in report.standings
        if each.facts.landed and not (each.facts.failure or each.facts.gaps)
    }

    def latest(row: Standing) -> Standing:
        now = newer.get((row.source.url, row.facts.target.branch), row)
        return replace(now, facts=replace(now.facts, has_left_its_base=row.facts.has_left_its_base))

    return replace(
        found,
        branches=tuple(
            replace(each, rows=in_working_order(filter(is_listed, map(latest, each.rows))))
            for each in found.branches
        ),
    )


def _keep_issue(title: str, found: Audit, queue: Queue) -> None:
    text = dashboard(found, MAX_BODY - _ROOM_FOR_THE_MARKER)
    number, is_open = queue.clients.github.source.dashboard.keep(title, text)
    if not is_open:
        cause = f"The dashboard is in #{number}, which someone has closed. It is kept up to date."
        queue.notices.append(BackportError(cause, "Reopen it, or remove `audit_issue`."))
