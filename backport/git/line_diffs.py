"""Which lines differ between two versions of a file, for many files from one process."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from backport.git.objects import Entry
from backport.git.repository import Repo

_HEADER = re.compile(
    rb"(?m)^(?:diff --git a/(\d+) |@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)",
)


@dataclass(frozen=True, slots=True)
class LineEdit:
    """The lines at `old` became those at `new`. Lines are counted from 0."""

    old: range
    new: range


def line_edits(repo: Repo, versions: Sequence[tuple[bytes, bytes]]) -> list[list[LineEdit]]:
    """For each pair of an old and a new text, its edits in order."""
    found: list[list[LineEdit]] = [[] for _ in versions]
    differing = {str(index): pair for index, pair in enumerate(versions) if pair[0] != pair[1]}
    if not differing:
        return found

    def folder(side: int) -> str:
        ids = {name: repo.objects.write("blob", pair[side]) for name, pair in differing.items()}
        return repo.objects.with_entries(None, {n: Entry("100644", oid) for n, oid in ids.items()})

    patch = repo.git.run("diff-tree", "-U0", "--text", "--no-renames", folder(0), folder(1)).stdout
    edits = found[0]
    for name, old_start, old_size, new_start, new_size in _HEADER.findall(patch):
        if name:
            edits = found[int(name)]
        else:
            edits.append(LineEdit(_lines(old_start, old_size), _lines(new_start, new_size)))
    return found


def _lines(start: bytes, size: bytes) -> range:
    length = int(size or 1)
    first = int(start) - 1 if length else int(start)  # git names an empty range by the line before
    return range(first, first + length)
