"""Git's answer for one target."""

from dataclasses import dataclass, field
from enum import Enum, auto

from backport.model.commits import Change
from backport.model.conflicts import Clash, Decline, Resolution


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
    declines: tuple[Decline, ...] = ()  # in the order in which the resolvers were tried
    moved_from: tuple[str, ...] = ()  # the files in which the change edits these lines
    places: tuple[str, ...] = ()  # other files of the target that have the edited lines
    is_list: bool = False  # of names or changes, whose entries do not depend on each other
    despite_union: bool = False  # git would keep both sides' lines, and they contradict


@dataclass(frozen=True)
class Conflict:
    """A change that does not apply, and its place among the others."""

    change: Change
    head: str  # the target with `before` picked
    files: tuple[FileConflict, ...]
    before: tuple[Change, ...]
    after: tuple[Change, ...]

    @property
    def changes(self) -> tuple[Change, ...]:
        return (*self.before, self.change, *self.after)


@dataclass(frozen=True)
class Step:
    """One commit of a backport, as the engine made it."""

    change: Change
    # The trees whose difference was merged. They are the change's own, unless its line ends were
    # respelled or an edit was taken to another path. Picking them with git gives `conflicts`.
    sides: tuple[str, str]
    tree: str  # with the settled files, and markers of the usual size in those that block
    conflicts: tuple[FileConflict, ...] = ()  # all that git could not merge
    resolutions: tuple[Resolution, ...] = ()
    blocking: tuple[FileConflict, ...] = ()  # what is left for a person
    commit: str = ""  # `tree` on top of the step before, with the backport's message and author
    later: tuple[Change, ...] = ()  # what is still to come of the same source
    source: int = 0  # its place among the sources that were picked in turn


@dataclass(frozen=True)
class _WithSteps:
    # In order. A change that alters nothing has none. Only the last step of `Conflicted` blocks.
    steps: tuple[Step, ...] = field(default=(), kw_only=True, compare=False, repr=False)


@dataclass(frozen=True)
class Applied(_WithSteps):
    head: str
    # One by one the commits conflict, so their net change was carried as one commit.
    as_one_commit: bool = False


@dataclass(frozen=True)
class AlreadyPresent(_WithSteps):
    """The picks would leave the target unchanged."""


@dataclass(frozen=True)
class Resolved(_WithSteps):
    head: str
    conflict: Conflict  # where plain `git cherry-pick` stops
    resolutions: tuple[Resolution, ...]
    as_one_commit: bool = False


@dataclass(frozen=True)
class Conflicted(_WithSteps):
    conflict: Conflict  # the first that blocks, with only the files that no resolver settled
    resolutions: tuple[Resolution, ...] = ()  # of that change and the earlier ones
    settled_first: Conflict | None = None  # an earlier conflict, all of which was settled

    @property
    def first(self) -> Conflict:
        """Where plain `git cherry-pick` stops."""
        return self.settled_first or self.conflict

    @property
    def files(self) -> tuple[FileConflict, ...]:
        return self.conflict.files


@dataclass(frozen=True)
class Marked(_WithSteps):
    """Every commit picked, with the conflicts committed for a person to finish."""

    head: str
    conflict: Conflict  # the first that blocks
    files: tuple[FileConflict, ...]  # those that block, in any commit
    resolutions: tuple[Resolution, ...] = ()
    settled_first: Conflict | None = None

    @property
    def first(self) -> Conflict:
        """Where plain `git cherry-pick` stops."""
        return self.settled_first or self.conflict


Pick = Applied | AlreadyPresent | Resolved | Conflicted | Marked


@dataclass(frozen=True)
class HiddenCharacter:
    path: str
    line: int
    char: str
