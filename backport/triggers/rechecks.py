"""GitHub has no conditional edit, so our report may have replaced the rows of another run."""

from collections.abc import Iterator

from backport.github.sides import Sides
from backport.model.options import Config
from backport.model.requests import Request
from backport.pipeline.report import Report
from backport.triggers.asking import asked_at_merge, asked_by_labels
from backport.triggers.previews import preview_of


def recheck(report: Report, github: Sides, config: Config) -> Iterator[Request]:
    """Asks for whatever has changed on the source since we read it."""
    before = report.request.source
    if not (report.writes if before.state == "open" else "edited" in report.writes):
        return
    now = github.source.pulls.get(before.number)
    if before.state == "open" and now.state == "merged":
        asks = asked_at_merge(now, github.source, config)
        yield Request((now,), asks, publishes=False, counts=False)
    elif before.state == "open":
        if (now.head_sha, now.labels) != (before.head_sha, before.labels):
            yield from preview_of(now, github, config)
    elif added := set(now.labels) - set(before.labels):
        labelled = asked_by_labels(now, github.source, config)
        if asks := tuple(ask for ask in labelled if ask.label in added):
            yield Request((now,), asks, counts=False)
