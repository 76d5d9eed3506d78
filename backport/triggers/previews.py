"""Tells an open pull request whether it would apply to its targets."""

from backport.model.outcomes import Mode, Report, Request
from backport.model.pulls import PullRequest
from backport.pipeline.run import deliver
from backport.pipeline.sides import Context
from backport.triggers import asking

_ROUNDS = 3


def preview(ctx: Context, number: int) -> Report | None:
    report = None
    source = ctx.github.pulls.get(number)
    for _ in range(_ROUNDS):
        if source.state != "open" or ctx.is_status_only(source):
            break
        report = deliver(ctx, Request(source, asking.labelled(ctx, source), Mode.PREVIEW))
        if not report.commented:
            break
        # Our write may have replaced that of a later push, or of the merge.
        previewed, source = source, ctx.github.pulls.get(number)
        if source.state == "merged":
            _restore_result(ctx, source)
        if (source.head_sha, source.labels) == (previewed.head_sha, previewed.labels):
            break
    return report


def _restore_result(ctx: Context, source: PullRequest) -> None:
    request = Request(source, asking.on_merge(ctx, source), Mode.OBSERVE)
    for _ in range(_ROUNDS):
        if not deliver(ctx, request).commented:
            return
