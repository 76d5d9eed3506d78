"""Weighs the leads to each change against what the commits hold and what came after them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from posixpath import dirname

from backport.arrivals.branch import Branch, paths_of
from backport.arrivals.leads import Lead, Leads, Part, Question
from backport.arrivals.patches import Contents, Patch, is_code, main_edits
from backport.arrivals.reverts import Copies, reverted_by, standing_copies
from backport.arrivals.wholeness import Account, Wholeness
from backport.git.merge import Merge
from backport.git.objects import FileEdit, Pair
from backport.model.commits import Copy, Evidence, Finding, Landed
from backport.picking.merge import merge_change, prefetch

_MIN_SAME_LINES = 3  # fewer are the same by chance too often
_RANK = {evidence: rank for rank, evidence in enumerate(Evidence)}


@dataclass(frozen=True)
class Outcome:
    """What became of one part of a change."""

    lead: Lead | None  # to the best of its copies that stand
    account: Account
    revert: Finding


def judge(
    branch: Branch,
    questions: Sequence[Question],
    *,
    read_tip: bool = True,
    wholeness: Wholeness | None = None,
) -> list[Finding]:
    """A finding for each question, from a number of downloads that does not grow with them.

    `read_tip` looks for each change in the tip's files even if no commit leads to it.
    `wholeness` lets several calls about this branch share what they read and work out.
    """
    wholeness = wholeness or Wholeness(branch, Contents(branch.repo))
    return Hearing(questions, read_tip, wholeness).findings()


def dropped_by_merges(branch: Branch, commits: Collection[str], contents: Contents) -> set[str]:
    """Those of the branch's own commits, already judged, whose code a merge did not all take."""
    positions = [branch.position[oid] for oid in commits]
    questions = [Question(Landed.of(branch.commits[at])) for at in positions]
    parts = map(Leads(branch, questions).whole, questions)
    accounts = [Account(part, [at], True) for part, at in zip(parts, positions, strict=True)]
    accounts = Wholeness(branch, contents).settle(accounts)
    return {
        branch.commits[at].id
        for at, account in zip(positions, accounts, strict=True)
        if branch.came_by_empty_merge(at) or account.removed_by.intersection(branch.merges_of(at))
    }


