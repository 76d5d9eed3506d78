"""Chooses the flows for an event and runs them, each safe from the others' failures."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from backport.chores import rebase_nudge
from backport.chores.default_labels import add_default_labels
from backport.chores.failed_checks import on_failed_check
from backport.chores.greetings import link_docs_preview, welcome
from backport.chores.reverts import on_revert
from backport.config import inputs
from backport.config.labels import asks_in
from backport.model.errors import BackportError, bad_input
from backport.model.events import (
    CheckFailed,
    CommentEvent,
    Dispatch,
    Event,
    Ignored,
    PullEvent,
    PushEvent,
    Schedule,
)
from backport.model.outcomes import Ask, Report
from backport.model.pulls import PullRequest
from backport.pipeline.containment import attempt
from backport.pipeline.sides import Context
from backport.pipeline.targets import acts_on
from backport.text.revert_claims import may_be_revert, reverted_commits
from backport.triggers import merges
from backport.triggers.commands import on_comment
from backport.triggers.previews import preview
from backport.triggers.pushes import merged_in

T = TypeVar("T")
_NEW_CODE = ("opened", "reopened", "synchronize")
_PREVIEWED = (*_NEW_CODE, "labeled", "unlabeled", "ready_for_review")


@dataclass
class Run:
    ctx: Context
    sender: str
    first_attempt: bool
    reports: list[Report] = field(default_factory=list)
    errors: list[BackportError] = field(default_factory=list)
    warnings: list[BackportError] = field(default_factory=list)

    def route(self, event: Event) -> None:
        ctx, chores = self.ctx, self.ctx.options.chores
        number = ctx.options.source_number
        match event:
            case Ignored():
                pass
            case CommentEvent():
                self._flow(partial(on_comment, ctx, event))
            case Dispatch():
                self._flow(partial(self._dispatch, event))
            case PullEvent() if number in (None, event.pull.number):
                self._pull_event(event)
            case _ if number:
                asks = tuple(
                    Ask(name, by=self.sender or None) for name in ctx.options.targets.branches
                )
                self._flow(partial(merges.on_request, ctx, number, asks))
            case PushEvent():
                has_revert = any(reverted_commits(commit.message) for commit in event.commits)
                for pull in self._flow(partial(merged_in, ctx.github, event)) or ():
                    self._merged(pull, has_revert)
        if isinstance(event, PushEvent | Schedule) and chores.nudge_conflicts:
            base = event.branch if isinstance(event, PushEvent) else None
            self._chore(partial(rebase_nudge.check_all, ctx, base))
        if isinstance(event, CheckFailed) and chores.nudge_failed_checks:
            self._chore(partial(on_failed_check, ctx, event))

    def _pull_event(self, event: PullEvent) -> None:
        if event.pull.state == "open":
            self._while_open(event)
        elif event.pull.state == "merged" and event.action == "closed":
            self._merged(event.pull, has_revert=False)
        elif event.pull.state == "merged":
            self._flow(partial(merges.on_label, self.ctx, event, self.sender))

    def _merged(self, pull: PullRequest, has_revert: bool) -> None:
        self._flow(partial(merges.on_merge, self.ctx, pull))
        self._flow(partial(merges.on_backport_merged, self.ctx, pull))
        if (has_revert or may_be_revert(pull)) and acts_on(pull.base, self.ctx.options.targets):
            self._chore(partial(on_revert, self.ctx, pull))

    def _while_open(self, event: PullEvent) -> None:
        ctx, pull, action = self.ctx, event.pull, event.action
        chores, options = ctx.options.chores, ctx.options.targets
        labels = [*pull.labels, *filter(None, [event.label])]
        if action == "opened" and chores.welcome:
            self._chore(partial(welcome, ctx, pull))
        if action == "opened" and chores.default_labels:
            self._chore(partial(add_default_labels, ctx, pull.number))
            labels += chores.default_labels  # added with the default token, they start no run
        if chores.preview and action in _PREVIEWED and asks_in(labels, options):
            self._flow(partial(preview, ctx, pull.number), self.warnings)
        if action in _NEW_CODE and chores.docs_preview_url:
            self._chore(partial(link_docs_preview, ctx, pull))
        if chores.nudge_conflicts and action not in ("labeled", "unlabeled"):
            self._chore(partial(rebase_nudge.check_one, ctx, pull.number))

    def _dispatch(self, event: Dispatch) -> Report | None:
        """Inputs of the dispatch stand in for ours of the same name."""
        options = self.ctx.options
        try:
            typed = event.inputs.get("source_pr_number")
            number = options.source_number or (typed and inputs.pull_number(typed))
        except ValueError as error:
            raise bad_input("source_pr_number", str(error)) from None
        branches = options.targets.branches or inputs.words(event.inputs.get("target_branches", ""))
        if not number:
            if options.chores.nudge_conflicts:
                self._chore(partial(rebase_nudge.check_all, self.ctx, None))
                return None
            raise bad_input("source_pr_number", "is needed on `workflow_dispatch`. Set it.")
        asks = tuple(
            Ask(name, anew=self.first_attempt, by=self.sender or None) for name in branches
        )
        return merges.on_request(self.ctx, number, asks)

    def _flow(self, flow: Callable[[], T], failures: list[BackportError] | None = None) -> T | None:
        result = attempt(flow)
        if isinstance(result, BackportError):
            (self.errors if failures is None else failures).append(result)
            return None
        if isinstance(result, Report):
            self.reports.append(result)
        return result

    def _chore(self, chore: Callable[[], None]) -> None:
        if not self.ctx.options.dry_run:
            self._flow(chore)
