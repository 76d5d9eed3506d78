"""Finds a source's merged backports on other branches, whose resolutions may serve here too."""

import logging
from collections.abc import Iterable

from backport.config.labels import asks_in, readings
from backport.git.repository import Repo
from backport.github.sides import Sides
from backport.model.conflicts import Sibling
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.states import Arrival, State
from backport.picking.message import picked_from
from backport.pipeline.containment import attempt
from backport.pipeline.inquiry import Inquiry
from backport.pipeline.sources import Carried, landed_of
from backport.text.backport_claims import claims_of_pull
from backport.text.report_comment import in_version_order

log = logging.getLogger(__name__)
MAX_BRANCHES = 5


class Siblings:
    def __init__(
        self, carried: Carried, inquiry: Inquiry, repo: Repo, github: Sides, config: Config
    ) -> None:
        self._carried = carried
        self._inquiry = inquiry
        self._repo = repo
        self._github = github
        self._config = config
        self._on_branch: dict[str, Sibling | None] = {}

    def nearest_to(self, target: str) -> list[Sibling]:
        """A failed look-up only means that there is less to try."""
        if self._carried.source.state != "merged":
            return []
        found = attempt(lambda: [self._on(name) for name in nearest(self._branches(), target)])
        if isinstance(found, BackportError):
            log.info("Could not look for backports on other branches: %s", found.cause)
            return []
        return [sibling for sibling in found if sibling]

    def _branches(self) -> set[str]:
        source = self._carried.source
        names = {n for ask in asks_in(source.labels, self._config.targets) for n in readings(ask)}
        sections = self._inquiry.conversation(source.number).sections.values()
        names.update(section.target for section in sections)
        for pull in self._inquiry.lately_closed:
            claims = claims_of_pull(pull.title, pull.body, pull.head)
            if pull.state == "merged" and claims.names_pull(source.number, source.repo.name):
                names.add(pull.base)
        if not self._github.is_cross_repo:
            names.discard(source.lands_on)
        return names & self._inquiry.heads.keys()

    def _on(self, branch: str) -> Sibling | None:
        if branch not in self._on_branch:
            arrival = self._inquiry.about(self._carried.source, branch)
            commits = self._commits(arrival) if arrival.state is State.ARRIVED else ()
            number = arrival.finding.copy.pull if arrival.finding.copy else None
            self._on_branch[branch] = Sibling(branch, number, commits) if commits else None
        return self._on_branch[branch]

    def _commits(self, arrival: Arrival) -> tuple[str, ...]:
        """The commits that brought this source, without those of a chain or batch around it."""
        repo, copy = self._repo, arrival.finding.copy
        if copy is None or not copy.certain:
            return ()
        commits = [repo.objects.commit(copy.commit)]
        if arrival.backport and not self._github.is_cross_repo:
            pulls, options = self._github.target.pulls, self._config.picking
            landed = landed_of(arrival.backport, [], repo, pulls, options)
            commits = [change.commit for change in landed.changes]
        elif len(self._carried.landed.changes) > 1:
            return ()  # one commit may be only the last part of it
        ids = self._carried.landed.ids
        # A person's later fix names no original, and belongs to the resolution.
        own = [c.id for c in commits if (named := picked_from(c.message)) & ids or not named]
        repo.target.fetch_commits(own, 2)
        return tuple(own)


def nearest(branches: Iterable[str], target: str) -> list[str]:
    """By their place in version order. Of two that are equally near, the newer comes first."""
    order = sorted({*branches, target}, key=in_version_order)
    place = order.index(target)
    by_distance = sorted(range(len(order)), key=lambda index: (abs(index - place), -index))
    return [order[index] for index in by_distance[1 : MAX_BRANCHES + 1]]
