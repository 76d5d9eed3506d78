"""Looks for the earlier commits that a conflicting change needs and the target lacks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from backport.git.process import GitError
from backport.git.repository import Repo
from backport.model.commits import Commit, Landed
from backport.model.hints import Authorship, Hints, Origin
from backport.model.picks import Conflict
from backport.picking.message import picked_from
from backport.prerequisites.authorship import Writers, writers
from backport.prerequisites.trials import Lineup, Trials

SECONDS = 30
HISTORY_DEPTH = 1000
_MAX_WRITERS = 8  # of one file
_MAX_CANDIDATES = 30  # of each kind


def find_hints(repo: Repo, landed: Landed, conflict: Conflict, onto: str) -> Hints:
    """Call it within a time limit. It raises if that ends before there is anything to tell."""
    if (base := conflict.change.base) is None:
        return Hints()
    repo.source.fetch_commits([base, onto] if repo.source is repo.target else [base], HISTORY_DEPTH)
    repo.target.fetch_commits([onto], HISTORY_DEPTH)
    sides = _Sides(repo, landed, base, onto)
    found = writers(repo, conflict, sides.source, repo.history.lacking(conflict.head, base))
    wrote = [c for file in found for c in [*filter(sides.lacks, file.on_source)][:_MAX_WRITERS]]
    paths = [file.source_path for file in found]
    trials = Trials(repo, landed, onto)
    nearby = sides.touching(paths)[:_MAX_CANDIDATES]
    candidates = trials.admit([*dict.fromkeys([*wrote[:_MAX_CANDIDATES], *nearby])])
    present = {commit for commit in candidates if trials.changes_nothing(commit)}
    wrote = [commit for commit in wrote if commit not in present]
    commit = conflict.change.commit.id
    hints = Hints(
        tuple(sides.authorship(file, wrote) for file in found),
        earlier_copy=commit if repo.history.contains(onto, commit) else sides.copies.get(commit),
    )
    with suppress(GitError):  # out of time: who wrote the lines is still worth telling
        useful = [commit for commit in candidates if commit not in present]
        return replace(
            hints, enough=tuple(map(Origin, _search(sides, trials, useful, wrote, paths)))
        )
    return hints


class _Sides:
    """What each branch has that the other lacks."""

    def __init__(self, repo: Repo, landed: Landed, base: str, onto: str) -> None:
        self._repo = repo
        self.source = repo.history.lacking(base, onto)
        self._own = self._commits(repo.history.log([onto, f"^{base}"], HISTORY_DEPTH))
        self.copies = {
            oid: commit.id for commit in self._own for oid in picked_from(commit.message)
        }
        self._identities = {commit.identity for commit in self._own}
        # At the edge of a shallow fetch, a commit seems to have written every line.
        self._ignored = repo.history.edge() | landed.ids

    def _commits(self, ids: Sequence[str]) -> list[Commit]:
        return [self._repo.objects.commit(oid) for oid in ids]

    def lacks(self, commit: Commit) -> bool:
        copied = commit.id in self.copies or commit.identity in self._identities
        return not copied and commit.id not in self._ignored

    def touching(self, paths: Sequence[str], before: Commit | None = None) -> list[Commit]:
        """The source's commits to these files that the target lacks, newest first."""
        selection = (*before.parents[:1], *self.source[1:]) if before else self.source
        return [
            *filter(
                self.lacks, self._commits(self._repo.history.log(selection, HISTORY_DEPTH, paths))
            )
        ]

    def authorship(self, file: Writers, missing: Sequence[Commit]) -> Authorship:
        adapted = {self.copies.get(commit.id) for commit in file.on_source}
        own = (c for c in file.on_target if c in self._own and c.id not in adapted | self._ignored)
        lacked = (commit for commit in file.on_source if commit in missing)
        return Authorship(file.path, tuple(map(Origin, lacked)), tuple(map(Origin, own)))


def _search(
    sides: _Sides, trials: Trials, candidates: list[Commit], wrote: list[Commit], paths: list[str]
) -> Lineup:
    def newest_first(commits: list[Commit], paths: list[str]) -> list[Commit]:
        age = {commit.id: index for index, commit in enumerate(sides.touching(paths))}
        return sorted(dict.fromkeys(commits), key=lambda commit: age.get(commit.id, len(age)))

    if found := trials.search(newest_first(candidates, paths), wrote):
        return found
    # A writer of the lines may conflict in other files, and need something from those first.
    blocked = [commit for commit in wrote if commit.parents and commit in trials.blocked_by][:5]
    blockers = [
        c for commit in blocked for c in sides.touching(trials.blocked_by[commit], commit)[:6]
    ]
    if not (new := trials.admit([c for c in dict.fromkeys(blockers) if c not in candidates])):
        return ()
    paths = [*paths, *(path for commit in blocked for path in trials.blocked_by[commit])]
    nearby = [commit for commit in candidates if commit in wrote or commit in blockers]
    return trials.search(newest_first([*nearby, *new], paths), wrote)
