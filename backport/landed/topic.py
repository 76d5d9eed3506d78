"""A pull request's own commits as they were before the merge, told apart from its neighbours'."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from backport.git.repo import Repo
from backport.model.commits import Change, Commit, Landed
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.options import MAX_COMMITS, PickOptions
from backport.picking.merge import prefetch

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


@dataclass(frozen=True)
class PullLookups:
    """What only GitHub knows. Asked just when git leaves doubt."""

    commits: Callable[[], list[str]]  # the pull request's, up to the listing limit
    merged_by: Callable[[str], PullRequest | None]  # the pull request that landed a commit


@dataclass(frozen=True)
class MergedPull:
    repo: Repo
    pull: PullRequest
    commit: Commit  # the merge commit, the squashed commit, or the last commit that landed
    lookups: PullLookups
    options: PickOptions
    tips: Sequence[str]  # of the targets

    def prefetch(self, topic: Topic, whole: Change, changes: Sequence[Change]) -> None:
        """One download serves both the proof and the picks that follow it."""
        bases = [oid for oid in (whole.base, whole.tip) if oid]
        prefetch(self.repo, (whole, topic.whole, *changes), self.tips, bases, with_twins=True)

    def also_landed(self, topic: Topic, commit: str) -> bool:
        """Whether this commit of the base branch came with this pull request too."""
        if commit in (topic.fork, self.pull.base_sha):
            return False
        owner = self.lookups.merged_by(commit)
        return owner is not None and owner.number == self.pull.number

    def cannot_tell(self) -> BackportError:
        return BackportError(
            f"Could not prove which commits #{self.pull.number} landed: those ending at "
            f"{self.commit.id[:7]} do not add up to its change.",
            "Backport it by hand, or set `cherry_picking: pull_request_head` to carry the pull "
            "request's own commits.",
        )


def without_stack_below(merged: MergedPull, arrived: Topic) -> Topic:
    """`arrived` is all that the head had and the trunk lacked, which may be a whole stack."""
    pull, ids = merged.pull, {commit.id for commit in arrived.commits}
    head = arrived.commits[-1].id
    if pull.base_sha in ids - {head}:  # the head of the pull request below
        arrived = walked(merged.repo, pull.base_sha, head) or arrived
    if pull.commit_count is None:
        may_hold_others = pull.stack_base is not None
    else:
        may_hold_others = pull.commit_count < len(arrived.commits)
    if may_hold_others and (listed := _listed(merged)) and set(listed) < ids:
        return _topic_of(merged, listed)
    return arrived


def inside_base(merged: MergedPull, counted: Topic | None) -> Topic:
    """The commits of a pull request whose head is now simply part of the base's history.

    That is so after a fast-forward, or when another pull request's merge brought it along. Git
    alone cannot tell where the base ended.
    """
    if counted and merged.options.from_head:
        return counted
    if counted:
        own = without_neighbours(merged, counted.commits)
        return Topic(own, own[0].parents[0])
    pull = merged.pull
    # GitHub does not keep `base_sha` up to date, so the count or the listing must confirm this.
    exact = walked(merged.repo, pull.base_sha, pull.head_sha)
    if exact and pull.commit_count == len(exact.commits):
        return exact
    if listed := _listed(merged):
        return _topic_of(merged, listed)
    is_too_long_to_list = exact and len(exact.commits) >= LISTING_LIMIT == pull.commit_count
    if exact and (is_too_long_to_list or pull.commit_count is None):
        return exact
    raise merged.cannot_tell()


def without_neighbours(merged: MergedPull, chain: tuple[Commit, ...]) -> tuple[Commit, ...]:
    """A pull request that ours was built on, and that merged first, has commits that ours lists."""
    while len(chain) > 1:
        ids = [commit.id for commit in chain[:-1]]
        if merged.pull.base_sha in ids:
            their_last: str | None = merged.pull.base_sha
        else:
            neighbour = merged.lookups.merged_by(ids[0])
            their_last = neighbour.merge_commit if neighbour else None
        if their_last is None or their_last not in ids:
            break
        chain = chain[ids.index(their_last) + 1 :]
    return chain


def _listed(merged: MergedPull) -> list[str]:
    """GitHub's list of the pull request's commits, or nothing if it may be incomplete."""
    listed = merged.lookups.commits()
    return listed if merged.pull.head_sha in listed and len(listed) < LISTING_LIMIT else []


def _topic_of(merged: MergedPull, listed: list[str]) -> Topic:
    return of_commits(merged.repo, [merged.repo.objects.commit(oid) for oid in listed])
