"""The lines of the lists that a release manager asks for."""

from dataclasses import dataclass

from backport.model.evidence import Finding


@dataclass(frozen=True)
class Credit:
    """A change on a branch, under the name of the original if it is a backport."""

    commit: str
    subject: str
    pull: int | None
    author: str
    is_backport: bool = False
    origin: str | None = None  # the commit that it was picked from, perhaps abbreviated
    brought_by: int | None = None  # the pull request that put it on this branch
    author_is_login: bool = False


@dataclass(frozen=True)
class Lack:
    """A commit that a branch does not certainly have."""

    commit: str
    subject: str
    pull: int | None
    finding: Finding
