"""Reads what the pull requests into one branch hold, for many of them together."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from posixpath import basename

from backport.formats.claims import claims_of_message
from backport.formats.lines import marker_lines
from backport.formats.reverts import Name, id_names
from backport.git.objects import FileEdit, blob_ids
from backport.git.repo import DEPTHS, Repo
from backport.landed.topic import LISTING_LIMIT
from backport.model.commits import Change, Commit, Landed
from backport.model.github import PullRequest
from backport.picking.merge import edits_of, merge_change, trees_of
from backport.picking.message import picked_from

_DEPTHS = DEPTHS[:3]
Sign = Name | frozenset[str]  # a commit's id, its author's date, or the names of its files


def file_names(edits: Iterable[FileEdit]) -> frozenset[str]:
    """Without their folders, which may differ between branches."""
    return frozenset(basename(edit.path) for edit in edits)


def merged_files(repo: Repo, pulls: Sequence[PullRequest]) -> dict[PullRequest, frozenset[str]]:
    """What each merged pull request changed. Its own commits take a download, and this may not."""
    objects = repo.objects
    merges = {str(pull.merge_commit): pull for pull in pulls}
    absent = objects.missing(merges) | repo.history.edge().intersection(merges) if merges else set()
    repo.target.fetch_commits(sorted(absent), 2)
    edits = objects.compare([trees_of(objects, Change.of(objects.commit(m))) for m in merges])
    return dict(zip(merges.values(), map(file_names, edits), strict=True))


class Heads:
    def __init__(self, repo: Repo, tip: str, pulls: Collection[PullRequest]) -> None:
        self._repo, self._objects, self._tip = repo, repo.objects, tip
        self._parents: dict[str, list[str]] = {}
        heads = sorted({pull.head_sha for pull in pulls})
        for depth in _DEPTHS if heads else ():
            repo.target.fetch_commits([tip, *heads], depth)
            self._parents = repo.history.parents_in(heads, [tip])
            if repo.history.edge().isdisjoint(self._parents):
                break
        walks = {pull: self._walk(pull.head_sha) for pull in pulls}
        self.commits = {pull: commits for pull, (commits, _) in walks.items()}  # newest first
        self.forks = {pull: fork for pull, (commits, fork) in walks.items() if commits and fork}
        self._objects.compare([self._trees(pull) for pull in self.forks])

    def _walk(self, head: str) -> tuple[list[Commit], str | None]:
        """Along first parents, and the newest commit of the branch that it has."""
        commits: list[Commit] = []
        merged_in: list[str] = []
        line = [head]
        while line and line[0] in self._parents and len(commits) < LISTING_LIMIT:
            commits.append(self._objects.commit(line[0]))
            merged_in += [oid for oid in self._parents[line[0]][1:] if oid not in self._parents]
            line = self._parents[line[0]][:1]
        return commits, next(iter(merged_in + line), None)

    def _trees(self, pull: PullRequest) -> tuple[str, str]:
        return self._objects.tree(self.forks[pull]), self._objects.tree(pull.head_sha)

    def _edits(self, pull: PullRequest) -> tuple[FileEdit, ...]:
        return self._objects.edits(*self._trees(pull)) if pull in self.forks else ()

    def files(self, pull: PullRequest) -> frozenset[str]:
        return file_names(self._edits(pull))

    def by_sign(self, pulls: Iterable[PullRequest]) -> dict[Sign, set[PullRequest]]:
        """Each under whatever `signs_of` could have in common with a commit of its own."""
        own = [(p, c) for p in pulls if p in self.forks for c in self.commits[p]]
        edits = self._objects.compare([trees_of(self._objects, Change.of(c)) for _, c in own])
        found: dict[Sign, set[PullRequest]] = defaultdict(set)
        for (pull, commit), listed in zip(own, edits, strict=True):
            claims = claims_of_message(commit.message)
            named = id_names([commit.id, *claims.commits]) | {number for _, number in claims.pulls}
            for sign in (*named, commit.date, file_names(listed)):
                found[sign].add(pull)
        return found

    def signs_of(self, landed: Landed, number: int) -> set[Sign]:
        changes = (landed.whole, *landed.changes)
        picked = (oid for each in changes for oid in claims_of_message(each.commit.message).picked)
        return {
            number,
            *id_names([*landed.ids, *picked]),
            *(each.commit.date for each in changes),
            *(file_names(edits_of(self._objects, each)) for each in changes),
        }

    def overtaken(self, pull: PullRequest) -> list[FileEdit]:
        """Its edits to files that the branch has changed too."""
        entry, tree = self._objects.entry, self._objects.tree
        edits = self._edits(pull)
        return [e for e in edits if entry(tree(self._tip), e.path) not in (e.old, e.new)]

    def clashes(self, pulls: Iterable[PullRequest]) -> dict[PullRequest, tuple[str, ...]]:
        """The files in which each no longer merges. GitHub does not know just after a move."""
        objects, overlapping, needed = self._objects, {}, set[str]()
        for pull in pulls:
            for edit in self.overtaken(pull):
                tree, (base, head) = objects.tree(self._tip), self._trees(pull)
                overlapping[pull] = base, tree, head
                needed |= blob_ids([edit.old, edit.new, objects.entry(tree, edit.path)])
        self._repo.need_blobs((), needed)
        conflicts = self._repo.merger.would_conflict(list(overlapping.values()))
        return {
            pull: tuple(merge_change(self._repo, (base, head), tree, as_github=True).conflicts)
            for (pull, (base, tree, head)), conflict in zip(
                overlapping.items(), conflicts, strict=True
            )
            if conflict
        }

    def added_markers(self, pulls: Collection[PullRequest]) -> dict[PullRequest, set[bytes]]:
        """The conflict markers that each would bring to the branch."""
        content = self._objects.content
        sides = (side for p in pulls for edit in self._edits(p) for side in (edit.old, edit.new))
        self._repo.need_blobs((), blob_ids(sides))
        return {
            pull: marker_lines(content(edit.new) for edit in self._edits(pull))
            - marker_lines(content(edit.old) for edit in self._edits(pull))
            for pull in pulls
        }


@dataclass(frozen=True)
class OpenHead:
    files: frozenset[str] = frozenset()
    is_pushed_to: bool = False
    markers: set[bytes] | None = None  # not read where the head is the one that we pushed
    clashes_in: tuple[str, ...] = ()
    is_overtaken: bool = False  # the branch has changed one of its files


def read_open_heads(
    pulls: set[PullRequest], branch: str, tip: str, repo: Repo
) -> dict[PullRequest, OpenHead]:
    """Leaves out our own that are as we pushed them on this very tip: their markers tell all."""

    def is_fresh(pull: PullRequest) -> bool:
        stamp = pull.stamp
        return not pull.from_fork and bool(
            stamp and (stamp.onto, stamp.head) == (tip, pull.head_sha)
        )

    to_read = {pull for pull in pulls if not is_fresh(pull)}
    heads = Heads(repo, tip, to_read)
    clashes = heads.clashes(pull for pull in to_read if pull.base == branch)
    markers = heads.added_markers(
        [pull for pull in to_read if pull.has_left_our_head or not pull.stamp]
    )

    def is_our_refresh(pull: PullRequest) -> bool:
        """One that was cut short leaves the marker behind the branch."""
        commits = heads.commits[pull]
        is_picked = all("[bot]" in str(c.committer) and picked_from(c.message) for c in commits)
        return (
            is_picked
            and pull.stamp is not None
            and heads.forks.get(pull) not in (None, pull.stamp.onto)
        )

    return {
        pull: OpenHead(
            files=heads.files(pull),
            is_pushed_to=pull.has_left_our_head and not is_our_refresh(pull),
            markers=markers.get(pull),
            clashes_in=clashes.get(pull, ()),
            is_overtaken=bool(heads.overtaken(pull)),
        )
        for pull in to_read
    }
