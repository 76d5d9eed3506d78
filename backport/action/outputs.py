"""Tells the runner how a run went: the log, annotations, summary, outputs and exit code."""

from backport.action.runner import MAX_SUMMARY_BYTES, Runner
from backport.events.queue import Queue
from backport.formats.quoting import code
from backport.github.transport import Locked
from backport.model.options import Config
from backport.model.outcomes import Audit, Outcome
from backport.pipeline.report import Report
from backport.text.report import for_summary, for_terminal
from backport.text.rows import headline

_SUMMARY_ROOM = MAX_SUMMARY_BYTES // 5  # in characters, of up to four bytes each


def announce(runner: Runner, queue: Queue, config: Config) -> int:
    if queue.audit:
        _show_audit(runner, queue.audit)
    exit_code = _announce_backports(runner, queue, config)
    # Whatever `fail_on_error` says, a blind audit must not let a release through.
    return 1 if queue.audit and queue.audit.gaps else exit_code


def _show_audit(runner: Runner, audit: Audit) -> None:
    from backport.text.dashboard import dashboard, verdict_on

    runner.log(verdict_on(audit))
    runner.summarize(f"## Backport audit\n\n{dashboard(audit, _SUMMARY_ROOM // 2)}")
    counts = {"outstanding": audit.outstanding, "suggested": audit.suggested}
    runner.write_outputs({name: "unknown" if n is None else str(n) for name, n in counts.items()})


def _announce_backports(runner: Runner, queue: Queue, config: Config) -> int:
    room = _SUMMARY_ROOM // 2 if queue.audit else _SUMMARY_ROOM
    for report in queue.reports:
        _show(runner, report, config.dry_run, limit=room // len(queue.reports))
    said = {"notice": queue.notices, "warning": queue.warnings, "error": queue.errors}
    for level, problems in said.items():
        for problem in dict.fromkeys(map(str, problems)):
            runner.annotate(level, problem)
            runner.summarize(f"{level.title()}: {problem}")
    if queue.reports or not queue.audit:
        runner.log(_what_was_decided(queue))
    counted = [
        o for report in queue.reports if report.visit.purpose.counts for o in report.outcomes
    ]
    created = [each.backport.number for each in counted if each.backport and each.created]
    if config.like_korthout:
        if counted:
            by_target = _by_target_like_korthout(counted)
            runner.set_outputs(created, by_target, all(by_target.values()), last_line_break=True)
        failed = config.fail_on_error and not all(each.succeeded for each in counted)
        return 1 if queue.errors or failed else 0
    by_target = {}
    for outcome in counted:
        branch = outcome.target.branch
        by_target[branch] = by_target.get(branch, True) and outcome.succeeded
    ok = all(by_target.values()) and not queue.errors
    runner.set_outputs(created, by_target, ok)
    return 0 if ok or not config.fail_on_error else 1


def _by_target_like_korthout(outcomes: list[Outcome]) -> dict[str, bool]:
    """There, any pull request that was opened is a success, and one that existed is left out."""
    return {
        each.target.branch: each.created or each.succeeded
        for each in outcomes
        if each.created or not (each.backport and each.backport.state == "open")
    }


def _what_was_decided(queue: Queue) -> str:
    states = {
        f"#{report.view.source_number} to {code(outcome.target.branch)}": outcome
        for report in queue.reports
        for outcome in report.outcomes
    }
    if not states:
        explained = queue.errors or queue.warnings or queue.notices
        return f"No backport: {'see above' if explained else 'nothing in this event asks for one'}."
    listed = (f"{name} {'failed' if o.error else f'is {o.state}'}" for name, o in states.items())
    return f"Result: {'; '.join(listed)}."


def _show(runner: Runner, report: Report, dry_run: bool, limit: int) -> None:
    view = report.view
    if report.outcomes:
        title = f"#{view.source_number}{', dry run: nothing was changed' * dry_run}"
        runner.log(f"Pull request {title}\n\n{for_terminal(report.outcomes, view)}")
        runner.summarize(f"## Pull request {title}\n\n{for_summary(report.outcomes, view, limit)}")
    for outcome in report.outcomes:
        target = code(outcome.target.branch)
        if not outcome.succeeded:
            level = "error" if report.visit.purpose.counts else "warning"
            runner.annotate(level, f"{target}: {headline(outcome, view)}")
        for warning in outcome.warnings:
            runner.annotate("warning", f"{target}: {view.explain(warning)}")
    for warning in (each for each in report.warnings if not isinstance(each, Locked)):
        runner.annotate("warning", view.explain(warning))
        runner.summarize(f"Warning: {view.explain(warning)}")
