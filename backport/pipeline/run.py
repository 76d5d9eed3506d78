"""The main job: a request in, backports and a report out."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace

from backport.git.workspace import Workspace
from backport.github.sides import Sides
from backport.model.errors import TransientError
from backport.model.options import Config
from backport.model.outcomes import Outcome
from backport.model.requests import Request
from backport.pipeline.containment import Failures
from backport.pipeline.conversation import read_conversation
from backport.pipeline.decide import allowed_by, decide
from backport.pipeline.explain import explain
from backport.pipeline.finish import finish
from backport.pipeline.gather import outcomes_of
from backport.pipeline.pick import pick
from backport.pipeline.publish import publish
from backport.pipeline.report import Report, report, unposted_report
from backport.pipeline.survey import survey
from backport.resolving.model_resolver import ModelResolver

_PAUSES = (0.2, 1.0, 3.0)


def run(
    request: Request,
    workspace: Workspace,
    github: Sides,
    config: Config,
    model: ModelResolver | None = None,
) -> Report:
    writes = request.publishes and not config.dry_run
    picking = config.picking if writes else config.picking.for_a_trial
    reading = github.meanwhile(
        lambda: read_conversation(request.source.number, github.source.issues)
    )
    outcomes: dict[str, Outcome] = {}
    for asked in _tries(request, outcomes, workspace):
        failures = Failures()
        found = survey(asked, reading, workspace, github, config, failures)
        picks = pick(
            found, picking, model if writes else None, workspace.repo, github, config, failures
        )
        decisions = {t: decide(found.targets[t], picks[t], config.follow_up) for t in picks}
        allowed = {} if config.dry_run else allowed_by(request, decisions)
        published = publish(found, picks, allowed, workspace, github, config, failures)
        finished = finish(found, allowed, published, github, config)
        hints = explain(found, picks, decisions, workspace.repo, github, config)
        outcomes |= outcomes_of(found, picks, decisions, published, finished, hints, failures)
    if config.dry_run:
        return unposted_report(request, tuple(outcomes.values()), github, config)
    return report(request, tuple(outcomes.values()), reading.result(), github, config)


def _tries(
    request: Request, outcomes: Mapping[str, Outcome], workspace: Workspace
) -> Iterator[Request]:
    """A push that lost a race, or its reply, is never repeated blindly: its target starts over."""
    yield request
    for pause in _PAUSES:
        unsure = [one.target for one in outcomes.values() if isinstance(one.error, TransientError)]
        time.sleep(pause if unsure else 0)
        for target in unsure:  # each alone, so that a busy branch does not fail a quiet one
            workspace.expire_heads()
            yield replace(request, asks=target.asks)
    workspace.expire_heads()
