"""What a conflict is made of, and what a resolver made of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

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


class ResolverName(StrEnum):
    """In the order in which they are tried."""

    POLICY = "policy"
    MOVED = "moved code"
    SIBLING = "sibling"
    RULES = "rules"
    MODEL = "model"


PathAction = Literal["keep-target", "take-source", "union"]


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


@dataclass(frozen=True)
class Versions:
    """A file that the change touches. None means that side lacks it."""

    path: str
    base: bytes | None
    ours: bytes | None
    theirs: bytes | None


@dataclass(frozen=True)
class MarkedFile:
    """A text file that git could not merge: merged stretches and clashes, in order."""

    path: str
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
