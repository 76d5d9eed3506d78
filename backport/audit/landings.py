"""Which commits many pull requests landed, from a few git processes and no API call.

The main job proves its selection, as it carries those commits. Here we only look for them, so in
doubt we take too many: that can make a change look missing, and never makes one look complete.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from backport.arrivals.branch import Branch, authored_at
from backport.audit.cuts import Cut
from backport.formats.claims import own_pull
from backport.git.repo import Repo
from backport.model.commits import Change, Commit, Landed
from backport.model.github import PullRequest

_REBASE_DEPTH = 128  # GitHub rebases at most 100 commits


class Landings:
    """For the pull requests that merged into one base."""

    def __init__(self, base: Branch, merged: Sequence[PullRequest]) -> None:
        """`merged` also has those that nobody asked for, since they mark where the others start."""
        self._base = base
        self._objects = base.repo.objects
        self._merged_as: dict[str | None, list[PullRequest]] = defaultdict(list)
        for pull in merged:
            self._merged_as[pull.merge_commit].append(pull)

    def of(self, pull: PullRequest) -> Landed:
        commit = self._objects.commit(str(pull.merge_commit))
        if len(commit.parents) > 1:
            if commit.id == pull.head_sha and commit.parents[0] != pull.base_sha:
                return self._before_merging_the_base(commit)
            return self._behind_merge_commit(pull, commit)
        originals = [] if _is_plain_squash(pull, commit) else self._own_commits(pull)
        rebased = {each.identity for each in originals}
        was_kept = commit.id == pull.head_sha and not _is_plain_squash(pull, commit)
        line = [commit]
        while len(line) < _REBASE_DEPTH and (earlier := self._before(line[-1], pull)):
            if not (was_kept or earlier.identity in rebased or _is_numbered(earlier, pull)):
                break
            line.append(earlier)
        changes = tuple(map(Change.of, reversed(line)))
        whole = Change(changes[0].base, commit.id, commit)
        return Landed(changes, whole, originals=frozenset(each.id for each in originals))

    def _before(self, commit: Commit, pull: PullRequest) -> Commit | None:
        """The commit's parent, unless that plainly came before this pull request."""
        oid = commit.parents[0] if len(commit.parents) == 1 else None
        if oid is None or oid == pull.base_sha or oid in self._merged_as:
            return None
        if self._objects.missing([oid]):
            return None
        parent = self._objects.commit(oid)
        return None if self._objects.missing(parent.parents) or not parent.parents else parent

    def _own_commits(self, pull: PullRequest) -> list[Commit]:
        """As they were before a rebase or a squash, newest first."""
        commits: list[Commit] = []
        oid = pull.head_sha
        while oid not in self._base.position and len(commits) < _REBASE_DEPTH:
            if oid == pull.base_sha or self._objects.missing([oid]):
                break
            commits.append(self._objects.commit(oid))
            if not commits[-1].parents:
                break
            oid = commits[-1].parents[0]
        return commits

    def _before_merging_the_base(self, head: Commit) -> Landed:
        """A head that took the base in, and was then pushed to it, has the base as its side."""
        own = self._base.repo.history.read(head.id, head.parents[1:])
        changes = tuple(Change.of(each) for each in own if len(each.parents) == 1)
        whole = Change(head.parents[1], head.id, head)
        return Landed(changes or (whole,), whole)

    def _behind_merge_commit(self, pull: PullRequest, commit: Commit) -> Landed:
        base, whole = self._base, Change.of(commit)
        side = sorted(self._side(base.position[commit.id])) if commit.id in base.position else []
        ids = [base.commits[position].id for position in side]
        stack = [other.head_sha for other in self._merged_as[commit.id] if other.head_sha in ids]
        if len(stack) > 1 and pull.head_sha in stack:  # one merge commit stands for all of them
            end = ids.index(pull.head_sha) + 1
            below = [ids.index(head) + 1 for head in stack if ids.index(head) + 1 < end]
            side = side[max(below, default=0) : end]
            first, last = base.commits[side[0]], base.commits[side[-1]]
            whole = Change(first.parents[0], last.id, last)
        commits = (base.commits[position] for position in side)
        changes = tuple(Change.of(each) for each in commits if len(each.parents) < 2)
        return Landed(changes or (whole,), whole)

    def _side(self, merge: int) -> Iterator[int]:
        waiting = [merge]
        while waiting:
            inside = self._base.side_of(waiting.pop())
            waiting += inside
            yield from inside

    def has_lost(self, pull: PullRequest) -> bool:
        """Whether a force push took the pull request off the base."""
        base, merge = self._base, str(pull.merge_commit)
        return merge not in base.position and not base.repo.history.contains(base.tip, merge)


def landings_by_base(
    sources: Sequence[PullRequest],
    merged: Sequence[PullRequest],
    heads: Mapping[str, str],
    oldest: Cut,
    repo: Repo,
) -> dict[str, Landings]:
    """Fetches the sources' commits, and the history of their bases since the oldest cut."""
    by_time = sorted(sources, key=lambda source: source.closed_at)
    last_merged = {source.lands_on: source for source in by_time}
    merge_times = (int(datetime.fromisoformat(each.closed_at).timestamp()) for each in by_time[:1])
    tips = [heads[base] for base in last_merged if base in heads]
    repo.fetch_since(repo.source, tips, min([oldest.time, *merge_times]), oldest.commits)
    _fetch_landed(repo, sources)

    def tip_of(base: str) -> str:
        if base in heads:
            return heads[base]
        # The base was deleted, or renamed as when `master` becomes `main`.
        source = last_merged[base]
        trunk, merge = heads[source.repo.default_branch], str(source.merge_commit)
        return trunk if repo.history.contains(trunk, merge) else merge

    return {
        base: Landings(
            Branch(repo, tip_of(base), oldest.commits),
            [pull for pull in merged if pull.lands_on == base],
        )
        for base in last_merged
    }


def _fetch_landed(repo: Repo, sources: Sequence[PullRequest]) -> None:
    """What the bases' histories did not bring: rewritten heads, and merges that left their base."""
    merges = {str(source.merge_commit) for source in sources}
    repo.source.fetch_commits(sorted(repo.objects.missing(merges)), _REBASE_DEPTH)
    commits = {source: repo.objects.commit(str(source.merge_commit)) for source in sources}
    rewritten = {
        source.head_sha
        for source, commit in commits.items()
        if len(commit.parents) == 1 and not _is_plain_squash(source, commit)
    }
    parents = {oid for commit in commits.values() for oid in commit.parents}
    repo.source.fetch_commits(sorted(repo.objects.missing(rewritten | parents)), _REBASE_DEPTH)


def _is_plain_squash(pull: PullRequest, commit: Commit) -> bool:
    """A rebased commit was written before it was committed, whatever its subject says."""
    return _is_numbered(commit, pull) and authored_at(commit) == commit.time


def _is_numbered(commit: Commit, pull: PullRequest) -> bool:
    return own_pull(commit.message) == pull.number
