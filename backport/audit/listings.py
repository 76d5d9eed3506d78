"""Reads pull requests and comments for an audit, a hundred to a request."""

import logging
from collections.abc import Mapping, Sequence
from itertools import takewhile

from backport.audit.cuts import Cut
from backport.audit.landings import Landings, landings_by_base
from backport.formats.quoting import count
from backport.git.repo import Repo
from backport.github.client import GitHub, Sides
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.pairs.links import claims_of
from backport.pairs.listings import (
    MAX_PAGES,
    Conversation,
    Listing,
    read_conversation,
    read_conversations,
)

log = logging.getLogger(__name__)
_PAGE = 100


class RecentPulls:
    """A repository's pull requests, read back only as far as anyone asks.

    It lists rather than searches, since GitHub's search lags and stops at 1,000 results.
    """

    def __init__(self, github: GitHub) -> None:
        self._pulls = github.pulls
        self._unread = github.pulls.newest_first(MAX_PAGES)
        self._read: dict[int, PullRequest] = {}
        self._reached: str | None = None
        self._failure: BackportError | None = None

    def newest_time(self) -> str | None:
        self._read_back_to("9999")
        return max((pull.updated_at for pull in self._read.values()), default=None)

    def updated_since(self, time: str) -> list[PullRequest]:
        before = len(self._read)
        self._read_back_to(time)
        if len(self._read) > max(before, _PAGE):
            self._read_those_that_moved()
        return [pull for pull in self._read.values() if pull.updated_at >= time]

    def _read_back_to(self, time: str) -> None:
        if self._failure:  # the listing cannot go on from where it broke
            raise self._failure
        while self._reached is None or self._reached >= time:
            try:
                pull = next(self._unread, None)
            except BackportError as error:
                self._failure = error
                raise
            if pull is None:
                return
            self._read.setdefault(pull.number, pull)
            self._reached = pull.updated_at
            if len(self._read) % _PAGE == 0:
                log.debug("Read %s.", count(len(self._read), "pull request"))

    def _read_those_that_moved(self) -> None:
        """One that is updated while we turn the pages moves to the front, behind our back."""
        start = max(pull.updated_at for pull in self._read.values())
        listed = self._pulls.newest_first(MAX_PAGES)
        self._read |= {p.number: p for p in takewhile(lambda p: p.updated_at >= start, listed)}


class InBulk:
    """The gatherer's reader for an audit."""

    def __init__(self, bases: Mapping[str, str], repo: Repo, github: Sides) -> None:
        """`bases` are the branches of the sources' repository."""
        self._bases, self._repo, self._github = bases, repo, github
        self._sources = RecentPulls(github.source)
        self._targets = RecentPulls(github.target) if github.is_cross_repo else self._sources
        self.newest_time = self._sources.newest_time
        self._since = "9999"
        self._listed: dict[int, PullRequest | None] = {}
        self._into: dict[int, PullRequest] = {}
        self._conversations: dict[int, Conversation] = {}
        self._cuts: Mapping[str, Cut] = {}
        self._landings: dict[str, Landings] = {}

    def read_back_to(self, time: str) -> list[PullRequest]:
        """Returns the merged pull requests that have been active since then."""
        pulls = self._sources.updated_since(time)
        if time < self._since:
            self._listed |= {pull.number: pull for pull in pulls}
            self._into |= {pull.number: pull for pull in self._targets.updated_since(time)}
            self._read_older_comments(time)
            self._since = time
        return [pull for pull in pulls if pull.state == "merged"]

    def _read_older_comments(self, time: str) -> None:
        for number, older in read_conversations(self._github.source, time, self._since).items():
            known = self._conversations.get(number, Conversation())
            # One that was edited lately is in both listings.
            comments = {comment.id: comment for comment in (*older.comments, *known.comments)}
            self._conversations[number] = Conversation(
                tuple(comments.values()), older.rows | known.rows
            )

    def listed(self) -> list[PullRequest]:
        """The sources' pull requests that have been read so far, in any state."""
        return list(filter(None, self._listed.values()))

    def merged(self, number: int) -> PullRequest | None:
        if number not in self._listed:
            self._listed[number] = self._github.source.pulls.find(number)
        return pull if (pull := self._listed[number]) and pull.state == "merged" else None

    def merged_by(self, commit: str) -> PullRequest | None:
        github = self._github.source
        pull = github.pulls.merged_by(commit, github.repo.default_branch)
        return self._listed.setdefault(pull.number, pull) if pull else None

    def open_into(self, branch: str, is_narrowed: bool) -> list[PullRequest]:
        """Each has been active since the branch was cut, but a narrower range may begin later."""
        if is_narrowed:
            listed = self._github.target.pulls.search(state="open", base=branch)
            self._into |= {pull.number: pull for pull in listed}
        return [pull for pull in self._into.values() if (pull.state, pull.base) == ("open", branch)]

    def bases_of_open_backports(self) -> set[str]:
        opened = (pull for pull in self._into.values() if pull.state == "open")
        elsewhere = (pull for pull in opened if pull.base != pull.repo.default_branch)
        return {p.base for p in elsewhere if p.stamp or claims_of(p).pulls or claims_of(p).commits}

    def read_commits(
        self, sources: Sequence[PullRequest], merged: Sequence[PullRequest], cuts: Mapping[str, Cut]
    ) -> None:
        if unnamed := next((source for source in sources if not source.merge_commit), None):
            cause = f"GitHub does not name the commit that merged #{unnamed.number}."
            raise BackportError(cause, "Rerun the job.")
        self._cuts, oldest = cuts, min(cuts.values(), key=lambda cut: cut.time)
        self._landings = landings_by_base(sources, merged, self._bases, oldest, self._repo)

    def conversation(self, source: PullRequest) -> Conversation:
        """It is read alone if the listing does not go back as far as what we need of it."""
        listed = self._conversations.get(source.number, Conversation())
        has_verdict = any(row.verdict for row in listed.rows.values())
        if (source.created_at if has_verdict else source.updated_at) < self._since:
            return read_conversation(source.number, self._github.source.issues)
        return listed

    def pulls_into(self, branch: str, sources: dict[PullRequest, Sequence[str]]) -> Listing:
        cut = self._cuts.get(branch)  # none is known until commits are read
        return Listing(tuple(self._into.values()), since=cut.time if cut else None)

    def landed(self, source: PullRequest, tips: Sequence[str]) -> Landed:
        return self._landings[source.lands_on].of(source)

    def has_left_its_base(self, source: PullRequest) -> bool:
        return self._landings[source.lands_on].has_lost(source)
