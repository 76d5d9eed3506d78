"""Gathers the sources that were asked for on the audited branches, with their commits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from backport.arrivals.branch import Branch
from backport.audit.landings import Landings, fetch_landed
from backport.audit.listings import read_conversations
from backport.audit.many_arrivals import Wanted
from backport.audit.scope import Scope
from backport.audit.wishes import wished_for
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
        merged = [pull for pull in pulls if pull.state == "merged" and pull.closed_at >= earliest]
        self._conversations = read_conversations(github.source, earliest, pulls)
        self._verdicts = self._read_requests(merged, scopes)
        sources = list(dict.fromkeys(s for each in self._verdicts.values() for s in each))
        if unnamed := next((source for source in sources if not source.merge_commit), None):
            cause = f"GitHub does not name the commit that merged #{unnamed.number}."
            raise BackportError(cause, "Rerun the job.")
        oldest = min(scopes, key=lambda scope: scope.cut.time).cut
        tips = {s.lands_on: bases.get(s.lands_on) for s in sources}
        repo.fetch_since(
            repo.source, list(filter(None, tips.values())), oldest.time, oldest.commits
        )
        fetch_landed(repo, sources)
        by_time = sorted(sources, key=lambda source: source.closed_at)
        last_merges = {source.lands_on: str(source.merge_commit) for source in by_time}
        self._landings = {
            base: Landings(
                Branch(repo, tip or last_merges[base], oldest.commits),  # the base may be gone
                [pull for pull in merged if pull.lands_on == base],
            )
            for base, tip in tips.items()
        }

    def _read_requests(
        self, merged: Sequence[PullRequest], scopes: Sequence[Scope]
    ) -> dict[str, dict[PullRequest, Verdict | None]]:
        """For each branch, its sources, and what a writer last ruled on each."""
        github, config, inquiry = self._github, self._config, self._inquiry
        said = {pull: inquiry.said(self._conversation(pull)) for pull in merged}
        with_label_history = [
            pull
            for pull in merged
            if any(isinstance(one.command, DoneCommand | SkipCommand) for one in said[pull])
            or (asks_on(pull, config.targets) and is_backport(pull, config.templates))
        ]
        verdicts: dict[str, dict[PullRequest, Verdict | None]] = defaultdict(dict)
        with github.source.issues.reading_labels_ahead(with_label_history):
            for pull in merged:
                talk = self._conversation(pull)
                wished = wished_for(pull, said[pull], talk.sections, inquiry.heads, github, config)
                for scope in scopes:
                    if scope.branch in wished and pull.closed_at >= scope.earliest:
                        target = Target(github.target_name, scope.branch)
                        verdicts[scope.branch][pull] = inquiry.verdict(pull, target, talk)
        return verdicts

    def _conversation(self, pull: PullRequest) -> Conversation:
        return self._conversations.get(pull.number, Conversation())

    def on(self, scope: Scope) -> list[Wanted]:
        repo, verdicts = self._repo, self._verdicts[scope.branch]
        merges = [str(source.merge_commit) for source in verdicts]
        if not merges:
            return []
        # Whether a merge came before the cut shows only if we have the history between them.
        oldest = min(repo.objects.commit(oid).time for oid in merges)
        repo.fetch_since(repo.source, scope.outside, oldest)
        inside = repo.history.parents_in(merges, scope.outside)
        key, wanted = Target(self._github.target_name, scope.branch).key, []
        for source, verdict in verdicts.items():
            if source.merge_commit in inside:
                section = self._conversation(source).sections.get(key)
                names = [self._inquiry.branch_name(source, scope.branch)]
                names += [section.branch] if section and section.branch else []
                landed = self._landings[source.lands_on].of(source)
                wanted.append(Wanted(source, landed, tuple(names), verdict, section))
        return wanted

    def revert_of(self, wanted: Wanted) -> str | None:
        return self._landings[wanted.source.lands_on].revert_of(wanted.source, wanted.landed)
