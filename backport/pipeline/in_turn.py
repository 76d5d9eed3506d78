"""Picks several sources into one backport."""

from collections.abc import Callable, Sequence

from backport.git.repository import Repo
from backport.model.commits import Landed
from backport.model.conflicts import Sibling
from backport.model.options import PickOptions
from backport.model.picks import Pick
from backport.picking import replay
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
    sources = [each.landed for each in carried]

    def siblings_of(landed: Landed) -> Sequence[Sibling]:
        return siblings() if siblings and landed is sources[-1] else ()

    return replay.pick_in_turn(repo, sources, onto, options, siblings=siblings_of, model=model)
