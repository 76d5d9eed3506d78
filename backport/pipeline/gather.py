"""Builds each target's outcome, once, from the records of the steps."""

from collections.abc import Mapping

from backport.model.errors import BackportError
from backport.model.hints import Hints
from backport.model.outcomes import Outcome
from backport.model.picks import Conflicted
from backport.model.requests import Target
from backport.pipeline.decide import Decision, Keep, StandBack, stands_on_the_pick
from backport.pipeline.finish import Finished
from backport.pipeline.finishing_touches import STEPS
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
        if target not in decisions:
            return Outcome(target, state.branch, None, state.backport, failures[target], True)
        picked, decision, opened = picks[target], decisions[target], published.get(target)
        if isinstance(decision, StandBack) and decision.problem:
            return Outcome(target, state.branch, error=decision.problem, surveyed=True)
        kept = decision.backport if isinstance(decision, Keep) else None
        backport = opened.backport if opened else kept
        problems = finished[target].problems if target in finished else {}
        pending = tuple(problems)
        if kept and kept.state == "open" and target not in finished:
            section = state.section
            pending = section.pending if section and section.pull == kept.number else STEPS
        return Outcome(
            target=target,
            branch=backport.head if backport else state.branch,
            pick=picked.result if stands_on_the_pick(decision) else None,
            backport=backport,
            error=failures.get(target),
            surveyed=True,
            created=bool(opened and opened.created),
            leftover=state.branch_tip if isinstance(picked.result, Conflicted) else None,
            hints=hints.get(target),
            notes=(*picked.notes, *picked.cautions),
            warnings=tuple(problems.values()),
            pending=pending,
        )

    return {target.branch: outcome_of(target) for target in found.order}
