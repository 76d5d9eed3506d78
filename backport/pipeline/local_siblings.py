"""Siblings in a person's own clone: on its branches, or the commits that they name."""

import logging
import re
from collections.abc import Mapping, Sequence

from backport.arrivals.branch import authored_at
from backport.arrivals.finding import find_arrival
from backport.git.repository import Repo
from backport.model.commits import Landed
from backport.model.conflicts import Sibling
from backport.model.evidence import Evidence
from backport.picking.steps import MAX_SIBLINGS
from backport.text.backport_claims import claims_of_pull

log = logging.getLogger(__name__)

MAX_BRANCHES_SEARCHED = 20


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
    forks = _forks(repo, source.id, onto, list(tips))
    # A topic branch, which may never be merged, forks where its release branch does.
    shortest: dict[int, str] = {}
    for tip in sorted(forks, key=lambda tip: len(tips[tip])):
        shortest.setdefault(forks[tip], _pattern(tips[tip]))
    released = [
        tip for tip in forks if _pattern(tips[tip]) in (_pattern(name), shortest[forks[tip]])
    ]
    found: dict[str, Sibling] = {}
    for tip in released[:MAX_BRANCHES_SEARCHED]:
        log.debug("Looking for a backport on %s.", tips[tip])
        copy = find_arrival(repo, landed, tip, pull=None).copy
        if copy and copy.certain and copy.evidence is not Evidence.CHANGES_NOTHING:
            found.setdefault(copy.commit, Sibling(tips[tip], copy.pull, (copy.commit,)))
        if len(found) == MAX_SIBLINGS:
            break
    return list(found.values())


def _is_a_backport_branch(name: str) -> bool:
    claims = claims_of_pull("", "", name)
    return bool(claims.pulls or claims.commits) or "backport" in name.casefold()


def _pattern(branch: str) -> str:
    """What `1.x` and `origin/2.x` have in common."""
    return re.sub(r"\d+", "0", branch.rpartition("/")[2])


def nearest_first(repo: Repo, source: str, onto: str, tips: Sequence[str]) -> list[str]:
    """Those without the source itself, by how near to the target each left the source's branch."""
    return list(_forks(repo, source, onto, tips))


def _forks(repo: Repo, source: str, onto: str, tips: Sequence[str]) -> dict[str, int]:
    """How many commits before the source each tip forked, nearest to the target first."""
    place = repo.history.count_lacking(onto, source)
    forks = [(tip, repo.history.count_lacking(tip, source)) for tip in tips]
    forks.sort(key=lambda each: (abs(each[1] - place), each[1]))
    return {tip: distance for tip, distance in forks if distance}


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
