"""Looks for the earlier commits that a change needs and the target lacks."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property

from backport.arrivals.branch import Branch, authored_at
from backport.arrivals.judge import judge
from backport.arrivals.leads import Question
from backport.git.process import GitError
from backport.git.repo import Repo
from backport.model.commits import Change, Commit, Copy, Landed
from backport.model.hints import Authorship, Hints, Origin
from backport.model.picks import Conflict
from backport.names.origins import HISTORY_DEPTH, declined_for, fetch_history, with_origins
from backport.picking import conflicts
from backport.picking.merge import merge_change, trees_of
from backport.picking.message import picked_from
from backport.prerequisites.authorship import Writers, writers
from backport.prerequisites.trials import MAX_PREREQUISITES, Lineup, Trials, lacks_after

SECONDS = 30
_MAX_WRITERS = 8  # of one file
_MAX_CANDIDATES = 30  # of each kind


def find_hints(repo: Repo, landed: Landed, conflict: Conflict | None, onto: str) -> Hints:
    """With no conflict, it is about the names that the clean pick lacks.

    Call it within a time limit. It raises if that ends before there is anything to tell.
    """
    hints = _about_conflict(repo, landed, conflict, onto) if conflict else Hints()
    with suppress(GitError):
        return _with_names(repo, landed, hints, conflict, onto)
    return hints


def _with_names(
    repo: Repo, landed: Landed, hints: Hints, conflict: Conflict | None, onto: str
) -> Hints:
    """Adds the commits that brought lacking names. Each of them may lack further names."""
    if (base := landed.whole.base) is None:
        return hints
    lineup = [origin.commit for origin in hints.enough]
    lacks = lacks_after(repo, [*map(Change.of, lineup)], landed, onto)
    if lacks is None:
        lacks = declined_for(conflict.files) if conflict else ()
    while lacks:
        names: dict[tuple[str, Commit], list[str]] = defaultdict(list)
        for lack in with_origins(repo, lacks, base, onto):
            if lack.commit:
                names[lack.used_in, repo.objects.commit(lack.commit)].append(lack.name)
        rows = (Authorship(p, (Origin(c),), (), tuple(each)) for (p, c), each in names.items())
        hints = replace(hints, files=tuple(dict.fromkeys((*hints.files, *rows))))
        longer = {*lineup, *(commit for _, commit in names)}
        if not len(lineup) < len(longer) <= MAX_PREREQUISITES:
            break
        newest_first = repo.history.log(repo.history.lacking(base, onto), HISTORY_DEPTH)
        age = {oid: index for index, oid in enumerate(newest_first)}
        lineup = sorted(longer, key=lambda commit: (-age.get(commit.id, len(age)), commit.time))
        if (lacks := lacks_after(repo, [*map(Change.of, lineup)], landed, onto)) == ():
            return replace(hints, enough=tuple(map(Origin, lineup)))
    return hints


def _about_conflict(repo: Repo, landed: Landed, conflict: Conflict, onto: str) -> Hints:
    if (base := conflict.change.base) is None:
        return Hints()
    fetch_history(repo, base, onto)
    sides = _Sides(repo, landed, base, onto)
    blocking = {file.path for file in conflict.files}
    conflict = _with_settled_files(repo, conflict)
    found = writers(repo, conflict, sides.source, repo.history.lacking(conflict.head, base))
    # Whoever wrote the neighbouring entries of a list is named, but is no prerequisite.
    lists = {file.path for file in conflict.files if file.is_list}
    paths = [file.source_path for file in found if file.path not in lists]
    sides.lacking([commit for file in found for commit in file.on_source])  # all at once
    wrote = [c for file in found for c in sides.lacking(file.on_source)[:_MAX_WRITERS]]
    trials = Trials(repo, landed, onto, conflict)
    touching = sides.touching(paths) if paths else []
    nearby = sides.worth_trying(touching)[:_MAX_CANDIDATES]
    candidates = trials.admit([*dict.fromkeys([*wrote[:_MAX_CANDIDATES], *nearby])])
    present = {
        commit for commit in candidates if commit in wrote and trials.changes_nothing(commit)
    }
    wrote = [commit for commit in wrote if commit not in present]
    hints = Hints(tuple(sides.authorship(file, wrote) for file in found if file.path in blocking))
    if not paths:
        return hints
    with suppress(GitError):  # out of time: who wrote the lines is still worth telling
        if lists:
            wrote = [commit for commit in wrote if commit in touching]
        useful = [c for c in candidates if c not in present and (c in wrote or c in nearby)]
        return replace(
            hints, enough=tuple(map(Origin, _search(sides, trials, useful, wrote, paths)))
        )
    return hints


def _with_settled_files(repo: Repo, conflict: Conflict) -> Conflict:
    """Prerequisites must make the change apply with no resolver, so they must mend these too."""
    objects = repo.objects
    pair, tree = trees_of(objects, conflict.change), objects.tree(conflict.head)
    every = conflicts.file_conflicts(merge_change(repo, pair, tree))
    known = {file.path for file in conflict.files}
    return replace(conflict, files=(*conflict.files, *(f for f in every if f.path not in known)))


class _Sides:
    """What each branch has that the other lacks."""

    def __init__(self, repo: Repo, landed: Landed, base: str, onto: str) -> None:
        self._repo = repo
        self.source = repo.history.lacking(base, onto)
        self._own = set(repo.history.log([onto, f"^{base}"], HISTORY_DEPTH))
        self._onto = onto
        self._target: Branch | None = None
        self._read_since = 0
        self._log = cache(repo.history.log)
        self._copies: dict[str, Copy | None] = {}
        # At the edge of a shallow fetch, a commit seems to have written every line.
        self._ignored = repo.history.edge() | landed.ids

    def lacking(self, commits: Sequence[Commit]) -> list[Commit]:
        """Those of which the target has no copy, not even a likely one."""
        commits = [commit for commit in commits if commit.id not in self._ignored]
        if new := [commit for commit in commits if commit.id not in self._copies]:
            questions = [Question(Landed.of(commit)) for commit in new]
            findings = judge(self._target_since(new), questions, read_tip=False)
            self._copies |= {c.id: found.copy for c, found in zip(new, findings, strict=True)}
        return [commit for commit in commits if self._copies[commit.id] is None]

    def _target_since(self, commits: Sequence[Commit]) -> Branch:
        """Not only what the source lacks: a project may merge its release branches back."""
        since = min(map(authored_at, commits))
        if self._target is None or since < self._read_since:
            self._target, self._read_since = Branch(self._repo, self._onto, since=since), since
        return self._target

    def touching(self, paths: Sequence[str], before: Commit | None = None) -> list[Commit]:
        """The source's commits to these files, newest first."""
        selection = (*before.parents[:1], *self.source[1:]) if before else self.source
        ids = self._log(selection, HISTORY_DEPTH, tuple(paths))
        return [self._repo.objects.commit(oid) for oid in ids]

    def worth_trying(self, commits: Sequence[Commit]) -> list[Commit]:
        """Those with no obvious copy. `lacking` is slow, so it sees them only if they help."""
        return [
            commit
            for commit in commits
            if commit.id not in self._ignored
            and not self._copies.get(commit.id)
            and self._obviously_copied.isdisjoint((commit.id, commit.identity))
        ]

    @cached_property
    def _obviously_copied(self) -> set[object]:
        """The ids that the target's own commits name, and those commits' identities."""
        own = [self._repo.objects.commit(oid) for oid in self._own]
        return {sign for commit in own for sign in (commit.identity, *picked_from(commit.message))}

    def lacks_all(self, commits: Sequence[Commit]) -> bool:
        return len(self.lacking(commits)) == len(commits)

    def authorship(self, file: Writers, missing: Sequence[Commit]) -> Authorship:
        copies = (self._copies.get(commit.id) for commit in file.on_source)
        not_own = {copy.commit for copy in copies if copy} | self._ignored
        own = (c for c in file.on_target if c.id in self._own and c.id not in not_own)
        lacked = (commit for commit in file.on_source if commit in missing)
        return Authorship(file.path, tuple(map(Origin, lacked)), tuple(map(Origin, own)))


def _search(
    sides: _Sides, trials: Trials, candidates: list[Commit], wrote: list[Commit], paths: list[str]
) -> Lineup:
    def newest_first(commits: list[Commit], paths: list[str]) -> list[Commit]:
        age = {commit.id: index for index, commit in enumerate(sides.touching(paths))}
        return sorted(dict.fromkeys(commits), key=lambda commit: age.get(commit.id, len(age)))

    if found := trials.search(newest_first(candidates, paths), wrote, sides.lacks_all):
        return found
    # A writer of the lines may conflict in other files, and need something from those first.
    blocked = [commit for commit in wrote if commit.parents and commit in trials.blocked_by][:5]
    earlier = (sides.touching(trials.blocked_by[commit], commit) for commit in blocked)
    blockers = [c for commits in earlier for c in sides.worth_trying(commits)[:6]]
    if not (new := trials.admit([c for c in dict.fromkeys(blockers) if c not in candidates])):
        return ()
    paths = [*paths, *(path for commit in blocked for path in trials.blocked_by[commit])]
    nearby = [commit for commit in candidates if commit in wrote or commit in blockers]
    return trials.search(newest_first([*nearby, *new], paths), wrote, sides.lacks_all)
