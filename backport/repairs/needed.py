"""The changes that a branch lacks and may need, from git and the descriptions at hand."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass

from backport.arrivals.branch import Branch, authorship
from backport.arrivals.judge import judge
from backport.arrivals.leads import Question
from backport.arrivals.patches import Contents
from backport.arrivals.search import MAX_DEPTH, find_arrivals
from backport.formats.claims import plain_title, title_key, title_of
from backport.formats.reverts import id_names
from backport.git.repo import Repo
from backport.model.commits import Change, Landed
from backport.model.github import PullRequest
from backport.model.lists import Reason, Repaired, RepairEvidence, Suggestion
from backport.repairs.search import (
    Link,
    Links,
    RepairSearch,
    rewriting,
    soon_after_in_the_same_files,
)

_REASONS = {
    RepairEvidence.REVERTS: Reason.REVERTS,
    RepairEvidence.NAMES: Reason.REPAIRS,
    RepairEvidence.REWRITES: Reason.PROBABLY_REPAIRS,
}


@dataclass(frozen=True)
class Candidate:
    """A suggestion for any branch that lacks these of its commits."""

    suggestion: Suggestion
    question: Question


def repairs_since(
    repo: Repo,
    source: PullRequest,
    landed: Landed,
    tip: str,
    merged_since: Callable[[], Iterable[PullRequest]],
) -> list[Candidate]:
    """The source's repairs on its base, now at `tip`. It reads no file unless a fix touches its."""
    if landed.whole.tip == tip:
        return []
    at_home, before = copy(repo), [landed.whole.base] if landed.whole.base else []
    at_home.target = repo.source
    since = min(change.commit.time for change in (landed.whole, *landed.changes))
    repo.fetch_since(repo.source, [tip], since, before, MAX_DEPTH)
    base = Branch(at_home, tip, before, since)
    own = {base.position[oid] for oid in landed.ids if oid in base.position}
    later = [at for at, c in enumerate(base.commits) if at not in own and len(c.parents) == 1]
    links = Links(base, [source, *merged_since()])
    pairs = soon_after_in_the_same_files(base, links.fixes_among(later), own)
    found = [link for link in links.in_words(later)[0] if link.earlier in own]
    found += (
        Link(*pair, RepairEvidence.REWRITES) for pair in rewriting(base, pairs, Contents(at_home))
    )
    return _candidates(links, links.best(found))


def lacked_by(repo: Repo, tip: str, candidates: Sequence[Candidate]) -> list[Suggestion]:
    findings = find_arrivals(repo, [each.question for each in candidates], tip)
    return [each.suggestion for each, f in zip(candidates, findings, strict=True) if not f.copy]


@dataclass(frozen=True)
class Holding:
    """A release branch since its cut, and those of the trunk's commits that it is known to have."""

    branch: Branch
    known: Collection[str]

    def search(self, links: Links) -> RepairSearch:
        return RepairSearch(links, self.branch, dict.fromkeys(self.known, True))

    def may_have(self, links: Links, positions: Iterable[int]) -> set[int]:
        """By messages and dates alone, as judging every commit of the trunk would cost too much."""
        trunk, branch = links.source, self.branch

        def has_a_lead(position: int) -> bool:
            commit = trunk.commits[position]
            dated = branch.by_date.get(commit.date.partition(" ")[0], ())
            return (
                commit.id in self.known
                or any(
                    n in branch.by_name for n in (*id_names([commit.id]), trunk.numbers[position])
                )
                or title_key(commit.subject) in branch.by_title
                or any(authorship(branch.commits[at]) == authorship(commit) for at in dated)
            )

        return {at for at in positions if any(map(has_a_lead, {at, links.landed_as(at)}))}


def needed_on(
    target: Holding, links: Links, among: Iterable[int], older: Mapping[str, Holding]
) -> list[Suggestion]:
    """The repairs of what the target has, and what an older branch has and it does not.

    `links` are of the trunk since the target left it, and `among` are positions in that.
    """
    commits = links.source.commits
    later = {at for at in among if len(commits[at].parents) == 1}
    backported = target.may_have(links, range(len(commits))) if links.fixes_among(later) else ()
    repairs = target.search(links).among(later, links.net.undone, backported)
    skipping: dict[int, str] = {}
    for name, other in older.items():
        had = other.search(links).had(other.may_have(links, later - skipping.keys()))
        skipping |= dict.fromkeys(had, name)
    candidates = _candidates(links, repairs, skipping)
    findings = judge(target.branch, [each.question for each in candidates]) if candidates else []
    return [each.suggestion for each, f in zip(candidates, findings, strict=True) if not f.copy]


def _candidates(
    links: Links,
    repairs: Mapping[int, Sequence[Repaired]],
    skipping: Mapping[int, str] | None = None,
) -> list[Candidate]:
    """One for each pull request, with its weightiest reason, unless the trunk has taken it back."""
    trunk, skipping = links.source, skipping or {}
    if not (repairs or skipping):
        return []
    # A revert cancels out with its change on the trunk, but not on a branch that has the change.
    reverting = {at for at, its in repairs.items() if its[0].evidence is RepairEvidence.REVERTS}
    lasting = {*links.net.standing, *reverting.intersection(links.net.undone.values())}
    groups = defaultdict(list)
    for position in sorted({*repairs, *skipping} & lasting):
        groups[links.landed_as(position)].append(position)
    candidates = []
    for merged, positions in groups.items():
        repaired = tuple(dict.fromkeys(each for at in positions for each in repairs.get(at, ())))
        older = next((skipping[at] for at in positions if at in skipping), "")
        reasons = {_REASONS[each.evidence] for each in repaired}
        reasons |= {Reason.SKIPS_THIS_BRANCH} if older else set()
        commit, number = trunk.commits[merged], links.pull_of(merged)
        title = plain_title(title_of(commit.message))
        reason = next(each for each in Reason if each in reasons)
        changes = tuple(Change.of(trunk.commits[position]) for position in positions)
        question = Question(Landed(changes, Change.of(commit)), number)
        candidates.append(
            Candidate(Suggestion(number, commit.id, title, reason, repaired, older), question)
        )
    return candidates
