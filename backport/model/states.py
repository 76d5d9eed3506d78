"""The one vocabulary for a source and a target, and what we know of a target before we act."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from backport.model.evidence import Finding
from backport.model.pulls import PullRequest


class State(StrEnum):
    ARRIVED = "arrived"
    PROBABLY_ARRIVED = "probably-arrived"
    OPEN = "open"
    STALE = "stale"
    WAITING = "waiting"
    CONFLICTED = "conflicted"
    CLOSED = "closed"
    REVERTED = "reverted"
    SKIPPED = "skipped"
    MISSING = "missing"


@dataclass(frozen=True)
class Verdict:
    """A writer's `/backport done` or `/backport skip` for one branch, or the skip label."""

    kind: Literal["done", "skip"]
    by: str = ""  # empty for the label
    time: str = ""
    reason: str = ""
    pull: int | None = None  # what `done` points to
    commit: str = ""


@dataclass(frozen=True)
class Arrival:
    """What a target has of a source. It takes a pick to tell stale, waiting and conflicted."""

    state: State = State.MISSING
    finding: Finding = field(default=Finding())
    backport: PullRequest | None = None  # the pull request that the state rests on
    ours: PullRequest | None = None  # our own open backport, which we may push to and finish
    verdict: Verdict | None = None
    strangers: tuple[PullRequest, ...] = ()  # open, and they carry it, but they cannot hold us up
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # look-ups that failed or hit their limit
