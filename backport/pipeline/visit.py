"""A visit makes GitHub match the facts of one source's pairs, whatever happened before."""

from dataclasses import replace
from functools import partial

from backport.config.labels import is_state, readings
from backport.failures import attempt, tries
from backport.formats.quoting import code
from backport.model.errors import BackportError, TransientError
from backport.model.github import PullRequest
from backport.model.hints import Hints
from backport.model.outcomes import Outcome, attempt_of
from backport.model.pairs import Attempt, Backport, Facts, Link, Standing, State, Target, Visit
from backport.model.picks import Conflicted, Marked, Pick, Resolved
from backport.pairs import statements
from backport.pairs.gather import Carried, Clients, Gatherer
from backport.pairs.state import standing_of
from backport.pairs.targets import branch_name_problem, name_in_use, refuse_if_too_many
from backport.pairs.wishes import Asked
from backport.pipeline.attempt import Picked, Picker, is_queued
from backport.pipeline.decide import (
    Adopt,
    Create,
    Decision,
    Keep,
    Place,
    Refresh,
    StandBack,
    decide,
)
from backport.pipeline.finish import Finished, finish
from backport.pipeline.publish import Proposal, Published, publish
from backport.pipeline.report import Report, report
from backport.resolving.llm.resolver import ModelResolver

_PAUSES = (1.0, 3.0)


def visit(asked: Visit, clients: Clients, model: ModelResolver | None = None) -> Report:
    pulls = clients.github.source.pulls
    source = pulls.get(asked.source) if isinstance(asked.source, int) else asked.source
    asked = replace(asked, source=source)
    gatherer, wishes = _begin(asked, source, clients)
    seen = gatherer.conversation(source)
    outcomes = _Round(wishes, gatherer, clients, model).outcomes()
    # A push that lost a race, or its reply, is never repeated blindly: its target starts over,
    # and alone, so that a busy branch does not fail a quiet one.
    for target in [t for t, each in outcomes.items() if isinstance(each.error, TransientError)]:
        for _ in tries(*_PAUSES):
            clients.workspace.expire_heads()
            gatherer, again = _begin(asked, source, clients)
            again = replace(again, pairs=tuple(f for f in again.pairs if f.target == target))
            outcomes |= _Round(again, gatherer, clients, model).outcomes()
            if not isinstance(outcomes[target].error, TransientError):
                break
    if any(each.created or each.refreshed or each.error for each in outcomes.values()):
        clients.workspace.expire_heads()
    return report(asked, wishes, tuple(outcomes.values()), seen, clients)


def _begin(asked: Visit, source: PullRequest, clients: Clients) -> tuple[Gatherer, Asked]:
    """If we cannot go to the target's repository, every target fails."""
    config, failure = clients.config, None
    try:
        gatherer = clients.gatherer({} if asked.branches == () and not asked.said_now else None)
        target = clients.github.target.repo
        is_exposed = clients.github.is_cross_repo and source.repo.private and not target.private
        if is_exposed and not config.targets.allow_public:
            raise BackportError(
                f"{code(target.name)} is public and this repository is private.",
                "Set `allow_public_target: true` to publish the change there.",
            )
    except BackportError as error:
        said = [*statements.by_labels(source, config.targets), *asked.said_now]
        said += statements.by_setting(source, config)
        names = [readings(each)[0] for each in said if each.branch and not is_state(each)]
        if not (heads := dict.fromkeys([*names, *(asked.branches or ())], "")):
            raise  # a branch's name may hold a word such as "candidate"
        gatherer, failure = clients.gatherer(heads), error
    (wishes,) = gatherer.asked([asked])
    refuse_if_too_many(len(wishes.pairs))
    if failure:
        pairs = tuple(replace(each, failure=failure) for each in wishes.pairs)
        wishes = replace(wishes, pairs=pairs, gone=frozenset())  # we saw no branches
    return gatherer, wishes


