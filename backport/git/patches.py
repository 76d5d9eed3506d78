"""The lines that many changes add and remove, read with one git process."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from backport.git.objects import FileEdit, Pair
from backport.git.process import Git

CONTEXT = 3
# Stands for the line before a file's first and after its last. Text files hold no NUL.
FILE_END = b"\0\n"
_BLOBS = re.compile(rb"^index (\w+)\.\.(\w+)", re.MULTILINE)
_RUN = re.compile(rb"((?: .*\n)*)((?:-.*\n)*)((?:\+.*\n)*)")


@dataclass(frozen=True, slots=True)
class Replacement:
    """One run of changed lines, and the unchanged lines around it. Each line ends in a break."""

    above: bytes
    removed: bytes
    added: bytes
    below: bytes


class Diffs:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._read: set[Pair] = set()
        self._hunks: dict[Pair, bytes] = {}

    def read(self, trees: Iterable[Pair]) -> None:
        """The files that differ within each pair must have been fetched."""
        if not (pairs := [pair for pair in dict.fromkeys(trees) if pair not in self._read]):
            return
        raw = self._git.run(
            *("diff-tree", "--stdin", "-r", f"-U{CONTEXT}", "--full-index", "--no-renames"),
            "--no-commit-id",
            stdin="".join(f"{old} {new}\n" for old, new in pairs).encode(),
            config={"core.bigFileThreshold": "2m"},  # larger files are compared only as a whole
        ).stdout
        self._read.update(pairs)
        for file in raw.split(b"\ndiff --git "):
            header, found, hunks = file.partition(b"\n@@ ")
            if found and (blobs := _BLOBS.search(header)):
                old, new = (oid.decode() if oid.strip(b"0") else "" for oid in blobs.groups())
                self._hunks[old, new] = hunks

    def of(self, edit: FileEdit) -> tuple[Replacement, ...]:
        """Nothing for a binary file, a change of mode alone, or what was not read."""
        text = self._hunks.get((edit.old.id if edit.old else "", edit.new.id if edit.new else ""))
        if text is None:
            return ()
        return tuple(each for hunk in text.split(b"\n@@ ") for each in _replacements(hunk))


def _replacements(hunk: bytes) -> list[Replacement]:
    body = hunk.partition(b"\n")[2].replace(b"\n\\ No newline at end of file", b"") + b"\n"
    runs = []
    position = 0
    while (run := _RUN.match(body, position)) and run.end() > position:
        runs.append([_unmarked(lines) for lines in run.groups()])
        position = run.end()
    if runs and any(runs[-1][1:]):
        runs.append([b"", b"", b""])
    # Git gives less context than it was asked for only where the file ends.
    if runs and runs[0][0].count(b"\n") < CONTEXT:
        runs[0][0] = FILE_END + runs[0][0]
    if runs and runs[-1][0].count(b"\n") < CONTEXT:
        runs[-1][0] += FILE_END
    return [
        Replacement(above, removed, added, following[0])
        for (above, removed, added), following in pairwise(runs)
    ]


def _unmarked(lines: bytes) -> bytes:
    return lines[1:].replace(b"\n" + lines[:1], b"\n")
