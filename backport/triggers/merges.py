"""Requests that come from a merge, or from a label after it."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from backport.config.labels import asks_in, asks_of
from backport.git.workspace import Workspace
from backport.github.client import GitHub
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.events import PullEvent
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Ask, Request
from backport.pipeline.sources import source_of
from backport.pipeline.targets import acts_on, is_skipped, match_targets
from backport.triggers.asking import asked_at_merge

log = logging.getLogger(__name__)


def on_merge(pull: PullRequest, github: GitHub, config: Config) -> Iterator[Request]:
    options = config.targets
    if not (asks_in(pull.labels, options) or options.branches) or not acts_on(pull.base, options):
        return
    # A payload's labels are stale on a rerun, and it may lack the merge commit.
    source = github.pulls.get(pull.number)
    asks = asked_at_merge(source, github, config)
    if options.branches and all(ask.label for ask in asks):
        log.info(
            "`target_branches` does not apply to #%d: it is skipped, is a backport, or has a base "
            "that is neither the default branch nor in `source_branches`.",
            source.number,
        )
    # With nothing asked there may still be a preview to take down.
    if asks or is_skipped(source, options):
        yield Request((source,), asks)


def on_label(
    event: PullEvent, sender: str, workspace: Workspace, github: Sides, config: Config
) -> Iterator[Request]:
    options, label = config.targets, event.label or ""
    added = event.action == "labeled" and bool(asks_of(label, options))
    unskipped = event.action == "unlabeled" and label.casefold() == options.skip_label.casefold()
    # A workflow that names the pull request has decided for itself which labels matter.
    explicit = event.action == "labeled" and config.source_number is not None
    if not (added or unskipped or explicit) or not acts_on(event.pull.base, options):
        return
    source = github.source.pulls.get(event.pull.number)
    asks = tuple(
        replace(ask, anew=ask.label == label, by=sender if ask.label in (None, label) else None)
        for ask in asked_at_merge(source, github.source, config)
    )
    if not asks:
        return
    if added and not explicit:
        with suppress(BackportError):  # the main job meets the same error, and reports it
            heads = workspace.heads(github.target.repo)
            if label not in match_targets(asks, source, github.target_name, heads).labels:
                return
    # Adding a label updates the pull request, so that is when it was asked.
    time = event.pull.updated_at if event.pull.updated_at > source.closed_at else ""
    yield Request((source,), asks, asked_at=time)


def on_backport_merged(backport: PullRequest, github: Sides, config: Config) -> Iterator[Request]:
    number = None if github.is_cross_repo else source_of(backport, config.templates)
    source = github.source.pulls.find(number) if number else None
    if source and source.state == "merged" and not is_skipped(source, config.targets):
        yield Request((source,), (Ask(backport.base),), publishes=False)
