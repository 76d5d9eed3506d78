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
