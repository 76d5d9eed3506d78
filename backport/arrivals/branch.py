"""A range of a branch's history, read once and indexed for many questions."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from backport.formats.claims import bare_title, claims_of_message, own_pull, title_key
from backport.formats.reverts import Name, RevertLog, id_names, names_of
from backport.git.objects import FileEdit, Pair
from backport.git.repo import Repo
from backport.model.commits import Commit
from backport.model.github import LoggedCommit


def authored_at(commit: Commit) -> int:
    seconds = commit.date.partition(" ")[0]
    return min(int(seconds), commit.time) if seconds.isdecimal() else commit.time


def authorship(commit: Commit) -> tuple[str, str, str]:
    """What a cherry-pick keeps, even if its subject then gains a tag or a number."""
    return commit.author.email.casefold(), commit.date.partition(" ")[0], bare_title(commit.subject)


class Branch:
    """Commits are known by their position, oldest first. It reads only what has been fetched."""

    def __init__(self, repo: Repo, tip: str, exclude: Sequence[str] = (), since: int = 0) -> None:
        self.repo = repo
        self.tip = tip
        self.tree = repo.objects.tree(tip)
        self.commits = repo.history.read(tip, exclude, since)
        self.position = {commit.id: index for index, commit in enumerate(self.commits)}
        self._edge = repo.history.edge().intersection(self.position)
        self.cut_short = bool(self._edge)
        self.claims = [claims_of_message(commit.message) for commit in self.commits]
        self.numbers = [own_pull(commit.message) for commit in self.commits]
        # Each commit under its own id and number, and under those that it says it is a copy of.
        self.by_name: dict[Name, list[int]] = defaultdict(list)
        self.by_title: dict[str, list[int]] = defaultdict(list)
        self.by_date: dict[str, list[int]] = defaultdict(list)
        for index, commit in enumerate(self.commits):
            if commit.id not in self._edge:  # there, what a commit changed is not known
                claims = self.claims[index]
                names = id_names([commit.id, *claims.commits])
                names.update(filter(None, [self.numbers[index], *(n for _, n in claims.pulls)]))
                for name in names:
                    self.by_name[name].append(index)
                self.by_title[title_key(commit.subject)].append(index)
                self.by_date[commit.date.partition(" ")[0]].append(index)

    @cached_property
    def reverts(self) -> RevertLog:
        logged = [LoggedCommit(commit.id, commit.message) for commit in self.commits]
        return RevertLog(logged, self.repo.target.repository)

    @cached_property
    def opposites(self) -> dict[int, int]:
        """Each commit that a later one turns back exactly, whatever its message says."""
        waiting: dict[tuple[FileEdit, ...], int] = {}
        found = {}
        for position in self.changes:
            edits = self.edits[position]
            if len(self.by_paths[paths_of(edits)]) < 2:
                continue
            backwards = tuple(FileEdit(edit.path, edit.new, edit.old) for edit in edits)
            if backwards in waiting:
                found[waiting.pop(backwards)] = position
            else:
                waiting[edits] = position
        return found

    def turns(self, names: Collection[Name], copies: Collection[int]) -> list[tuple[int, bool]]:
        """Each commit that brings a change in (true) or takes it out, in words or by hand."""
        by_hand = [self.opposites[position] for position in copies if position in self.opposites]
        return list(self.reverts.turns(names, copies, self.names_at, by_hand))

    @cached_property
    def changes(self) -> list[int]:
        """The commits that changed the branch. Merges and empty commits are none."""
        return [
            position
            for position, commit in enumerate(self.commits)
            if len(commit.parents) < 2 and self.edits[position]
            if not self.came_by_empty_merge(position)
        ]

    def trees(self, index: int) -> Pair:
        """Before and after the commit. A merge is taken against its first parent."""
        commit = self.commits[index]
        parent = commit.parents[0] if commit.parents else None
        if parent in self.position:
            return self.commits[self.position[parent]].tree, commit.tree
        return self.repo.objects.tree(parent), commit.tree

    @cached_property
    def edits(self) -> list[tuple[FileEdit, ...]]:
        """Each commit's. Finding them needs no file's content."""
        pairs = [
            (commit.tree, commit.tree) if commit.id in self._edge else self.trees(index)
            for index, commit in enumerate(self.commits)
        ]
        return self.repo.objects.compare(pairs)

    @cached_property
    def by_paths(self) -> dict[tuple[str, ...], list[int]]:
        """The commits that touch exactly these files."""
        found = defaultdict(list)
        for index, edits in enumerate(self.edits):
            if edits:
                found[paths_of(edits)].append(index)
        return dict(found)

    @cached_property
    def by_path(self) -> dict[str, dict[int, FileEdit]]:
        """The commits that touch this file, among others, and what each does to it."""
        found: dict[str, dict[int, FileEdit]] = defaultdict(dict)
        for index, edits in enumerate(self.edits):
            for edit in edits:
                found[edit.path][index] = edit
        return dict(found)

    @cached_property
    def _merged_by(self) -> dict[int, int | None]:
        """The merge that brought each commit in, or None along the tip's first parents."""
        merged_by: dict[int, int | None] = {}
        lines: list[tuple[str, int | None]] = [(self.tip, None)]
        while lines:
            oid, merge = lines.pop()
            while (index := self.position.get(oid)) is not None and index not in merged_by:
                merged_by[index] = merge
                oid, *others = self.commits[index].parents or ("",)
                lines += [(other, index) for other in others]  # so the oldest merge comes first
        return merged_by

    @cached_property
    def _sides(self) -> dict[int | None, list[int]]:
        sides = defaultdict(list)
        for index, merge in self._merged_by.items():
            sides[merge].append(index)
        return dict(sides)

    def side_of(self, merge: int) -> list[int]:
        """The commits that a merge brought in."""
        return self._sides.get(merge, [])

    def merges_of(self, index: int) -> Iterator[int]:
        """The merges through which a commit reached the tip, innermost first."""
        while (merge := self._merged_by.get(index)) is not None:
            yield merge
            index = merge

    def pull_of(self, index: int) -> int | None:
        """The pull request that brought a commit, where the history names one."""
        merges = (self.numbers[merge] for merge in self.merges_of(index))
        return next(filter(None, merges), self.numbers[index])

    def names_at(self, index: int) -> set[Name]:
        """What a later commit could revert, and so undo this one."""
        commits = (self.commits[each] for each in (index, *self.merges_of(index)))
        return {name for commit in commits for name in names_of(commit.id, commit.message)}

    def came_by_empty_merge(self, index: int) -> bool:
        return not all(self.edits[merge] for merge in self.merges_of(index))

    def was_discarded(self, index: int) -> bool:
        """Whether a merge recorded the commit without its change, as `git merge -s ours` does."""
        paths = paths_of(self.edits[index])
        for merge in self.merges_of(index):
            if paths and not any(edit.path in paths for edit in self.edits[merge]):
                # The branch may have the files under other names, which we cannot follow here.
                tree = self.commits[merge].tree
                if not self.edits[merge] or any(self.repo.objects.entry(tree, p) for p in paths):
                    return True
        return False


def paths_of(edits: Sequence[FileEdit]) -> tuple[str, ...]:
    return tuple(edit.path for edit in edits)
