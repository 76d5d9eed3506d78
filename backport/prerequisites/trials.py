"""Tries earlier commits ahead of a change, to find a few that make it apply."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations, islice

from backport.formats.lines import diff
from backport.git.objects import Entry, FileEdit, Objects
from backport.git.repo import Repo
from backport.model.commits import Change, Commit, Landed
from backport.model.hints import Lack
from backport.model.picks import Conflict
from backport.names.lacking import find_lacks
from backport.picking.edited_files import lines_of
from backport.picking.merge import edits_of, merge_all, merge_change, prefetch, trees_of

MAX_PREREQUISITES = 3
_MERGES_PER_SIZE = 150
_MAX_FILES_IN_CANDIDATE = 500
_MAX_BLOCKING_PATHS = 3
Lineup = tuple[Commit, ...]  # earlier commits to pick first, oldest first


def lacks_after(
    repo: Repo, first: Sequence[Change], landed: Landed, onto: str
) -> tuple[Lack, ...] | None:
    """What still lacks once `first`, and then what landed, are picked. None on a conflict."""
    prefetch(repo, first, [onto])
    target = repo.objects.tree(onto)
    if (result := merge_all(repo, [*first, *landed.changes], target)) is None:
        return None
    return find_lacks(repo, trees_of(repo.objects, landed.whole), target, result).lacks


class Trials:
    """Most trials are answered from earlier ones. A lineup that passes is then merged in full."""

    def __init__(self, repo: Repo, landed: Landed, onto: str, conflict: Conflict) -> None:
        self._repo = repo
        self._landed = landed
        self._onto = onto
        # A file that is missing or renamed may be mended by a commit to some other path.
        edited = {edit.path for edit in edits_of(repo.objects, conflict.change) if edit.old}
        self._paths = {file.path for file in conflict.files if file.ours and file.path in edited}
        self._start = repo.objects.tree(onto)
        self._trees: dict[Lineup, str | None] = {(): self._start}
        self._tried = {self._start}
        self._merges = 0
        # For each change, the versions of files that it is known to conflict with.
        self._obstacles: dict[Change, dict[str, set[Entry]]] = defaultdict(dict)
        self._hunks = cache(partial(_hunks, repo.objects))
        self._line_set = lru_cache(64)(lambda entry: set(lines_of(repo.objects, entry)))
        self._touches: dict[Commit, set[str]] = {}
        self.blocked_by: dict[Commit, list[str]] = {}  # the paths at which one conflicts alone

    def admit(self, commits: Sequence[Commit]) -> list[Commit]:
        """Downloads what they need, leaving out sweeping ones: those are no advice."""
        objects = self._repo.objects
        edits = objects.compare([trees_of(objects, Change.of(commit)) for commit in commits])
        small = []
        for commit, listed in zip(commits, edits, strict=True):
            if len(listed) <= _MAX_FILES_IN_CANDIDATE:
                small.append(commit)
                self._touches[commit] = self._paths.intersection(edit.path for edit in listed)
        prefetch(self._repo, [Change.of(commit) for commit in small], [self._onto])
        return small

    def changes_nothing(self, commit: Commit) -> bool:
        return self._after((commit,)) == self._after(())

    def search(
        self,
        newest_first: Sequence[Commit],
        wrote: Collection[Commit],
        is_lacking: Callable[[Lineup], bool],
    ) -> Lineup:
        """Smaller sets first, and within a size those with the most writers of the lines."""
        if not self._touch_every_conflict(newest_first):
            return ()
        for size in range(1, MAX_PREREQUISITES + 1):
            stop = self._merges + _MERGES_PER_SIZE
            for lineup in _lineups(newest_first, wrote, size):
                if self._merges > stop:
                    break
                if (
                    self._touch_every_conflict(lineup)
                    and self._is_enough(lineup)
                    and is_lacking(lineup)
                ):
                    return lineup
        return ()

    def _touch_every_conflict(self, commits: Sequence[Commit]) -> bool:
        """A file that none of them changes would conflict just as it does now."""
        return not self._paths.difference(*(self._touches[commit] for commit in commits))

    def _is_enough(self, lineup: Lineup) -> bool:
        before = tree = self._after(lineup)
        if before is None or before in self._tried:
            return False
        self._tried.add(before)
        self._merges += 1
        for change in self._landed.changes:
            tree = tree and self._merged(change, tree)
        changes = [*map(Change.of, lineup), *self._landed.changes]
        return tree not in (None, before) and merge_all(self._repo, changes, self._start) == tree

    def _after(self, lineup: Lineup) -> str | None:
        """The target's tree with these picked, or None on a conflict."""
        if lineup not in self._trees:
            self._trees[lineup] = None
            if tree := self._after(lineup[:-1]):
                self._merges += len(lineup) > 1
                self._trees[lineup] = self._with_commit(tree, lineup[-1])
        return self._trees[lineup]

    def _with_commit(self, tree: str, commit: Commit) -> str | None:
        change = Change.of(commit)
        if alone := self._trees.get((commit,)):
            # Where the commits before it changed other files, it merges as it did alone.
            together = self._repo.objects.merge_if_apart(self._start, tree, alone)
            if together and self._are_apart(tree, change):
                return together
        return self._merged(change, tree)

    def _are_apart(self, tree: str, change: Change) -> bool:
        """An edit that the target had already is no edit there, but may be one on `tree`."""
        entry = self._repo.objects.entry
        paths = (edit.path for edit in edits_of(self._repo.objects, change))
        return all(entry(tree, path) == entry(self._start, path) for path in paths)

    def _merged(self, change: Change, tree: str) -> str | None:
        objects, obstacles = self._repo.objects, self._obstacles[change]
        is_obstacle = (objects.entry(tree, path) in known for path, known in obstacles.items())
        if tree != self._start and any(is_obstacle):
            return None
        hopeless = (e.path for e in edits_of(objects, change) if self._cannot_apply(e, tree))
        if paths := list(islice(hopeless, _MAX_BLOCKING_PATHS if tree == self._start else 1)):
            if tree == self._start:
                self.blocked_by[change.commit] = paths
            return None
        merged = merge_change(self._repo, trees_of(objects, change), tree)
        for path, unmerged in merged.conflicts.items():
            # If the change renames the file, the version that it met is at some other path.
            if (met := objects.entry(tree, path)) and met == unmerged.stages.get(2):
                obstacles.setdefault(path, set()).add(met)
        if merged.conflicts and tree == self._start:
            self.blocked_by[change.commit] = list(merged.conflicts)
        return None if merged.conflicts else merged.tree

    def _cannot_apply(self, edit: FileEdit, tree: str) -> bool:
        """Spares most trials their git process: an edit of lines that are not there conflicts."""
        own = self._repo.objects.entry(tree, edit.path)
        if not (edit.old and edit.new and own) or own in (edit.old, edit.new):
            return False
        has = self._line_set(own)
        return any(not old <= has and not new <= has for old, new in self._hunks(edit))


def _hunks(objects: Objects, edit: FileEdit) -> list[tuple[set[bytes], set[bytes]]]:
    """For each run of edited lines, the lines that it needs and those that it brings."""
    old, found = lines_of(objects, edit.old), []
    for each in diff(old, lines_of(objects, edit.new)):
        start = max(each.start - 1, 0)
        neighbours = {*old[start : each.start], *old[each.end : each.end + 1]}
        # Git may put an edit beside other neighbours, if it repeats one of them.
        is_fixed = neighbours.isdisjoint(each.lines)
        needed = set(old[start : each.end + 1] if is_fixed else old[each.start : each.end])
        found.append((needed, set(each.lines)))
    return found


def _lineups(
    newest_first: Sequence[Commit], wrote: Collection[Commit], size: int
) -> Iterator[Lineup]:
    is_writer = [commit in wrote for commit in newest_first]
    sets = combinations(range(len(newest_first)), size)
    scored = ((sum(is_writer[index] for index in indexes), indexes) for indexes in sets)
    for writers, indexes in sorted(scored, key=lambda pair: -pair[0]):
        if writers or size == 1:
            yield tuple(newest_first[index] for index in reversed(indexes))
