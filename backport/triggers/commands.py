"""Requests that come from `/backport` in a comment."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from backport.config.labels import label_for
from backport.git.workspace import Workspace
from backport.github.marked_comments import say_once
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.events import CommentEvent
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Ask, Declined, Request
from backport.pipeline.containment import attempt
from backport.pipeline.report import view_of
from backport.pipeline.targets import acts_on, is_skipped, match_targets, refuse_if_too_many
from backport.text.command_grammar import parse_command
from backport.text.quoting import code, codes
from backport.triggers import previews
from backport.triggers.asking import asked_by_labels, no_targets, why_not
from backport.triggers.by_number import on_number

log = logging.getLogger(__name__)


def on_comment(
    event: CommentEvent, workspace: Workspace, github: Sides, config: Config
) -> Iterator[Request | Declined]:
    named, number, options = parse_command(event.body), config.source_number, config.targets
    # With a number given, the workflow may have a command of its own. A quoted one is still none.
    if named is None and (number is None or "/backport" in event.body.lower()):
        return
    if not github.source.can_write(event.author):
        log.info("Ignoring the comment: its author lacks write permission.")
        return
    configured = tuple(Ask(name, by=event.author) for name in options.branches)
    if named is None or number not in (None, event.number):
        yield on_number(number or event.number, configured, github.source, config)
        return
    if not config.dry_run:
        attempt(partial(github.source.issues.acknowledge, event.comment_id))
    source = github.source.pulls.get(event.number)
    if source.state == "open" and acts_on(source.base, options) and not is_skipped(source, options):
        _remember(event, source, named, workspace, github, config)
        # Labels added with the default token start no workflow.
        yield from previews.on_change(source.number, github, config)
        return
    asks = configured
    for name in named:
        # A workflow may have worked `release/1.4` out from `/backport 1.4`.
        worked_out = any(name in ask.name and name != ask.name for ask in configured)
        if not worked_out or name in workspace.heads(github.target.repo):
            asks += (Ask(name, anew=True, by=event.author),)
    if not named:
        labelled = asked_by_labels(source, github.source, config)
        asks += tuple(replace(ask, by=event.author) for ask in labelled)
    if refusal := why_not(source, options) or (None if asks else no_targets(source)):
        _reply(event, f"Nothing was backported. {refusal}", github, config)
        yield Declined(refusal)
    else:
        yield Request((source,), asks, asked_at=event.time)


def _remember(
    event: CommentEvent,
    source: PullRequest,
    named: tuple[str, ...],
    workspace: Workspace,
    github: Sides,
    config: Config,
) -> None:
    """Labels carry the wish to the merge, where everyone can see and change it."""
    refuse_if_too_many(len(named))
    heads = workspace.heads(github.target.repo) if named else {}
    found = match_targets(map(Ask, named), source, github.target_name, heads)
    problems = [view_of(source, github, config).explain(error) for error in found.unknown.values()]
    listed = attempt(github.source.label_names) if found.targets else []
    known = [*source.labels, *([] if isinstance(listed, BackportError) else listed)]
    labels = {each.branch: label_for(each.branch, config.targets, known) for each in found.targets}
    if lost := [branch for branch, label in labels.items() if label is None]:
        again = code(f"/backport {' '.join(lost)}")
        problems.append(
            f"No label maps to {codes(lost)}, so that cannot be remembered. "
            f"Comment {again} again after the merge."
        )
    if not (named or asked_by_labels(source, github.source, config)):
        problems.append(str(no_targets(source)))
    new = [label for label in labels.values() if label and not source.has_label(label)]
    if new and not config.dry_run:
        github.source.issues.add_labels(source.number, new)
    if problems:
        _reply(event, "\n\n".join(problems), github, config)


def _reply(event: CommentEvent, text: str, github: Sides, config: Config) -> None:
    if not config.dry_run:
        say_once(github.source.issues, event.number, f"reply-{event.comment_id}", text)
