"""The changes on one branch that another lacks."""

import logging
import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from backport.arrivals.branch import Branch, paths_of
from backport.arrivals.judge import dropped_by_merges, judge
from backport.arrivals.leads import Question
from backport.arrivals.patches import Contents
from backport.arrivals.reverts import net_changes
from backport.arrivals.wholeness import Wholeness
from backport.formats.patterns import matches
from backport.formats.quoting import count
from backport.git.merge import Merge
from backport.git.repo import Repo
from backport.model.commits import Finding, Landed
from backport.model.github import PullRequest
from backport.model.lists import Credit, Lack, Lacking, Repaired
from backport.picking.merge import merge_change
from backport.repairs.search import Links, RepairSearch

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Comparison:
    """Changes are known by their position in `ours`, oldest first."""

    ours: Branch
    theirs: Branch
    whole: Branch  # `ours` from where the two parted, if a limit has narrowed that
    lacking: dict[int, Finding]  # with those of which there is only a likely copy
    present: list[int]
    findings: Mapping[int, Finding]  # also for what `ours` has since reverted
    undone: Mapping[int, int]
    contents: Contents

    @property
    def is_complete(self) -> bool:
        return not self.ours.commits or not (self.ours.cut_short or self.theirs.cut_short)


def compare(
    repo: Repo, source: str, target: str, *, after: Sequence[str] = (), since: int = 0
) -> Comparison:
    """`after` and `since` narrow the source's range. A copy counts however old it is."""
    log.debug("Reading both branches.")

    def read_both(shared: str) -> tuple[Branch, Branch, Branch]:
        """The source beyond `shared`, and the target since the source left that history."""
        ours = Branch(repo, source, [shared, *after], since)
        # Not simply what the source lacks: where branches are merged back, that hides copies.
        fork = _fork(whole := Branch(repo, source, [shared]) if after or since else ours)
        forked_at = min((repo.objects.commit(oid).time for oid in fork), default=0)
        repo.fetch_since(repo.target, [target], forked_at, fork)
        return ours, Branch(repo, target, fork), whole

    ours, theirs, whole = read_both(target)
    if shared := _before_settled_merges(theirs):
        if repo.downloads:
            repo.commits_between(repo.source, shared, source)
        ours, theirs, whole = read_both(shared)
    contents = Contents(repo)
    net = net_changes(ours)
    log.debug(
        "Looking for %s among %s.",
        count(len(net.standing), "change"),
        count(len(theirs.commits), "commit"),
    )
    asked = sorted({*net.standing, *net.undone, *net.undone.values()})
    findings = _findings(ours, theirs, asked, contents)
    # A change and its revert are nothing to a branch that has neither. One that has the change
    # lacks the revert.
    wanted = {position: findings[position] for position in net.standing}
    for change, revert in net.undone.items():
        if (copy := findings[change].copy) and copy == findings[revert].copy:
            continue  # both came with the merge that holds them
        if copy:
            wanted.setdefault(revert, Finding())
        elif findings[change].reverted_by and findings[revert].arrived:
            wanted.pop(change, None)  # both branches took it back in the same way
    unsure = {at: ours.commits[at].id for at in sorted(wanted) if not wanted[at].arrived}
    # What the target merged and then changed its mind about is its own affair.
    merged = set(unsure.values()) & theirs.position.keys()
    merged -= dropped_by_merges(theirs, merged, contents)
    lacking = {at: wanted[at] for at, commit in unsure.items() if commit not in merged}
    present = [position for position in sorted(wanted) if position not in lacking]
    return Comparison(ours, theirs, whole, lacking, present, findings, net.undone, contents)


def lacking_changes(
    comparison: Comparison, credits: Mapping[int, Sequence[Credit]], pulls: Iterable[PullRequest]
) -> tuple[list[Lacking], list[Lacking]]:
    """Those that are missing, and those that are probably there, each oldest first."""
    ours, repairs = comparison.ours, _repairs(comparison, pulls)
    begun = {ours.pull_of(position) for position in comparison.present} - {None}
    groups: dict[tuple[bool, int | str], list[int]] = defaultdict(list)
    for position, finding in comparison.lacking.items():
        groups[bool(finding.copy), credits[position][0].key].append(position)

    def lack(position: int) -> Lack:
        commit, paths = ours.commits[position], paths_of(ours.edits[position])
        its_repairs = tuple(repairs.get(commit.id, ()))
        return Lack(commit.id, commit.subject, comparison.lacking[position], its_repairs, paths)

    rows: dict[bool, list[Lacking]] = {False: [], True: []}
    for (is_likely, _), group in groups.items():
        its_credits = {each.key: each for position in group for each in credits[position]}
        is_partly_there = ours.pull_of(group[0]) in begun
        row = Lacking(tuple(its_credits.values()), tuple(map(lack, group)), is_partly_there)
        rows[is_likely].append(row)
    return rows[False], rows[True]


