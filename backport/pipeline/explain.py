"""Step 6: what each conflict is missing. Any failure here only leaves the hint out."""

import logging
from collections.abc import Mapping
from functools import partial

from backport.git.repository import Repo
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.hints import Hints
from backport.model.markers import read_stamp
from backport.model.options import Config
from backport.model.picks import Conflicted, Marked, Resolved
from backport.model.requests import Target
from backport.model.states import State
from backport.pipeline.containment import Failures, attempt
from backport.pipeline.decide import Adopt, Decision, Refresh
from backport.pipeline.needs import Needs
from backport.pipeline.pick import Picked
from backport.pipeline.survey import Survey, TargetSurvey
from backport.prerequisites.search import SECONDS, find_hints

log = logging.getLogger(__name__)


def explain(
    found: Survey,
    picks: Mapping[Target, Picked],
    decisions: Mapping[Target, Decision],
    repo: Repo,
    github: Sides,
    config: Config,
) -> dict[Target, Hints]:
    if found.inquiry is None or isinstance(found.carried, BackportError):
        return {}
    carried, about_commits = found.carried[-1], {}
    with repo.git.within(SECONDS):
        for target, picked in picks.items():
            state, result = found.targets[target], picked.result
            if not isinstance(result, Conflicted | Marked | Resolved) or picked.hints:
                continue
            if _is_settled(state, picked, decisions[target]):
                continue
            log.debug("Looking for what %s lacks.", target.branch)
            hints = attempt(partial(find_hints, repo, carried.landed, result.conflict, state.tip))
            if isinstance(hints, BackportError):
                log.info("No hint for %s: %s", target.branch, hints.cause)
            else:
                about_commits[target] = hints
        needs = Needs(carried, found.inquiry, repo, github, config)
        named = Failures().each(
            about_commits, lambda t: needs.in_pull_requests(about_commits[t], t)
        )
    return about_commits | named | {t: picked.hints for t, picked in picks.items() if picked.hints}


def _is_settled(state: TargetSurvey, picked: Picked, decision: Decision) -> bool:
    """Whether the conflict leaves nobody looking for a missing change."""
    if isinstance(decision, Adopt) and decision.offer.kind == "by-hand":
        return True
    stamp = read_stamp(state.arrival.ours.body) if state.arrival.ours else None
    was_refreshed = stamp and stamp.refreshed and isinstance(picked.result, Resolved)
    is_likely = state.arrival.state is State.PROBABLY_ARRIVED
    return isinstance(decision, Refresh) or bool(was_refreshed or picked.prerequisites or is_likely)
