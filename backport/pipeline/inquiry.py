"""Asks git and GitHub whether a target has a source's change, whoever put it there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, cached_property
from posixpath import basename

from backport.arrivals.finding import copies_in_heads, find_arrival
from backport.arrivals.pull_evidence import Link, arrival_of, link_of, vouched_by
from backport.arrivals.verdicts import Said, last_verdict, said_by_writers
from backport.config.labels import asks_of, readings, vetoing
from backport.git.repository import Repo
from backport.github.sides import Sides
from backport.model.commits import Change, Landed
from backport.model.errors import BackportError
from backport.model.evidence import Copy, Evidence, Finding
from backport.model.markers import read_stamp
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Target
from backport.model.states import Arrival, State, Verdict
from backport.picking import topic
from backport.picking.comparison import compare
from backport.picking.merging import edits_of, trees_of
from backport.pipeline.conversation import Conversation, read_conversation
from backport.pipeline.source_reverts import LaterCommits, later_commits
from backport.pipeline.sources import Carried, landed_of
from backport.pipeline.target_pulls import Listing, TargetPulls
from backport.text.backport_body import branch_name

MAX_HEADS = 50


class Inquiry:
    """It holds for one listing of the branches, and asks nothing twice."""

    def __init__(self, heads: Mapping[str, str], repo: Repo, github: Sides, config: Config) -> None:
        self.heads = heads
        self._repo = repo
        self._github = github
        self._config = config
        self._carried: dict[int, Carried] = {}
        self.conversation = cache(lambda number: read_conversation(number, github.source.issues))

    @cached_property
    def _target_pulls(self) -> TargetPulls:
        return TargetPulls(self._github.target.pulls, self.heads)

    @cached_property
    def lately_closed(self) -> list[PullRequest]:
        return self._github.target.pulls.latest(state="closed")

    def about(self, source: PullRequest, branch: str) -> Arrival:
        """The whole inquiry in one call. The survey makes its halves overlap instead."""
        target = Target(self._github.target_name, branch)
        conversation = self.conversation(source.number)
        if conversation.failure:
            raise conversation.failure
        listing = self.listing(source, target, conversation)
        landed = self.carried(source, [self.heads[branch]]).landed
        verdict = self.verdict(source, target, conversation)
        return self.arrival(source, landed, branch, listing, verdict)

    def may_have(self, source: PullRequest, branch: str) -> bool:
        """From GitHub alone, with no fetch: a merged backport, or a writer's `done`."""
        target, conversation = (
            Target(self._github.target_name, branch),
            self.conversation(source.number),
        )
        links = self._links(source, None, self.listing(source, target, conversation))
        verdict = self.verdict(source, target, conversation)
        is_done = verdict is not None and verdict.kind == "done"
        return is_done or any(pull.state == "merged" for pull in links)

    def carried(self, source: PullRequest, tips: Sequence[str]) -> Carried:
        if source.number not in self._carried:
            pulls, options = self._github.source.pulls, self._config.picking
            landed = landed_of(source, tips, self._repo, pulls, options)
            self._carried[source.number] = Carried(source, landed)
        return self._carried[source.number]

    def later_commits(self, source: PullRequest) -> LaterCommits:
        base = source.lands_on
        tip = base if self._github.is_cross_repo else self.heads.get(base)
        return later_commits(source, tip, self._github.source)

    def branch_name(self, source: PullRequest, branch: str) -> str:
        return branch_name(self._config.templates, source, branch, self._github.server.web)

    def listing(self, source: PullRequest, target: Target, conversation: Conversation) -> Listing:
        name, section = (
            self.branch_name(source, target.branch),
            conversation.sections.get(target.key),
        )
        return self._target_pulls.about(source, target.branch, name, section)

    def said(self, conversation: Conversation) -> list[Said]:
        return said_by_writers(conversation.comments, self.heads, self._github.source.can_write)

    def verdict(
        self, source: PullRequest, target: Target, conversation: Conversation
    ) -> Verdict | None:
        """Only a writer's later request that names the branch overrides `done` or `skip`."""
        github, options = self._github.source, self._config.targets
        verdict = last_verdict(target.branch, self.said(conversation), target.repo)
        if verdict and any(ask.anew and not (ask.label or ask.command) for ask in target.asks):
            verdict = None  # a dispatch or the terminal, which only writers can use
        for event in github.issues.label_events(source.number) if verdict else ():
            names = {n.casefold() for ask in asks_of(event.label, options) for n in readings(ask)}
            is_later = verdict and event.added and event.time > verdict.time
            if is_later and target.branch.casefold() in names and github.can_write(event.actor):
                verdict = None
        if not verdict and (label := vetoing(source.labels, options)):
            return Verdict("skip", reason=label)
        return verdict

    def arrival(
        self,
        source: PullRequest,
        landed: Landed | None,
        branch: str,
        listing: Listing,
        verdict: Verdict | None,
    ) -> Arrival:
        """`landed` is None if the source's commits could not be read."""
        tip, links = self.heads[branch], self._links(source, landed, listing)
        finding = Finding(doubt="The branch could not be searched for the change.")
        doubts = listing.doubts
        pointed_to = self._pointed_to(verdict)
        if landed:
            unlinked = [pull for pull in listing.pulls if pull not in links]
            in_heads, doubt = self._in_heads(source, landed, tip, links, unlinked, listing.reported)
            for pull in unlinked:
                if own := in_heads.get(pull.head_sha):
                    links[pull] = Link.BY_COMMITS if own.certain else Link.CLAIMED
            links = {p: link for p, link in links.items() if self._holds_up(p, link, landed, tip)}
            vouched = [*vouched_by(links, in_heads), *filter(None, [pointed_to])]
            finding = find_arrival(self._repo, landed, tip, pull=source.number, vouched=vouched)
            doubts += doubt
        if verdict and verdict.kind == "done" and finding.reverted_by:
            said_at = datetime.fromisoformat(verdict.time).timestamp()
            if self._repo.objects.commit(finding.reverted_by).time > said_at:
                verdict = None  # it spoke of the copy that has gone since
        found = arrival_of(source, links, finding, verdict, self._github.target.is_us_or_a_writer)
        doubts = () if found.state is State.ARRIVED else doubts + found.doubts
        return replace(found, doubts=doubts)

    def _links(
        self, source: PullRequest, landed: Landed | None, listing: Listing
    ) -> dict[PullRequest, Link]:
        is_trusted, names = self._github.target.is_us_or_a_writer, listing.branch_names
        links = {pull: link_of(pull, source, landed, names, is_trusted) for pull in listing.pulls}
        return {pull: link for pull, link in links.items() if link}

    def _holds_up(self, pull: PullRequest, link: Link, landed: Landed, tip: str) -> bool:
        """Words alone do not make an open backport: it must at least edit the change's files."""
        if link is not Link.CLAIMED or pull.state != "open":
            return True
        commits = self._repo.commits_between(self._repo.target, tip, pull.head_sha)
        start = topic.of_commits(self._repo, commits).fork if commits else None
        return start is not None and compare(self._repo, landed, start, pull.head_sha).shares_files

    def _pointed_to(self, verdict: Verdict | None) -> Copy | None:
        """The commit that a writer's `done` names. Whether the branch has it is checked later."""
        github, commit = self._github.target, None
        if verdict and verdict.pull:
            pull = github.pulls.find(verdict.pull)
            commit = pull.merge_commit if pull else None
        elif verdict and verdict.commit:
            found = github.commit(verdict.commit)
            commit = found.id if found else None
        return Copy(commit, Evidence.WRITER, True, verdict.pull) if verdict and commit else None

    def _in_heads(
        self,
        source: PullRequest,
        landed: Landed,
        tip: str,
        links: Mapping[PullRequest, Link],
        unlinked: Sequence[PullRequest],
        reported: int | None,
    ) -> tuple[dict[str, Copy], tuple[str, ...]]:
        """Reads the own commits of the pull requests whose words do not settle what they carry."""
        by_hand = [pull for pull in unlinked if not read_stamp(pull.body)]
        pulls = [p for p, link in links.items() if link is Link.CLAIMED and p.state == "merged"]
        pulls += [pull for pull in by_hand if pull.state == "open"]
        pulls += [pull for pull in by_hand if pull.state == "closed" and pull.number == reported]
        doubts: tuple[str, ...] = ()
        try:
            later = [p for p in by_hand if p.state != "open" and p.closed_at >= source.closed_at]
            pulls += self._touching_the_same_files(later, landed)
            if len(pulls) > MAX_HEADS:
                doubts = (f"Only {MAX_HEADS} of the branch's pull requests were read for a copy.",)
            heads = [pull.head_sha for pull in pulls[:MAX_HEADS]]
            return copies_in_heads(self._repo, landed, tip, heads, pull=source.number), doubts
        except BackportError as error:
            return {}, (f"The branch's pull requests could not be read for a copy. {error.cause}",)

    def _touching_the_same_files(
        self, closed: Sequence[PullRequest], landed: Landed
    ) -> list[PullRequest]:
        """Among the merged ones. Their own commits need a download, and few are worth it."""
        objects = self._repo.objects
        merges = {pull.merge_commit: pull for pull in closed if pull.merge_commit}
        self._repo.target.fetch_commits(list(merges), 2)
        names = {basename(edit.path) for edit in edits_of(objects, landed.whole)}
        edits = objects.compare([trees_of(objects, Change.of(objects.commit(m))) for m in merges])
        return [
            pull
            for pull, listed in zip(merges.values(), edits, strict=True)
            if any(basename(edit.path) in names for edit in listed)
        ]
