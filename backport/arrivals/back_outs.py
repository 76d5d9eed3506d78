"""Whether a copy still stands: reverts that say so, and back-outs by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from backport.arrivals.branch import Branch, authored_at, paths_of
from backport.arrivals.file_contents import Contents
from backport.arrivals.leads import Part
from backport.arrivals.likeness import MAX_FILES, Patch
from backport.arrivals.lookalikes import Lookalikes
from backport.git.objects import FileEdit, blob_ids
from backport.model.commits import Commit
from backport.model.evidence import Copy, Evidence, Finding
from backport.text.revert_claims import Name

_MAX_SUSPECTS = 50
_BY_LIKENESS = (
    Evidence.EQUAL_PATCH,
    Evidence.SAME_LINES,
    Evidence.SAME_AUTHORSHIP,
    Evidence.SAME_SUBJECT,
)


@dataclass(frozen=True)
class Gone:
    """A copy whose lines read as they did before."""

    position: int
    patch: Patch  # what it did for the change

    @property
    def witness(self) -> FileEdit:
        """The file by which to tell when it went. Added files also go for other reasons."""
        return next((edit for edit in self.patch.edits if edit.old), self.patch.edits[0])


@dataclass(frozen=True)
class Fate:
    """What became of a part's copies."""

    finding: Finding
    gone: Gone | None = None


