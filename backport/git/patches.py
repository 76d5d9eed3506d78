"""The lines that many changes add and remove, read in bulk."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from backport.git.objects import FileEdit, Pair
from backport.git.process import Git
from backport.git.sharing import answer_lines

CONTEXT = 3
# Stands for the line before a file's first and after its last. Text files hold no NUL.
FILE_END = b"\0\n"
_BLOBS = re.compile(rb"^index (\w+)\.\.(\w+)", re.MULTILINE)
_HEADER = re.compile(rb"-(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@.*\n?")
_CHANGED = re.compile(rb"\n([+-].*)")
_RUN = re.compile(rb"((?: .*\n)*)((?:-.*\n)*)((?:\+.*\n)*)")


@dataclass(frozen=True, slots=True)
class Replacement:
    """One run of changed lines, and the unchanged lines around it. Each line ends in a break."""

    above: bytes
    removed: bytes
    added: bytes
    below: bytes


@dataclass(frozen=True, slots=True)
class LineEdit:
    """The lines at `old` became those at `new`. Lines are counted from 0."""

    old: range
    new: range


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
        self._hunks |= hunks_by_blobs(raw)

    def of(self, edit: FileEdit) -> tuple[Replacement, ...]:
        """Nothing for a binary file, a change of mode alone, or what was not read."""
        return tuple(each for _, body in hunks(self._text(edit)) for each in _replacements(body))

    def changed_lines(self, edit: FileEdit) -> list[bytes]:
        """Each begins with its `+` or `-`."""
        return _CHANGED.findall(self._text(edit))

    def _text(self, edit: FileEdit) -> bytes:
        key = (edit.old.id if edit.old else "", edit.new.id if edit.new else "")
        return self._hunks.get(key, b"")


def hunks_by_blobs(patch: bytes) -> dict[Pair, bytes]:
    """Each file's hunks, by its old and its new blob. An absent side has an empty id."""
    found = {}
    for file in patch.split(b"\ndiff --git "):
        header, _, text = file.partition(b"\n@@ ")
        if text and (blobs := _BLOBS.search(header)):
            old, new = (oid.decode() if oid.strip(b"0") else "" for oid in blobs.groups())
            found[old, new] = text
    return found


def hunks(text: bytes) -> Iterator[tuple[LineEdit, bytes]]:
    """Where each of one file's hunks stands, and its lines."""
    for hunk in text.split(b"\n@@ "):
        if header := _HEADER.match(hunk):
            old, new = _lines(*header.group(1, 2)), _lines(*header.group(3, 4))
            yield LineEdit(old, new), hunk[header.end() :]


def _lines(start: bytes, size: bytes | None) -> range:
    length = int(size or 1)
    first = int(start) - 1 if length else int(start)  # git names an empty range by the line before
    return range(first, first + length)


def _replacements(hunk: bytes) -> list[Replacement]:
    body = hunk.replace(b"\n\\ No newline at end of file", b"") + b"\n"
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
