"""Tries earlier commits ahead of a change, to find a few that make it apply."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from backport.git.repository import Repo
from backport.model.commits import Change, Commit, Landed
from backport.picking.merging import merge_all, merge_change, prefetch, trees_of

MAX_PREREQUISITES = 3
_MERGES_PER_SIZE = 150
_MAX_FILES_IN_CANDIDATE = 500
Lineup = tuple[Commit, ...]  # earlier commits to pick first, oldest first


def is_enough(repo: Repo, first: Sequence[Change], landed: Landed, onto: str) -> bool:
    """Whether `first`, and then what landed, apply to the target with no conflict."""
    prefetch(repo, first, [onto])
    return merge_all(repo, [*first, *landed.changes], repo.objects.tree(onto)) is not None


class Trials:
    def __init__(self, repo: Repo, landed: Landed, onto: str) -> None:
        self._repo = repo
        self._landed = landed
        self._onto = onto
        self._trees: dict[Lineup, str | None] = {(): repo.objects.tree(onto)}
        self._tried: set[str] = set()
        self._merges = 0
        self.blocked_by: dict[Commit, list[str]] = {}  # the paths at which one conflicts alone

    def admit(self, commits: Sequence[Commit]) -> list[Commit]:
        """Downloads what they need, leaving out sweeping ones: those are no advice."""
        objects = self._repo.objects
        edits = objects.compare([trees_of(objects, Change.of(commit)) for commit in commits])
        pairs = zip(commits, edits, strict=True)
        small = [commit for commit, listed in pairs if len(listed) <= _MAX_FILES_IN_CANDIDATE]
        prefetch(self._repo, [Change.of(commit) for commit in small], [self._onto])
        return small

    def changes_nothing(self, commit: Commit) -> bool:
        return self._after((commit,)) == self._after(())

    def search(self, newest_first: Sequence[Commit], wrote: Collection[Commit]) -> Lineup:
        """Smaller sets first, and within a size those with the most writers of the lines."""
        for size in range(1, MAX_PREREQUISITES + 1):
            stop = self._merges + _MERGES_PER_SIZE
            for lineup in _lineups(newest_first, wrote, size):
                if self._merges > stop:
                    break
                if self._is_enough(lineup):
                    return lineup
        return ()

    def _after(self, lineup: Lineup) -> str | None:
        if lineup not in self._trees:
            self._trees[lineup] = None
            if tree := self._after(lineup[:-1]):
                self._merges += 1
                merged = merge_change(
                    self._repo, trees_of(self._repo.objects, Change.of(lineup[-1])), tree
                )
                if not merged.conflicts:
                    self._trees[lineup] = merged.tree
                elif len(lineup) == 1:
                    self.blocked_by[lineup[0]] = list(merged.conflicts)
        return self._trees[lineup]

    def _is_enough(self, lineup: Lineup) -> bool:
        tree = self._after(lineup)
        if tree is None or tree in self._tried:
            return False
        self._tried.add(tree)
        self._merges += 1
        return merge_all(self._repo, self._landed.changes, tree) not in (None, tree)


def _lineups(
    newest_first: Sequence[Commit], wrote: Collection[Commit], size: int
) -> Iterator[Lineup]:
    is_writer = [commit in wrote for commit in newest_first]
    sets = combinations(range(len(newest_first)), size)
    scored = ((sum(is_writer[index] for index in indexes), indexes) for indexes in sets)
    for writers, indexes in sorted(scored, key=lambda pair: -pair[0]):
        if writers or size == 1:
            yield tuple(newest_first[index] for index in reversed(indexes))
