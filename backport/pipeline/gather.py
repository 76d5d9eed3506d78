"""Builds each target's outcome, once, from the records of the steps."""

from collections.abc import Mapping

from backport.model.errors import BackportError
from backport.model.hints import Hints
from backport.model.outcomes import Outcome
from backport.model.picks import Conflicted, Marked, Pick
from backport.model.requests import Target
from backport.model.states import State
from backport.pipeline.decide import Adopt, Create, Decision, Keep, Refresh, StandBack
from backport.pipeline.finish import Finished
from backport.pipeline.pick import Picked
from backport.pipeline.publish import Published
from backport.pipeline.survey import Survey


def outcomes_of(
    found: Survey,
    picks: Mapping[Target, Picked],
    decisions: Mapping[Target, Decision],
    published: Mapping[Target, Published],
    finished: Mapping[Target, Finished],
    hints: Mapping[Target, Hints],
    failures: Mapping[Target, BackportError],
) -> dict[str, Outcome]:
    def outcome_of(target: Target) -> Outcome:
        if (state := found.targets.get(target)) is None:
            return Outcome(target, error=failures[target])
        picked, decision = picks.get(target, Picked()), decisions.get(target, StandBack())
        opened, arrival = published.get(target), state.arrival
        error = failures.get(target) or (
            decision.problem if isinstance(decision, StandBack) else None
        )
        # A fresh pick means that an earlier backport, closed or reverted, no longer speaks for it.
        superseded = picked.result and arrival.state in (State.CLOSED, State.REVERTED)
        backport = opened.backport if opened else None if superseded else arrival.backport
        # After an error or a refresh, what the pick found may no longer hold.
        is_overtaken = error is not None or (opened is not None and isinstance(decision, Refresh))
        stale_in = picked.existing.clashing_paths if picked.existing and not is_overtaken else ()
        is_proposed = isinstance(decision, Create | Adopt) or opened is not None
        is_live = picked.result is not None or arrival.state is State.OPEN
        doubts = (f"⚠️ {doubt}" for doubt in state.doubts if is_live)
        return Outcome(
            target=target,
            branch=backport.head if backport and backport.state == "open" else state.branch,
            pick=_pick_to_show(picked, decision, opened is not None),
            backport=backport,
            error=error,
            arrival=arrival,
            surveyed=True,
            wanted=state.asked.at_all,
            asked_by=state.asked.by,
            created=bool(opened and opened.created),
            refreshed=opened is not None and isinstance(decision, Refresh),
            stale_in=stale_in,
            leftover=state.branch_tip if isinstance(picked.result, Conflicted) else None,
            prerequisites=picked.prerequisites if is_proposed else (),
            left_out=picked.left_out,
            hints=hints.get(target),
            watch=None if is_overtaken else picked.watch,
            notes=(*picked.notes, *picked.cautions, *arrival.notes, *doubts),
            target_notes=picked.inspection.remarks if is_proposed else (),
            warnings=finished[target].problems if target in finished else (),
        )

    return {target.branch: outcome_of(target) for target in found.order}


def _pick_to_show(picked: Picked, decision: Decision, is_published: bool) -> Pick | None:
    """The pick that tells of the backport as it stands, which need not be the fresh one."""
    if isinstance(decision, Adopt) and decision.offer.kind == "by-hand":
        return None
    if is_published or not isinstance(decision, Keep | Refresh):
        return picked.result
    if (existing := picked.existing) is None:
        return None
    is_stale = existing.clashing_paths and not isinstance(existing.as_picked, Marked)
    return (
        picked.result if is_stale and isinstance(picked.result, Conflicted) else existing.as_picked
    )
