"""Compares changes by what they do to files."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from posixpath import basename

from backport.git.objects import Entry, FileEdit, Pair, blob_ids
from backport.git.patches import FILE_END, Diffs, Replacement
from backport.git.repository import Repo

MAX_FILES = 300  # a change to more is compared by whole files, and none of them is downloaded
_WORD = re.compile(rb"[\w\x80-\xff]+")


@dataclass(frozen=True)
class Patch:
    files: tuple[tuple[FileEdit, tuple[Replacement, ...]], ...]

    @cached_property
    def fingerprint(self) -> int:
        """Equal for the same edits in the same surroundings, at whichever line numbers."""
        return hash(tuple((e.path, _modes(e), runs or (e.old, e.new)) for e, runs in self.files))

    @cached_property
    def lines(self) -> frozenset[tuple[bool, bytes]]:
        """The lines that say something, and whether each is added. A binary file is one line."""
        found: set[tuple[bool, bytes]] = set()
        for edit, runs in self.files:
            if not runs:
                found.add((True, repr(edit.new or edit.path).encode()))
            for added in (False, True):
                text = b"".join(run.added if added else run.removed for run in runs)
                lines = map(bytes.strip, text.split(b"\n"))
                found.update((added, line) for line in lines if _WORD.search(line))
        return frozenset(found)

    @property
    def new_or_gone(self) -> set[tuple[bool, bytes]]:
        """Without the lines that only moved, which the opposite change would share."""
        return {(added, line) for added, line in self.lines if (not added, line) not in self.lines}

    def is_undone_by(self, other: "Patch") -> bool:
        if len(self.files) != len(other.files):
            return False
        for (edit, runs), (later, later_runs) in zip(self.files, other.files, strict=True):
            backwards = [(run.added, run.removed) for run in later_runs]
            restores = runs and [(run.removed, run.added) for run in runs] == backwards
            if edit.path != later.path or not (restores or later.new == edit.old):
                return False
        return True

    def has_most_of(self, source: "Patch") -> bool:
        return 5 * len(self.lines & source.lines) >= 4 * len(source.lines) > 0

    def has_much_of(self, source: "Patch") -> bool:
        shared = self.lines & source.new_or_gone
        # Two updates of one line remove the same text, and are different changes all the same.
        adds_alike = any(added for added, _ in shared) or not any(a for a, _ in source.lines)
        return bool(shared) and adds_alike and 3 * len(shared) >= len(source.new_or_gone)

    def has_some_of(self, source: "Patch") -> bool:
        """Whether this could be the source adapted, rather than something else under its name."""
        if self.fingerprint == source.fingerprint or self.lines & source.lines:
            return True
        theirs = {basename(edit.path): runs for edit, runs in source.files}
        return any(
            _are_alike(runs, theirs[name])
            for edit, runs in self.files
            if (name := basename(edit.path)) in theirs
        )


def _modes(edit: FileEdit) -> tuple[str | None, ...]:
    modes = tuple(entry.mode if entry else None for entry in (edit.old, edit.new))
    return () if modes[0] == modes[1] else modes


def _are_alike(ours: tuple[Replacement, ...], theirs: tuple[Replacement, ...]) -> bool:
    """Whether they bring in a word in common, or rewrite the lines at the same place."""

    def new_words(runs: tuple[Replacement, ...]) -> set[bytes]:
        before = b"".join(run.above + run.removed + run.below for run in runs)
        added = b"".join(run.added for run in runs)
        return set(_WORD.findall(added)) - set(_WORD.findall(before))

    def places(runs: tuple[Replacement, ...]) -> set[tuple[bytes, bytes]]:
        return {_neighbours(run) for run in runs if run.removed}

    return bool(new_words(ours) & new_words(theirs) or places(ours) & places(theirs))


def _neighbours(run: Replacement) -> tuple[bytes, bytes]:
    return run.above[run.above.rfind(b"\n", 0, -1) + 1 :], run.below[: run.below.find(b"\n") + 1]


class Contents:
    """Reads patches and files in bulk: `load` first, and then ask."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._diffs = Diffs(repo.git)
        self.patch = lru_cache(1024)(self._parse)
        self._text = lru_cache(256)(self._read_text)

    def load(self, sources: Iterable[Pair], copies: Iterable[Pair], tree: str) -> None:
        """The patches of both kinds, and the files that they touch as `tree` has them."""
        objects = self._repo.objects
        sides = [list(sources), list(copies)]
        objects.compare([*sides[0], *sides[1]])
        small = [
            [pair for pair in side if len(objects.edits(*pair)) <= MAX_FILES] for side in sides
        ]
        if self._repo.downloads:
            theirs, ours = ([e for pair in side for e in objects.edits(*pair)] for side in small)
            at_tip = [objects.entry(tree, path) for path in {e.path for e in (*theirs, *ours)}]
            self._repo.need_blobs(_blobs(theirs), _blobs(ours) | blob_ids(at_tip))
        self._diffs.read([*small[0], *small[1]])

    def _parse(self, pair: Pair) -> Patch:
        edits = self._repo.objects.edits(*pair)
        small = len(edits) <= MAX_FILES
        return Patch(tuple((edit, self._diffs.of(edit) if small else ()) for edit in edits))

    def _read_text(self, entry: Entry | None) -> bytes:
        """Framed so that searching for a break and some lines finds only whole lines."""
        content = self._repo.objects.content(entry) or b""
        ending = b"\n" if content and not content.endswith(b"\n") else b""
        return b"\n" + FILE_END + content + ending + FILE_END

    def reads_as_before(self, edit: FileEdit, runs: tuple[Replacement, ...], tree: str) -> bool:
        """Whether the lines that the edit changed are, in `tree`, as they were without it."""
        entry = self._repo.objects.entry(tree, edit.path)
        if entry in (edit.old, edit.new, None) or not (runs and edit.old):
            return entry == edit.old
        now = self._text(entry)
        for run in runs:
            above, below = _neighbours(run)
            removed, added = b"\n" + run.removed, b"\n" + run.added
            back_in_place = b"\n" + above + run.removed + below in now
            if not (back_in_place or (_WORD.search(removed) and removed in now)):
                return False
            # Counted, as the same lines may also stand elsewhere in the file.
            then = self._text(edit.new)
            if back_in_place and b"\n" + above + run.added + below not in now and run.removed:
                continue
            if run.added and now.count(added) >= then.count(added):
                return False
            if run.removed and now.count(removed) <= then.count(removed):
                return False
        return True

    def has_added_lines(self, edit: FileEdit, runs: tuple[Replacement, ...], tree: str) -> bool:
        """Whether `tree` has most of what the edit added. A file that moved is given the credit."""
        entry = self._repo.objects.entry(tree, edit.path)
        if entry in (edit.new, None):
            return True
        added = [line for run in runs for line in run.added.split(b"\n") if _WORD.search(line)]
        return 2 * sum(line.strip() in self._text(entry) for line in added) >= len(added)

    def is_made_in(self, patch: Patch, tree: str) -> bool:
        """Whether `tree` has every edit in its surroundings, and no place that still wants one."""
        for edit, runs in patch.files:
            entry = self._repo.objects.entry(tree, edit.path)
            if entry == edit.new:
                continue
            if not (runs and entry and edit.old and edit.new) or entry == edit.old or _modes(edit):
                return False
            now = self._text(entry)
            if not all(_after(run) in now and _before(run) not in now for run in runs):
                return False
        return bool(patch.files)

    def still_fits(self, patch: Patch, tree: str) -> bool:
        """Whether `tree` has a place for every edit, as where the same code stands twice."""
        entries = ((self._repo.objects.entry(tree, edit.path), runs) for edit, runs in patch.files)
        return all(
            runs and all(_before(run) in self._text(entry) for run in runs)
            for entry, runs in entries
        )


def _before(run: Replacement) -> bytes:
    return b"\n" + run.above + run.removed + run.below


def _after(run: Replacement) -> bytes:
    return b"\n" + run.above + run.added + run.below


def _blobs(edits: Iterable[FileEdit]) -> set[str]:
    return blob_ids(entry for edit in edits for entry in (edit.old, edit.new))
