"""Chooses the prerequisites that a backport carries along with its source."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from backport.git.diff_size import size_of
from backport.git.repository import Repo
from backport.model.hints import CarriedAlong, Hints
from backport.model.picks import Conflict
from backport.model.requests import Target
from backport.model.states import State
from backport.picking.merging import edits_of, prefetch, trees_of
from backport.pipeline.inquiry import Inquiry
from backport.pipeline.needs import Needs
from backport.pipeline.sources import Carried
from backport.prerequisites.search import SECONDS, find_hints
from backport.prerequisites.trials import MAX_PREREQUISITES


@dataclass(frozen=True)
class Chain:
    prerequisites: tuple[Carried, ...] = ()  # oldest first
    hints: Hints | None = None
    refusals: tuple[str, ...] = ()  # why some or all are not carried along, as sentences

    def refused(self, reason: str) -> "Chain":
        return Chain((), self.hints, (f"No prerequisite was carried, as {reason}.",))


def find_chain(
    carried: Carried, conflict: Conflict, target: Target, needs: Needs, inquiry: Inquiry, repo: Repo
) -> Chain:
    tip = inquiry.heads[target.branch]
    with repo.git.within(SECONDS):
        hints = needs.in_pull_requests(find_hints(repo, carried.landed, conflict, tip), target)
    if not hints.chain:
        refusal = (
            f"No prerequisite was carried, as no set of up to {MAX_PREREQUISITES} whole pull "
            "requests was found that settles the conflict."
        )
        return Chain((), hints, (refusal,))
    if refused := [origin for origin in hints.enough if origin.refusal]:
        reasons = (f"No prerequisite was carried, as #{o.pull} {o.refusal}." for o in refused)
        return Chain((), hints, tuple(reasons))
    pulls = filter(None, map(needs.pull, hints.chain))
    return Chain(tuple(inquiry.carried(pull, [tip]) for pull in pulls), hints)


def still_to_carry(numbers: Sequence[int], branch: str, needs: Needs, inquiry: Inquiry) -> Chain:
    """Of the prerequisites in an open backport, those that a refresh should keep."""
    kept, refusals = [], []
    for pull in filter(None, map(needs.pull, numbers)):
        arrival = inquiry.about(pull, branch)
        if arrival.state is State.ARRIVED:
            continue
        if refusal := needs.why_not_carry(pull, arrival):
            refusals.append(f"A refresh has to leave out #{pull.number}, which {refusal}.")
        else:
            kept.append(inquiry.carried(pull, []))
    return Chain(tuple(kept), refusals=tuple(refusals))


def described(carried: Carried, conflicted: Collection[str], repo: Repo) -> CarriedAlong:
    whole = carried.landed.whole
    prefetch(repo, [whole], [])
    paths = (edit.path for edit in edits_of(repo.objects, whole))
    return CarriedAlong(
        number=carried.source.number,
        title=carried.source.title,
        size=size_of(repo, trees_of(repo.objects, whole)),
        settles=tuple(path for path in paths if path in conflicted),
    )
