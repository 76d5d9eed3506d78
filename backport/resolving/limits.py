"""Sizes past which resolving stops, so that its time stays bounded."""

from collections.abc import Iterable
from typing import TypeVar

from backport.model.conflicts import Clash, UnmergedFile, Versions

MAX_FILE_BYTES = 2_000_000
MAX_FILE_LINES = 50_000
MAX_COMMIT_BYTES = 8_000_000  # all three versions of the files that are read
MAX_CLASHES = 200
MAX_EDITS_IN_CLASH = 200
MAX_IMPORT_CLASH_BYTES = 8_000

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
