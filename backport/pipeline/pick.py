"""Step 2: git's answer for each target. Nothing is published yet."""

import logging
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from backport.git.process import GitError
from backport.git.repository import Repo
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.hints import CarriedAlong, Hints
from backport.model.markers import read_stamp
from backport.model.options import Config, PickOptions
from backport.model.outcomes import Watch
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Marked, Pick, Resolved
from backport.model.pulls import PullRequest
from backport.model.requests import Target
from backport.model.states import State
from backport.pipeline.chains import Chain, described, find_chain, still_to_carry
from backport.pipeline.containment import Failures
from backport.pipeline.in_turn import pick_in_turn
from backport.pipeline.inquiry import Inquiry
from backport.pipeline.inspection import Inspection, inspect_result
from backport.pipeline.leftovers import Leftover, inspect_branch
from backport.pipeline.needs import Needs
from backport.pipeline.open_backports import OpenBackport, clashing_paths, pick_as_before
from backport.pipeline.siblings import Siblings
from backport.pipeline.sources import Carried
from backport.pipeline.survey import Survey, TargetSurvey
from backport.pipeline.watching import watch
from backport.resolving.model_resolver import ModelResolver

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Picked:
    result: Pick | None = None  # on the target's tip; None where no fresh pick is called for
    carried: tuple[Carried, ...] = ()
    prerequisites: tuple[CarriedAlong, ...] = ()
    left_out: tuple[str, ...] = ()  # why an open chain may not keep all of its prerequisites
    hints: Hints | None = None  # if the search for a chain has made them already
    existing: OpenBackport | None = None
    leftover: Leftover | None = None  # the branch that we would push to, if it exists
    inspection: Inspection = field(default=Inspection())
    notes: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()  # notes that rule out auto-merge for good
    watch: Watch | None = None


def pick(
    found: Survey,
    options: PickOptions,
    model: ModelResolver | None,
    repo: Repo,
    github: Sides,
    config: Config,
    failures: Failures,
) -> dict[Target, Picked]:
    if isinstance(found.carried, BackportError):
        error = found.carried
        return failures.each(found.targets, lambda t: _without_commits(found.targets[t], error))
    if found.inquiry is None:
        return {}
    picker = _Picker(
        found.carried, found.cautions, options, model, found.inquiry, repo, github, config
    )
    return failures.each(found.targets, lambda target: picker.pick(found.targets[target]))


def _without_commits(state: TargetSurvey, error: BackportError) -> Picked:
    """A backport that exists can still be reported."""
    backport = state.arrival.backport
    stamp = read_stamp(backport.body) if backport and backport.state == "open" else None
    if state.arrival.state is State.MISSING or (stamp and stamp.kind == "conflicts"):
        raise error
    return Picked()


