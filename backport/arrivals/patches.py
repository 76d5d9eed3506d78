"""Reads patches and files in bulk, and compares changes by what they do to files."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from weakref import WeakValueDictionary

from backport.arrivals.hunks import Hunk, Text, hunks_between
from backport.git.diff import FILE_END, Diffs, Replacement
from backport.git.objects import Entry, FileEdit, Pair, blob_ids
from backport.git.repo import Repo
from backport.resolving.rules.languages import TEST_OR_NOTE

MAX_FILES = 300  # a change to more is compared by whole files, and none of them is downloaded
_OPPOSITE = {b"+": b"-", b"-": b"+"}
WORD = re.compile(rb"[\w\x80-\xff]+")
_MAX_BYTES = 2 << 20  # a larger file is compared only as a whole


def opposite(line: bytes) -> bytes:
    return _OPPOSITE[line[:1]] + line[1:]


@cache
def is_code(path: str) -> bool:
    return not TEST_OR_NOTE.search(path)


def main_edits(edits: Sequence[FileEdit]) -> Sequence[FileEdit]:
    """A backport often leaves tests and notes out, and a back-out often leaves them in."""
    return [edit for edit in edits if is_code(edit.path)] or edits


class Patch:
    """Its lines are taken apart only when a question needs them."""

    def __init__(self, edits: tuple[FileEdit, ...], diffs: Diffs) -> None:
        self.edits = edits
        self._diffs = diffs
        self._is_sweeping = len(edits) > MAX_FILES
        self._runs: dict[str, tuple[Replacement, ...]] = {}

    def runs(self, edit: FileEdit) -> tuple[Replacement, ...]:
        if edit.path not in self._runs:
            self._runs[edit.path] = () if self._is_sweeping else self._diffs.of(edit)
        return self._runs[edit.path]

    def equals(self, other: "Patch") -> bool:
        """The same edits in the same surroundings, at whichever line numbers."""
        return len(self.edits) == len(other.edits) and all(
            ours == theirs
            or (
                (ours.path, mode_change(ours)) == (theirs.path, mode_change(theirs))
                and (self.runs(ours) or None) == other.runs(theirs)
            )
            for ours, theirs in zip(self.edits, other.edits, strict=True)
        )

    def lines_of(self, edit: FileEdit) -> set[bytes]:
        """Those that say something, each after its `+` or `-`. A binary file is one line."""
        changed = () if self._is_sweeping else self._diffs.changed_lines(edit)
        if not changed:
            return {b"+" + repr(edit.new or edit.path).encode()}
        return {line[:1] + line[1:].strip() for line in changed if WORD.search(line)}

    def net_lines_of(self, edit: FileEdit) -> set[bytes]:
        """Never empty, and exactly the opposites of those of the edit's revert."""
        counts = Counter(() if self._is_sweeping else self._diffs.changed_lines(edit))
        # Of two equal lines, a diff and its reverse may not pick the same.
        net = {line for line, count in counts.items() if count > counts[opposite(line)]}
        return net or {b"-" + repr(edit.old).encode(), b"+" + repr(edit.new).encode()}

    @cached_property
    def lines(self) -> frozenset[bytes]:
        return frozenset().union(*map(self.lines_of, self.edits))

    @cached_property
    def new_or_gone(self) -> set[bytes]:
        """Without the lines that only moved, which the opposite change would share."""
        return {line for line in self.lines if opposite(line) not in self.lines}

    def has_much_of(self, source: "Patch") -> bool:
        shared = self.lines & source.new_or_gone
        # Two updates of one line remove the same text, and are different changes all the same.
        adds_alike = _adds(shared) or not _adds(source.lines)
        return bool(shared) and adds_alike and 3 * len(shared) >= len(source.new_or_gone)


def _adds(lines: Iterable[bytes]) -> bool:
    return any(line.startswith(b"+") for line in lines)


def mode_change(edit: FileEdit) -> tuple[str | None, ...]:
    modes = tuple(entry.mode if entry else None for entry in (edit.old, edit.new))
    return () if modes[0] == modes[1] else modes


class Contents:
    """First `fetch`, then `measure` or `read`, and then ask."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._diffs = Diffs(repo.git)
        self.patch = lru_cache(512)(self._patch)
        self.text = lru_cache(128)(self._text)
        self._in_use: WeakValueDictionary[Entry | None, Text] = WeakValueDictionary()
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
        if (text := self._in_use.get(entry)) is None:
            content = self._repo.objects.content(entry) or b""
            is_text = b"\0" not in content and len(content) <= _MAX_BYTES
            text = self._in_use[entry] = Text(content if is_text else b"")
        return text

    def _hunks(self, edit: FileEdit) -> list[Hunk]:
        return hunks_between(self.text(edit.old), self.text(edit.new))

    def reads_as_before(self, pair: Pair, tree: str) -> bool:
        """Whether `tree` plainly lacks every one of the edits."""
        entries = [
            (edit, self._repo.objects.entry(tree, edit.path)) for edit in self._edits([pair])
        ]
        return bool(entries) and all(
            entry == edit.old
            or ((its := self.hunks(edit)) and all(x.is_removed_from(self.text(entry)) for x in its))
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
