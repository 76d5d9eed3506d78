"""Finds a source's merged backports on other branches, whose resolutions may serve here too."""

import logging
from functools import cached_property

from backport.failures import attempt
from backport.formats.claims import claims_of_pull
from backport.formats.patterns import nearest_first
from backport.model.commits import Copy, Evidence
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.pairs import Visit
from backport.model.picks import Sibling
from backport.pairs.gather import Carried, Gatherer
from backport.pairs.listings import landed_of
from backport.picking.message import picked_from

log = logging.getLogger(__name__)
MAX_BRANCHES = 5


class Siblings:
    def __init__(self, carried: Carried, gatherer: Gatherer) -> None:
        self._carried, self._gatherer = carried, gatherer
        self._repo, self._github, self._config = gatherer.repo, gatherer.github, gatherer.config
        self._on_branch: dict[str, Sibling | None] = {}

    def nearest_to(self, target: str, *, look_further: bool = True) -> list[Sibling]:
        """A failed look-up only means that there is less to try.

        Looking further than the source's own branches takes a request, which a refresh saves.
        """
        if self._carried.source.state != "merged":
            return []

        def find() -> list[Sibling | None]:
            names = self._own_branches() | (self._with_a_claim if look_further else set())
            nearest = nearest_first(names & self._gatherer.heads.keys(), target)
            return [self._on(name) for name in nearest[:MAX_BRANCHES]]

        found = attempt(find)
        if isinstance(found, BackportError):
            log.info("Could not look for backports on other branches: %s", found.cause)
            return []
        return [sibling for sibling in found if sibling]

    def _own_branches(self) -> set[str]:
        (asked,) = self._gatherer.asked([Visit(self._carried.source)])
        return {each.target.branch for each in asked.pairs}

    @cached_property
    def _with_a_claim(self) -> set[str]:
        """The branches into which something has lately merged that says it is the backport."""
        source, names = self._carried.source, set()
        for pull in self._github.target.pulls.latest(state="closed"):
            claims = claims_of_pull(pull.title, pull.body, pull.head)
            if pull.state == "merged" and claims.names_pull(source.number, source.repo.name):
                names.add(pull.base)
        return names if self._github.is_cross_repo else names - {source.lands_on}

    def _on(self, branch: str) -> Sibling | None:
        if branch not in self._on_branch:
            standing = self._gatherer.about(self._carried.source, branch)
            if (copy := standing.facts.finding.copy) and copy.certain:
                backport = standing.backport.pull if standing.backport else None
                self._on_branch[branch] = self._sibling(branch, copy, backport)
        return self._on_branch.setdefault(branch, None)

    def _sibling(self, branch: str, copy: Copy, backport: PullRequest | None) -> Sibling | None:
        """The commits that brought this source, without those of a chain or batch around it."""
        repo, pulls = self._repo, self._github.target.pulls
        if copy.evidence is Evidence.NAMED and not copy.pull:  # a rebase merge leaves no number
            backport = pulls.merged_by(copy.commit, branch)
        commits = [repo.objects.commit(copy.commit)]
        if backport and not self._github.is_cross_repo:
            landed = landed_of(backport, [], repo, pulls, self._config.picking)
            commits = [change.commit for change in landed.changes]
        elif len(self._carried.landed.changes) > 1:
            return None  # one commit may be only the last part of it
        ids = self._carried.landed.ids
        # A person's later fix names no original, and belongs to the resolution.
        own = [c.id for c in commits if (named := picked_from(c.message)) & ids or not named]
        if not own:
            return None
        repo.target.fetch_commits(own, 2)
        # A squash may drop every sign of a chain from the message, but our marker keeps it.
        stamp = backport.stamp if backport else None
        is_squashed_chain = bool(stamp and stamp.also) and len(commits) == 1
        source = self._carried.source
        is_batch = bool(backport and _claimed(backport) - _claimed(source) - {source.number})
        is_unclear = len(commits) == 1 or not all(picked_from(c.message) for c in commits)
        number = backport.number if backport else copy.pull
        return Sibling(branch, number, tuple(own), is_squashed_chain or (is_batch and is_unclear))


def _claimed(pull: PullRequest) -> set[int]:
    return {number for _, number in claims_of_pull(pull.title, pull.body).pulls}
