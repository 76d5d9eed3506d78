"""The lines of the lists that a release manager asks for."""

from dataclasses import dataclass

from backport.model.evidence import Finding
from backport.model.pairs import Standing
from backport.model.repairs import Repaired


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