class BackOuts:
    def __init__(self, branch: Branch, contents: Contents, lookalikes: Lookalikes) -> None:
        self._branch = branch
        self._contents = contents
        self._lookalikes = lookalikes

    def _patch(self, position: int) -> Patch:
        return self._contents.patch(self._branch.trees(position))

    def outcomes(self, cases: Sequence[tuple[Part, Mapping[int, Copy]]]) -> list[Finding]:
        """The copies of each part are given best first."""
        objects = self._branch.repo.objects
        merged = (
            objects.entry(tree, edit.path)
            for _, copies in cases
            for position in copies
            if (tree := self._merged_tree(position))
            for edit in self._patch(position).edits[:MAX_FILES]
        )
        if self._branch.repo.downloads:
            self._branch.repo.need_blobs((), blob_ids(merged))
        fates = [self._fate(part, copies) for part, copies in cases]
        gone = [fate.gone for fate in fates if fate.gone is not None]
        suspects = {each: self._suspects(each) for each in gone}
        versions = (
            objects.entry(self._branch.commits[later].tree, each.witness.path)
            for each, laters in suspects.items()
            for later in laters
        )
        self._branch.repo.need_blobs((), blob_ids(versions))
        findings = []
        for (part, copies), fate in zip(cases, fates, strict=True):
            finding = fate.finding
            if fate.gone is not None:
                finding = self._blame(fate.gone, copies[fate.gone.position], suspects[fate.gone])
            findings.append(Finding() if self._is_old_story(part, copies, finding) else finding)
        return findings

    def _fate(self, part: Part, copies: Mapping[int, Copy]) -> Fate:
        branch = self._branch
        if not copies:
            return Fate(Finding())
        by_hand = [later for position in copies for later in self._inverses(position)]
        touched = set(paths_of(branch.repo.objects.edits(*part.trees)))

        def names_at(position: int) -> set[Name]:
            names = branch.names_at(position)
            for inner in branch.side_of(position):
                if (
                    touched.intersection(paths_of(branch.edits[inner]))
                    and position not in inner_copies
                ):
                    names |= branch.names_at(inner)
            return names

        # A merge of many commits is not undone by reverting one that is not our copy.
        inner_copies = {merge for position in copies for merge in branch.merges_of(position)}
        # A merge repeats its commits' claims, but does not bring back one that they reverted.
        arrivals = [position for position in copies if position not in inner_copies]
        revert = branch.reverts.standing(part.names, arrivals, names_at, by_hand)
        if revert is not None:
            return Fate(_reverted_by(branch.commits[revert]))
        earlier = branch.reverts.standing(part.names, [min(arrivals)], names_at, by_hand)
        standing = [p for p in copies if earlier is None or p > earlier] or list(copies)
        for position in standing:
            patch = self._share_of(part, position)
            if (finding := self._in_the_files(position, patch, copies[position])) is not None:
                return Fate(finding)
        return Fate(Finding(), Gone(standing[0], self._share_of(part, standing[0])))

    def _share_of(self, part: Part, position: int) -> Patch:
        """The copy's patch, or only the part's if that has gone from a squash of more."""
        copy, own, branch = self._patch(position), self._contents.patch(part.trees), self._branch

        def lacks(tree: str) -> bool:
            return self._contents.all_read_as_before(own, own.main_edits, tree)

        is_inside = own.lines < copy.lines and {*paths_of(own.edits)} <= {*paths_of(copy.edits)}
        has_gone = is_inside and lacks(branch.tree) and not lacks(branch.commits[position].tree)
        return own if has_gone else copy

    def _inverses(self, position: int) -> list[int]:
        """Later commits that do exactly the opposite."""
        patch, opposites = self._patch(position), self._lookalikes.later_opposites(position)
        return [later for later in opposites if patch.is_undone_by(self._patch(later))]

    def _in_the_files(self, position: int, patch: Patch, copy: Copy) -> Finding | None:
        """None if all that the copy changed reads as it did before."""
        tree, contents = self._branch.tree, self._contents
        main = patch.main_edits
        if not main or not contents.all_read_as_before(patch, main, tree):
            # A merge may have settled a conflict by dropping the copy's side.
            merged = self._merged_tree(position)
            kept = not merged or all(contents.has_added_lines(patch, e, merged) for e in main)
            return Finding(copy if kept else replace(copy, certain=False))
        if contents.all_read_as_before(patch, patch.edits, tree):
            return None
        return Finding(replace(copy, certain=False))  # only its tests or notes are left

    def _merged_tree(self, position: int) -> str | None:
        """The branch just after a person merged this commit's files. GitHub settles no conflict."""
        branch, objects = self._branch, self._branch.repo.objects

        def took_its_side(merge: Commit) -> bool:
            sides = [objects.tree(parent) for parent in merge.parents[1:]]
            return all(
                objects.entry(merge.tree, path) == objects.entry(side, path)
                for path in paths_of(branch.edits[position])
                for side in sides
            )

        by_hand = (
            branch.commits[at] for at in branch.merges_of(position) if not branch.numbers[at]
        )
        settled = [merge for merge in by_hand if not took_its_side(merge)]
        return settled[-1].tree if settled else None

    def _suspects(self, gone: Gone) -> list[int]:
        touching = self._branch.by_path[gone.witness.path]
        merges = set(self._branch.merges_of(gone.position))
        return [p for p in touching if p > gone.position and p not in merges][-_MAX_SUSPECTS:]

    def _blame(self, gone: Gone, copy: Copy, suspects: Sequence[int]) -> Finding:
        branch, patch, edit = self._branch, gone.patch, gone.witness
        for later in suspects:
            if self._contents.reads_as_before(patch, edit, branch.commits[later].tree):
                if not edit.old and any(not each.old for each in branch.edits[later]):
                    return Finding(replace(copy, certain=False))  # the file may have moved
                return _reverted_by(branch.commits[later])
        return Finding()  # a merge dropped it on the way in

    def _is_old_story(self, part: Part, copies: Mapping[int, Copy], finding: Finding) -> bool:
        """A change that is made again after a revert looks like its own reverted copy."""
        if not finding.reverted_by:
            return False
        branch = self._branch
        undone_at = authored_at(branch.commits[branch.position[finding.reverted_by]])
        own = any(
            copy.evidence not in _BY_LIKENESS and branch.commits[position].time >= part.commit.time
            for position, copy in copies.items()
        )
        return not own and undone_at < part.commit.time


def _reverted_by(commit: Commit) -> Finding:
    return Finding(reverted_by=commit.id, reverted_at=commit.time)
