"""The Action's audit: looks, catches up, and shows the dashboard."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from backport.action.ledger import Ledger
from backport.audit.scope import Since
from backport.audit.status import audit
from backport.git.workspace import Workspace
from backport.github.sides import Sides
from backport.model.audits import Audit, AuditRow, in_working_order
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.outcomes import Outcome
from backport.pipeline.report import Report
from backport.text.dashboard import dashboard, gaps_in
from backport.text.quoting import codes
from backport.text.report_comment import MAX_COMMENT
from backport.triggers.catch_up import MAX_SOURCES, catch_up, overdue_in

_ROOM_FOR_THE_MARKER = 2000


def run_audit(workspace: Workspace, github: Sides, config: Config, ledger: Ledger) -> None:
    options = config.audit
    found = audit(options.branches, Since(), workspace, github, config)
    ledger.errors += map(BackportError, gaps_in(found))
    overdue = overdue_in(found, config) if options.catch_up else []
    if config.dry_run:
        ledger.notices += (
            BackportError(f"The catch-up would try #{each.number} on {codes(each.branches)}.")
            for each in overdue[:MAX_SOURCES]
        )
    earlier = len(ledger.reports)
    workspace.expire_heads()
    ledger.follow(partial(catch_up, overdue, github.source, config))
    ledger.audit = found if config.dry_run else _updated(found, ledger.reports[earlier:])
    if options.issue_title:
        ledger.chore(partial(_keep_issue, options.issue_title, ledger.audit, github, ledger))


def _updated(found: Audit, reports: Sequence[Report]) -> Audit:
    """With what the catch-up did, which spares a second audit."""
    outcomes = {
        (report.request.source.number, outcome.target.branch): outcome
        for report in reports
        for outcome in report.outcomes
        if outcome.surveyed and not outcome.error
    }
    branches = []
    for each in found.branches:
        rows = [_row(row, outcomes.get((row.source.number, each.branch))) for row in each.rows]
        branches.append(replace(each, rows=in_working_order(rows)))
    return replace(found, branches=tuple(branches))


def _row(before: AuditRow, outcome: Outcome | None) -> AuditRow:
    if outcome is None:
        return before
    return replace(
        before,
        state=outcome.state,
        arrival=outcome.arrival,
        backport=outcome.backport.number if outcome.backport else None,
        awaits=outcome.awaits,
        retry="no",
    )


def _keep_issue(title: str, found: Audit, github: Sides, ledger: Ledger) -> None:
    text = dashboard(found, MAX_COMMENT - _ROOM_FOR_THE_MARKER)
    number, is_open = github.source.dashboard.keep(title, text)
    if not is_open:
        cause = f"The dashboard is in #{number}, which someone has closed. It is kept up to date."
        ledger.notices.append(BackportError(cause, "Reopen it, or remove `audit_issue`."))
