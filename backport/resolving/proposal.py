"""What a resolver hands to the checks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from backport.model.conflicts import Decline, Resolution, UnmergedFile, Versions


@dataclass(frozen=True)
class Objection:
    """Why a result cannot be proposed."""

    reason: str
    name: str = ""  # from the file; it completes the reason


@dataclass(frozen=True)
class Proposal:
    resolution: Resolution
    # A sibling's own edit, which may rightly differ from the source's.
    made_from: Versions | None = None


# Given the files that are still open, its answers by path. It may pass over a file.
Resolver = Callable[[Sequence[UnmergedFile]], Iterable[tuple[str, Proposal | Decline]]]
