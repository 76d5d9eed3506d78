"""An Action run that has work to do: builds the clients, runs the flows, and says how it went."""

import logging
import os
from contextlib import closing

from backport.access import Server
from backport.events import Event, PullEvent
from backport.flows.context import Context
from backport.flows.route import Run
from backport.model.outcomes import Mode, Report
from backport.model.pulls import Repository
from backport.quoting import code
from backport.runner import MAX_SUMMARY_BYTES, Runner
from backport.settings import load_settings
from backport.text.outcomes import headline
from backport.text.reports import for_summary, for_terminal


class _ToRunner(logging.Handler):
    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner

    def emit(self, record: logging.LogRecord) -> None:
        self._runner.log(record.getMessage())


def run_job(runner: Runner, name: str, event: Event, repo: Repository, sender: str) -> int:
    settings = load_settings()
    options = settings.options(repo.name)
    outsider = isinstance(event, PullEvent) and (
        event.pull.from_fork or sender == "dependabot[bot]"
    )
    runner.tokens = tokens = settings.tokens(on_fork_event=name == "pull_request" and outsider)
    logger = logging.getLogger("backport")
    logger.addHandler(_ToRunner(runner))
    logger.setLevel(logging.DEBUG if os.environ.get("RUNNER_DEBUG") == "1" else logging.INFO)
    with closing(Context(Server.from_environment(os.environ), repo, tokens, options)) as ctx:
        run = Run(ctx, sender, first_attempt=os.environ.get("GITHUB_RUN_ATTEMPT", "1") == "1")
        run.route(event)
    for report in run.reports:
        _show(runner, ctx, report, share=len(run.reports))
    for level, problems in (("warning", run.warnings), ("error", run.errors)):
        for problem in problems:
            runner.annotate(level, str(problem))
            runner.summarize(f"{level.title()}: {problem}")
    counted = [
        o for report in run.reports if report.mode is not Mode.PREVIEW for o in report.outcomes
    ]
    by_target: dict[str, bool] = {}
    for outcome in counted:
        branch = outcome.target.branch
        by_target[branch] = by_target.get(branch, True) and outcome.succeeded
    ok = all(by_target.values()) and not run.errors
    runner.set_outputs(
        [o.backport.number for o in counted if o.backport and o.created], by_target, ok
    )
    return 0 if ok or not options.fail_on_error else 1


def _show(runner: Runner, ctx: Context, report: Report, share: int) -> None:
    view = ctx.view(report.source, report.mode, report.status_only)
    if report.outcomes:
        title = f"#{report.source.number}{', dry run: nothing was changed' * ctx.options.dry_run}"
        runner.log(f"Pull request {title}\n\n{for_terminal(report.outcomes, view)}")
        # A character takes up to four bytes.
        limit = MAX_SUMMARY_BYTES // 5 // share
        runner.summarize(f"## Pull request {title}\n\n{for_summary(report.outcomes, view, limit)}")
    for outcome in report.outcomes:
        target = code(outcome.target.branch)
        if not outcome.succeeded:
            level = "warning" if report.mode is Mode.PREVIEW else "error"
            runner.annotate(level, f"{target}: {headline(outcome, view)}")
        for warning in outcome.warnings:
            runner.annotate("warning", f"{target}: {view.explain(warning)}")
    for warning in report.warnings:
        runner.annotate("warning", view.explain(warning))
        runner.summarize(f"Warning: {view.explain(warning)}")