class _Round:
    """One go at some pairs. A target that fails is passed over by the later steps."""

    def __init__(
        self, wishes: Asked, gatherer: Gatherer, clients: Clients, model: ModelResolver | None
    ) -> None:
        self._gatherer, self._clients, self._config = gatherer, clients, clients.config
        self._standings = {f.target: standing_of(f) for f in gatherer.facts(wishes.pairs)}
        self._errors: dict[Target, BackportError] = {}
        self._writes = not self._config.dry_run and any(f.purpose.publishes for f in wishes.pairs)
        self._picker: Picker | None = None
        if landed := next(
            (s.facts.landed for s in self._standings.values() if s.facts.landed), None
        ):
            options = self._config.picking if self._writes else self._config.picking.for_a_trial
            carried = Carried(wishes.source, landed)
            self._picker = Picker(carried, options, model if self._writes else None, gatherer)

    def outcomes(self) -> dict[Target, Outcome]:
        places = self._places()
        picks = {target: self._pick(target, places[target]) for target in self._standings}
        decisions = {
            target: StandBack(self._errors[target])
            if target in self._errors
            else decide(standing, picks[target], places[target], self._config.follow_up)
            for target, standing in self._standings.items()
        }
        published = self._publish(picks, decisions, places) if self._writes else {}
        finished = {t: self._finish(t, decisions[t], published.get(t)) for t in self._standings}
        hints = self._hints(picks, decisions)
        return {
            t: self._outcome(
                t, places[t], picks[t], decisions[t], published.get(t), finished[t], hints.get(t)
            )
            for t in self._standings
        }

    def _places(self) -> dict[Target, Place]:
        places, gatherer = {}, self._gatherer
        reserved = {target.branch for target in self._standings}
        for target, standing in self._standings.items():
            facts, name = standing.facts, gatherer.branch_name(standing.source, target.branch)
            if standing.opened or not facts.tip:
                places[target] = Place(standing.opened.pull.head if standing.opened else name)
                continue
            reserved |= {facts.source.lands_on, gatherer.github.target.repo.default_branch}
            problem = branch_name_problem(name, gatherer.heads, reserved)
            places[target] = Place(
                name, problem or (name_in_use(name) if facts.name_is_taken else None)
            )
            reserved.add(name)
        return places

    def _pick(self, target: Target, place: Place) -> Picked:
        standing, failure = self._standings[target], self._standings[target].facts.failure
        if failure or self._picker is None:
            # A backport that exists can still be reported.
            is_told = standing.facts.tip and standing.state not in (State.MISSING, State.CONFLICTED)
            self._errors |= {target: failure} if failure and not is_told else {}
            return Picked()
        branch_tip = None if place.problem else self._gatherer.heads.get(place.name)
        picked = attempt(partial(self._picker.pick, standing, branch_tip))
        if isinstance(picked, BackportError):
            self._errors[target] = picked
            return Picked()
        return picked

    def _publish(
        self,
        picks: dict[Target, Picked],
        decisions: dict[Target, Decision],
        places: dict[Target, Place],
    ) -> dict[Target, Published]:
        proposals = {
            target: Proposal(self._standings[target], picks[target], decision, places[target].name)
            for target, decision in decisions.items()
            if isinstance(decision, Create | Adopt | Refresh)
        }
        if not proposals:
            return {}
        remote = self._clients.workspace.remote(self._clients.github.target.repo)
        published = {}
        for target, result in publish(proposals, remote, self._gatherer).items():
            if isinstance(result, BackportError):
                self._errors[target] = result
            else:
                published[target] = result
                self._standings[target] = standing_of(_with(self._standings[target].facts, result))
        return published

    def _finish(self, target: Target, decision: Decision, published: Published | None) -> Finished:
        if self._config.dry_run:
            return Finished()
        if published is None and not isinstance(decision, Keep):
            decision = StandBack()
        clients = self._clients
        result = attempt(
            partial(finish, self._standings[target], decision, clients.github, clients.config)
        )
        return Finished(problems=(result,)) if isinstance(result, BackportError) else result

    def _hints(
        self, picks: dict[Target, Picked], decisions: dict[Target, Decision]
    ) -> dict[Target, Hints]:
        """What each conflict is missing. Any failure here only leaves the hint out."""
        conflicts = {
            self._standings[target]: picked.result.conflict
            for target, picked in picks.items()
            if isinstance(picked.result, Conflicted | Marked | Resolved) and not picked.hints
            if not _is_settled(self._standings[target], picked, decisions[target])
        }
        found = self._picker.needs.explain(conflicts) if self._picker and conflicts else {}
        return found | {target: picked.hints for target, picked in picks.items() if picked.hints}

    def _outcome(
        self,
        target: Target,
        place: Place,
        picked: Picked,
        decision: Decision,
        published: Published | None,
        finished: Finished,
        hints: Hints | None,
    ) -> Outcome:
        standing, facts = self._standings[target], self._standings[target].facts
        error = self._errors.get(target)
        error = error or (decision.problem if isinstance(decision, StandBack) else None)
        pick = _pick_to_show(standing, picked, decision, published is not None)
        if error or standing.opened:
            tried = (
                Attempt(State.OPEN, is_queued=True)
                if is_queued(standing)
                else Attempt(State.MISSING)
            )
            standing = standing_of(facts, tried)
        elif picked.result:
            standing = standing_of(
                facts, attempt_of(pick, hints) if pick else Attempt(State.MISSING)
            )
        is_refreshed = published is not None and isinstance(decision, Refresh)
        before = decision.backport.stamp if isinstance(decision, Refresh) else None
        is_proposed = isinstance(decision, Create | Adopt) or published is not None
        is_adapted = standing.opened and standing.opened.is_pushed_to
        lacks = () if is_adapted else picked.inspection.lacks
        is_live = picked.result is not None or standing.opened is not None
        gaps = (f"⚠️ {gap}" for gap in facts.gaps if is_live)
        return Outcome(
            target=target,
            branch=place.name,
            pick=pick,
            standing=standing,
            error=error,
            created=bool(published and published.created),
            refreshed=is_refreshed,
            merges_itself=finished.merges_itself,
            leftover=picked.leftover.tip
            if picked.leftover and isinstance(picked.result, Conflicted)
            else None,
            prerequisites=picked.prerequisites if is_proposed else (),
            carried_before=before.also if before else (),
            left_out=picked.left_out,
            dropped=picked.dropped,
            hints=hints,
            # After an error or a refresh, what the pick found may no longer hold.
            watch=None if error or is_refreshed else picked.watch,
            notes=(*picked.notes, *gaps, *finished.notes),
            lacks=lacks,
            target_notes=picked.inspection.remarks if is_proposed or lacks else (),
            warnings=finished.problems,
        )


