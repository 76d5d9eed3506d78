"""Git's answer for one target."""

from dataclasses import dataclass
from enum import Enum, auto

from backport.model.commits import Change
from backport.model.conflicts import Clash, Resolution


class ConflictKind(Enum):
    CONTENT = auto()
    BOTH_ADDED = auto()
    MISSING = auto()
    DELETED = auto()
    BINARY = auto()
    MOVED = auto()
    TYPE = auto()
    SUBMODULE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class FileConflict:
    path: str
    kind: ConflictKind
    clashes: tuple[Clash, ...] = ()
    # Blob ids; None where that side has no such file.
    base: str | None = None
    ours: str | None = None
    theirs: str | None = None


@dataclass(frozen=True)
class Conflict:
    """Where plain `git cherry-pick` stops."""

    change: Change
    head: str  # the target with `before` picked
    files: tuple[FileConflict, ...]
    before: tuple[Change, ...]
    after: tuple[Change, ...]

    @property
    def changes(self) -> tuple[Change, ...]:
        return (*self.before, self.change, *self.after)


@dataclass(frozen=True)
class Applied:
    head: str


@dataclass(frozen=True)
class AlreadyPresent:
    """The picks would leave the target unchanged."""


@dataclass(frozen=True)
class Resolved:
    head: str
    conflict: Conflict
    resolutions: tuple[Resolution, ...]


@dataclass(frozen=True)
class Conflicted:
    conflict: Conflict

    @property
    def files(self) -> tuple[FileConflict, ...]:
        return self.conflict.files


@dataclass(frozen=True)
class Marked:
    """Every commit picked, with the conflicts committed for a person to finish."""

    head: str
    conflict: Conflict
    files: tuple[FileConflict, ...]


Pick = Applied | AlreadyPresent | Resolved | Conflicted | Marked


@dataclass(frozen=True)
class HiddenCharacter:
    path: str
    line: int
    char: str
