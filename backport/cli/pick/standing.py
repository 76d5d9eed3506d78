"""What is asked for, and how it stands: the terminal asks the code that the Action uses."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from backport.arrivals.finding import find_arrival
from backport.cli.pick.journal import JobStatus, Source
from backport.cli.pick.remotes import Connection
from backport.git.workspace import Workspace
from backport.model.conflicts import Sibling
from backport.model.errors import BackportError
from backport.model.hints import CarriedAlong, Hints
from backport.model.markers import REPORT, read_stamp
from backport.model.options import Config
from backport.model.outcomes import Outcome
from backport.model.picks import Conflicted, Resolved
from backport.model.pulls import PullRequest
from backport.model.requests import Ask, Target
from backport.model.states import Arrival, State
from backport.pipeline.chains import described, find_chain
from backport.pipeline.finishing_touches import Finisher
from backport.pipeline.inquiry import Inquiry
from backport.pipeline.needs import Needs
from backport.pipeline.run import run
from backport.pipeline.siblings import Siblings
from backport.pipeline.sources import Carried, landed_of
from backport.pipeline.targets import match_targets, with_globs_expanded
from backport.text import prerequisite_advice
from backport.text.blocks import Block
from backport.text.findings import sentences_on
from backport.text.quoting import code
from backport.text.view import View
from backport.triggers.asking import asked_at_merge, look_again, why_not

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Earlier:
    """What has been done about one source on one target."""

    settled_as: JobStatus | None  # None if there is work to do
    backport: PullRequest | None  # with work to do, this is our draft that holds conflicts
    notes: tuple[str, ...]


class Standing:
    def __init__(self, connection: Connection, config: Config) -> None:
        self._connection = connection
        self._config = config
        self._heads = connection.branches(connection.target)

    @cached_property
    def _inquiry(self) -> Inquiry:
        return Inquiry(self._heads, self._connection.repo, self._connection.github, self._config)

    def sources(self, pulls: Sequence[PullRequest]) -> list[Source]:
        """With the commits that each landed. It refuses one that cannot be backported."""
        connection, config = self._connection, self._config
        for pull in pulls:
            if refusal := why_not(pull, config.targets):
                raise refusal
        api = connection.github.source.pulls
        return [Source(landed_of(p, (), connection.repo, api, config.picking), p) for p in pulls]

    def targets(self, source: Source, to: Sequence[str]) -> list[str]:
        """The branches that `to` names, or else those that the source is wanted on."""
        config, pull = self._config, source.pull
        asks = list(map(Ask, to))
        if pull and not asks:
            asks += asked_at_merge(pull, self._connection.github.source, config)
        spelled_out = with_globs_expanded(asks, self._heads, config.templates)
        where = self._connection.target.repository or "This clone"
        matched = match_targets(spelled_out, None if to else pull, where, self._heads)
        for error in matched.unknown.values():
            if to or not matched.targets:
                raise error
            log.warning("%s", error)
        return [target.branch for target in matched.targets]

    def earlier_work(self, sources: Sequence[Source], target: str, *, named: bool) -> list[Earlier]:
        """A branch that the person `named` overrides a backport that was closed or skipped."""
        return [self._earlier(source, target, named) for source in sources]

    def _earlier(self, source: Source, target: str, named: bool) -> Earlier:
        tip = self._heads[target]
        if source.pull:
            arrival = self._inquiry.about(source.pull, target)
        else:
            finding = find_arrival(self._connection.repo, source.landed, tip, pull=None)
            arrival = Arrival(State.ARRIVED if finding.arrived else State.MISSING, finding)
        backport = arrival.backport
        doubts = (f"⚠️ {doubt}" for doubt in arrival.doubts)
        notes = tuple(dict.fromkeys([*sentences_on(arrival.finding, target, tip), *doubts]))
        if arrival.state is State.ARRIVED:
            return Earlier("arrived", backport, notes)
        if arrival.state in (State.CLOSED, State.SKIPPED):
            what = f"A writer said to skip {code(target)}"
            if backport and arrival.state is State.CLOSED:
                what = f"#{backport.number} was closed without merging"
            if not named:
                anyway = f"{what}. To pick it anyway, name it with `--to`."
                return Earlier("skipped", None, (anyway,))
            notes += (f"{what}.",)
        if backport and backport.state == "open":
            stamp = read_stamp(backport.body) if backport == arrival.ours else None
            is_finished = not backport.draft and stamp and stamp.head != backport.head_sha
            if not stamp or stamp.kind != "conflicts" or is_finished:
                return Earlier("open", backport, notes)
            return Earlier(None, backport, (*notes, *self._revert_warnings(source)))
        return Earlier(None, None, (*notes, *self._revert_warnings(source)))

    def _revert_warnings(self, source: Source) -> tuple[str, ...]:
        """If the source's own branch has since taken the change back."""
        if source.pull is None:
            return ()
        later = self._inquiry.later_commits(source.pull)
        if not (revert := later.revert_of(source.landed)):
            return tuple(f"⚠️ {doubt}" for doubt in later.doubts)
        base = code(source.pull.lands_on)
        return (f"⚠️ {base} has since reverted this change, in {revert.id[:10]}.",)

    def siblings(self, source: Source, target: str) -> Sequence[Sibling]:
        """Its merged backports on other branches, the nearest first."""
        connection = self._connection
        if source.pull is None or connection.project.token is None:
            return ()
        carried = Carried(source.pull, source.landed)
        siblings = Siblings(
            carried, self._inquiry, connection.repo, connection.github, self._config
        )
        return siblings.nearest_to(target)

    def chain(
        self, source: Source, alone: Conflicted | Resolved, target: str
    ) -> tuple[dict[Source, CarriedAlong], Sequence[str]]:
        """The pull requests to carry before a source that conflicts, or why none can be."""
        if source.pull is None:
            return {}, ["No prerequisite was carried, as this commit is not a whole pull request."]
        repo, carried = self._connection.repo, Carried(source.pull, source.landed)
        place = Target(self._connection.github.target_name, target)
        needs = self._needs(carried)
        chain = find_chain(carried, alone.conflict, place, needs, self._inquiry, repo)
        paths = {each.path for each in alone.conflict.files} | {r.path for r in alone.resolutions}
        along = {Source(c.landed, c.source): described(c, paths, repo) for c in chain.prerequisites}
        return along, chain.refusals

    def advice(self, source: Source, hints: Hints, target: str) -> tuple[list[Block], bool]:
        """What the hints mean in pull requests, and whether all of those could be carried."""
        place = Target(self._connection.target.repository, target)
        if source.pull:
            hints = self._needs(Carried(source.pull, source.landed)).in_pull_requests(hints, place)
        view = View(source_repo=self._connection.source.repository)
        can_carry = bool(hints.chain) and not any(origin.refusal for origin in hints.enough)
        return list(prerequisite_advice.hints(hints, Outcome(place), view)), can_carry

    def _needs(self, carried: Carried) -> Needs:
        connection = self._connection
        return Needs(carried, self._inquiry, connection.repo, connection.github, self._config)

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
        github, project, config = self._connection.github, self._connection.project, self._config
        warnings: list[BackportError] = []
        with Workspace(project.server, project.repo.name, (project.need_token(),) * 2) as workspace:
            for source in sources:
                # One that we started would be under the person's name, beside the Action's own.
                if github.source.issues.our_comments(source.number, REPORT):
                    log.debug("Updating the report on #%d.", source.number)
                    fresh = github.source.pulls.get(source.number)
                    request = look_again(fresh, [target], github.source, config, publishes=False)
                    warnings += run(request, workspace, github, config).warnings
        for warning in warnings:
            log.warning("%s", warning)