def _with(facts: Facts, published: Published) -> Facts:
    """The facts, with the backport that has just been opened or refreshed."""
    pull = published.backport
    has_markers = pull.stamp is not None and pull.stamp.kind == "conflicts"
    ours = Backport(pull, Link.MARKED, is_pushed_to=pull.has_left_our_head, has_markers=has_markers)
    others = (each for each in facts.backports if each.pull.number != pull.number)
    return replace(facts, backports=(*others, ours))


def _is_settled(standing: Standing, picked: Picked, decision: Decision) -> bool:
    """Whether the conflict leaves nobody looking for a missing change."""
    if isinstance(decision, Adopt) and decision.offer.kind == "by-hand":
        return True
    stamp = standing.ours.stamp if standing.ours else None
    was_refreshed = stamp and stamp.refreshed and isinstance(picked.result, Resolved)
    is_likely = standing.state is State.PROBABLY_ARRIVED
    return isinstance(decision, Refresh) or bool(was_refreshed or picked.prerequisites or is_likely)


def _pick_to_show(
    standing: Standing, picked: Picked, decision: Decision, is_published: bool
) -> Pick | None:
    """The pick that tells of the backport as it stands, which need not be the fresh one."""
    if isinstance(decision, Adopt) and decision.offer.kind == "by-hand":
        return None
    if is_published or not isinstance(decision, Keep | Refresh):
        return picked.result
    is_stale = standing.opened and standing.opened.clashes_in and not standing.opened.has_markers
    return picked.result if is_stale and isinstance(picked.result, Conflicted) else picked.as_opened
