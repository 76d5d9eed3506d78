"""Where a conflict comes from, and what would settle it."""

from dataclasses import dataclass

from backport.model.commits import Commit


@dataclass(frozen=True)
class Origin:
    """An earlier commit, and the pull request it came in where that is known."""

    commit: Commit
    pull: int | None = None
    backport: int | None = None  # that pull request's open backport to this target
    asked: bool = False  # it has this target's label already
    skipped: bool = False  # it has the skip label


@dataclass(frozen=True)
class Authorship:
    """Who wrote one file's conflicting lines."""

    path: str
    missing: tuple[Origin, ...]  # on the source's branch, and not on the target
    own: tuple[Origin, ...]  # on the target only


@dataclass(frozen=True)
class Hints:
    files: tuple[Authorship, ...] = ()
    enough: tuple[Origin, ...] = ()  # picked first, in this order, these make the change apply
    label: str | None = None  # sends a pull request to this target
    earlier_copy: str | None = None  # a commit on the target that is, or names, the change
