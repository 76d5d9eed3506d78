"""Picks several sources into one backport."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from backport.git.repository import Repo
from backport.model.conflicts import Sibling
from backport.model.options import PickOptions
from backport.model.picks import AlreadyPresent, Applied, Marked, Pick, Resolved
from backport.picking.replay import pick
from backport.pipeline.sources import Carried
from backport.resolving.model_types import AskModel


def pick_in_turn(
    carried: Sequence[Carried],
    onto: str,
    repo: Repo,
    options: PickOptions,
    siblings: Callable[[], Sequence[Sibling]] | None = None,
    model: AskModel | None = None,
) -> Pick:
    """Each source goes on top of the one before it. The siblings are those of the last."""
    so_far: Applied | Resolved | Marked | None = None
    for each in carried:
        head, own_siblings = (
            so_far.head if so_far else onto,
            siblings if each is carried[-1] else None,
        )
        result = pick(repo, each.landed, head, options, siblings=own_siblings, model=model)
        if isinstance(result, AlreadyPresent):
            continue
        if not isinstance(result, Applied | Resolved | Marked):
            return result
        if isinstance(so_far, Resolved) and isinstance(result, Resolved):
            result = replace(result, resolutions=so_far.resolutions + result.resolutions)
        elif isinstance(so_far, Marked) or (so_far and isinstance(result, Applied)):
            result = replace(so_far, head=result.head)
        so_far = result
    return so_far or AlreadyPresent()
