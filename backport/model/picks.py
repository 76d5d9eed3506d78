"""Git's answer for one target: its steps, conflicts, resolutions and differences."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Literal

from backport.model.commits import Change
from backport.model.hints import Lack

# From the least to the most presuming.
RULES: Mapping[str, str] = {
    "touching-edits": "The two branches changed neighbouring lines, so both edits were kept.",
    "already-applied": "The target already had part of the change, so it was not made twice.",
    "whitespace": "The target differs in spacing or line endings, so the change follows its style.",
    "already-deleted": "Some of the lines that the change deletes were already gone.",
    "missing-neighbours": "The new lines were added without the neighbours that the target lacks.",
    "new-definition": "The new function or class was added whole, beside the target's own code.",
    "imports": "Only the imports that the change adds or removes were added or removed.",
    "changelog": "Only the new changelog entry was added, under the matching heading.",
    "version-bump": "The target had another version of the dependency, and now has the change's.",
    "deleted-file": "The change deletes the file, so the target's version of it was deleted too.",
    "absent-file": "The target lacks this file, and no other was found with its lines. It is no "
    "part of the program, so the change to it was **left out**.",
}
PathAction = Literal["keep-target", "take-source", "union"]


class ResolverName(StrEnum):
    """In the order in which they are tried."""

    POLICY = "policy"
    MOVED = "moved code"
    SIBLING = "sibling"
    RULES = "rules"
    MODEL = "model"


@dataclass(frozen=True)
class PathPolicy:
    """One line of `conflict_paths`."""

    glob: str
    action: PathAction
    note: str = ""


@dataclass(frozen=True)
class Sibling:
    """The same source's merged backport on another branch."""

    branch: str
    pull: int | None
    commits: tuple[str, ...]  # oldest first
    has_other_sources: bool = False  # it is known to be a chain or a batch


@dataclass(frozen=True)
class Clash:
    """One conflicting region of a file, as whole lines with their endings."""

    ours: bytes  # on the target
    base: bytes  # before the change
    theirs: bytes  # after the change
    # Where the region starts in each version, counted from 1. It is 0 if that is not known.
    ours_line: int = field(default=0, compare=False)
    base_line: int = field(default=0, compare=False)
    theirs_line: int = field(default=0, compare=False)
    # The nearest merged lines.
    above: bytes = field(default=b"", compare=False)
    below: bytes = field(default=b"", compare=False)


def clashes_in(parts: Iterable[bytes | Clash]) -> list[Clash]:
    return [part for part in parts if isinstance(part, Clash)]


def with_results(parts: Iterable[bytes | Clash], results: Iterable[bytes]) -> bytes:
    """The file as git merged it, with each result in the place of its clash."""
    remaining = iter(results)
    return b"".join(next(remaining, b"") if isinstance(part, Clash) else part for part in parts)


@dataclass(frozen=True)
class Versions:
    """A file that the change touches. None means that side lacks it."""

    path: str
    base: bytes | None
    ours: bytes | None
    theirs: bytes | None


@dataclass(frozen=True)
class MarkedFile(Versions):
    """A text file that git could not merge: merged stretches and clashes, in order."""

    base: bytes
    ours: bytes
    theirs: bytes
    parts: tuple[bytes | Clash, ...]


@dataclass(frozen=True)
class UnmergedFile(Versions):
    """Any file that git could not merge. It has no parts if it is binary, or a side lacks it."""

    parts: tuple[bytes | Clash, ...] = ()

    @property
    def marked(self) -> MarkedFile | None:
        if self.base is None or self.ours is None or self.theirs is None or not self.parts:
            return None
        return MarkedFile(self.path, self.base, self.ours, self.theirs, self.parts)


@dataclass(frozen=True)
class SettledClash:
    clash: Clash
    result: bytes
    rule: str = ""  # a key of RULES, if a rule settled it


@dataclass(frozen=True)
class Resolution:
    """One conflicted file of one commit, settled by a named resolver."""

    file: UnmergedFile
    resolver: ResolverName
    content: bytes | None  # None if the target is to be without the file
    clashes: tuple[SettledClash, ...] = ()
    policy: PathPolicy | None = None
    sibling: Sibling | None = None
    not_taken: tuple[str, ...] = ()  # files in which the sibling has other edits too
    model: str = ""
    moved_from: tuple[str, ...] = ()  # the files in which the change edits these lines
    places: tuple[str, ...] = ()  # the files to which this one's edits were taken

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.rule for each in self.clashes if each.rule))

    @property
    def leaves_out_the_change(self) -> bool:
        """Whether the file stays as the target has it, or stays absent."""
        return self.content == self.file.ours

    def declined(self, reason: str, name: str = "") -> "Decline":
        return Decline(self.resolver, reason, name, self.sibling)


@dataclass(frozen=True)
class Decline:
    """Why a resolver left a file alone."""

    resolver: ResolverName
    reason: str  # a few lower-case words, safe as Markdown
    name: str = ""  # a name from the file that completes the reason; other people's text
    sibling: Sibling | None = None
    lacks: tuple[Lack, ...] = ()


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


@dataclass(frozen=True)
class ChangedLines:
    """Lines of one file, without their endings."""

    path: str
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


@dataclass(frozen=True)
class PathPair:
    old: str
    new: str


@dataclass(frozen=True)
class Comparison:
    """Blank lines and differences in spacing are not counted."""

    foreign: tuple[ChangedLines, ...] = ()  # the backport changes these, and the source did not
    lacking: tuple[ChangedLines, ...] = ()  # the source changed these, and the backport does not
    renamed: tuple[PathPair, ...] = ()  # from the source's path to where its change landed
    also_moved: tuple[PathPair, ...] = ()  # the target's own files, which follow a moved folder
    # The backport edits one of the source's files, under either name, in whatever way.
    shares_files: bool = False
    twins: tuple[PathPair, ...] = ()  # from an edited file to another that keeps its old lines

    @property
    def raises_doubt(self) -> bool:
        """Whether a person should look before the backport merges."""
        return bool(self.foreign or self.lacking or self.twins)
