"""How what a backport changes differs from what its source changed."""

from dataclasses import dataclass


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
