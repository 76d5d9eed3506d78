"""`/backport` in a comment: parse, check permission, deliver."""

import logging
from dataclasses import replace
from functools import cache, partial

from backport.config.labels import label_for
from backport.github.marked_comments import say_once
from backport.model.errors import BackportError
from backport.model.events import CommentEvent
from backport.model.outcomes import Ask, Mode, Report, Request
from backport.model.pulls import PullRequest
from backport.pipeline.containment import attempt
from backport.pipeline.run import deliver
from backport.pipeline.sides import Context
from backport.pipeline.targets import acts_on, is_skipped, refuse_if_too_many, resolve
from backport.text.command_grammar import parse_command
from backport.text.quoting import code, codes
from backport.triggers import asking, merges
from backport.triggers.previews import preview

log = logging.getLogger(__name__)


def on_comment(ctx: Context, event: CommentEvent) -> Report | None:
    named, number = parse_command(event.body), ctx.options.source_number
    # With a number given, the workflow may have a command of its own. A quoted one is still none.
    if named is None and (number is None or "/backport" in event.body.lower()):
        return None
    if not ctx.github.can_write(event.author):
        log.info("Ignoring the comment: its author lacks write permission.")
        return None
    configured = tuple(Ask(name, by=event.author) for name in ctx.options.targets.branches)
    if named is None or number not in (None, event.number):
        return merges.on_request(ctx, number or event.number, configured)
    if not ctx.options.dry_run:
        attempt(partial(ctx.github.issues.acknowledge, event.comment_id))
    source = ctx.github.pulls.get(event.number)
    options = ctx.options.targets
    if source.state == "open" and acts_on(source.base, options) and not is_skipped(source, options):
        return _remember(ctx, event, source, named)
    asks, heads = configured, cache(ctx.heads)
    for name in named:
        # A workflow may have worked `release/1.4` out from `/backport 1.4`.
        worked_out = any(name in ask.name and name != ask.name for ask in configured)
        if not worked_out or name in heads():
            asks += (Ask(name, anew=True, by=event.author),)
    if not named:
        asks += tuple(replace(ask, by=event.author) for ask in asking.labelled(ctx, source))
    if refusal := merges.why_not(ctx, source) or (None if asks else merges.no_targets(source)):
        _reply(ctx, event, f"Nothing was backported. {refusal}")
        return Report(source, Mode.PUBLISH, (), warnings=(refusal,))
    return deliver(ctx, Request(source, asks, asked_at=event.time))


def _remember(
    ctx: Context, event: CommentEvent, source: PullRequest, named: tuple[str, ...]
) -> Report | None:
    """Labels carry the wish to the merge, where everyone can see and change it."""
    options = ctx.options.targets
    refuse_if_too_many(len(named))
    found = resolve(map(Ask, named), source, ctx.target_name, ctx.heads() if named else {})
    view = ctx.view(source, Mode.PREVIEW, ctx.is_status_only(source))
    problems = [view.explain(outcome.error) for outcome in found.unknown if outcome.error]
    listed = attempt(ctx.github.label_names) if found.targets else []
    known = [*source.labels, *([] if isinstance(listed, BackportError) else listed)]
    labels = {target.branch: label_for(target.branch, options, known) for target in found.targets}
    if lost := [branch for branch, label in labels.items() if label is None]:
        again = code(f"/backport {' '.join(lost)}")
        problems.append(
            f"No label maps to {codes(lost)}, so that cannot be remembered. "
            f"Comment {again} again after the merge."
        )
    if not (named or asking.labelled(ctx, source)):
        problems.append(str(merges.no_targets(source)))
    new = [label for label in labels.values() if label and not source.has_label(label)]
    if new and not ctx.options.dry_run:
        ctx.github.issues.add_labels(source.number, new)
    if problems:
        _reply(ctx, event, "\n\n".join(problems))
    # Labels added with the default token start no workflow.
    shown = attempt(partial(preview, ctx, source.number)) if ctx.options.chores.preview else None
    return shown if isinstance(shown, Report) else None


def _reply(ctx: Context, event: CommentEvent, text: str) -> None:
    if not ctx.options.dry_run:
        say_once(ctx.github.issues, event.number, f"reply-{event.comment_id}", text)
