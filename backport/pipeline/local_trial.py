"""Picks one commit in a person's own clone and looks for what it needs, with no network."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from backport.arrivals.search import find_arrival
from backport.git.repository import Repo
from backport.model.conflicts import Sibling
from backport.model.evidence import Finding
from backport.model.hints import Hints
from backport.model.options import PickOptions
from backport.model.outcomes import Outcome
from backport.model.pairs import Target
from backport.model.picks import AlreadyPresent, Conflicted, Resolved
from backport.pairs.containment import attempt
from backport.picking.lone_commits import landed_by
from backport.picking.replay import pick
from backport.pipeline.inspection import inspect_pick
from backport.prerequisites.search import SECONDS, find_hints
from backport.resolving.model_types import AskModel

log = logging.getLogger(__name__)


def try_unless_there(
    repo: Repo,
    commit: str,
    onto: str,
    name: str,
    options: PickOptions,
    *,
    siblings: Callable[[], Sequence[Sibling]] | None = None,
    model: AskModel | None = None,
) -> tuple[Outcome, Finding]:
    """A change that has arrived may still apply cleanly, and would then be made twice."""
    landed = landed_by(repo, repo.objects.commit(commit))
    finding = find_arrival(repo, landed, onto, pull=None)
    if finding.arrived:
        return Outcome(Target("", name), pick=AlreadyPresent()), finding
    return try_commit(repo, commit, onto, name, options, siblings=siblings, model=model), finding


def try_commit(
    repo: Repo,
    commit: str,
    onto: str,
    name: str,
    options: PickOptions,
    *,
    siblings: Callable[[], Sequence[Sibling]] | None = None,
    model: AskModel | None = None,
) -> Outcome:
    """A merge commit is taken against its first parent. `name` is what to call the target."""
    landed = landed_by(repo, repo.objects.commit(commit))
    result = pick(repo, landed, onto, options, siblings=siblings, model=model)
    found = inspect_pick(result, [landed], onto, repo)
    branch = f"backport-{commit[:10]}"
    outcome = Outcome(
        Target("", name), branch, result, lacks=found.lacks, target_notes=found.remarks
    )
    conflict = result.conflict if isinstance(result, Conflicted | Resolved) else None
    if not (conflict or found.lacks):
        return outcome
    log.debug("Looking for what %s lacks.", name)
    with repo.git.within(SECONDS):
        hints = attempt(lambda: find_hints(repo, landed, conflict, onto))
    return replace(outcome, hints=hints) if isinstance(hints, Hints) else outcome
