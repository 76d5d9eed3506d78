"""Weighs the leads to each change against what the commits hold and what came after them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from backport.arrivals.back_outs import BackOuts
from backport.arrivals.branch import Branch
from backport.arrivals.file_contents import Contents
from backport.arrivals.leads import Lead, Leads, Overlap, Part, Question
from backport.arrivals.likeness import Patch
from backport.arrivals.lookalikes import Lookalikes
from backport.model.evidence import Copy, Evidence, Finding

_MIN_SAME_LINES = 3  # fewer are the same by chance too often
_RANK = {evidence: rank for rank, evidence in enumerate(Evidence)}
Copies = dict[int, Copy]  # by position


def judge(
    branch: Branch,
    questions: Sequence[Question],
    *,
    read_tip: bool = True,
    compare: bool = True,
    contents: Contents | None = None,
) -> list[Finding]:
    """A finding for each question, from a number of git processes that does not grow with them.

    `read_tip` looks for each change in the tip's files even if no commit leads to it.
    `compare` looks for equal patches among commits whose messages say nothing of the change.
    `contents` lets several calls share the patches that they read.
    """
    leads = Leads(branch, questions)
    cases = []
    for question in questions:
        case = [leads.whole(question), *leads.parts(question.landed)]
        cases.append(case if compare else [replace(part, has_lookalikes=False) for part in case])
    weighing = _Weighing(branch, read_tip, contents or Contents(branch.repo))
    weighing.load(cases)
    return weighing.decide(cases)


class _Weighing:
    def __init__(self, branch: Branch, read_tip: bool, contents: Contents) -> None:
        self._branch = branch
        self._read_tip = read_tip
        self._contents = contents
        self._lookalikes = Lookalikes(branch, self._contents)
        self._by_lines: dict[int, dict[int, list[int]]] = {}

    def load(self, cases: Sequence[Sequence[Part]]) -> None:
        branch, lookalikes = self._branch, self._lookalikes
        parts = [part for case in cases if self._is_worth_reading(case) for part in case]
        copies = {lead.position for part in parts for lead in part.leads}
        compared = [part.trees for part in parts if part.has_lookalikes]
        # A commit that backs a copy out touches the same files as the copy.
        near = lookalikes.touching_the_same([*compared, *map(branch.trees, copies)])
        on_branch = [branch.trees(position) for position in {*copies, *near}]
        self._contents.fetch([part.trees for part in parts], on_branch, branch.tree)
        lookalikes.index(near, compared)
        groups = {alike[0]: alike for trees in compared if (alike := lookalikes.like(trees))}
        copies.update(*groups.values())
        copies.update(*[lookalikes.later_opposites(position) for position in copies])
        sources = [
            part.trees
            for case in cases
            if self._read_tip or any(part.leads or self._alike(part) for part in case)
            for part in case
        ]
        self._contents.read([*sources, *map(branch.trees, sorted(copies))])

    def _alike(self, part: Part) -> list[int]:
        return self._lookalikes.like(part.trees) if part.has_lookalikes else []

    def _is_worth_reading(self, case: Sequence[Part]) -> bool:
        return self._read_tip or any(part.leads or part.has_lookalikes for part in case)

    def decide(self, cases: Sequence[Sequence[Part]]) -> list[Finding]:
        """Each case is a whole change, followed by its commits if it has several."""
        traced = [
            self._trace(case[0], case[1:]) if self._is_worth_reading(case) else [] for case in cases
        ]
        back_outs = BackOuts(self._branch, self._contents, self._lookalikes)
        outcomes = iter(back_outs.outcomes([each for case in traced for each in case]))
        findings = []
        for case, parts in zip(cases, traced, strict=True):
            each = [self._or_in_tip(part, next(outcomes)) for part, _ in parts]
            findings.append(self._or_in_tip(case[0], _together(each)) if each else Finding())
        return findings

    def _trace(self, whole: Part, parts: Sequence[Part]) -> list[tuple[Part, Copies]]:
        """The copies of each part. A copy of the whole is a copy of every part."""
        of_whole = self._copies(whole)
        if not parts:
            return [(whole, _best_first(of_whole))]
        of_parts = [self._copies(part) for part in parts]
        unchecked = {lead.position for lead in whole.leads if lead.needs is Overlap.SOME_OF_EACH}

        def leaves_out(position: int, copy: Copy, source: Patch) -> bool:
            if position not in unchecked or copy.evidence is not Evidence.BACKPORT:
                return False
            # A commit that a later one undid leaves nothing to look for.
            lasts = source.lines & self._contents.patch(whole.trees).lines
            return bool(lasts) and not self._patch(position).has_some_of(source)

        traced = []
        for part, own in zip(parts, of_parts, strict=True):
            source = self._contents.patch(part.trees)
            # Where commits were picked one by one, "backport of #41" does not fill a gap.
            covering = [
                (
                    position,
                    replace(copy, certain=False) if leaves_out(position, copy, source) else copy,
                )
                for position, copy in of_whole
                if copy.certain or not any(of_parts) or self._patch(position).has_some_of(source)
            ]
            part = replace(part, names=part.names | whole.names)
            traced.append((part, _best_first([*own, *covering])))
        return traced

    def _patch(self, position: int) -> Patch:
        return self._contents.patch(self._branch.trees(position))

    def _copies(self, part: Part) -> list[tuple[int, Copy]]:
        """Each commit that brought the part in, once for each piece of evidence."""
        branch, source = self._branch, self._contents.patch(part.trees)
        found, certain = [], set[int]()

        def weigh(lead: Lead) -> None:
            if lead.position in certain or branch.was_discarded(lead.position):
                return
            by_subject = lead.evidence is Evidence.SAME_SUBJECT
            if by_subject and not self._patch(lead.position).has_much_of(source):
                return
            commit, pull = branch.commits[lead.position], lead.pull or branch.pull_of(lead.position)
            copy = Copy(commit.id, lead.evidence, self._is_certain(lead, source), pull)
            found.append((lead.position, copy))
            certain.update([lead.position] if copy.certain else [])

        for lead in sorted(part.leads, key=lambda lead: _RANK[lead.evidence]):
            weigh(lead)
        if not certain.issuperset(self._alike(part)):
            for lead in self._by_content(part, source):
                weigh(lead)
        return found

    def _is_certain(self, lead: Lead, source: Patch) -> bool:
        copy = self._patch(lead.position)
        if lead.needs in (Overlap.SOME, Overlap.SOME_OF_EACH) and source.edits:
            if copy.has_some_of(source.main):
                return True
            # Whoever settled a conflict may have kept the tests and lost the fix.
            return copy.has_some_of(source) and (
                lead.evidence is Evidence.BACKPORT
                or self._contents.is_made_in(source.main, self._branch.tree)
            )
        if lead.needs is Overlap.MOST:
            return copy.has_most_of(source)
        return lead.needs is not Overlap.NEVER_CERTAIN

    def _by_content(self, part: Part, source: Patch) -> list[Lead]:
        if not (alike := self._alike(part)):
            return []
        if (by_lines := self._by_lines.get(alike[0])) is None:
            by_lines = self._by_lines[alike[0]] = defaultdict(list)
            for position in alike:
                by_lines[hash(self._patch(position).lines)].append(position)
        leads = []
        for position in by_lines.get(hash(source.lines), ()):
            if self._patch(position).equals(source):
                elsewhere = self._contents.still_fits(source, self._branch.tree)
                needs = Overlap.NEVER_CERTAIN if elsewhere else Overlap.NOTHING
                leads.append(Lead(position, Evidence.EQUAL_PATCH, needs))
            elif len(source.new_or_gone) >= _MIN_SAME_LINES:
                leads.append(Lead(position, Evidence.SAME_LINES, Overlap.NEVER_CERTAIN))
        return leads

    def _or_in_tip(self, part: Part, finding: Finding) -> Finding:
        if finding.arrived or not self._read_tip:
            return finding
        if self._contents.is_made_in(self._contents.patch(part.trees), self._branch.tree):
            return changes_nothing(finding, self._branch.tip)
        return finding


def changes_nothing(finding: Finding, tip: str) -> Finding:
    """The tip's files settle it. A likely copy still tells which commit it was."""
    known = finding.copy or Copy(tip, Evidence.CHANGES_NOTHING, True)
    return Finding(replace(known, evidence=Evidence.CHANGES_NOTHING, certain=True))


def _weakness(copy: Copy) -> tuple[bool, int]:
    return not copy.certain, _RANK[copy.evidence]


def _best_first(found: Sequence[tuple[int, Copy]]) -> Copies:
    """Each commit once, with its best evidence. Among equals, the newest comes first."""
    copies: Copies = {}
    for position, copy in sorted(found, key=lambda each: (_weakness(each[1]), -each[0])):
        copies.setdefault(position, copy)
    return copies


def _together(findings: Sequence[Finding]) -> Finding:
    """A change has arrived only as surely as its least sure commit."""
    copies = [finding.copy for finding in findings if finding.copy]
    if len(copies) < len(findings):
        return next((finding for finding in findings if finding.reverted_by), Finding())
    # A commit that changed nothing on the branch was left out of the backport, and is no copy.
    telling = [c for c in copies if c.evidence is not Evidence.CHANGES_NOTHING] or copies
    return Finding(max(reversed(telling), key=_weakness))
