"""Which files a name could come from. It reads only trees, so it downloads nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from posixpath import basename, dirname, join, normpath, splitext

from backport.git.objects import Objects
from backport.names.languages import GO, JAVASCRIPT, PYTHON, RUST, C, Language, language_of

Files = frozenset[str]
_ROOTS = ("", "src", "lib", "include")
_HEADERS = (".h", ".hh", ".hpp", ".hxx")


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, and ending with the top, which is ""."""
    while path:
        yield (path := dirname(path))


class Places:
    """The files of the source's tree and the result's, taken together."""

    def __init__(self, objects: Objects, source: str, result: str) -> None:
        self._objects = objects
        self._trees = (source, result)
        self.in_folder = cache(self._in_folder)
        self.of_module = cache(self._of_module)

    def differs(self, path: str) -> bool:
        """Only a file that the source has in another form can define what the result lacks."""
        source, result = (self._objects.entry(tree, path) for tree in self._trees)
        return source is not None and source != result

    @cached_property
    def differing_headers(self) -> Files:
        """C's headers include each other, so any of them may be in sight."""
        edits = self._objects.edits(*self._trees)
        return frozenset(edit.path for edit in edits if edit.path.endswith(_HEADERS))

    def _in_folder(self, folder: str, language: Language) -> Files:
        paths = (path for tree in self._trees for path in self._objects.files_in(tree, folder))
        return frozenset(path for path in paths if path.endswith(language.suffixes))

    def _of_module(self, module: str, user: str) -> Files:
        """Empty if the module that the file `user` imports is not in the repository."""
        language = language_of(user)
        if not module or not language:
            return frozenset()
        found = (self._at(stem, language) for stem in self._stems(module, user, language))
        if language.shares_folder and language not in (GO, RUST):
            return frozenset().union(*found)  # a package or a header may be under several roots
        return next(filter(None, found), frozenset())

    def _at(self, stem: str, language: Language) -> Files:
        stem = normpath(stem).removeprefix("." if normpath(stem) == "." else "")
        suffixes = () if language is GO else ("", ".d.ts", *language.suffixes)
        entries = (
            (stem + end, self._objects.entry(tree, stem + end))
            for end in suffixes
            for tree in self._trees
            if end or splitext(stem)[1]
        )
        files = {path for path, entry in entries if entry and entry.is_file}
        return self.in_folder(stem, language).union(files)

    def _stems(self, module: str, user: str, language: Language) -> Iterator[str]:
        """The paths that it may stand for, the likeliest first."""
        above = list(folders_above(user))
        if language is GO:
            yield from _go_stems(module, above)
        elif language is RUST:
            yield from _rust_stems(module, user, above)
        elif module.startswith("."):
            yield join(above[0], module)
        else:
            if language is PYTHON:  # an absolute import starts outside any package
                above = [
                    f for f in above if join(f, "__init__.py") not in self.in_folder(f, PYTHON)
                ]
            yield from (join(folder, root, module) for folder in above for root in _ROOTS)
            if language is C or ("/" in module and language is not JAVASCRIPT):
                known = sorted(self._differing_by_name[basename(module)])
                yield from (stem for stem in known if stem.endswith(f"/{module}"))

    @cached_property
    def _differing_by_name(self) -> defaultdict[str, set[str]]:
        """Finds a module under a root that only the project's build files name."""
        found = defaultdict(set)
        for edit in self._objects.edits(*self._trees):
            for stem in (edit.path, splitext(edit.path)[0], dirname(edit.path)):
                found[basename(stem)].add(stem)
        return found


def _go_stems(module: str, above: list[str]) -> Iterator[str]:
    """Only `go.mod` says where the project's own prefix ends, so each ending is a candidate."""
    yield from (join(folder, "vendor", module) for folder in above)
    for spelling in dict.fromkeys((module, re.sub(r"/v\d+(?=/|$)", "", module, count=1))):
        parts = spelling.split("/")
        endings = ("/".join(parts[start:]) for start in range(1, len(parts)))
        yield from (join(folder, ending) for ending in endings for folder in above[::-1])
    if "." in module:
        yield ""


def _rust_stems(module: str, user: str, above: list[str]) -> Iterator[str]:
    first, _, rest = module.partition("/")
    own = above[0] if basename(user) in ("mod.rs", "lib.rs", "main.rs") else splitext(user)[0]
    if first == "crate":
        yield from (join(folder, rest) for folder in above if basename(folder) == "src")
    elif first == "super":
        yield join(own, module.replace("super", ".."))
    elif first == "self":
        yield from (join(own, rest), join(above[0], rest))
    else:
        yield join(own, module)
        crates = dict.fromkeys((first, first.replace("_", "-")))
        for folder in above:
            yield from (join(folder, f, c, "src", rest) for f in ("", "crates") for c in crates)
