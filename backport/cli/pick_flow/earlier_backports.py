"""Asks whether a target has a source already, or a backport of it is open."""

from dataclasses import dataclass

from backport.arrivals.finding import find_arrival
from backport.cli.pick_flow.desk import Desk
from backport.cli.pick_flow.journal import JobStatus, Source
from backport.model.pulls import PullRequest
from backport.model.states import Arrival, State
from backport.text.findings import sentences_on
from backport.text.markers import read_stamp
from backport.text.quoting import code


@dataclass(frozen=True)
class Earlier:
    settled_as: JobStatus | None  # None if there is work to do
    backport: PullRequest | None  # with work to do, this is our draft that holds conflicts
    notes: tuple[str, ...]


def earlier_work(desk: Desk, source: Source, target: str, *, named: bool) -> Earlier:
    """A branch that the person `named` overrides a backport that was closed or skipped."""
    tip = desk.heads[target]
    if source.pull:
        arrival = desk.inquiry.about(source.pull, target)
    else:
        finding = find_arrival(desk.connection.repo, source.landed, tip, pull=None)
        arrival = Arrival(State.ARRIVED if finding.arrived else State.MISSING, finding)
    backport = arrival.backport
    doubts = (f"⚠️ {doubt}" for doubt in arrival.doubts)
    notes = tuple(dict.fromkeys([*sentences_on(arrival.finding, target, tip), *doubts]))
    if arrival.state is State.ARRIVED:
        return Earlier("arrived", backport, notes)
    if arrival.state in (State.CLOSED, State.SKIPPED):
        what = f"A writer said to skip {code(target)}"
        if backport and arrival.state is State.CLOSED:
            what = f"#{backport.number} was closed without merging"
        if not named:
            return Earlier("skipped", None, (f"{what}. To pick it anyway, name it with `--to`.",))
        notes += (f"{what}.",)
    if backport and backport.state == "open":
        stamp = read_stamp(backport.body) if backport == arrival.ours else None
        holds_conflicts = stamp and stamp.kind == "conflicts" and not _is_finished(backport)
        return Earlier(None if holds_conflicts else "open", backport, notes)
    return Earlier(None, None, notes)


def _is_finished(draft: PullRequest) -> bool:
    """Someone has pushed a fix and marked it as ready."""
    stamp = read_stamp(draft.body)
    return not draft.draft and stamp is not None and stamp.head != draft.head_sha


def revert_warnings(desk: Desk, source: Source) -> tuple[str, ...]:
    """If the source's own branch has since taken the change back."""
    if source.pull is None:
        return ()
    later = desk.inquiry.later_commits(source.pull)
    doubts = tuple(f"⚠️ {doubt}" for doubt in later.doubts)
    if not (revert := later.revert_of(source.landed)):
        return doubts
    return (f"⚠️ {code(source.pull.lands_on)} has since reverted this change, in {revert.id[:10]}.",)
