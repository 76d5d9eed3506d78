"""What is asked for, and how it stands: the terminal asks the code that the Action uses."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from backport.arrivals.search import find_arrival
from backport.cli.pick.journal import JobStatus, Source
from backport.cli.pick.remotes import Connection
from backport.formats.quoting import code
from backport.model.github import PullRequest
from backport.model.hints import CarriedAlong, Hints, Lack
from backport.model.options import Config
from backport.model.outcomes import Outcome
from backport.model.pairs import (
    Facts,
    Purpose,
    Standing,
    State,
    Statement,
    Target,
    Verb,
    Via,
    Visit,
)
from backport.model.picks import Conflicted, Pick, Resolved, Sibling
from backport.pairs.gather import Carried, Clients, Gatherer
from backport.pairs.listings import OneByOne, landed_of
from backport.pairs.state import standing_of, wish_of
from backport.pairs.targets import branches_named, why_not
from backport.pipeline.attempt import conflicted_paths
from backport.pipeline.finish import Finisher
from backport.pipeline.prerequisites import Needs, described
from backport.pipeline.repairs import LaterRepairs
from backport.pipeline.siblings import Siblings
from backport.pipeline.visit import visit
from backport.text import prerequisites
from backport.text.blocks import Block
from backport.text.findings import sentences_on
from backport.text.rows import View, reverted_on_its_base

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Earlier:
    """What has been done about one source on one target."""

    settled_as: JobStatus | None  # None if there is work to do
    backport: PullRequest | None  # with work to do, this is our draft that holds conflicts
    notes: tuple[str, ...]


class Inquiry:
    def __init__(self, connection: Connection, config: Config) -> None:
        self._connection = connection
        self._config = config
        self._heads = connection.branches(connection.target)

    @cached_property
    def _reader(self) -> OneByOne:
        connection = self._connection
        return OneByOne(self._heads, connection.repo, connection.github, self._config.picking)

    @cached_property
    def _gatherer(self) -> Gatherer:
        connection = self._connection
        bases = partial(connection.branches, connection.source)
        return Gatherer(
            self._heads, bases, connection.repo, connection.github, self._config, self._reader
        )

    def sources(self, pulls: Sequence[PullRequest]) -> list[Source]:
        """With the commits that each landed. It refuses one that cannot be backported."""
        connection, config = self._connection, self._config
        for pull in pulls:
            if refusal := why_not(pull, config.targets):
                raise refusal
        self._reader.read_ahead(pulls)
        api = connection.github.source.pulls
        return [Source(landed_of(p, (), connection.repo, api, config.picking), p) for p in pulls]

    def targets(self, source: Source, to: Sequence[str]) -> list[str]:
        """The branches that `to` names, or else those that the source is wanted on."""
        if to or source.pull is None:
            where = self._connection.target.repository or "This clone"
            branches, errors = branches_named(to, where, self._heads, self._config.templates)
        else:
            again = Statement("", Via.REMEMBERED, Verb.AGAIN)
            (asked,) = self._gatherer.asked([Visit(source.pull, Purpose.ASKED, said_now=(again,))])
            errors = [each.failure for each in asked.pairs if each.failure]
            wanted = (each for each in asked.pairs if wish_of(each).requests and not each.failure)
            branches = [each.target.branch for each in wanted]
        for error in errors:
            if to or not branches:
                raise error
            log.warning("%s", error)
        return branches

    def earlier_work(
        self, sources: Sequence[Source], target: str, *, named: bool, head: str | None
    ) -> list[Earlier]:
        """A branch that the person `named` overrides a closing, a revert or a skip.

        The notes tell of the repairs that `head` lacks, if there is one.
        """
        pulls = {source.pull: source.landed for source in sources if source.pull}
        found = {}
        if pulls:
            place = Target(self._connection.github.target_name, target)
            asked = self._gatherer.asked([Visit(pull, branches=(target,)) for pull in pulls])
            begun = [(each.pairs or [Facts(each.source, place)])[0] for each in asked]
            for facts in self._gatherer.facts([replace(f, landed=pulls[f.source]) for f in begun]):
                if failure := facts.failure or self._gatherer.conversation(facts.source).failure:
                    raise failure
                earlier = _earlier(standing := standing_of(facts), named)
                if head and not earlier.settled_as:
                    standing = replace(standing, facts=replace(facts, tip=head))
                    repairs = LaterRepairs(self._gatherer.carried(facts.source), self._gatherer)
                    notes = (*earlier.notes, *repairs.lacked_on(standing).warnings)
                    earlier = replace(earlier, notes=notes)
                found[facts.source] = earlier
        return [found[s.pull] if s.pull else self._of_a_commit(s, target) for s in sources]

    def _of_a_commit(self, source: Source, target: str) -> Earlier:
        """Nobody can have asked for it, so git's finding is all that there is."""
        tip = self._heads[target]
        finding = find_arrival(self._connection.repo, source.landed, tip, pull=None)
        notes = tuple(sentences_on(finding, target, tip))
        return Earlier("arrived" if finding.arrived else None, None, notes)

    def siblings(self, source: Source, target: str) -> Sequence[Sibling]:
        """Its merged backports on other branches, the nearest first."""
        if source.pull is None or self._connection.project.token is None:
            return ()
        return Siblings(Carried(source.pull, source.landed), self._gatherer).nearest_to(target)

    def chain(
        self, source: Source, alone: Pick, lacks: Sequence[Lack], target: str
    ) -> tuple[dict[Source, CarriedAlong], Sequence[str]]:
        """The pull requests to carry before a source, or why none can be."""
        if source.pull is None:
            return {}, ["No prerequisite was carried, as this commit is not a whole pull request."]
        needs = Needs(Carried(source.pull, source.landed), self._gatherer)
        conflict = alone.conflict if isinstance(alone, Conflicted | Resolved) else None
        chain = needs.chain(conflict, target)
        repo, paths = self._connection.repo, conflicted_paths(alone)
        along = {
            Source(c.landed, c.source): described(c, paths, lacks, repo)
            for c in chain.prerequisites
        }
        return along, chain.refusals

    def advice(self, source: Source, hints: Hints, target: str) -> tuple[list[Block], bool]:
        """What the hints mean in pull requests, and whether all of those could be carried."""
        place = Target(self._connection.target.repository, target)
        if source.pull:
            needs = Needs(Carried(source.pull, source.landed), self._gatherer)
            hints = needs.in_pull_requests(hints, target)
        view = View(source_repo=self._connection.source.repository)
        return list(prerequisites.hints(hints, Outcome(place), view)), hints.can_be_carried

    def add_labels(self, source: PullRequest | None, backport: PullRequest) -> None:
        github = self._connection.github
        finisher = Finisher(
            source_github=github.source,
            target_github=github.target,
            source=source or backport,
            backport=backport,
            has_markers=False,
            options=self._config.finish,
            rules=self._config.targets,
            no_auto_merge=None,
        )
        for error in finisher.run(["labels"]).values():
            raise error

    def update_reports(self, sources: Sequence[PullRequest], target: str) -> None:
        with self._connection.project.workspace() as workspace:
            clients = Clients(workspace, self._connection.github, self._config)
            self._reader.read_ahead(sources)
            # One that we started would be under the person's name, beside the Action's own.
            for source in (each for each in sources if self._reader.conversation(each).rows):
                log.debug("Updating the report on #%d.", source.number)
                for warning in visit(Visit(source.number, branches=(target,)), clients).warnings:
                    log.warning("%s", warning)


def _earlier(standing: Standing, named: bool) -> Earlier:
    facts, state, opened = standing.facts, standing.state, standing.opened
    target, backport = facts.target.branch, standing.backport.pull if standing.backport else None
    gaps = (f"⚠️ {gap}" for gap in facts.gaps)
    notes = tuple(dict.fromkeys([*sentences_on(facts.finding, target, facts.tip), *gaps]))
    if state is State.ARRIVED:
        return Earlier("arrived", backport, notes)
    if state in (State.CLOSED, State.REVERTED, State.SKIPPED):
        verdict, what = standing.wish.verdict, f"{code(target)} has reverted it"
        if backport and state is State.CLOSED:
            what = f"#{backport.number} was closed without merging"
        elif verdict and verdict.by:
            what = f"A writer said to skip {code(target)}"
        elif verdict:
            what = f"{code(target)} is not in `supported_branches`"
        if not named:
            return Earlier("skipped", None, (f"{what}. To pick it anyway, name it with `--to`.",))
        notes += () if state is State.REVERTED else (f"{what}.",)
    if opened and not (standing.ours and opened.has_markers):
        return Earlier("open", opened.pull, notes)
    return Earlier(None, standing.ours, (*notes, *reverted_on_its_base(facts)))
