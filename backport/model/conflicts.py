"""What a conflict is made of, and what a rule made of it."""

from dataclasses import dataclass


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
