"""Settles the names that are in doubt, with one bounded download."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from posixpath import basename, dirname, join

from backport.git.objects import Objects, Pair, blob_ids
from backport.git.repo import Repo
from backport.model.hints import Lack
from backport.names.doubts import Doubt, TouchedFile, doubts_in, is_vendored
from backport.names.languages import EVERYTHING, GO, PYTHON, language_of
from backport.names.places import Files, Places, folders_above
from backport.resolving.syntax.readers import read, words
from backport.resolving.syntax.reading import OF_AN_OBJECT, Reading

MAX_FILES = 1000  # in which definitions are looked for
MAX_PARSED_BYTES = 10_000_000


@dataclass(frozen=True)
class Findings:
    lacks: tuple[Lack, ...] = ()
    unchecked: tuple[str, ...] = ()  # the files in which not every name could be checked


class _Unread(Exception):
    """The answer lies in code that is past a bound, or is not at hand."""


def find_lacks(
    repo: Repo, change: Pair, target: str, result: str, passed_over: Collection[str] = ()
) -> Findings:
    """What the tree `result`, which is `target` with `change` picked, uses and does not have."""
    search = _Search(repo, change, target, result)
    doubts: list[Doubt] = []
    unchecked = set()
    for path, source_path in search.touched(passed_over):
        try:
            doubts += search.doubts(path, source_path)
        except _Unread:
            unchecked.add(path)
    search.download(doubts)
    homes = {}
    for doubt in doubts:
        try:
            if home := search.only_on_source(doubt):
                homes[doubt] = home
        except _Unread:
            unchecked.add(doubt.used_in)
    # It is no news what a missing module would have given, or how a missing function is called.
    absent = {doubt.files for doubt in homes if doubt.is_module}
    names = {doubt.name for doubt in homes}
    lacks = {
        Lack(doubt.word, home, doubt.used_in, doubt.name.removeprefix(doubt.word))
        for doubt, home in homes.items()
        if doubt.is_module or doubt.files not in absent
        if doubt.name == doubt.word or doubt.word not in names
    }
    return Findings(tuple(sorted(lacks, key=repr)), tuple(sorted(unchecked)))


class _Search:
    def __init__(self, repo: Repo, change: Pair, target: str, result: str) -> None:
        self._repo = repo
        self._objects: Objects = repo.objects
        self._change = change
        self._source, self._target, self._result = change[1], target, result
        self._places = Places(repo.objects, self._source, result)
        self._chosen: set[str] = set()
        self._bytes_left = MAX_PARSED_BYTES
        self._content = cache(repo.objects.content)
        self._parsed = cache(self._parse)

    def touched(self, passed_over: Collection[str]) -> list[tuple[str, str]]:
        """The code that the pick changed, each file with its path on the source's branch."""
        entry = self._objects.entry
        changed = {edit.path for edit in self._objects.edits(*self._change) if edit.new}
        moved = sorted(p for p in changed if entry(self._result, p) == entry(self._target, p))
        pairs = []
        for edit in self._objects.edits(self._target, self._result):
            path = edit.path
            if edit.new and language_of(path) and not is_vendored(path) and path not in passed_over:
                alike = [each for each in moved if language_of(each) is language_of(path)]
                twins = [each for each in alike if basename(each) == basename(path)] or alike
                pairs.append((path, path if path in changed or not twins else twins[0]))
        self._need([source for _, source in pairs], [p for p, _ in pairs], (self._target,))
        return pairs

    def doubts(self, path: str, source_path: str) -> Iterator[Doubt]:
        language = language_of(path)
        assert language
        target, result = self._reading(self._target, path), self._reading(self._result, path)
        source = self._reading(self._source, source_path)
        if target.errors and not target.bindings:  # it could not be parsed, so all would seem new
            return
        file = TouchedFile(path, source_path, language, target, source, result)
        for doubt in doubts_in(file, self._places):
            if doubt.bound_in or any(map(self._places.differs, doubt.files | doubt.further)):
                yield doubt

    def download(self, doubts: Sequence[Doubt]) -> None:
        """As many doubts as the bound allows, the narrowest first."""
        wanted = sorted(map(self._to_read, doubts), key=lambda files: (len(files), sorted(files)))
        for files in (*wanted, *(doubt.further for doubt in doubts)):
            if len(self._chosen | files) <= MAX_FILES:
                self._chosen |= files
        manifests = {file for doubt in doubts for file in self._go_mods(doubt)}
        self._need(self._chosen | manifests, self._chosen)

    def _need(
        self, source: Collection[str], result: Collection[str], more: Sequence[str] = ()
    ) -> None:
        entry = self._objects.entry
        self._repo.need_blobs(
            blob_ids(entry(self._source, path) for path in source),
            blob_ids(entry(tree, path) for path in result for tree in (self._result, *more)),
        )

    def _to_read(self, doubt: Doubt) -> Files:
        if doubt.is_module:
            return frozenset()
        if not _is_exact(doubt):
            return doubt.files
        # A Go package defines a name once, so the files that both sides share do not matter.
        entry = self._objects.entry
        return frozenset(p for p in doubt.files if entry(self._source, p) != entry(self._result, p))

    def only_on_source(self, doubt: Doubt) -> str | None:
        """The source's file that defines it, if no file of the result does."""
        if not self._is_in_repository(doubt):
            return None
        if doubt.is_module:
            is_there = any(self._objects.entry(self._result, path) for path in doubt.files)
            return None if is_there else min(doubt.files)
        files = self._to_read(doubt)
        if not files <= self._chosen:
            raise _Unread
        is_whole = doubt.further <= self._chosen
        paths = [*sorted(files), *sorted(doubt.further - files if is_whole else ())]
        differing = filter(self._places.differs, paths)
        found = doubt.bound_in or next((p for p in differing if self._defines(p, doubt)), None)
        if (is_whole and not found) or any(self._result_has(path, doubt) for path in paths):
            return None
        if not found:
            raise _Unread
        return found

    def _defines(self, path: str, doubt: Doubt) -> bool:
        if self._is_the_module(path, doubt):
            return True
        reading = self._if_mentioned(self._source, path, doubt.word)
        return reading is not None and _offers(reading, doubt)

    def _result_has(self, path: str, doubt: Doubt) -> bool:
        if not self._objects.entry(self._result, path):
            return False
        if self._is_the_module(path, doubt) or self._may_pass_it_on(path, doubt):
            return True
        if not (reading := self._if_mentioned(self._result, path, doubt.word)):
            return False
        if doubt.bound_in:
            is_own = ((), doubt.name) in reading.bindings and doubt.word in reading.exported
            return path != doubt.used_in and is_own
        if _offers(reading, doubt):
            return True
        # A name that the target's own code uses must come from somewhere, such as a macro.
        is_old = self._objects.entry(self._target, path) == self._objects.entry(self._result, path)
        if doubt.via or _is_exact(doubt):
            return bool(reading.errors)
        return is_old and (doubt.name in reading.names or bool(reading.errors))

    def _is_the_module(self, path: str, doubt: Doubt) -> bool:
        """As in Python's `from package import module`."""
        if not doubt.via or _is_exact(doubt):
            return False
        return path in self._places.of_module(f"{doubt.via.module}/{doubt.name}", doubt.used_in)

    def _may_pass_it_on(self, path: str, doubt: Doubt) -> bool:
        """A module may export all that it imports with a wildcard."""
        language = language_of(path)
        if not doubt.via or not language or language is GO:
            return False
        if not re.search(rb"(import|export|pub use .*::) ?\*", self._text(self._result, path)):
            return False
        statements = self._reading(self._result, path).imports
        modules = (
            i.module for s in statements for i in language.imports(s) if i.name == EVERYTHING
        )
        given = (self._places.of_module(module, path) for module in modules)
        return any(not files or not files <= doubt.files for files in given)

    def _go_mods(self, doubt: Doubt) -> list[str]:
        """The manifest that says whether a Go import means this folder."""
        if not doubt.via or language_of(doubt.used_in) is not GO or is_vendored(min(doubt.files)):
            return []
        paths = (join(folder, "go.mod") for folder in folders_above(min(doubt.files)))
        return [path for path in paths if self._objects.entry(self._source, path)][:1]

    def _is_in_repository(self, doubt: Doubt) -> bool:
        for path in self._go_mods(doubt):
            named = re.search(rb'(?m)^module\s+"?([^\s"]+)', self._text(self._source, path))
            inside = dirname(min(doubt.files)).removeprefix(dirname(path)).strip("/")
            if named and doubt.via:
                return doubt.via.module == join(os.fsdecode(named[1]), inside).rstrip("/")
        return True

    def _if_mentioned(self, tree: str, path: str, name: str) -> Reading | None:
        """Most files need no parsing, as they do not even have the word."""
        text, word = self._text(tree, path), os.fsencode(name)
        has_word = word in text and re.search(rb"(?<!\w)%s(?!\w)" % re.escape(word), text)
        return self._reading(tree, path) if has_word else None

    def _text(self, tree: str, path: str) -> bytes:
        entry = self._objects.entry(tree, path)
        if self._objects.missing(blob_ids([entry])):  # from a partial clone that is offline
            raise _Unread
        return self._content(entry) or b""

    def _reading(self, tree: str, path: str) -> Reading:
        return self._parsed(path, self._text(tree, path))

    def _parse(self, path: str, text: bytes) -> Reading:
        if len(text) > self._bytes_left:
            raise _Unread
        self._bytes_left -= len(text)
        return read(path, text)


def _is_exact(doubt: Doubt) -> bool:
    return language_of(doubt.used_in) is GO and not doubt.is_member


def _offers(reading: Reading, doubt: Doubt) -> bool:
    """Whether other files can get the name from this one."""
    name = doubt.name
    at_top, in_object = (((scope, name) in reading.bindings) for scope in ((), OF_AN_OBJECT))
    if _is_exact(doubt):
        return at_top and doubt.word in reading.exported
    if doubt.via and language_of(doubt.used_in) is PYTHON:
        return at_top or name in reading.undefined  # as with `global`
    if doubt.via:
        passed_on = name in reading.undefined or name in words(
            os.fsencode(" ".join(reading.imports))
        )
        return at_top or in_object or passed_on or name in reading.exported
    return name in reading.exported or (in_object and doubt.is_member)
