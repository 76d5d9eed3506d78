"""What a resolver hands to the checks, and the sizes past which none is asked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from backport.model.picks import Clash, Decline, Resolution, UnmergedFile, Versions

MAX_FILE_BYTES = 2_000_000
MAX_FILE_LINES = 50_000
MAX_COMMIT_BYTES = 8_000_000  # all three versions of the files that are read
MAX_CLASHES = 200
MAX_EDITS_IN_CLASH = 200
MAX_IMPORT_CLASH_BYTES = 8_000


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


File = TypeVar("File", bound=Versions)


def within_limits(files: Iterable[File]) -> list[File]:
    """The files that are small enough, for as long as the commit's allowance lasts."""
    bytes_left, clashes_left = MAX_COMMIT_BYTES, MAX_CLASHES
    chosen = []
    for file in files:
        texts = [text or b"" for text in (file.base, file.ours, file.theirs)]
        parts = file.parts if isinstance(file, UnmergedFile) else ()
        size, clashes = sum(map(len, texts)), sum(isinstance(part, Clash) for part in parts)
        if any(len(text) > MAX_FILE_BYTES or text.count(b"\n") > MAX_FILE_LINES for text in texts):
            continue
        if size <= bytes_left and clashes <= clashes_left:
            bytes_left, clashes_left = bytes_left - size, clashes_left - clashes
            chosen.append(file)
    return chosen
