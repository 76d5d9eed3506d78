"""Reads the own commits of many pull requests into one branch, together."""

from collections import defaultdict
from collections.abc import Sequence
from posixpath import basename

from backport.git.objects import Pair, blob_ids
from backport.git.repository import Repo
from backport.model.commits import Commit, Landed
from backport.model.pulls import PullRequest
from backport.picking.merging import edits_of
from backport.picking.topic import LISTING_LIMIT
from backport.text.backport_claims import claims_of_message
from backport.text.revert_claims import Name, id_names


class PullHeads:
    def __init__(self, repo: Repo, tip: str, pulls: Sequence[PullRequest]) -> None:
        """The branch's history must have been fetched."""
        self._repo = repo
        self._tip = tip
        heads = sorted({pull.head_sha for pull in pulls})
        repo.target.fetch_commits(sorted(repo.objects.missing(heads)), LISTING_LIMIT)
        self._parents = repo.history.parents_in(heads, [tip])
        self._trees: dict[PullRequest, Pair] = {}
        self._picked_by: dict[Name, set[PullRequest]] = defaultdict(set)
        for pull in pulls:
            commits, fork = self._walk(pull.head_sha)
            if commits and fork:
                self._trees[pull] = repo.objects.tree(fork), commits[0].tree
            for commit in commits:
                for name in id_names(claims_of_message(commit.message).picked):
                    self._picked_by[name].add(pull)
        repo.objects.compare([trees for pull, trees in self._trees.items() if pull.state == "open"])

    def _walk(self, head: str) -> tuple[list[Commit], str | None]:
        """Along first parents, newest first, and the newest commit of the branch that it has."""
        commits: list[Commit] = []
        merged_in: list[str] = []
        line = [head]
        while line and line[0] in self._parents and len(commits) < LISTING_LIMIT:
            commits.append(self._repo.objects.commit(line[0]))
            merged_in += [oid for oid in self._parents[line[0]][1:] if oid not in self._parents]
            line = self._parents[line[0]][:1]
        return commits, next(iter(merged_in + line), None)

    def naming(self, landed: Landed) -> set[PullRequest]:
        """Those whose cherry-pick lines name the whole change, or every commit of it."""

        def naming_all(ids: Sequence[str]) -> set[PullRequest]:
            return set.intersection(*(self._picked_by.get(name, set()) for name in id_names(ids)))

        whole = naming_all([landed.whole.commit.id]) if landed.whole.is_one_commit else set()
        return whole | naming_all([change.commit.id for change in landed.changes])

    def shares_files(self, pull: PullRequest, landed: Landed) -> bool:
        objects = self._repo.objects
        edits = objects.edits(*self._trees[pull]) if pull in self._trees else ()
        names = {basename(edit.path) for edit in edits_of(objects, landed.whole)}
        return any(basename(edit.path) in names for edit in edits)

    def no_longer_merging(self, pulls: Sequence[PullRequest]) -> set[PullRequest]:
        """We ask git, as GitHub's listings do not say."""
        objects, tree = self._repo.objects, self._repo.objects.tree(self._tip)
        overlapping, needed = {}, set[str]()
        for pull in (pull for pull in pulls if pull in self._trees):
            base, head = self._trees[pull]
            for edit in objects.edits(base, head):
                if (now := objects.entry(tree, edit.path)) not in (edit.old, edit.new):
                    overlapping[pull] = base, tree, head
                    needed |= blob_ids([edit.old, edit.new, now])
        self._repo.need_blobs((), needed)
        conflicts = self._repo.merger.would_conflict(list(overlapping.values()))
        return {pull for pull, conflict in zip(overlapping, conflicts, strict=True) if conflict}
