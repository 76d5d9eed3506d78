"""A pull request's own commits, as they were before the merge."""

from collections.abc import Sequence
from dataclasses import dataclass

from backport.git.repository import Repo
from backport.model.commits import Change, Commit, Landed
from backport.model.errors import BackportError
from backport.model.options import MAX_COMMITS
from backport.model.pulls import PullRequest

# GitHub lists no more of a pull request's commits than this, so we trust no count that high.
LISTING_LIMIT = 250
_MAX_SPARE_COMMITS = 600  # fetched behind all the targets' tips together


@dataclass(frozen=True)
class Topic:
    commits: tuple[Commit, ...]  # oldest first
    fork: str | None  # the newest commit of the base that it has

    @property
    def plain(self) -> tuple[Commit, ...]:
        return tuple(commit for commit in self.commits if len(commit.parents) < 2)

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(map(Change.of, self.plain))

    @property
    def has_merges(self) -> bool:
        return len(self.plain) < len(self.commits)

    @property
    def whole(self) -> Change:
        return Change(self.fork, self.commits[-1].id, self.commits[-1])

    def landed_as(self, changes: tuple[Change, ...], whole: Change, *notes: str) -> Landed:
        return Landed(changes, whole, notes, frozenset(commit.id for commit in self.commits))


def fetch_ends(repo: Repo, pull: PullRequest, ends: Sequence[str], tips: Sequence[str]) -> None:
    """Fetches enough of `ends` for a pull request with no merges in it, and the targets' tips."""
    refuse_if_too_long(pull.commit_count or 0)
    depth = (pull.commit_count or 1) + 1
    # One fetch has one depth, and some commits too many cost less than a second request.
    shared = repo.source is repo.target and depth * len(tips) <= _MAX_SPARE_COMMITS
    repo.source.fetch_commits([*ends, *tips] if shared else ends, depth)
    repo.target.fetch_commits(tips, 1)


def counted(repo: Repo, head: str, count: int | None) -> Topic | None:
    """The quick answer, which needs no history of the base: the last `count` commits in a line."""
    if not count or count >= LISTING_LIMIT:
        return None
    commits: list[Commit] = []
    for _ in range(count):
        commit = repo.objects.commit(head)
        if len(commit.parents) != 1:
            return None
        commits.append(commit)
        head = commit.parents[0]
    return Topic(tuple(reversed(commits)), head)


def walked(repo: Repo, base: str, head: str) -> Topic | None:
    """The exact answer, from the history of both. None if the base contains the head."""
    commits = repo.commits_between(repo.source, base, head)
    return of_commits(repo, commits) if commits else None


def of_commits(repo: Repo, commits: Sequence[Commit]) -> Topic:
    refuse_if_too_long(len(commits))
    inside = {commit.id for commit in commits}
    outside = [p for commit in reversed(commits) for p in commit.parents if p not in inside]
    if len(set(outside)) > 1:
        newest = repo.history.newest_of(outside)
        outside = [parent for parent in outside if parent in newest]
    return Topic(tuple(commits), outside[0] if outside else None)


def refuse_if_too_long(commits: int) -> None:
    if commits > MAX_COMMITS:
        raise BackportError(
            f"The pull request has {commits:,} commits, and the limit is {MAX_COMMITS:,}.",
            "Backport it by hand.",
        )
