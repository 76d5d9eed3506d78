"""Tries one commit in a person's own clone, with the siblings on its branches and no network."""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from backport.arrivals.branch import authored_at
from backport.arrivals.search import find_arrival
from backport.failures import attempt
from backport.formats.claims import bare_title, claims_of_pull, title_of
from backport.formats.patterns import in_version_order, nearest_first
from backport.git.history import held_by, mentioning
from backport.git.repo import Repo
from backport.landed.select import landed_by
from backport.model.commits import Commit, Evidence, Finding, Landed
from backport.model.hints import Hints
from backport.model.options import PickOptions
from backport.model.outcomes import Outcome
from backport.model.pairs import Target
from backport.model.picks import AlreadyPresent, Conflicted, Resolved, Sibling
from backport.picking.message import picked_from
from backport.picking.replay import pick
from backport.picking.steps import MAX_SIBLINGS
from backport.pipeline.inspection import inspect_pick
from backport.prerequisites.search import SECONDS, find_hints
from backport.resolving.llm.resolver import AskModel

log = logging.getLogger(__name__)

MAX_BRANCHES_SEARCHED = 20
_SHORTEST_ID = 7
_START_OF_A_TITLE = 40  # a backport's title is often cut short


def siblings_on_branches(
    repo: Repo, landed: Landed, onto: str, name: str, branches: Mapping[str, str]
) -> list[Sibling]:
    """`name` is the target's, and `branches` maps names to tips."""
    source = landed.whole.commit
    tips = {
        tip: branch
        for branch, tip in sorted(branches.items(), key=lambda each: -len(each[0]))
        if tip != onto
        and repo.objects.commit(tip).time >= authored_at(source)
        and not _is_a_backport_branch(branch)
    }
    held = _possible_copies(repo, source, list(tips))
    fork_of = cache(lambda tip: repo.history.count_lacking(tip, source.id))

    def is_released(tip: str) -> bool:
        """A topic branch, which may never be merged, forks where its release branch does."""
        pattern = _pattern(tips[tip])
        shorter = (other for other in held if len(tips[other]) < len(tips[tip]))
        rivals = (other for other in shorter if _pattern(tips[other]) != pattern)
        return pattern == _pattern(name) or all(fork_of(other) != fork_of(tip) for other in rivals)

    # One branch speaks for all that hold the same commits. The oldest is the quickest to read.
    holders: dict[frozenset[str], str] = {}
    for tip in sorted(held, key=lambda tip: (len(tips[tip]), repo.objects.commit(tip).time)):
        if held[tip] and held[tip] not in holders and is_released(tip):
            holders[held[tip]] = tip
    found: dict[str, Sibling] = {}
    by_version = {_version(tips[tip]): tip for tip in reversed(holders.values())}
    place = _version(name)
    if len(by_version) > 1 and name not in branches:  # a commit stands where its branch does
        holding = held_by(repo.git, set(branches.values()), source.id, {onto})
        names = (_version(branch) for branch, tip in branches.items() if holding[tip])
        place = min(names, key=lambda each: (len(each), in_version_order(each)), default=place)
    order = [place] * (place in by_version) + nearest_first(by_version, place)
    for tip in map(by_version.__getitem__, order[:MAX_BRANCHES_SEARCHED]):
        log.debug("Looking for a backport on %s.", tips[tip])
        copy = find_arrival(repo, landed, tip, pull=None).copy
        if copy and copy.certain and copy.evidence is not Evidence.CHANGES_NOTHING:
            found.setdefault(copy.commit, Sibling(tips[tip], copy.pull, (copy.commit,)))
        if len(found) == MAX_SIBLINGS:
            break
    return list(found.values())


def _possible_copies(repo: Repo, source: Commit, tips: Sequence[str]) -> dict[str, frozenset[str]]:
    """For the tips that lack the source, their commits that name it or repeat its subject."""
    ids = (source.id, *picked_from(source.message))
    title = bare_title(title_of(source.message))[:_START_OF_A_TITLE]
    phrases = [title, *(oid[:_SHORTEST_ID] for oid in ids)]
    commits = mentioning(repo.git, tips, source.id, authored_at(source), phrases)
    held = held_by(repo.git, tips, source.id, {source.id, *commits}) if commits else {}
    return {tip: own for tip, own in held.items() if source.id not in own}


def _is_a_backport_branch(name: str) -> bool:
    claims = claims_of_pull("", "", name)
    return bool(claims.pulls or claims.commits) or "backport" in name.casefold()


def _version(branch: str) -> str:
    """The name without its remote or its folder."""
    return branch.rpartition("/")[2]


def _pattern(branch: str) -> str:
    """What `1.x` and `origin/2.x` have in common."""
    return re.sub(r"\d+", "0", _version(branch))


def siblings_from(repo: Repo, commits: Sequence[str]) -> list[Sibling]:
    """Commits that follow one another are one sibling, in whichever order they are given."""
    children = {next(iter(repo.objects.commit(oid).parents), ""): oid for oid in commits}
    siblings = []
    for first in dict.fromkeys(commits):
        if set(repo.objects.commit(first).parents[:1]).isdisjoint(commits):
            run = [first]
            while run[-1] in children:
                run.append(children[run[-1]])
            siblings.append(Sibling("", None, tuple(run)))
    return siblings


def try_unless_there(
    repo: Repo,
    commit: str,
    onto: str,
    name: str,
    options: PickOptions,
    *,
    siblings: Callable[[], Sequence[Sibling]] | None = None,
    model: AskModel | None = None,
) -> tuple[Outcome, Finding]:
    """A change that has arrived may still apply cleanly, and would then be made twice."""
    landed = landed_by(repo, repo.objects.commit(commit))
    finding = find_arrival(repo, landed, onto, pull=None)
    if finding.arrived:
        return Outcome(Target("", name), pick=AlreadyPresent()), finding
    return try_commit(repo, commit, onto, name, options, siblings=siblings, model=model), finding


def try_commit(
    repo: Repo,
    commit: str,
    onto: str,
    name: str,
    options: PickOptions,
    *,
    siblings: Callable[[], Sequence[Sibling]] | None = None,
    model: AskModel | None = None,
) -> Outcome:
    """A merge commit is taken against its first parent. `name` is what to call the target."""
    landed = landed_by(repo, repo.objects.commit(commit))
    result = pick(repo, landed, onto, options, siblings=siblings, model=model)
    found = inspect_pick(result, [landed], onto, repo)
    branch = f"backport-{commit[:10]}"
    outcome = Outcome(
        Target("", name), branch, result, lacks=found.lacks, target_notes=found.remarks
    )
    conflict = result.conflict if isinstance(result, Conflicted | Resolved) else None
    if not (conflict or found.lacks):
        return outcome
    log.debug("Looking for what %s lacks.", name)
    with repo.git.within(SECONDS):
        hints = attempt(lambda: find_hints(repo, landed, conflict, onto))
    return replace(outcome, hints=hints) if isinstance(hints, Hints) else outcome
