"""Tells the runner how a run went: the log, annotations, summary, outputs and exit code."""

from backport.action.routing import Router
from backport.action.runner import MAX_SUMMARY_BYTES, Runner
from backport.pipeline.report import Report
from backport.text.quoting import code
from backport.text.summaries import for_summary, for_terminal
from backport.text.target_rows import headline


def announce(runner: Runner, run: Router) -> int:
    for report in run.reports:
        _show(runner, report, run.config.dry_run, share=len(run.reports))
    for level, problems in (("warning", run.warnings), ("error", run.errors)):
        for problem in problems:
            runner.annotate(level, str(problem))
            runner.summarize(f"{level.title()}: {problem}")
    counted = [o for report in run.reports if report.request.counts for o in report.outcomes]
    by_target: dict[str, bool] = {}
    for outcome in counted:
        branch = outcome.target.branch
        by_target[branch] = by_target.get(branch, True) and outcome.succeeded
    ok = all(by_target.values()) and not run.errors
    runner.set_outputs(
        [o.backport.number for o in counted if o.backport and o.created], by_target, ok
    )
    return 0 if ok or not run.config.fail_on_error else 1


def _show(runner: Runner, report: Report, dry_run: bool, share: int) -> None:
    view = report.view
    if report.outcomes:
        title = f"#{view.source_number}{', dry run: nothing was changed' * dry_run}"
        runner.log(f"Pull request {title}\n\n{for_terminal(report.outcomes, view)}")
        # A character takes up to four bytes.
        limit = MAX_SUMMARY_BYTES // 5 // share
        runner.summarize(f"## Pull request {title}\n\n{for_summary(report.outcomes, view, limit)}")
    for outcome in report.outcomes:
        target = code(outcome.target.branch)
        if not outcome.succeeded:
            level = "error" if report.request.counts else "warning"
            runner.annotate(level, f"{target}: {headline(outcome, view)}")
        for warning in outcome.warnings:
            runner.annotate("warning", f"{target}: {view.explain(warning)}")
    for warning in report.warnings:
        runner.annotate("warning", view.explain(warning))
        runner.summarize(f"Warning: {view.explain(warning)}")
