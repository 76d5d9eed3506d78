"""Repairs, suggestions, and the lines of the lists that a release manager asks for."""

from dataclasses import dataclass
from enum import StrEnum

from backport.model.commits import Finding
from backport.model.pairs import Standing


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


@dataclass(frozen=True)
class Credit:
    """A change on a branch, under the name of the original if it is a backport."""

    commit: str
    subject: str
    pull: int | None
    author: str
    is_backport: bool = False
    origin: str | None = None  # the commit that it was picked from, perhaps abbreviated
    author_is_login: bool = False
    labels: tuple[str, ...] = ()

    @property
    def key(self) -> int | str:
        """The same for all the commits of one change."""
        return self.pull or self.commit


@dataclass(frozen=True)
class Release:
    changes: list[Credit]
    left_out: int  # changes in the range that the earlier release had too
    doubtful: list[Credit]  # those of `changes` that it probably had


@dataclass(frozen=True)
class Lack:
    """A commit that a branch does not certainly have."""

    commit: str
    subject: str
    finding: Finding
    repairs: tuple[Repaired, ...]
    paths: tuple[str, ...]


@dataclass(frozen=True)
class Lacking:
    """A pull request, or a commit that has none, and those of its commits that a branch lacks."""

    credits: tuple[Credit, ...]  # several for a batch of backports
    lacks: tuple[Lack, ...]
    is_partly_there: bool = False
    standing: Standing | None = None  # only GitHub knows it

    @property
    def answered(self) -> Standing | None:
        """Its standing, if someone has opened a backport or said that none is needed."""
        standing = self.standing
        return standing if standing and (standing.backport or standing.wish.verdict) else None

    @property
    def repairs(self) -> list[Repaired]:
        return list(dict.fromkeys(each for lack in self.lacks for each in lack.repairs))
