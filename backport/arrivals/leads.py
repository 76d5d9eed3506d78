"""Finds the commits that may be a change's copy, by messages and file names alone."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from backport.arrivals.branch import Branch, authored_at, authorship, paths_of
from backport.arrivals.patches import main_edits
from backport.formats.claims import Claims, bare_title, claims_of_message, own_pull, title_key
from backport.formats.reverts import Name, id_names
from backport.git.objects import Pair
from backport.model.commits import Change, Commit, Copy, Evidence, Landed
from backport.model.errors import BackportError
from backport.picking.merge import trees_of

_MAX_FETCHED_LINKS = 20
_MAX_HOPS = 3
_MAX_NAMESAKES = 10


@dataclass(frozen=True)
class Question:
    landed: Landed
    pull: int | None = None  # its number in the source's repository
    vouched: Sequence[Copy] = ()  # copies that are known from pull requests


@dataclass(frozen=True)
class Lead:
    position: int
    evidence: Evidence
    can_be_certain: bool = False  # if the files bear it out
    is_vouched: bool = False  # it was whole when it was made, whatever the files say
    pull: int | None = None


@dataclass(frozen=True)
class Part:
    """One commit of a change, or the whole of it, and the leads to it."""

    commit: Commit
    trees: Pair
    whole: Pair
    paths: set[str]  # the whole's code files, or all of its files if it has no code
    leads: list[Lead]
    names: set[Name]  # what a revert that was itself backported would call it


class Leads:
    def __init__(self, branch: Branch, questions: Sequence[Question]) -> None:
        self._branch = branch
        self._repo = repo = branch.repo
        self._same_repo = repo.source is repo.target
        changes = [c for each in questions for c in (each.landed.whole, *each.landed.changes)]
        repo.objects.compare([trees_of(repo.objects, change) for change in changes])
        self._indirect = self._follow_links(changes)

    def whole(self, question: Question) -> Part:
        """The leads to commits that would hold all of the change."""
        landed, branch = question.landed, self._branch
        # After a rebase merge, the last commit's id and subject stand for that commit alone.
        one_commit = len(landed.changes) < 2 or landed.whole.is_one_commit
        part = self._part(landed.whole, landed, by_commit=one_commit)
        for copy in question.vouched:
            if (position := branch.position.get(copy.commit)) is not None:
                is_ours = copy.evidence is Evidence.BACKPORT
                is_vouched = copy.certain and (is_ours or copy.evidence is Evidence.WRITER)
                can_be_certain = copy.certain or is_ours
                part.leads.append(
                    Lead(position, copy.evidence, can_be_certain, is_vouched, copy.pull)
                )
                part.names.update([copy.pull] if copy.pull else [])
        message = landed.whole.commit.message
        numbers = {n for name, n in claims_of_message(message).pulls if not name}
        for number in filter(None, {question.pull or own_pull(message), *numbers}):
            part.leads.extend(self._claiming(number))
            part.names.update([number] if self._same_repo else [])
        return part

    def _part(self, change: Change, landed: Landed, by_commit: bool = True) -> Part:
        branch, commit, objects = self._branch, change.commit, self._repo.objects
        trees, whole = trees_of(objects, change), trees_of(objects, landed.whole)
        paths = set(paths_of(main_edits(objects.edits(*whole))))
        if not by_commit:
            return Part(commit, trees, whole, paths, [], set())
        leads = list(self._naming(commit.id))
        # The change may be a backport itself, of something that reached this branch another way.
        claims = claims_of_message(commit.message)
        for origin in claims.commits:
            is_picked = origin in claims.picked
            evidence = Evidence.NAMED if is_picked else Evidence.CLAIMED
            leads += (
                Lead(lead.position, evidence, is_picked) if lead.can_be_certain else lead
                for lead in self._naming(origin)
            )
        for position in branch.by_date.get(commit.date.partition(" ")[0], ()):
            if authorship(branch.commits[position]) == authorship(commit):
                leads.append(Lead(position, Evidence.SAME_AUTHORSHIP))
        for position in branch.by_title.get(title_key(commit.subject), ())[-_MAX_NAMESAKES:]:
            if branch.commits[position].time >= authored_at(commit):
                leads.append(Lead(position, Evidence.SAME_SUBJECT))
        return Part(commit, trees, whole, paths, leads, id_names([commit.id, *claims.commits]))

    def _naming(self, oid: str) -> Iterator[Lead]:
        branch = self._branch
        (name,) = id_names([oid])
        for position in (*branch.by_name.get(name, ()), *self._indirect.get(name, ())):
            claims = branch.claims[position]
            if branch.commits[position].id.startswith(oid):
                yield Lead(position, Evidence.IN_HISTORY, can_be_certain=True)
            elif _is_among(oid, claims.picked) or position in self._indirect.get(name, ()):
                yield Lead(position, Evidence.NAMED, can_be_certain=True)
            elif _is_among(oid, claims.commits):
                yield Lead(position, Evidence.CLAIMED)

    def parts(self, landed: Landed) -> list[Part]:
        """The commits that may have been picked one by one. None if there is only the whole."""
        changes = self._picked_originals(landed) or landed.changes
        if tuple(changes) == (landed.whole,):
            return []
        parts = (self._part(change, landed) for change in changes)
        return [part for part in parts if part.trees[0] != part.trees[1]]

    def _picked_originals(self, landed: Landed) -> list[Change]:
        """The commits that a squash or a rebase replaced, if the branch names each of them."""
        objects, ids = self._repo.objects, sorted(landed.originals)
        if not any(name in self._branch.by_name for name in id_names(ids)) or objects.missing(ids):
            return []
        commits = [commit for commit in map(objects.commit, ids) if len(commit.parents) == 1]
        if objects.missing(commit.parents[0] for commit in commits):
            return []
        named = all(any(self._naming(commit.id)) for commit in commits)
        return [Change.of(c) for c in sorted(commits, key=authored_at)] if named else []

    def _claiming(self, number: int) -> Iterator[Lead]:
        branch, source = self._branch, self._repo.source.repository
        for position in branch.by_name.get(number, ()):
            kept_subject = self._same_repo and branch.numbers[position] == number
            if kept_subject or branch.claims[position].names_pull(number, source, self._same_repo):
                yield Lead(position, Evidence.CLAIMED)

    def _follow_links(self, changes: Sequence[Change]) -> dict[Name, list[int]]:
        """For backports of backports: the commits that name a commit which names this one."""
        branch, objects = self._branch, self._repo.objects
        asked = {change.commit.id for change in changes}
        landed_at = min((change.commit.time for change in changes), default=0)
        paths = {e.path for change in changes for e in objects.edits(*trees_of(objects, change))}
        links = [
            (position, oid)
            for position, claims in enumerate(branch.claims)
            if claims.picked and branch.commits[position].time >= landed_at
            if not claims.picked & asked and paths.intersection(paths_of(branch.edits[position]))
            for oid in claims.picked
            if len(oid) == len(branch.tip)
        ]
        if self._repo.downloads and len(links) > _MAX_FETCHED_LINKS:
            titles = {bare_title(change.commit.subject) for change in changes}
            links = [x for x in links if bare_title(branch.commits[x[0]].subject) in titles]
        found = defaultdict(list)
        for _ in range(_MAX_HOPS):
            named = self._claims_of({oid for _, oid in links})
            links = [
                (at, origin) for at, oid in links if oid in named for origin in named[oid].picked
            ]
            for position, origin in links:
                found[id_names([origin]).pop()].append(position)
            links = [
                link for link in links if link[1] not in asked and len(link[1]) == len(branch.tip)
            ]
        return dict(found)

    def _claims_of(self, ids: set[str]) -> dict[str, Claims]:
        objects = self._repo.objects
        if absent := objects.missing(ids):
            # Such a line often names a commit that is gone, or in another repository.
            with suppress(BackportError):
                self._repo.target.fetch_commits(absent, 1)
        present = ids - objects.missing(absent)
        return {oid: claims_of_message(objects.commit(oid).message) for oid in present}


def _is_among(oid: str, ids: Collection[str]) -> bool:
    """Either side may be abbreviated."""
    return any(oid.startswith(other) or other.startswith(oid) for other in ids)