def _repairs(comparison: Comparison, pulls: Iterable[PullRequest]) -> dict[str, list[Repaired]]:
    ours, whole = comparison.ours, comparison.whole

    def in_whole(position: int) -> int:
        return whole.position[ours.commits[position].id]

    has = {ours.commits[at].id: bool(each.copy) for at, each in comparison.findings.items()}
    reverts = {in_whole(change): in_whole(revert) for change, revert in comparison.undone.items()}
    search = RepairSearch(Links(whole, pulls), comparison.theirs, has, comparison.contents)
    found = search.among(set(map(in_whole, comparison.lacking)), reverts)
    return {whole.commits[position].id: repaired for position, repaired in found.items()}


@dataclass(frozen=True)
class Filters:
    """A change must pass each that is given, by any one of its values."""

    repairs: bool
    paths: Sequence[str]
    authors: Sequence[str]
    labels: Sequence[str]
    excluded_labels: Sequence[str]

    def allow(self, row: Lacking) -> bool:
        labels = {label.casefold() for credit in row.credits for label in credit.labels}
        authors = "\n".join(credit.author.casefold() for credit in row.credits)
        paths = (path for lack in row.lacks for path in lack.paths)
        patterns = [each for typed in self.paths for each in _as_in_gitignore(typed)]
        return (
            (not self.repairs or bool(row.repairs))
            and (not patterns or any(matches(patterns, path) for path in paths))
            and (not self.authors or any(a.lstrip("@").casefold() in authors for a in self.authors))
            and (not self.labels or not labels.isdisjoint(map(str.casefold, self.labels)))
            and labels.isdisjoint(map(str.casefold, self.excluded_labels))
        )


def _as_in_gitignore(typed: str) -> list[str]:
    """A folder stands for all that is in it, and a bare name may be at any depth."""
    sign, pattern = "!" * typed.startswith("!"), typed.removeprefix("!").rstrip("/")
    is_anchored, pattern = "/" in pattern, posixpath.normpath(pattern).lstrip("/")
    pattern = "**" if pattern == "." else pattern if is_anchored else f"**/{pattern}"
    return [f"{sign}{pattern}", f"{sign}{pattern}/**"]


def _before_settled_merges(theirs: Branch) -> str | None:
    """The target before it first merged the source's commits otherwise than git would have."""
    repo = theirs.repo
    for commit in theirs.commits:
        first, *sides = commit.parents or ("",)
        for side in (side for side in sides if side not in theirs.position):
            if repo.downloads:
                repo.commits_between(repo.target, first, side)
            base = next(iter(_fork(Branch(repo, side, [first]))), None)
            before, after, onto = map(repo.objects.tree, (base, side, first))
            if merge_change(repo, (before, after), onto, as_github=True) != Merge(commit.tree):
                return first
    return None


def _fork(branch: Branch) -> tuple[str, ...]:
    """The newest of the tip's first parents that is outside the range, if there is one."""
    parents: tuple[str, ...] = (branch.tip,)
    while parents and parents[0] in branch.position:
        parents = branch.commits[branch.position[parents[0]]].parents[:1]
    return parents


def _findings(
    ours: Branch, theirs: Branch, positions: list[int], contents: Contents
) -> dict[int, Finding]:
    """Asks about each commit, and then about the merges of those that were not found."""
    if not (positions and theirs.commits):
        return dict.fromkeys(positions, Finding())
    ask = partial(judge, theirs, wholeness=Wholeness(theirs, contents))
    questions = [Question(Landed.of(ours.commits[position])) for position in positions]
    found = dict(zip(positions, ask(questions, read_tip=False), strict=True))
    sides: dict[int, list[int]] = defaultdict(list)
    for position in positions:
        for merge in ours.merges_of(position):
            sides[merge].append(position)
    sides = {at: side for at, side in sides.items() if not all(found[p].arrived for p in side)}
    # As one change, like `try`: a merge that was picked whole shows no trace of its steps.
    questions = [Question(Landed.of(ours.commits[merge])) for merge in sides]
    wholes = ask(questions, read_tip=False)
    likely = [index for index, whole in enumerate(wholes) if whole.copy and not whole.arrived]
    for index, whole in zip(likely, ask([questions[index] for index in likely]), strict=True):
        wholes[index] = whole  # the tip's files may settle it
    for side, whole in zip(sides.values(), wholes, strict=True):
        for position in side:
            if whole.arrived or not (found[position].copy or found[position].reverted_by):
                found[position] = found[position] if found[position].arrived else whole
    # What came inside a larger commit shows only in the files. That commit is a copy of no other.
    copies = {finding.copy.commit for finding in found.values() if finding.copy}
    touched_by: dict[str, set[int]] = defaultdict(set)
    for index, commit in enumerate(theirs.commits):
        if commit.id not in copies and commit.id not in ours.position and len(commit.parents) < 2:
            for edit in theirs.edits[index]:
                touched_by[edit.path].add(index)
    rest = [
        position
        for position in positions
        if not found[position].arrived
        and set.intersection(*(touched_by[path] for path in paths_of(ours.edits[position])))
    ]
    questions = [Question(Landed.of(ours.commits[position])) for position in rest]
    for position, finding in zip(rest, ask(questions), strict=True):
        if finding.arrived:
            found[position] = finding
    return found
