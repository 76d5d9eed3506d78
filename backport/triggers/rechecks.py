"""What one run of the main job gives cause to look at next."""

from collections.abc import Iterator

from backport.arrivals.verdicts import said_by_writers
from backport.git.workspace import Workspace
from backport.github.sides import Sides
from backport.model.comment_commands import UnclearCommand
from backport.model.markers import read_stamp
from backport.model.options import Config
from backport.model.requests import Ask, Request
from backport.model.states import State
from backport.pipeline.alerts import dependents
from backport.pipeline.report import Report
from backport.pipeline.targets import match_targets
from backport.triggers.asking import asked_at_merge, asked_by_labels, look_again
from backport.triggers.previews import preview_of


def recheck(
    report: Report, workspace: Workspace, github: Sides, config: Config
) -> Iterator[Request]:
    if report.request.source.state == "open":
        yield from _after_a_preview(report, github, config)
    elif not config.dry_run:
        yield from _lost_rows(report, workspace, github, config)
        yield from _carried_along(report, github, config)
        if config.follow_up:
            yield from _waiting_for_it(report, github, config)


def _after_a_preview(report: Report, github: Sides, config: Config) -> Iterator[Request]:
    """Our edit may have replaced that of a later push, or of the merge."""
    before = report.request.source
    now = github.source.pulls.get(before.number) if report.writes else before
    if now.state == "merged":
        asks = asked_at_merge(now, github.source, config)
        yield Request((now,), asks, publishes=False, counts=False)
    elif (now.head_sha, now.labels) != (before.head_sha, before.labels):
        yield from preview_of(now, github, config)


def _lost_rows(
    report: Report, workspace: Workspace, github: Sides, config: Config
) -> Iterator[Request]:
    """Our edit may have replaced another run's row, or a person may have deleted the report."""
    if not report.writes:
        return
    before = now = report.request.source
    comments = report.earlier.comments
    if "edited" in report.writes:
        now = github.source.pulls.get(before.number)
        comments = tuple(github.source.issues.comments(now.number))
    labelled = asked_by_labels(now, github.source, config)
    if added := tuple(ask for ask in labelled if ask.label and not before.has_label(ask.label)):
        yield Request((now,), added)
        return
    heads, asks = workspace.last_heads, list(labelled)
    for said in said_by_writers(comments, heads, github.source.can_write):
        if said.time >= now.closed_at and not isinstance(said.command, UnclearCommand):
            asks += map(Ask, said.command.branches)
    targets = match_targets(asks, now, github.target_name, heads).targets
    just_seen = {ask.name for ask in report.request.asks}
    lost = [t.branch for t in targets if t.key not in report.sections and t.branch not in just_seen]
    if lost:
        yield look_again(now, lost, github.source, config, publishes=False)


def _carried_along(report: Report, github: Sides, config: Config) -> Iterator[Request]:
    """Each pull request in a chain has a report of its own."""
    for outcome in report.outcomes:
        # A refresh may have dropped one, and an earlier run may have stopped before this step.
        published = outcome.backport if outcome.created or outcome.refreshed else None
        stamps = (read_stamp(pull.body) for pull in (published, outcome.arrival.ours) if pull)
        for number in dict.fromkeys(n for stamp in stamps if stamp for n in stamp.also):
            source = github.source.pulls.get(number)
            yield look_again(
                source, [outcome.target.branch], github.source, config, publishes=False
            )


def _waiting_for_it(report: Report, github: Sides, config: Config) -> Iterator[Request]:
    for number, branch in dependents(report.earlier, github.source.issues):
        for outcome in (each for each in report.outcomes if each.target.branch == branch):
            before = report.earlier.sections.get(outcome.target.key)
            has_changed = before is None or before.status != outcome.state
            if has_changed or outcome.state is State.ARRIVED:
                source = github.source.pulls.get(number)
                yield look_again(source, [branch], github.source, config, publishes=True)
