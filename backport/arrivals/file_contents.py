"""Reads patches and files in bulk, and tells whether a tree has an edit."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from backport.arrivals.likeness import MAX_FILES, WORD, Patch, mode_change, neighbours
from backport.git.objects import Entry, FileEdit, Pair, blob_ids
from backport.git.patches import FILE_END, Diffs, Replacement
from backport.git.repository import Repo


class Contents:
    """First `fetch`, then `measure` or `read`, and then ask."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._diffs = Diffs(repo.git)
        self.patch = lru_cache(512)(self._patch)
        self._text = lru_cache(256)(self._read_text)

    def fetch(self, sources: Sequence[Pair], copies: Sequence[Pair], tree: str) -> None:
        """The files that both kinds of change touch: before, after, and as `tree` has them."""
        if self._repo.downloads:
            theirs, ours = self._edits(sources), self._edits(copies)
            paths = {edit.path for edit in (*theirs, *ours)}
            at_tip = blob_ids(self._repo.objects.entry(tree, path) for path in paths)
            self._repo.need_blobs(_blobs(theirs), _blobs(ours) | at_tip)

    def measure(self, pairs: Sequence[Pair]) -> None:
        self._diffs.measure(_blobs(self._edits(pairs)))

    def growth(self, pair: Pair) -> tuple[int, ...]:
        """Of each file. Equal patches grow their files alike."""
        return tuple(map(self._diffs.growth, self._edits([pair])))

    def read(self, pairs: Sequence[Pair]) -> None:
        # A merge often makes the very edits of its one commit, and so does a clean pick.
        distinct = dict(zip(self._repo.objects.compare(pairs), pairs, strict=True))
        self._diffs.read(pair for edits, pair in distinct.items() if len(edits) <= MAX_FILES)
        self.patch.cache_clear()  # an earlier patch may remember that it had no lines

    def _edits(self, pairs: Sequence[Pair]) -> list[FileEdit]:
        listed = self._repo.objects.compare(pairs)
        return [edit for edits in listed if len(edits) <= MAX_FILES for edit in edits]

    def _patch(self, pair: Pair) -> Patch:
        return Patch(self._repo.objects.edits(*pair), self._diffs)

    def _read_text(self, entry: Entry | None) -> bytes:
        """Framed so that searching for a break and some lines finds only whole lines."""
        content = self._repo.objects.content(entry) or b""
        ending = b"\n" if content and not content.endswith(b"\n") else b""
        return b"\n" + FILE_END + content + ending + FILE_END

    def all_read_as_before(self, patch: Patch, edits: Iterable[FileEdit], tree: str) -> bool:
        return all(self.reads_as_before(patch, edit, tree) for edit in edits)

    def reads_as_before(self, patch: Patch, edit: FileEdit, tree: str) -> bool:
        """Whether the lines that the edit changed are, in `tree`, as they were without it."""
        entry = self._repo.objects.entry(tree, edit.path)
        if entry in (edit.old, edit.new, None) or not edit.old or not (runs := patch.runs(edit)):
            return entry == edit.old
        now = self._text(entry)
        for run in runs:
            above, below = neighbours(run)
            removed, added = b"\n" + run.removed, b"\n" + run.added
            back_in_place = b"\n" + above + run.removed + below in now
            if not (back_in_place or (WORD.search(removed) and removed in now)):
                return False
            # The neighbours of an added block, often blank lines, can meet again by chance.
            if not run.removed and _before(run) not in now and self._lives_on(run, edit, now):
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

    def _lives_on(self, run: Replacement, edit: FileEdit, now: bytes) -> bool:
        """Whether the text has most of the lines that the run was the first to bring."""
        before = self._text(edit.old)
        new = [line for line in _worded(run.added) if line not in before]
        return 2 * sum(line in now for line in new) > len(new)

    def has_added_lines(self, patch: Patch, edit: FileEdit, tree: str) -> bool:
        """Whether `tree` has most of what the edit added. A file that moved is given the credit."""
        entry = self._repo.objects.entry(tree, edit.path)
        if entry in (edit.new, None):
            return True
        added = [line for run in patch.runs(edit) for line in _worded(run.added)]
        text = self._text(entry) if added else b""
        return 2 * sum(line in text for line in added) >= len(added)

    def is_made_in(self, patch: Patch, tree: str) -> bool:
        """Whether `tree` has every edit in its surroundings, and no place that still wants one."""
        for edit in patch.edits:
            entry = self._repo.objects.entry(tree, edit.path)
            if entry == edit.new:
                continue
            runs = patch.runs(edit)
            if (
                not (runs and entry and edit.old and edit.new)
                or entry == edit.old
                or mode_change(edit)
            ):
                return False
            now = self._text(entry)
            if not all(_after(run) in now and _before(run) not in now for run in runs):
                return False
        return bool(patch.edits)

    def still_fits(self, patch: Patch, tree: str) -> bool:
        """Whether `tree` has a place for every edit, as where the same code stands twice."""
        entries = ((self._repo.objects.entry(tree, e.path), patch.runs(e)) for e in patch.edits)
        return all(
            runs and all(_before(run) in self._text(entry) for run in runs)
            for entry, runs in entries
        )


def _worded(lines: bytes) -> list[bytes]:
    return [line.strip() for line in lines.split(b"\n") if WORD.search(line)]


def _before(run: Replacement) -> bytes:
    return b"\n" + run.above + run.removed + run.below


def _after(run: Replacement) -> bytes:
    return b"\n" + run.above + run.added + run.below


def _blobs(edits: Iterable[FileEdit]) -> set[str]:
    return blob_ids(entry for edit in edits for entry in (edit.old, edit.new))