@dataclass(frozen=True)
class _Picker:
    carried: tuple[Carried, ...]
    cautions: tuple[str, ...]
    options: PickOptions
    model: ModelResolver | None
    inquiry: Inquiry
    repo: Repo
    github: Sides
    config: Config

    @cached_property
    def _siblings(self) -> Siblings:
        return Siblings(self.carried[-1], self.inquiry, self.repo, self.github, self.config)

    @cached_property
    def _needs(self) -> Needs:
        return Needs(self.carried[-1], self.inquiry, self.repo, self.github, self.config)

    def pick(self, state: TargetSurvey) -> Picked:
        arrival = state.arrival
        if arrival.state is State.OPEN and arrival.backport:
            return self._for_open(state, arrival.backport)
        if not state.may_open:
            return Picked()
        # A change that has probably arrived gets no draft, so nothing is resolved for it.
        is_likely = arrival.state is State.PROBABLY_ARRIVED
        options = (
            replace(self.options, resolve=False, commit_markers=False)
            if is_likely
            else self.options
        )
        return self._fresh(state, options, None if state.name_problem else state.branch_tip)

    def _for_open(self, state: TargetSurvey, backport: PullRequest) -> Picked:
        clashing = (
            clashing_paths(backport, state.tip, self.repo)
            if backport.base == state.target.branch
            else ()
        )
        watching = watch(clashing, state.tip, self.repo) if clashing else None
        stamp = read_stamp(backport.body) if state.arrival.ours else None
        if stamp is None:
            return Picked(existing=OpenBackport(clashing), watch=watching)
        before = pick_as_before(self.carried, backport, stamp, self.repo, self.options)
        existing, has_markers = OpenBackport(clashing, before), isinstance(before, Marked)
        is_commanded = any(ask.refresh or ask.with_prerequisites for ask in state.target.asks)
        # After a refresh that was cut short, the marker is behind the branch.
        if backport.base == state.target.branch and (
            clashing or has_markers or is_commanded or backport.head_sha != stamp.head
        ):
            options = replace(self.options, commit_markers=False)
            fresh = self._fresh(state, options, backport.head_sha, stamp.also)
            return replace(fresh, existing=existing, watch=watching or fresh.watch)
        return Picked(
            result=before if stamp.onto == state.tip else None,
            carried=self.carried,
            existing=existing,
            notes=self._notes(self.carried),
            cautions=self.cautions,
        )

    def _fresh(
        self,
        state: TargetSurvey,
        options: PickOptions,
        branch_tip: str | None,
        carried_before: tuple[int, ...] = (),
    ) -> Picked:
        repo, target, tip = self.repo, state.target, state.tip
        log.debug("Picking onto %s.", target.branch)
        may_ask_model = state.asked.by_writer and state.arrival.state is not State.OPEN
        model = self.model.for_target(target.branch) if self.model and may_ask_model else None
        siblings = partial(self._siblings.nearest_to, target.branch)
        result = alone = pick_in_turn(self.carried, tip, repo, options, siblings, model)
        conflicted = _conflicted_paths(alone)
        chain, carried = self._chain(state, alone, carried_before), self.carried
        if chain.prerequisites:
            together = (*chain.prerequisites, *carried)
            longer = pick_in_turn(together, tip, repo, replace(options, commit_markers=False))
            # An open chain that no longer applies shows its own conflict, not the one it settles.
            is_stale = carried_before and isinstance(alone, Conflicted)
            if isinstance(longer, Applied | Resolved) or is_stale:
                result, carried = longer, together
            elif not carried_before:
                names = ", ".join(f"#{each.source.number}" for each in chain.prerequisites)
                chain = chain.refused(f"picking {names} first meets a conflict too")
        leftover, along = None, carried[: -len(self.carried)]
        if branch_tip and not isinstance(result, AlreadyPresent):
            earlier = [
                self.inquiry.carried(p, []) for p in map(self._needs.pull, carried_before) if p
            ]
            landed = [each.landed for each in (*(earlier or along), *self.carried)]
            leftover = inspect_branch(repo, branch_tip, tip, landed, result, options)
            if along and not carried_before and not leftover.untouched:
                chain = chain.refused("the backport's branch has a person's commits")
                result, carried, along = alone, self.carried, ()
        blocking = (
            [file.path for file in result.files] if isinstance(result, Conflicted | Marked) else []
        )
        return Picked(
            result=result,
            carried=carried,
            prerequisites=tuple(described(each, conflicted, repo) for each in along),
            left_out=chain.refusals if carried_before else (),
            hints=None if along else chain.hints,
            leftover=leftover,
            inspection=inspect_result(result, carried, tip, repo),
            notes=(*self._notes(carried), *chain.refusals),
            cautions=self.cautions,
            watch=watch(blocking, tip, repo) if blocking else None,
        )

    def _chain(self, state: TargetSurvey, alone: Pick, carried_before: tuple[int, ...]) -> Chain:
        branch, source = state.target.branch, self.carried[-1]
        if carried_before:
            return still_to_carry(carried_before, branch, self._needs, self.inquiry)
        is_plain = len(self.carried) == 1 and source.source.state == "merged"
        if not is_plain or not isinstance(alone, Conflicted | Marked | Resolved):
            return Chain()
        # The setting alone adds nothing where a resolution will do, nor to an open backport.
        by_setting = self.config.carry_prerequisites and not isinstance(alone, Resolved)
        wanted = state.asked.with_prerequisites or (by_setting and not state.arrival.ours)
        if not wanted or state.arrival.state is State.PROBABLY_ARRIVED:
            return Chain()
        try:
            chain = find_chain(
                source, alone.conflict, state.target, self._needs, self.inquiry, self.repo
            )
        except GitError as error:
            # It may have run out of time. The conflict is still worth telling.
            refusal = f"No prerequisite was carried, as the search failed. {error.cause}"
            return Chain(refusals=(refusal,))
        is_coming = chain.hints and any(origin.backport for origin in chain.hints.enough)
        return (
            Chain(hints=chain.hints) if is_coming and not state.asked.with_prerequisites else chain
        )

    @staticmethod
    def _notes(carried: tuple[Carried, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(note for each in carried for note in each.landed.notes))


def _conflicted_paths(result: Pick) -> set[str]:
    if isinstance(result, Applied | AlreadyPresent):
        return set()
    blocking = () if isinstance(result, Resolved) else result.files
    return {file.path for file in blocking} | {each.path for each in result.resolutions}
