"""Whether each side's new lines still find their locals and imports once merged.

Functions are told apart by indentation, so that no language has to be parsed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from backport.model.conflicts import MarkedFile
from backport.resolving.rules.edits import Lines, indent, matches, split
from backport.resolving.rules.languages import is_source_code, suffix
from backport.resolving.rules.names import code, declared, defined, variables, words
from backport.resolving.rules.statements import go_packages, imported

_STATEMENT = re.compile(rb"\s*+(?!\w+:\s*$)[\w@~]")  # not a label or a closing bracket
_CONTAINER = re.compile(
    rb"\s*+(?:\w+ ){0,4}(?:class\b|impl\b"
    rb"|(?:enum|extern|interface|mod|module|namespace|object|struct|trait)\b[^(]*+$)"
)


@dataclass(frozen=True)
class FileVersion:
    """One version of a file."""

    path: str
    text: bytes

    @cached_property
    def code(self) -> bytes:
        return code(self.text, self.path)

    @cached_property
    def lines(self) -> Lines:
        return split(self.code)

    @cached_property
    def stripped(self) -> Lines:
        return tuple(line.strip() for line in self.lines)

    @cached_property
    def imports(self) -> set[bytes]:
        if suffix(self.path) == ".go":
            return go_packages(self.text)
        # What a header declares cannot be told from its name.
        return imported(b"".join(line for line in self.lines if not line.startswith(b"#")))

    def changed_functions(self, old: "FileVersion") -> Iterator[tuple[bytes, Lines, Lines]]:
        """Each function with lines that `old` lacks: its text, its other lines, and those."""
        kept = set(matches(old.stripped, self.stripped).values())
        for start, end in pairwise((*_function_starts(self.lines), len(self.lines))):
            if new := tuple(self.stripped[i] for i in range(start, end) if i not in kept):
                rest = tuple(self.lines[i] for i in range(start, end) if i in kept)
                yield b"".join(self.lines[start:end]), rest, new


def breaks_a_name(file: MarkedFile, content: bytes) -> bool:
    if not is_source_code(file.path):
        return False
    base, ours, theirs, result = (
        FileVersion(file.path, text) for text in (file.base, file.ours, file.theirs, content)
    )
    return (
        _uses_a_name_the_other_lacks(base, theirs, ours, result)
        or _uses_a_name_the_other_lacks(base, ours, theirs, result)
        or _leaves_a_go_import_unused(ours, theirs, result)
    )


def _function_starts(lines: Lines) -> Iterator[int]:
    """Where each outermost function, or statement outside any function, starts."""
    depth = None
    for at, line in enumerate(lines):
        if _STATEMENT.match(line) and (depth is None or len(indent(line)) <= depth):
            yield at
            depth = None if _CONTAINER.match(line) else len(indent(line))


def _uses_a_name_the_other_lacks(
    base: FileVersion, side: FileVersion, other: FileVersion, result: FileVersion
) -> bool:
    """Whether a line that `side` wrote uses a name which `other` does not have there."""
    lost_imports = side.imports - result.imports - defined(result.code)
    needs: dict[bytes, set[bytes]] = defaultdict(set)
    for function, _, new in side.changed_functions(base):
        local = declared(function, side.path)
        for line in new:
            used = variables(line, side.path)
            needs[line] |= (used & local) | (used & lost_imports)
    for function, rest, new in result.changed_functions(other):
        supplied = declared(function, side.path) | variables(b"".join(rest), side.path)
        if any(needs[line] - supplied for line in set(new)):
            return True
    return False


def _leaves_a_go_import_unused(ours: FileVersion, theirs: FileVersion, result: FileVersion) -> bool:
    """Go does not compile such a file."""
    if suffix(result.path) != ".go":
        return False
    unused = result.imports - words(result.code)
    return any(unused & side.imports & words(side.code) for side in (ours, theirs))
