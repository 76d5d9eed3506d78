"""Siblings in a person's own clone: on its branches, or the commits that they name."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from backport.arrivals.branch import authored_at
from backport.arrivals.finding import find_arrival
from backport.git.many_branches import held_by, mentioning
from backport.git.repository import Repo
from backport.model.commits import Commit, Landed
from backport.model.conflicts import Sibling
from backport.model.evidence import Evidence
from backport.picking.message import picked_from
from backport.picking.steps import MAX_SIBLINGS
from backport.text.backport_claims import claims_of_pull
from backport.text.titles import bare_title, title_of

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
    for tip in _by_nearness(fork_of, onto, holders.values())[:MAX_BRANCHES_SEARCHED]:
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


def _pattern(branch: str) -> str:
    """What `1.x` and `origin/2.x` have in common."""
    return re.sub(r"\d+", "0", branch.rpartition("/")[2])


def nearest_first(repo: Repo, source: str, onto: str, tips: Sequence[str]) -> list[str]:
    """Those without the source itself, by how near to the target each left the source's branch."""
    return _by_nearness(cache(lambda tip: repo.history.count_lacking(tip, source)), onto, tips)


def _by_nearness(fork_of: Callable[[str], int], onto: str, tips: Iterable[str]) -> list[str]:
    """`fork_of` tells how many commits before the source a branch forked."""
    return sorted(
        filter(fork_of, tips), key=lambda tip: (abs(fork_of(tip) - fork_of(onto)), fork_of(tip))
    )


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
