"""Siblings in a person's own clone: on its branches, or the commits that they name."""

import logging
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
    repo: Repo, landed: Landed, onto: str, branches: Mapping[str, str]
) -> list[Sibling]:
    """`branches` maps names to tips."""
    source = landed.whole.commit
    # A backport's own branch may never have been merged.
    tips = {
        tip: name
        for name, tip in reversed(list(branches.items()))
        if tip != onto
        and repo.objects.commit(tip).time >= authored_at(source)
        and not _is_a_backport_branch(name)
    }
    found: dict[str, Sibling] = {}
    for tip in nearest_first(repo, source.id, onto, list(tips))[:MAX_BRANCHES_SEARCHED]:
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


def nearest_first(repo: Repo, source: str, onto: str, tips: Sequence[str]) -> list[str]:
    """Those without the source itself, by how near to the target each left the source's branch."""
    place = repo.history.count_lacking(onto, source)
    lacking = {tip: repo.history.count_lacking(tip, source) for tip in tips}
    others = [tip for tip in tips if lacking[tip]]
    return sorted(others, key=lambda tip: (abs(lacking[tip] - place), lacking[tip]))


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
