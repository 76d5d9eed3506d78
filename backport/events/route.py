"""Chooses the visits and the chores for an event."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from backport.chores import nudges
from backport.chores.greetings import link_docs_preview, welcome
from backport.chores.labels import add_default_labels
from backport.chores.nudges import on_failed_check
from backport.chores.reverts import reverted_by, tell_of_revert
from backport.config.labels import asks_in, is_a_backports_branch
from backport.events import comments, pulls
from backport.events.moves import on_move, on_push_to_a_base
from backport.events.pushes import merged_in
from backport.events.queue import Queue
from backport.events.trail import on_branch_activity
from backport.formats.patterns import matches
from backport.formats.reverts import may_be_revert, reverted_commits
from backport.model import events
from backport.model.github import PullRequest
from backport.model.options import Config
from backport.model.pairs import Via, Visit
from backport.pairs.links import is_backport
from backport.pairs.statements import by_labels
from backport.pairs.targets import acts_on, listed
from backport.pipeline.repairs import names_what_it_repairs, suggest_repair

_NEW_CODE = ("opened", "reopened", "synchronize")
_PREVIEWED = (*_NEW_CODE, "labeled", "unlabeled", "milestoned", "demilestoned", "ready_for_review")


def is_audited(event: events.Event, config: Config) -> bool:
    kinds = events.Schedule | events.Dispatch | events.Release
    return config.audit.enabled and isinstance(event, kinds)


@dataclass(frozen=True)
class Router:
    queue: Queue
    sender: str
    first_attempt: bool

    def route(self, event: events.Event) -> None:
        queue, config, github = (
            self.queue,
            self.queue.clients.config,
            self.queue.clients.github.source,
        )
        number, nudging = config.source_number, config.chores.nudge_conflicts
        match event:
            case events.Ignored() | events.Release(is_tag_push=True):
                pass
            case events.CommentEvent():
                queue.contain(partial(comments.on_comment, event, queue))
            case events.Dispatch() if (nudging or is_audited(event, config)) and not (
                number or "source_pr_number" in event.inputs
            ):
                if nudging:
                    queue.chore(partial(nudges.check_all, None, github, config))
            case events.Dispatch():
                queue.contain(
                    partial(pulls.on_dispatch, event, self.sender, self.first_attempt, queue)
                )
            case events.PullEvent() if number in (None, event.pull.number):
                self._pull_event(event)
            case _ if number:
                configured = listed(config.targets.branches, Via.SETTING, self.sender)
                queue.contain(partial(pulls.on_number, number, configured, queue))
            case events.PushEvent():
                queue.contain(partial(self._push, event))
        if isinstance(event, events.PushEvent | events.Schedule) and nudging:
            base = event.branch if isinstance(event, events.PushEvent) else None
            queue.chore(partial(nudges.check_all, base, github, config))
        if isinstance(event, events.CheckFailed) and config.chores.nudge_failed_checks:
            queue.chore(partial(on_failed_check, event, github, config.templates))

    def _push(self, event: events.PushEvent) -> None:
        queue, clients, branch = self.queue, self.queue.clients, event.branch
        github, config = clients.github.source, clients.config
        if self._is_a_backports_branch(branch):
            for pull in github.pulls.from_branch(branch):
                if pull.state == "open":
                    self._changed(pull)
            return
        is_a_base = branch == github.repo.default_branch or matches(
            config.targets.source_branches, branch
        )
        merged, unfound = merged_in(github, event, patient=is_a_base)
        queue.errors += unfound
        messages = [commit.message for commit in event.commits]
        has_revert = any(map(reverted_commits, messages))
        for pull in merged:
            self._merged(pull, has_revert)
        self._moved(branch, merged, messages)
        if is_a_base and has_revert and not merged:
            queue.contain(partial(self._reverted, branch, None, messages))
        if is_a_base and config.finish.auto_merge:
            queue.contain(partial(on_push_to_a_base, event, queue), fails=False)

    def _pull_event(self, event: events.PullEvent) -> None:
        pull, queue = event.pull, self.queue
        queue.chore(partial(pulls.answer_vetoed_label, event, queue.clients))
        if pull.state == "open":
            self._while_open(event)
        elif pull.state == "closed":
            self._changed(pull)
        elif event.action == "closed":
            self._merged(pull, has_revert=False)
            self._moved(pull.lands_on, [pull], None)
        else:
            queue.contain(partial(pulls.on_later_event, event, self.sender, queue))

    def _merged(self, pull: PullRequest, has_revert: bool) -> None:
        queue = self.queue
        queue.contain(partial(pulls.on_merge, pull, queue))
        self._suggest(pull)
        if (has_revert or may_be_revert(pull)) and acts_on(
            pull.lands_on, queue.clients.config.targets
        ):
            queue.chore(partial(self._reverted, pull.lands_on, pull, []))

    def _reverted(self, base: str, revert: PullRequest | None, messages: Sequence[str]) -> None:
        """The visit turns auto-merge off. A revert's pull request is told of the backports."""
        clients = self.queue.clients
        sources = reverted_by(base, revert, messages, clients.github.source.pulls)
        reports = [self.queue.visit(Visit(source)) for source in sources]
        if revert:
            standings = [each for report in reports if report for each in report.standings]
            tell_of_revert(revert, standings, clients.github, clients.config.targets)

    def _suggest(self, pull: PullRequest) -> None:
        clients = self.queue.clients
        if names_what_it_repairs(pull, clients.config) and not clients.config.dry_run:
            self.queue.contain(partial(suggest_repair, pull.number, clients), fails=False)

    def _moved(self, branch: str, merged: list[PullRequest], messages: list[str] | None) -> None:
        """`messages` are those of the commits that came, if the event gave them."""
        queue, config = self.queue, self.queue.clients.config
        if not self._is_a_target(branch, merged):
            return

        def follow_the_trail() -> None:
            said = messages or []
            if messages is None and config.follow_up and not merged[0].stamp:
                said = list(queue.clients.github.source.pulls.commits(merged[0].number).values())
            on_branch_activity(branch, merged, said, queue)

        queue.contain(follow_the_trail, fails=False)
        if config.follow_up:
            queue.contain(partial(on_move, branch, queue), fails=False)

    def _changed(self, pull: PullRequest) -> None:
        """It may be a backport that was opened, reopened, pushed to or closed without merging."""
        if self._is_a_target(pull.base, [pull]):
            self.queue.contain(
                partial(on_branch_activity, pull.base, [pull], [], self.queue), fails=False
            )

    def _is_a_target(self, branch: str, into_it: list[PullRequest]) -> bool:
        github, config = self.queue.clients.github, self.queue.clients.config
        if github.is_cross_repo:
            return False
        if branch != github.source.repo.default_branch:
            return not self._is_a_backports_branch(branch)
        has_backport = any(is_backport(pull, config.templates) for pull in into_it)
        return has_backport or matches(config.targets.branches, branch)

    def _is_a_backports_branch(self, branch: str) -> bool:
        """The branches are listed only if the name has the shape of one."""
        clients = self.queue.clients
        template = clients.config.templates.branch
        if clients.github.is_cross_repo or not is_a_backports_branch(branch, None, template):
            return False
        return is_a_backports_branch(branch, clients.heads(), template)

    def _while_open(self, event: events.PullEvent) -> None:
        queue, clients, pull, action = self.queue, self.queue.clients, event.pull, event.action
        github, config, server = clients.github.source, clients.config, clients.github.server.web
        chores, labels = config.chores, list(filter(None, [event.label]))
        if action == "opened" and chores.welcome:
            queue.chore(partial(welcome, pull, github, server, config))
        if action == "opened" and chores.default_labels:
            queue.chore(partial(add_default_labels, pull.number, github, config))
            labels += chores.default_labels  # added with the default token, they start no run
        is_asked = by_labels(pull, config.targets) or asks_in(labels, config.targets)
        if chores.preview and action in _PREVIEWED and (is_asked or action == "demilestoned"):
            queue.contain(partial(pulls.on_change, event, queue), fails=False)
        if chores.preview and action != "synchronize":
            self._suggest(pull)
        # Whoever opens a backport with our marker also updates the report, if they can write here.
        is_unreported = action == "opened" and (pull.from_fork or not pull.stamp)
        lost_its_marker = pull.auto_merge and not pull.stamp and is_backport(pull, config.templates)
        is_pushed_to = action == "synchronize" and (pull.has_left_our_head or lost_its_marker)
        if action == "reopened" or is_unreported or is_pushed_to:
            self._changed(pull)
        if action in _NEW_CODE and chores.docs_preview_url:
            queue.chore(partial(link_docs_preview, pull, github, server, chores))
        if chores.nudge_conflicts and action not in ("labeled", "unlabeled"):
            queue.chore(partial(nudges.check_one, pull.number, github, config))
