"""Chooses the triggers and chores for an event, and keeps each safe from the others' failures."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from backport.chores import rebase_nudge
from backport.chores.default_labels import add_default_labels
from backport.chores.failed_checks import on_failed_check
from backport.chores.greetings import link_docs_preview, welcome
from backport.chores.reverts import on_revert
from backport.config.labels import asks_in
from backport.git.workspace import Workspace
from backport.github.marked_comments import say_once
from backport.github.sides import Sides
from backport.model import events
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Ask, Declined, Request
from backport.pipeline.containment import attempt
from backport.pipeline.report import Report
from backport.pipeline.run import run
from backport.pipeline.targets import TooManyTargets, acts_on
from backport.text.revert_claims import may_be_revert, reverted_commits
from backport.triggers import by_number, commands, merges, previews
from backport.triggers.pushes import merged_in
from backport.triggers.rechecks import recheck

_NEW_CODE = ("opened", "reopened", "synchronize")
_PREVIEWED = (*_NEW_CODE, "labeled", "unlabeled", "ready_for_review")
_MAX_RECHECKS = 3
Trigger = Callable[[], Iterable[Request | Declined]]


@dataclass
class Router:
    workspace: Workspace
    github: Sides
    config: Config
    sender: str
    first_attempt: bool
    reports: list[Report] = field(default_factory=list)
    errors: list[BackportError] = field(default_factory=list)
    warnings: list[BackportError] = field(default_factory=list)

    def route(self, event: events.Event) -> None:
        github, config = self.github.source, self.config
        number, nudging = config.source_number, config.chores.nudge_conflicts
        match event:
            case events.Ignored():
                pass
            case events.CommentEvent():
                self._ask(lambda: commands.on_comment(event, self.workspace, self.github, config))
            case events.Dispatch() if nudging and not (
                number or "source_pr_number" in event.inputs
            ):
                self._chore(partial(rebase_nudge.check_all, None, github, config.templates))
            case events.Dispatch():
                sender, first = self.sender, self.first_attempt
                self._ask(lambda: by_number.on_dispatch(event, sender, first, github, config))
            case events.PullEvent() if number in (None, event.pull.number):
                self._pull_event(event)
            case _ if number:
                asks = tuple(Ask(name, by=self.sender or None) for name in config.targets.branches)
                self._ask(lambda: [by_number.on_number(number, asks, github, config)])
            case events.PushEvent():
                self._contain(partial(self._push, event), self.errors)
        if isinstance(event, events.PushEvent | events.Schedule) and nudging:
            base = event.branch if isinstance(event, events.PushEvent) else None
            self._chore(partial(rebase_nudge.check_all, base, github, config.templates))
        if isinstance(event, events.CheckFailed) and config.chores.nudge_failed_checks:
            self._chore(partial(on_failed_check, event, github, config.templates))

    def _push(self, event: events.PushEvent) -> None:
        has_revert = any(reverted_commits(commit.message) for commit in event.commits)
        for pull in merged_in(self.github.source, event):
            self._merged(pull, has_revert)

    def _pull_event(self, event: events.PullEvent) -> None:
        if event.pull.state == "open":
            self._while_open(event)
        elif event.pull.state == "merged" and event.action == "closed":
            self._merged(event.pull, has_revert=False)
        elif event.pull.state == "merged":
            github, config = self.github, self.config
            self._ask(lambda: merges.on_label(event, self.sender, self.workspace, github, config))

    def _merged(self, pull: PullRequest, has_revert: bool) -> None:
        self._ask(lambda: merges.on_merge(pull, self.github.source, self.config))
        self._ask(lambda: merges.on_backport_merged(pull, self.github, self.config))
        if (has_revert or may_be_revert(pull)) and acts_on(pull.base, self.config.targets):
            self._chore(partial(on_revert, pull, self.workspace, self.github, self.config))

    def _while_open(self, event: events.PullEvent) -> None:
        github, config, pull, action = self.github.source, self.config, event.pull, event.action
        chores, server = config.chores, self.github.server.web
        labels = [*pull.labels, *filter(None, [event.label])]
        if action == "opened" and chores.welcome:
            self._chore(partial(welcome, pull, github, server, config))
        if action == "opened" and chores.default_labels:
            self._chore(partial(add_default_labels, pull.number, github, config))
            labels += chores.default_labels  # added with the default token, they start no run
        if chores.preview and action in _PREVIEWED and asks_in(labels, config.targets):
            self._ask(lambda: previews.on_change(pull.number, self.github, config), self.warnings)
        if action in _NEW_CODE and chores.docs_preview_url:
            self._chore(partial(link_docs_preview, pull, github, server, chores))
        if chores.nudge_conflicts and action not in ("labeled", "unlabeled"):
            self._chore(partial(rebase_nudge.check_one, pull.number, github, config.templates))

    def _ask(
        self, trigger: Trigger, failures: list[BackportError] | None = None, depth: int = 0
    ) -> None:
        """Runs the main job for each request that the trigger makes."""

        def work() -> None:
            for request in trigger():
                if isinstance(request, Declined):
                    self.warnings.append(request.reason)
                else:
                    self._run(request, depth)

        self._contain(work, self.errors if failures is None else failures)

    def _run(self, request: Request, depth: int) -> None:
        try:
            report = run(request, self.workspace, self.github, self.config)
        except TooManyTargets as error:
            issues, number = self.github.source.issues, request.source.number
            self._chore(partial(say_once, issues, number, "limit", str(error)))
            raise
        self.reports.append(report)
        if depth < _MAX_RECHECKS:
            self._ask(lambda: recheck(report, self.github, self.config), self.warnings, depth + 1)

    def _chore(self, chore: Callable[[], None]) -> None:
        if not self.config.dry_run:
            self._contain(chore, self.errors)

    def _contain(self, work: Callable[[], None], failures: list[BackportError]) -> None:
        if error := attempt(work):
            failures.append(error)
