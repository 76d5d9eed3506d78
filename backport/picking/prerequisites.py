"""Looks for the earlier commits that a conflicting change needs and the target lacks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations, islice

from backport.git.process import GitError
from backport.git.repository import Repo
from backport.model.commits import Change, Commit, Landed
from backport.model.picks import Authorship, Conflict, Hints, Origin
from backport.picking.apply import apply_all, prefetch, trees_of
from backport.picking.authorship import writers
from backport.picking.message import picked_from

SECONDS = 30
HISTORY_DEPTH = 1000
MAX_PREREQUISITES = 3
_MAX_WRITERS = 8
_MAX_CANDIDATES = 30
_MAX_TRIALS = 300
_MAX_FILES_IN_CANDIDATE = 500


def find_hints(repo: Repo, landed: Landed, conflict: Conflict, onto: str) -> Hints:
    """Call it within a time limit. It raises if that ends before there is anything to tell."""
    if (base := conflict.change.base) is None:
        return Hints()
    objects, history = repo.objects, repo.history
    repo.source.fetch_commits([base, onto] if repo.source is repo.target else [base], HISTORY_DEPTH)
    repo.target.fetch_commits([onto], HISTORY_DEPTH)
    source, target = history.lacking(base, onto), history.lacking(conflict.head, base)
    target_only = [objects.commit(oid) for oid in history.log([onto, f"^{base}"], HISTORY_DEPTH)]
    copies = {oid: commit.id for commit in target_only for oid in picked_from(commit.message)}
    copied = {(commit.author, commit.date, commit.subject) for commit in target_only}
    ignored = history.edge() | landed.ids

    def is_lacking(commit: Commit) -> bool:
        known = commit.id in copies or (commit.author, commit.date, commit.subject) in copied
        return not known and commit.id not in ignored

    found = writers(repo, conflict, source, target, lambda commit: commit.id not in ignored)
    wrote = [c for file in found for c in [*filter(is_lacking, file.on_source)][:_MAX_WRITERS]]
    paths = [file.source_path for file in found]
    touched = [*filter(is_lacking, map(objects.commit, history.log(source, HISTORY_DEPTH, paths)))]
    candidates = _small(repo, [*dict.fromkeys([*wrote, *touched[:_MAX_CANDIDATES]])])
    prefetch(repo, [Change.of(commit) for commit in candidates], [onto])
    trials = _Trials(repo, landed, onto)
    present = {commit for commit in candidates if trials.after((commit,)) == trials.start}
    own = {commit.id for commit in target_only}
    files = tuple(
        Authorship(
            file.path,
            tuple(Origin(c) for c in file.on_source if c in wrote and c not in present),
            tuple(
                Origin(c) for c in file.on_target if c.id in own and not _is_copy(c, file.on_source)
            ),
        )
        for file in found
    )
    commit = conflict.change.commit.id
    earlier = commit if history.contains(onto, commit) else copies.get(commit)
    hints = Hints(files, earlier_copy=earlier)
    age = {commit: index for index, commit in enumerate(touched)}
    useful = sorted(set(candidates) - present, key=lambda c: (age.get(c, len(age)), c.id))
    with suppress(GitError):  # out of time: who wrote the lines is still worth telling
        for combination in islice(_combinations(useful, set(wrote)), _MAX_TRIALS):
            if trials.is_enough(combination):
                return replace(hints, enough=tuple(map(Origin, combination)))
    return hints


def is_enough(repo: Repo, first: Sequence[Change], landed: Landed, onto: str) -> bool:
    """Whether `first`, and then what landed, apply to the target with no conflict."""
    prefetch(repo, first, [onto])
    return apply_all(repo, [*first, *landed.changes], repo.objects.tree(onto)) is not None


class _Trials:
    def __init__(self, repo: Repo, landed: Landed, onto: str) -> None:
        self._repo = repo
        self._landed = landed
        self.start = repo.objects.tree(onto)
        self.after = cache(self._after)

    def _after(self, commits: tuple[Commit, ...]) -> str | None:
        tree = self.after(commits[:-1]) if commits[1:] else self.start
        return tree and apply_all(self._repo, [Change.of(commits[-1])], tree)

    def is_enough(self, commits: tuple[Commit, ...]) -> bool:
        tree = self.after(commits)
        return tree is not None and apply_all(self._repo, self._landed.changes, tree) not in (
            None,
            tree,
        )


def _combinations(newest_first: list[Commit], wrote: set[Commit]) -> Iterator[tuple[Commit, ...]]:
    """Smaller sets first, and within a size those with the most writers of the lines."""
    for size in range(1, MAX_PREREQUISITES + 1):
        sets = sorted(combinations(newest_first, size), key=lambda c: len(set(c) - wrote))
        likely = (c for c in sets if size == 1 or wrote.intersection(c))
        yield from (c[::-1] for c in islice(likely, _MAX_TRIALS // MAX_PREREQUISITES))


def _small(repo: Repo, commits: list[Commit]) -> list[Commit]:
    """A sweeping commit is no advice, and would be a large download."""
    commits = commits[: 2 * _MAX_CANDIDATES]
    edits = repo.objects.compare([trees_of(repo.objects, Change.of(c)) for c in commits])
    return [
        c
        for c, listed in zip(commits, edits, strict=True)
        if len(listed) <= _MAX_FILES_IN_CANDIDATE
    ]


def _is_copy(commit: Commit, originals: Sequence[Commit]) -> bool:
    return bool(picked_from(commit.message) & {original.id for original in originals})