class Hearing:
    """Many questions about one branch, which share their downloads and their git processes."""

    def __init__(self, questions: Sequence[Question], read_tip: bool, wholeness: Wholeness) -> None:
        self._branch = branch = wholeness.branch
        self._read_tip = read_tip
        self._contents = wholeness.contents
        self._wholeness = wholeness
        leads = Leads(branch, questions)
        # Each is a whole change, followed by its commits if it has several.
        self._changes = [[leads.whole(each), *leads.parts(each.landed)] for each in questions]
        self._wholes = [question.landed.whole for question in questions]
        self._is_undone = cache(lambda at: not all(brings for _, brings in branch.turns((), [at])))
        self._plainly_absent: set[Pair] = set()
        self._alike: dict[Pair, list[int]] = {}
        self._by_lines: dict[int, dict[int, list[int]]] = {}

    def blobs(self) -> tuple[set[str], set[str]]:
        """What it reads from the source and from the target, unless code has moved or gone."""
        parts = [part for parts in self._changes if self._is_led(parts) for part in parts]
        positions = {lead.position for part in parts for lead in part.leads}
        positions.update(*map(self._in_the_same_files, parts))
        copies = [self._branch.trees(position) for position in positions]
        return self._contents.blobs([part.trees for part in parts], copies, self._branch.tree)

    def findings(self) -> list[Finding]:
        self._load()
        traced = [self._trace(each[0], each[1:]) for each in self._changes]
        outcomes = iter(self._outcomes([each for parts in traced for each in parts]))
        findings = [self._together([next(outcomes) for _ in parts]) for parts in traced]
        return self._with_the_tip(findings) if self._read_tip else findings

    # Finding the copies

    def _in_the_same_files(self, part: Part) -> list[int]:
        paths = paths_of(self._branch.repo.objects.edits(*part.trees))
        return [] if part.trees in self._plainly_absent else self._branch.by_paths.get(paths, [])

    def _undone(self, part: Part) -> list[int]:
        """The commits to its files that the branch has taken back."""
        return list(filter(self._is_undone, self._in_the_same_files(part)))

    def _is_led(self, parts: Sequence[Part]) -> bool:
        return any(part.leads or self._in_the_same_files(part) for part in parts)

    def _load(self) -> None:
        """Reads few patches: equal ones touch the same files, and grow each by as many bytes."""
        branch, contents = self._branch, self._contents
        if branch.repo.downloads:
            self._plainly_absent = self._find_plainly_absent() if self._read_tip else set()
            branch.repo.need_blobs(*self.blobs())
        compared = [p for parts in self._changes for p in parts if self._in_the_same_files(p)]
        near = sorted({at for part in compared for at in self._in_the_same_files(part)})
        contents.measure([*map(branch.trees, near), *(part.trees for part in compared)])
        by_shape = defaultdict(list)
        for position in near:
            by_shape[contents.shape(branch.trees(position))].append(position)
        self._alike = {part.trees: by_shape[contents.shape(part.trees)] for part in compared}
        parts = [
            part
            for parts in self._changes
            if any(
                part.leads or self._alike.get(part.trees) or self._undone(part) for part in parts
            )
            for part in parts
        ]
        copies = {lead.position for part in parts for lead in part.leads}
        copies.update(*self._alike.values())
        contents.read([*(part.trees for part in parts), *map(branch.trees, sorted(copies))])

    def _find_plainly_absent(self) -> set[Pair]:
        """On a fresh merge, this spares a download of files that could not change the answer."""
        branch, contents = self._branch, self._contents
        pairs = [
            part.trees
            for parts in self._changes
            for part in parts
            if (near := self._in_the_same_files(part))
            and all(brings for at in near for _, brings in branch.turns(part.names, [at]))
        ]
        contents.fetch(pairs, [], branch.tree)
        return {pair for pair in pairs if contents.reads_as_before(pair, branch.tree)}

    def _patch(self, position: int) -> Patch:
        return self._contents.patch(self._branch.trees(position))

    def _trace(self, whole: Part, parts: Sequence[Part]) -> list[tuple[Part, Copies]]:
        """The copies of each part. A copy of the whole is a copy of every part."""
        of_whole = list(self._copies(whole))
        if not parts:
            return [(whole, _best_first(of_whole))]
        of_parts = [list(self._copies(part)) for part in parts]
        # Where commits were picked one by one, "backport of #41" does not fill a gap.
        covering = [lead for lead in of_whole if lead.can_be_certain or not any(of_parts)]
        return [
            (replace(part, names=part.names | whole.names), _best_first([*own, *covering]))
            for part, own in zip(parts, of_parts, strict=True)
        ]

    def _copies(self, part: Part) -> Iterator[Lead]:
        """Each commit that brought the part in, once for each piece of evidence."""
        for lead in (*part.leads, *self._by_content(part), *self._by_result(part)):
            if not self._branch.was_discarded(lead.position) and (
                lead.evidence is not Evidence.SAME_SUBJECT
                or self._patch(lead.position).has_much_of(self._contents.patch(part.trees))
            ):
                yield replace(lead, is_vouched=False) if self._is_belied(part, lead) else lead

    def _is_belied(self, part: Part, lead: Lead) -> bool:
        """A rebase drops a commit of our backport if the branch ever had one like it."""
        contents, tree = self._contents, self._branch.tree
        edits = main_edits(self._branch.repo.objects.edits(*part.trees))
        return (
            lead.is_vouched
            and lead.evidence is Evidence.BACKPORT
            and any(contents.wants(part.trees, edit, tree) for edit in edits)
        )

    def _by_result(self, part: Part) -> Iterator[Lead]:
        """A copy that nothing names shows in the files, and after its revert only in old ones."""
        for position in self._undone(part):
            trees = self._branch.trees(position)
            before, after = (self._contents.is_made_in(part.trees, tree) for tree in trees)
            if after and not before:
                yield Lead(position, Evidence.CHANGES_NOTHING)

    def _by_content(self, part: Part) -> Iterator[Lead]:
        alike = self._alike.get(part.trees, [])
        if {lead.position for lead in part.leads if lead.can_be_certain}.issuperset(alike):
            return
        if (by_lines := self._by_lines.get(alike[0])) is None:
            by_lines = self._by_lines[alike[0]] = defaultdict(list)
            for position in alike:
                by_lines[hash(self._patch(position).lines)].append(position)
        source = self._contents.patch(part.trees)
        for position in by_lines.get(hash(source.lines), ()):
            if self._patch(position).equals(source):
                has_twin = all(
                    self._contents.wants(part.trees, e, self._branch.tree) for e in source.edits
                )
                yield Lead(position, Evidence.EQUAL_PATCH, can_be_certain=not has_twin)
            elif len(source.new_or_gone) >= _MIN_SAME_LINES:
                yield Lead(position, Evidence.SAME_LINES)

    # Testing them against the files

    def _outcomes(self, traced: Sequence[tuple[Part, Copies]]) -> list[Outcome]:
        branch = self._branch
        fates = [standing_copies(branch, part, copies) for part, copies in traced]
        accounts = [
            Account(part, list(standing), any(lead.is_vouched for lead in standing.values()))
            for (part, _), (standing, _) in zip(traced, fates, strict=True)
        ]
        accounts = self._wholeness.settle(accounts)
        outcomes = []
        for (part, copies), (standing, revert), account in zip(
            traced, fates, accounts, strict=True
        ):
            if account.removed_by and not account.present:
                standing, revert = {}, max(account.removed_by)
            best = next(iter(standing.values()), None)
            outcomes.append(Outcome(best, account, reverted_by(branch, part, copies, revert)))
        return outcomes

    def _together(self, outcomes: Sequence[Outcome]) -> Finding:
        """A change has arrived only as surely as its least sure commit."""
        branch, contents = self._branch, self._contents
        leads = [each.lead for each in outcomes if each.lead]
        # A pull request may undo one of its own commits.
        own = {branch.commits[at].id for each in outcomes for at in each.account.copies}
        absent = [each for each in outcomes if not each.lead and each.revert.reverted_by not in own]
        # A commit that would change nothing on the branch is left out of a backport.
        if not leads or not all(
            self._read_tip and contents.is_made_in(each.account.part.trees, branch.tree)
            for each in absent
        ):
            return next((each.revert for each in absent if each.revert.reverted_by), Finding())
        lead = max(reversed(leads), key=_weakness)
        accounts = [each.account for each in outcomes if each.lead]
        left_out = {path for account in accounts for path in account.left_out if is_code(path)}
        if not lead.is_vouched and not any(account.present for account in accounts):
            left_out = left_out or accounts[0].part.paths  # a name alone is no copy
        shown = () if lead.evidence is Evidence.WRITER else tuple(sorted(left_out))
        commit, pull = branch.commits[lead.position], lead.pull or branch.pull_of(lead.position)
        return Finding(
            Copy(commit.id, lead.evidence, lead.can_be_certain and not shown, pull, shown)
        )

    def _with_the_tip(self, findings: list[Finding]) -> list[Finding]:
        """Where a pick would change nothing, a likely copy still tells which commit it was."""
        branch, accounts = self._branch, {}
        for index in self._changing_nothing([i for i, x in enumerate(findings) if not x.arrived]):
            whole = self._changes[index][0]
            # The first commit to touch a file may have added it whole, beside the one in use.
            firsts = {min(branch.by_path[path]) for path in whole.paths & branch.by_path.keys()}
            accounts[index] = Account(whole, sorted(firsts), is_vouched=True)
        settled = self._wholeness.settle(list(accounts.values()))
        for index, account in zip(accounts, settled, strict=True):
            left_out = tuple(sorted(filter(is_code, account.left_out)))
            known = findings[index].copy or Copy(branch.tip, Evidence.CHANGES_NOTHING, False)
            if not (left_out and findings[index].copy):
                known = Copy(
                    known.commit, Evidence.CHANGES_NOTHING, not left_out, known.pull, left_out
                )
            findings[index] = Finding(known)
        return findings

    def _changing_nothing(self, indices: Sequence[int]) -> list[int]:
        repo, tree, contents = self._branch.repo, self._branch.tree, self._contents

        def is_plainly_new(edit: FileEdit) -> bool:
            """A pick would make it. Only where its folder has gone could a file land elsewhere."""
            is_as_before = repo.objects.entry(tree, edit.path) == edit.old
            folder = dirname(edit.path)
            return is_as_before and bool(edit.old or not folder or repo.objects.entry(tree, folder))

        pairs = {
            index: self._changes[index][0].trees
            for index in indices
            if (edits := repo.objects.edits(*self._changes[index][0].trees))
            and not any(map(is_plainly_new, edits))
        }
        prefetch(repo, [self._wholes[index] for index in pairs], [self._branch.tip])
        contents.read(list(pairs.values()))
        return [
            index
            for index, pair in pairs.items()
            if contents.is_made_in(pair, tree)
            or (contents.may_have(pair, tree) and merge_change(repo, pair, tree) == Merge(tree))
        ]


def _weakness(lead: Lead) -> tuple[bool, int, bool]:
    return not lead.can_be_certain, _RANK[lead.evidence], not lead.is_vouched


def _best_first(leads: Sequence[Lead]) -> Copies:
    """Each commit once, with its best evidence. Among equals, the newest comes first."""
    copies: Copies = {}
    for lead in sorted(leads, key=lambda lead: (_weakness(lead), -lead.position)):
        copies.setdefault(lead.position, lead)
    return copies
