"""The lines that many changes add and remove, read in bulk."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from backport.git.objects import FileEdit, Pair
from backport.git.process import Git, answer_lines

CONTEXT = 3
# Stands for the line before a file's first and after its last. Text files hold no NUL.
FILE_END = b"\0\n"
_BLOBS = re.compile(rb"^index (\w+)\.\.(\w+)", re.MULTILINE)
_CHANGED = re.compile(rb"\n([+-].*)")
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
        self._sizes: dict[str, int] = {}

    def measure(self, blobs: Iterable[str]) -> None:
        """Sizes cost far less than patches, and tell most unequal patches apart."""
        if unknown := set(blobs) - self._sizes.keys():
            args = ("cat-file", "--buffer", "--batch-check=%(objectname) %(objectsize)")
            words = self._git.run(*args, stdin="\n".join(unknown).encode()).text.split()
            sizes = zip(words[::2], words[1::2], strict=True)
            self._sizes |= {oid: int(size) for oid, size in sizes if size != "missing"}

    def growth(self, edit: FileEdit) -> int:
        """In bytes, for files that were measured."""
        old, new = (self._sizes.get(each.id, 0) if each else 0 for each in (edit.old, edit.new))
        return new - old

    def read(self, trees: Iterable[Pair]) -> None:
        """The files that differ within each pair must have been fetched."""
        if not (pairs := [pair for pair in dict.fromkeys(trees) if pair not in self._read]):
            return
        raw = answer_lines(
            self._git,
            (
                "diff-tree",
                "--stdin",
                "-r",
                f"-U{CONTEXT}",
                "--full-index",
                "--no-renames",
                "--no-commit-id",
            ),
            [f"{old} {new}\n".encode() for old, new in pairs],
            {"core.bigFileThreshold": "2m"},  # larger files are compared only as a whole
        )
        self._read.update(pairs)
        for file in raw.split(b"\ndiff --git "):
            header, found, hunks = file.partition(b"\n@@ ")
            if found and (blobs := _BLOBS.search(header)):
                old, new = (oid.decode() if oid.strip(b"0") else "" for oid in blobs.groups())
                self._hunks[old, new] = hunks

    def of(self, edit: FileEdit) -> tuple[Replacement, ...]:
        """Nothing for a binary file, a change of mode alone, or what was not read."""
        hunks = self._text(edit).split(b"\n@@ ")
        return tuple(each for hunk in hunks if hunk for each in _replacements(hunk))

    def changed_lines(self, edit: FileEdit) -> list[bytes]:
        """Each begins with its `+` or `-`."""
        return _CHANGED.findall(self._text(edit))

    def _text(self, edit: FileEdit) -> bytes:
        key = (edit.old.id if edit.old else "", edit.new.id if edit.new else "")
        return self._hunks.get(key, b"")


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
