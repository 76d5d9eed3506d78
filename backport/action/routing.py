"""Chooses the triggers and the chores for an event."""

from dataclasses import dataclass
from functools import partial

from backport.action.ledger import Ledger
from backport.chores import rebase_nudge
from backport.chores.default_labels import add_default_labels
from backport.chores.failed_checks import on_failed_check
from backport.chores.greetings import link_docs_preview, welcome
from backport.chores.reverts import on_revert
from backport.config.labels import asks_in
from backport.git.workspace import Workspace
from backport.github.sides import Sides
from backport.model import events
from backport.model.markers import read_stamp
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Ask
from backport.pipeline.sources import is_backport
from backport.pipeline.targets import acts_on
from backport.text.globs import matches
from backport.text.revert_claims import may_be_revert, reverted_commits
from backport.triggers import by_number, commands, merges, previews
from backport.triggers.asking import asks_on
from backport.triggers.backport_events import on_branch_activity
from backport.triggers.moves import on_move
from backport.triggers.pushes import merged_in

_NEW_CODE = ("opened", "reopened", "synchronize")
_PREVIEWED = (*_NEW_CODE, "labeled", "unlabeled", "milestoned", "demilestoned", "ready_for_review")


@dataclass(frozen=True)
class Router:
    workspace: Workspace
    github: Sides
    config: Config
    sender: str
    first_attempt: bool
    ledger: Ledger

    def route(self, event: events.Event) -> None:
        github, config, ledger = self.github.source, self.config, self.ledger
        number, nudging = config.source_number, config.chores.nudge_conflicts
        is_audited = config.audit.enabled and isinstance(event, events.Schedule | events.Dispatch)
        match event:
            case events.Ignored():
                pass
            case events.CommentEvent():
                ledger.ask(lambda: commands.on_comment(event, self.workspace, self.github, config))
            case events.Dispatch() if (nudging or is_audited) and not (
                number or "source_pr_number" in event.inputs
            ):
                if nudging:
                    ledger.chore(partial(rebase_nudge.check_all, None, github, config))
            case events.Dispatch():
                sender, first = self.sender, self.first_attempt
                ledger.ask(lambda: by_number.on_dispatch(event, sender, first, github, config))
            case events.PullEvent() if number in (None, event.pull.number):
                self._pull_event(event)
            case _ if number:
                asks = tuple(Ask(name, by=self.sender or None) for name in config.targets.branches)
                ledger.ask(lambda: [by_number.on_number(number, asks, github, config)])
            case events.PushEvent():
                ledger.contain(partial(self._push, event))
        if isinstance(event, events.PushEvent | events.Schedule) and nudging:
            base = event.branch if isinstance(event, events.PushEvent) else None
            ledger.chore(partial(rebase_nudge.check_all, base, github, config))
        if isinstance(event, events.CheckFailed) and config.chores.nudge_failed_checks:
            ledger.chore(partial(on_failed_check, event, github, config.templates))
        if is_audited:
            from backport.action.auditing import run_audit  # few runs need its many modules

            run_audit(self.workspace, self.github, config, ledger)

    def _push(self, event: events.PushEvent) -> None:
        github, branch = self.github.source, event.branch
        is_a_source = branch == github.repo.default_branch or matches(
            self.config.targets.source_branches, branch
        )
        pulls = merged_in(github, event, patient=is_a_source)
        messages = [commit.message for commit in event.commits]
        for pull in pulls:
            self._merged(pull, has_revert=any(map(reverted_commits, messages)))
        self._moved(branch, pulls, messages)

    def _pull_event(self, event: events.PullEvent) -> None:
        pull, github, config = event.pull, self.github, self.config
        self.ledger.chore(partial(merges.answer_vetoed_label, event, github, config))
        if pull.state == "open":
            self._while_open(event)
        elif pull.state == "closed":
            self._changed_state(pull)
        elif event.action == "closed":
            self._merged(pull, has_revert=False)
            self._moved(pull.lands_on, [pull], None)
        else:
            self.ledger.ask(
                lambda: merges.on_later_event(event, self.sender, self.workspace, github, config)
            )

    def _merged(self, pull: PullRequest, has_revert: bool) -> None:
        self.ledger.ask(lambda: merges.on_merge(pull, self.workspace, self.github, self.config))
        if (has_revert or may_be_revert(pull)) and acts_on(pull.lands_on, self.config.targets):
            self.ledger.chore(partial(on_revert, pull, self.workspace, self.github, self.config))

    def _moved(self, branch: str, pulls: list[PullRequest], messages: list[str] | None) -> None:
        """`messages` are those of the commits that came, if the event gave them."""
        github, config = self.github.source, self.config
        if self.github.is_cross_repo or not self._is_a_target(branch, pulls):
            return

        def said() -> list[str]:
            if messages is not None or not config.follow_up or read_stamp(pulls[0].body):
                return messages or []
            return list(github.pulls.commits(pulls[0].number).values())

        self.ledger.follow(lambda: on_branch_activity(branch, pulls, said(), github, config))
        if config.follow_up:
            self.ledger.follow(lambda: on_move(branch, self.workspace, github, config))

    def _changed_state(self, pull: PullRequest) -> None:
        """It may be a backport that was opened, reopened or closed without merging."""
        if not self.github.is_cross_repo and self._is_a_target(pull.base, [pull]):
            github, config = self.github.source, self.config
            self.ledger.follow(lambda: on_branch_activity(pull.base, [pull], [], github, config))

    def _is_a_target(self, branch: str, pulls: list[PullRequest]) -> bool:
        if branch != self.github.source.repo.default_branch:
            return True
        has_backport = any(is_backport(pull, self.config.templates) for pull in pulls)
        return has_backport or matches(self.config.targets.branches, branch)

    def _while_open(self, event: events.PullEvent) -> None:
        github, config, pull, action = self.github.source, self.config, event.pull, event.action
        chores, server, ledger = config.chores, self.github.server.web, self.ledger
        labels = list(filter(None, [event.label]))
        if action == "opened" and chores.welcome:
            ledger.chore(partial(welcome, pull, github, server, config))
        if action == "opened" and chores.default_labels:
            ledger.chore(partial(add_default_labels, pull.number, github, config))
            labels += chores.default_labels  # added with the default token, they start no run
        is_asked = asks_on(pull, config.targets) or asks_in(labels, config.targets)
        if chores.preview and action in _PREVIEWED and (is_asked or action == "demilestoned"):
            ledger.follow(lambda: previews.on_change(pull.number, self.github, config))
        # Whoever opens a backport with our marker also updates the report, if they can write here.
        is_unreported = pull.from_fork or not read_stamp(pull.body)
        if action == "reopened" or (action == "opened" and is_unreported):
            self._changed_state(pull)
        if action in _NEW_CODE and chores.docs_preview_url:
            ledger.chore(partial(link_docs_preview, pull, github, server, chores))
        if chores.nudge_conflicts and action not in ("labeled", "unlabeled"):
            ledger.chore(partial(rebase_nudge.check_one, pull.number, github, config))
