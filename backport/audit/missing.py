"""The changes on one branch that another lacks."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from backport.arrivals.branch import Branch, paths_of
from backport.arrivals.file_contents import Contents
from backport.arrivals.judging import judge
from backport.arrivals.leads import Question
from backport.arrivals.reverts import net_changes
from backport.audit.credits import Originals
from backport.git.repository import Repo
from backport.model.commits import Change, Landed
from backport.model.evidence import Finding
from backport.model.release_lists import Lack
from backport.text.quoting import count

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Lacks:
    """Oldest first, with the commits of one pull request together."""

    missing: list[Lack]
    probably: list[Lack]  # there is a likely copy, and no certain one
    complete: bool  # false if the history is cut short


def find_missing(
    repo: Repo,
    source: str,
    target: str,
    *,
    trunk: str | None = None,
    after: Sequence[str] = (),
    since: int = 0,
) -> Lacks:
    """`after` and `since` narrow the source's range. A copy counts however old it is."""
    log.debug("Reading both branches.")

    def read_both(shared: str) -> tuple[Branch, Branch]:
        """The source beyond `shared`, and the target since the source left that history."""
        ours = Branch(repo, source, [shared, *after], since)
        # Not simply what the source lacks: where branches are merged back, that hides copies.
        fork = _fork(Branch(repo, source, [shared]) if after or since else ours)
        forked_at = min((repo.objects.commit(oid).time for oid in fork), default=0)
        repo.fetch_since(repo.target, [target], forked_at, fork)
        return ours, Branch(repo, target, fork)

    ours, theirs = read_both(target)
    if shared := _before_empty_merges(theirs):
        if repo.downloads:
            repo.commits_between(repo.source, shared, source)
        ours, theirs = read_both(shared)
    if not ours.commits:
        return Lacks([], [], complete=True)
    net = net_changes(ours)
    log.debug(
        "Looking for %s among %s.",
        count(len(net.standing), "change"),
        count(len(theirs.commits), "commit"),
    )
    findings = _findings(ours, theirs, sorted({*net.standing, *net.undone}))
    # A change and its revert are nothing to a branch that has neither. One that has the change
    # lacks the revert.
    wanted = {position: findings[position] for position in net.standing}
    for change, revert in net.undone.items():
        if findings[change].copy:
            wanted.setdefault(revert, Finding())
        elif findings[change].reverted_by and findings.get(revert, Finding()).arrived:
            wanted.pop(change, None)  # both branches took it back in the same way
    originals = Originals(ours, trunk)
    groups: dict[int | str, list[Lack]] = {}
    for position, finding in sorted(wanted.items()):
        if not finding.arrived and not _was_merged(ours.commits[position].id, theirs):
            commit, pull = ours.commits[position], originals.credit(position).pull
            groups.setdefault(pull or commit.id, []).append(
                Lack(commit.id, commit.subject, pull, finding)
            )
    lacks = [lack for group in groups.values() for lack in group]
    return Lacks(
        [lack for lack in lacks if not lack.finding.copy],
        [lack for lack in lacks if lack.finding.copy],
        complete=not (ours.cut_short or theirs.cut_short),
    )


def _before_empty_merges(theirs: Branch) -> str | None:
    """The target before it first recorded the source's commits without taking their changes."""
    for commit in theirs.commits:
        first, *sides = commit.parents or ("",)
        is_of_the_source = any(side not in theirs.position for side in sides)
        if is_of_the_source and commit.tree == theirs.repo.objects.tree(first):
            return first
    return None


def _was_merged(commit: str, theirs: Branch) -> bool:
    position = theirs.position.get(commit)
    return position is not None and not theirs.came_by_empty_merge(position)


def _fork(branch: Branch) -> tuple[str, ...]:
    """The newest of the tip's first parents that is outside the range, if there is one."""
    parents: tuple[str, ...] = (branch.tip,)
    while parents and parents[0] in branch.position:
        parents = branch.commits[branch.position[parents[0]]].parents[:1]
    return parents


def _findings(ours: Branch, theirs: Branch, positions: list[int]) -> dict[int, Finding]:
    """Asks about each commit, and then about the pull requests of those that were not found."""
    ask = partial(judge, theirs, contents=Contents(theirs.repo))
    questions = [Question(Landed.of(ours.commits[position])) for position in positions]
    found = dict(zip(positions, ask(questions, read_tip=False), strict=True))
    sides: dict[int, list[int]] = {}
    for position in sorted(positions):
        if merge := next((at for at in ours.merges_of(position) if ours.numbers[at]), None):
            sides.setdefault(merge, []).append(position)
    sides = {at: side for at, side in sides.items() if not all(found[p].arrived for p in side)}
    questions = [
        Question(
            Landed(tuple(Change.of(ours.commits[p]) for p in side), Change.of(ours.commits[at]))
        )
        for at, side in sides.items()
    ]
    for side, whole in zip(sides.values(), ask(questions, read_tip=False), strict=True):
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
