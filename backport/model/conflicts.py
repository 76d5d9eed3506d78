"""What a conflict is made of, and what a rule made of it."""

from collections.abc import Mapping
from dataclasses import dataclass

# From the least to the most presuming.
RULES: Mapping[str, str] = {
    "touching-edits": "The two branches changed neighbouring lines, so both edits were kept.",
    "already-applied": "The target already had part of the change, so it was not made twice.",
    "whitespace": "The target differs in spacing or line endings, so the change follows its style.",
    "already-deleted": "Some of the lines that the change deletes were already gone.",
    "missing-neighbours": "The new lines were added without the neighbours that the target lacks.",
    "imports": "Only the imports that the change adds or removes were added or removed.",
    "changelog": "Only the new changelog entry was added, under the matching heading.",
}


@dataclass(frozen=True)
class Clash:
    """One conflicting region of a file, as whole lines with their endings."""

    ours: bytes  # on the target
    base: bytes  # before the change
    theirs: bytes  # after the change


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
class Resolution:
    """A clash settled by a named rule."""

    path: str
    rule: str
    clash: Clash
    result: bytes


@dataclass(frozen=True)
class SettledFile:
    path: str
    content: bytes
    resolutions: tuple[Resolution, ...]
