"""Gathers the sources that were asked for on the audited branches, with their commits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from backport.audit.landings import landings_by_base
from backport.audit.listings import read_conversations
from backport.audit.many_arrivals import Wanted
from backport.audit.scope import Scope
from backport.audit.wishes import wishes_of
from backport.git.repository import Repo
from backport.github.sides import Sides
from backport.model.comment_commands import DoneCommand, SkipCommand
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Target
from backport.model.states import Verdict
from backport.pipeline.conversation import Conversation
from backport.pipeline.inquiry import Inquiry
from backport.pipeline.sources import is_backport
from backport.triggers.asking import asks_on


@dataclass(frozen=True)
class _Request:
    verdict: Verdict | None  # what a writer last ruled
    was_heard: bool


class WantedSources:
    def __init__(
        self,
        pulls: Sequence[PullRequest],
        scopes: Sequence[Scope],
        heads: Mapping[str, str],
        bases: Mapping[str, str],
        repo: Repo,
        github: Sides,
        config: Config,
    ) -> None:
        """`heads` are the branches of the target's repository, and `bases` those of ours."""
        self._repo, self._github, self._config = repo, github, config
        self._inquiry = Inquiry(heads, repo, github, config)
        earliest = min(scope.earliest for scope in scopes)
        merged = [pull for pull in pulls if pull.state == "merged"]
        self._conversations = read_conversations(github.source, earliest)
        self._requests = self._read_requests(merged, scopes)
        sources = list(dict.fromkeys(s for each in self._requests.values() for s in each))
        if unnamed := next((source for source in sources if not source.merge_commit), None):
            cause = f"GitHub does not name the commit that merged #{unnamed.number}."
            raise BackportError(cause, "Rerun the job.")
        oldest = min(scopes, key=lambda scope: scope.cut.time).cut
        self._landings = landings_by_base(sources, merged, bases, oldest, repo)

    def _read_requests(
        self, merged: Sequence[PullRequest], scopes: Sequence[Scope]
    ) -> dict[str, dict[PullRequest, _Request]]:
        """For each branch, its sources."""
        github, config, inquiry = self._github, self._config, self._inquiry
        said = {pull: inquiry.said(self._conversation(pull)) for pull in merged}
        with_label_history = [
            pull
            for pull in merged
            if any(isinstance(one.command, DoneCommand | SkipCommand) for one in said[pull])
            or any(one.time < pull.closed_at for one in said[pull])
            or (asks_on(pull, config.targets) and is_backport(pull, config.templates))
        ]
        requests: dict[str, dict[PullRequest, _Request]] = defaultdict(dict)
        with github.source.issues.reading_labels_ahead(with_label_history):
            for pull in merged:
                talk = self._conversation(pull)
                wishes = wishes_of(pull, said[pull], talk, inquiry.heads, github, config)
                heard = wishes.everywhere | wishes.by_name
                for scope in scopes:
                    if pull.closed_at >= scope.earliest:
                        is_asked = scope.branch in heard | wishes.unheard
                    else:
                        is_asked = scope.branch in wishes.by_name and scope.may_take_late(pull)
                    if is_asked:
                        target = Target(github.target_name, scope.branch)
                        verdict = inquiry.verdict(pull, target, talk)
                        requests[scope.branch][pull] = _Request(verdict, scope.branch in heard)
        return requests

    def _conversation(self, pull: PullRequest) -> Conversation:
        return self._conversations.get(pull.number, Conversation())

    def on(self, scope: Scope) -> list[Wanted]:
        repo, requests = self._repo, self._requests[scope.branch]
        merges = [str(source.merge_commit) for source in requests]
        if not merges:
            return []
        # Whether a merge came before the cut shows only if we have the history between them.
        oldest = min(repo.objects.commit(oid).time for oid in merges)
        repo.fetch_since(repo.source, scope.outside, oldest)
        inside = repo.history.parents_in(merges, scope.outside)
        key, wanted = Target(self._github.target_name, scope.branch).key, []
        for source, request in requests.items():
            if source.merge_commit in inside:
                section = self._conversation(source).sections.get(key)
                names = [self._inquiry.branch_name(source, scope.branch)]
                names += [section.branch] if section and section.branch else []
                landed = self._landings[source.lands_on].of(source)
                verdict, only_listed = request.verdict, not request.was_heard
                wanted.append(Wanted(source, landed, tuple(names), verdict, section, only_listed))
        return wanted

    def revert_of(self, wanted: Wanted) -> str | None:
        return self._landings[wanted.source.lands_on].revert_of(wanted.source, wanted.landed)

    def has_left_its_base(self, source: PullRequest) -> bool:
        return self._landings[source.lands_on].has_lost(source)
