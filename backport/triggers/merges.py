"""Requests that come from a merge, or from a label or a milestone after it."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace

from backport.config.labels import asks_of, is_state, only_looks_like_a_request, readings, vetoing
from backport.git.workspace import Workspace
from backport.github.marked_comments import say_once
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.events import PullEvent
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Ask, Declined, Request
from backport.pipeline.conversation import read_conversation
from backport.pipeline.sources import is_backport
from backport.pipeline.targets import acts_on, is_skipped, match_targets
from backport.text.quoting import code
from backport.triggers.asking import (
    asked_at_merge,
    asks_on,
    labels_of_others,
    look_again,
    no_targets,
    why_not,
)

log = logging.getLogger(__name__)


def on_merge(
    pull: PullRequest, workspace: Workspace, github: Sides, config: Config
) -> Iterator[Request | Declined]:
    options = config.targets
    if not (asks_on(pull, options) or options.branches):
        yield from _unread_labels(pull.labels, pull, config)
        return
    # A payload's labels are stale on a rerun, and it may lack the merge commit or the stack.
    source = github.source.pulls.get(pull.number)
    asks = asked_at_merge(source, github.source, config)
    if refusal := why_not(source, options):
        yield Declined(refusal, "notice")
    elif options.branches and all(ask.label or ask.milestone for ask in asks):
        yield from _without_target_branches(source, config)
    elif asks == (Ask(source.lands_on),) and not github.is_cross_repo:
        yield Declined(no_targets(source, [source.lands_on]), "notice")
    for ask, notice in list(labels_of_others(asks, source, workspace, github, config)):
        asks = tuple(other for other in asks if other != ask)
        yield notice
    # With nothing asked there may still be a preview to take down.
    if asks or is_skipped(source, options):
        yield Request((source,), asks)


def _without_target_branches(source: PullRequest, config: Config) -> Iterator[Declined]:
    cause = f"`target_branches` does not apply to #{source.number}"
    if is_backport(source, config.templates):
        log.info("%s, which is itself a backport.", cause)
    else:
        cause += f", as it was merged into {code(source.lands_on)} and not the default branch."
        yield Declined(BackportError(cause, "List that branch in `source_branches`."), "notice")


def on_later_event(
    event: PullEvent, sender: str, workspace: Workspace, github: Sides, config: Config
) -> Iterator[Request | Declined]:
    """Anything that happens to a pull request after its merge."""
    options, label, action = config.targets, event.label or "", event.action
    is_request, is_veto = bool(asks_of(label, options)), bool(vetoing([label], options))
    if (action, is_request) == ("unlabeled", True) or (action, is_veto) == ("labeled", True):
        yield from _on_withdrawal(event, github, config)
        if not config.like_korthout:
            return
    # A workflow that names the pull request has decided for itself which labels matter.
    chosen = config.like_korthout or (action == "labeled" and config.source_number is not None)
    by_milestone = action == "milestoned" and any(
        ask.milestone for ask in asks_on(event.pull, options)
    )
    if not (chosen or by_milestone or (is_request if action == "labeled" else is_veto)):
        if action == "labeled" and options.branches:
            yield _not_a_request(label)
        elif action == "labeled":
            yield from _unread_labels([label], event.pull, config)
        elif action == "milestoned" and options.milestone_map:
            title = code(event.pull.milestone_title)
            cause = f"No rule in `label_map` matches the milestone {title}."
            yield Declined(BackportError(cause), "notice")
        return
    source = github.source.pulls.get(event.pull.number)
    if refusal := why_not(source, options):
        yield Declined(refusal, "notice")
        return
    asks = asked_at_merge(source, github.source, config)
    others = dict(labels_of_others(asks, source, workspace, github, config))
    yield from others.values()
    own = [ask for ask in asks if ask.label == label]
    if action == "labeled" and not chosen and not _names_a_branch(own, source, workspace, github):
        return
    asks = tuple(_as_asked_now(ask, event, sender) for ask in asks if ask not in others)
    # Adding a label updates the pull request, so that is when it was asked.
    time = event.pull.updated_at if event.pull.updated_at > source.closed_at else ""
    if asks:
        yield Request((source,), asks, asked_at=time)


def _as_asked_now(ask: Ask, event: PullEvent, sender: str) -> Ask:
    if ask.milestone:
        return replace(ask, anew=True, by=sender) if event.action == "milestoned" else ask
    is_added = event.action == "labeled" and ask.label == event.label
    return replace(ask, anew=is_added, by=sender if is_added or not ask.label else None)


def _names_a_branch(
    asks: list[Ask], source: PullRequest, workspace: Workspace, github: Sides
) -> bool:
    """A mistyped one counts, as it is to be reported."""
    try:
        heads = workspace.heads(github.target.repo) if asks else {}
    except BackportError:  # the main job meets the same error, and reports it
        return True
    return bool(match_targets(asks, source, github.target_name, heads).labels)


def _unread_labels(labels: Iterable[str], pull: PullRequest, config: Config) -> Iterator[Declined]:
    for label in () if is_backport(pull, config.templates) else labels:
        if only_looks_like_a_request(label, config.targets):
            cause = f"The label {code(label)} names no branch, by `label_pattern` or `label_map`."
            yield Declined(BackportError(cause, "Use one that does, or add a rule."), "notice")


def _not_a_request(label: str) -> Declined:
    reason = BackportError(
        f"The label {code(label)} names no branch, and `target_branches` applies at the merge.",
        "To have any later label start it, set `source_pr_number` to the event's pull request.",
    )
    return Declined(reason, "notice")


def _on_withdrawal(event: PullEvent, github: Sides, config: Config) -> Iterator[Request]:
    """A target's label has gone, or the skip label has come: the report and the labels follow."""
    asks = asks_of(event.label or "", config.targets)
    if not acts_on(event.pull.lands_on, config.targets) or (asks and all(map(is_state, asks))):
        return
    source = github.source.pulls.get(event.pull.number)
    conversation = read_conversation(source.number, github.source.issues)
    names = {name.casefold(): name for ask in asks for name in readings(ask)}
    rows = [section.target for section in conversation.sections.values()]
    branches = [row for row in rows if not asks or row.casefold() in names] or [*names.values()]
    if branches:
        yield look_again(source, branches, github.source, config, publishes=False)


def answer_vetoed_label(event: PullEvent, github: Sides, config: Config) -> None:
    """Someone who adds a backport label looks at the pull request, not at the job's log."""
    options, label = config.targets, event.label or ""
    veto = vetoing(event.pull.labels, options)
    if veto and event.action == "labeled" and not all(map(is_state, asks_of(label, options))):
        text = (
            f"{code(label)} has no effect, as the label {code(veto)} vetoes every backport of this "
            f"pull request. Remove {code(veto)} to backport it."
        )
        say_once(github.source.issues, event.pull.number, "vetoed", text)
