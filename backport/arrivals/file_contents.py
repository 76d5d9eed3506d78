"""Reads patches and files in bulk, and tells whether a tree has an edit."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from backport.arrivals.hunks import Hunk, Text, hunks_between
from backport.arrivals.likeness import MAX_FILES, Patch, mode_change
from backport.git.objects import Entry, FileEdit, Pair, blob_ids
from backport.git.patches import FILE_END, Diffs, Replacement
from backport.git.repository import Repo

_MAX_BYTES = 2 << 20  # a larger file is compared only as a whole


class Contents:
    """First `fetch`, then `measure` or `read`, and then ask."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._diffs = Diffs(repo.git)
        self.patch = lru_cache(512)(self._patch)
        self.text = lru_cache(128)(self._text)
        self.hunks = lru_cache(128)(self._hunks)
        self._framed = lru_cache(256)(self._read_framed)

    def blobs(
        self, sources: Sequence[Pair], copies: Sequence[Pair], tree: str
    ) -> tuple[set[str], set[str]]:
        """The files that both kinds of change touch: before, after, and as `tree` has them."""
        theirs, ours = self._edits(sources), self._edits(copies)
        at_tip = blob_ids(self._repo.objects.entry(tree, edit.path) for edit in (*theirs, *ours))
        return _blobs(theirs), _blobs(ours) | at_tip

    def fetch(self, sources: Sequence[Pair], copies: Sequence[Pair], tree: str) -> None:
        if self._repo.downloads:
            self._repo.need_blobs(*self.blobs(sources, copies, tree))

    def measure(self, pairs: Sequence[Pair]) -> None:
        self._diffs.measure(_blobs(self._edits(pairs)))

    def shape(self, pair: Pair) -> tuple[tuple[str, int], ...]:
        """Each file, and by how many bytes it grows. Equal patches have the same shape."""
        return tuple((e.path, self._diffs.growth(e)) for e in self._repo.objects.edits(*pair))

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

    def _read_framed(self, entry: Entry | None) -> bytes:
        """Framed so that searching for a break and some lines finds only whole lines."""
        content = self._repo.objects.content(entry) or b""
        ending = b"\n" if content and not content.endswith(b"\n") else b""
        return b"\n" + FILE_END + content + ending + FILE_END

    def _text(self, entry: Entry | None) -> Text:
        """It has no lines if the file is absent, binary or huge."""
        content = self._repo.objects.content(entry) or b""
        return Text(b"" if b"\0" in content or len(content) > _MAX_BYTES else content)

    def _hunks(self, edit: FileEdit) -> list[Hunk]:
        return hunks_between(self.text(edit.old), self.text(edit.new))

    def reads_as_before(self, pair: Pair, tree: str) -> bool:
        """Whether `tree` plainly lacks every one of the edits."""
        entries = [
            (edit, self._repo.objects.entry(tree, edit.path)) for edit in self._edits([pair])
        ]
        return bool(entries) and all(
            entry == edit.old
            or (
                self.hunks(edit)
                and all(x.is_removed_from(self.text(entry)) for x in self.hunks(edit))
            )
            for edit, entry in entries
        )

    def has_edit(self, pair: Pair, edit: FileEdit, tree: str) -> bool:
        """Whether `tree` has it in its very surroundings, and no place that still wants it."""
        entry = self._repo.objects.entry(tree, edit.path)
        if entry in (edit.old, edit.new, None) or mode_change(edit):
            return entry == edit.new
        runs = self.patch(pair).runs(edit)
        now = self._framed(entry) if runs else b""
        return bool(runs) and all(_after(run) in now and _before(run) not in now for run in runs)

    def keeps(self, source: Pair, edit: FileEdit, copy: Pair, made: FileEdit, tree: str) -> bool:
        """A quick proof that a copy made just this edit, and that `tree` still has its lines."""
        runs = self.patch(source).runs(edit)
        blocks = [(run.removed, run.added) for run in runs]
        if not runs or blocks != [(x.removed, x.added) for x in self.patch(copy).runs(made)]:
            return False
        then, now = self._framed(made.new), self._framed(self._repo.objects.entry(tree, edit.path))
        return not any(
            _before(run) in now
            or (run.added and now.count(run.added) < then.count(run.added))
            or (run.removed and now.count(run.removed) > then.count(run.removed))
            for run in runs
        )

    def may_have(self, pair: Pair, tree: str) -> bool:
        """False if a file that `tree` has under the same name plainly lacks some of the change."""
        return all(
            run.added in (now := self._framed(entry)) and (run.added or _before(run) not in now)
            for edit in self._repo.objects.edits(*pair)
            if (entry := self._repo.objects.entry(tree, edit.path))
            for run in self.patch(pair).runs(edit)
        )

    def is_made_in(self, pair: Pair, tree: str) -> bool:
        return all(self.has_edit(pair, edit, tree) for edit in self._repo.objects.edits(*pair))

    def wants(self, pair: Pair, edit: FileEdit, tree: str) -> bool:
        """Whether `tree` has the very lines and surroundings that the edit applies to."""
        runs, entry = self.patch(pair).runs(edit), self._repo.objects.entry(tree, edit.path)
        return bool(runs) and all(_before(run) in self._framed(entry) for run in runs)


def _before(run: Replacement) -> bytes:
    return b"\n" + run.above + run.removed + run.below


def _after(run: Replacement) -> bytes:
    return b"\n" + run.above + run.added + run.below


def _blobs(edits: Iterable[FileEdit]) -> set[str]:
    return blob_ids(entry for edit in edits for entry in (edit.old, edit.new))
