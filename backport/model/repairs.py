"""A repair is a later change that fixes an earlier one."""

from dataclasses import dataclass
from enum import StrEnum


class RepairEvidence(StrEnum):
    """The values appear in JSON. The most telling come first."""

    REVERTS = "reverts"
    NAMES = "names"  # its message or description says what it fixes
    REWRITES = "rewrites"  # it soon rewrites the other's lines, and calls itself a fix

    @property
    def is_certain(self) -> bool:
        return self is not RepairEvidence.REWRITES


@dataclass(frozen=True)
class Repaired:
    """The earlier change, as the source's branch has it, and how we know that it is the one."""

    commit: str
    evidence: RepairEvidence
    pull: int | None = None

    def as_json(self) -> dict[str, str]:
        return {"commit": self.commit, "evidence": self.evidence}


class Reason(StrEnum):
    """Why a branch may need a change that nobody asked for. The values appear in JSON."""

    REVERTS = "reverts"
    REPAIRS = "repairs"
    SKIPS_THIS_BRANCH = "skips-this-branch"  # an older branch has it
    NOT_MERGED = "not-merged"  # it is labelled for the branch, and still open
    PROBABLY_REPAIRS = "probably-repairs"


@dataclass(frozen=True)
class Suggestion:
    """A pull request, or a commit that has none, that a branch lacks and may need."""

    number: int | None
    commit: str  # what it merged as, or its head while it is open
    title: str
    reason: Reason
    repaired: tuple[Repaired, ...] = ()
    older_branch: str = ""  # that has it

    @property
    def is_certain(self) -> bool:
        return self.reason is not Reason.PROBABLY_REPAIRS

    def as_json(self) -> dict[str, int | str | None]:
        names = ("number", "commit", "title", "reason")
        return {name: getattr(self, name) for name in names}
