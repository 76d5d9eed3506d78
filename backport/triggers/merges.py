"""Requests that come from a merge, a later label, or a number given to the workflow."""

import logging
from dataclasses import replace

from backport.config.labels import asks_of
from backport.model.errors import BackportError
from backport.model.events import PullEvent
from backport.model.outcomes import Ask, Mode, Report, Request
from backport.model.pulls import PullRequest
from backport.pipeline.run import deliver
from backport.pipeline.sides import Context
from backport.pipeline.targets import acts_on, is_skipped
from backport.text.quoting import code
from backport.triggers import asking

log = logging.getLogger(__name__)


def on_merge(ctx: Context, pull: PullRequest) -> Report | None:
    if not asking.may_ask(ctx, pull):
        return None
    # A payload's labels are stale on a rerun, and it may lack the merge commit.
    source = ctx.github.pulls.get(pull.number)
    asks = asking.on_merge(ctx, source)
    if ctx.options.targets.branches and all(ask.label for ask in asks):
        log.info(
            "`target_branches` does not apply to #%d: it is skipped, is a backport, or has a base "
            "that is neither the default branch nor in `source_branches`.",
            source.number,
        )
    # With nothing asked there may still be a preview to take down.
    if asks or is_skipped(source, ctx.options.targets):
        return deliver(ctx, Request(source, asks))
    return None


def on_label(ctx: Context, event: PullEvent, sender: str) -> Report | None:
    options, label = ctx.options.targets, event.label or ""
    added = event.action == "labeled" and bool(asks_of(label, options))
    unskipped = event.action == "unlabeled" and label.casefold() == options.skip_label.casefold()
    # A workflow that names the pull request has decided for itself which labels matter.
    explicit = event.action == "labeled" and ctx.options.source_number is not None
    if not (added or unskipped or explicit) or not acts_on(event.pull.base, options):
        return None
    source = ctx.github.pulls.get(event.pull.number)
    asks = tuple(
        replace(ask, anew=ask.label == label, by=sender if ask.label in (None, label) else None)
        for ask in asking.on_merge(ctx, source)
    )
    if not asks:
        return None
    # Adding a label updates the pull request, so that is when it was asked.
    time = event.pull.updated_at if event.pull.updated_at > source.closed_at else ""
    trigger = label if added and not explicit else None
    return deliver(ctx, Request(source, asks, asked_at=time, trigger=trigger))


def on_backport_merged(ctx: Context, backport: PullRequest) -> Report | None:
    number = None if ctx.is_cross_repo else asking.source_of(ctx, backport)
    source = ctx.github.pulls.find(number) if number else None
    if source is None or source.state != "merged" or is_skipped(source, ctx.options.targets):
        return None
    return deliver(ctx, Request(source, (Ask(backport.base),), Mode.OBSERVE))


def on_request(
    ctx: Context, number: int, named: tuple[Ask, ...], with_labels: bool = True
) -> Report:
    source = ctx.github.pulls.find(number)
    if source is None:
        raise BackportError(
            f"{code(ctx.github.repo.name)} has no pull request #{number} that the token can read.",
            "Check the number.",
        )
    if refusal := why_not(ctx, source):
        if source.state != "merged":
            raise refusal
        return Report(source, Mode.PUBLISH, (), warnings=(refusal,))
    asks = (*named, *(asking.labelled(ctx, source) if with_labels else ()))
    if not asks:
        return Report(source, Mode.PUBLISH, (), warnings=(no_targets(source),))
    return deliver(ctx, Request(source, asks))


def why_not(ctx: Context, source: PullRequest) -> BackportError | None:
    options = ctx.options.targets
    if is_skipped(source, options):
        cause = f"#{source.number} has the label {code(options.skip_label)}."
        return BackportError(cause, "Remove it to backport.")
    if not acts_on(source.base, options):
        return BackportError(f"The base, {code(source.base)}, is not in `source_branches`.")
    if source.state != "merged":
        return BackportError(
            f"#{source.number} is not merged.", "Only merged changes are backported."
        )
    return None


def no_targets(source: PullRequest) -> BackportError:
    return BackportError(f"#{source.number} has no backport label.", "Add one, or name a branch.")
