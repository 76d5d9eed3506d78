"""What the checks know of a file, whatever its language."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

Owner = tuple[str, ...]  # the functions, classes or keys around something, outermost first
Fact = tuple[Owner, bytes]  # a line or a value, and where it stands

MAX_DEPTH = 50  # of owners; with no limit, deep nesting would take quadratic time
ANYWHERE: Owner = ("#",)  # a comment between two functions belongs to neither
OF_AN_OBJECT: Owner = (".",)  # the scope of what is reached only through a dot
# A function under the shape of a call to it. Each is read as a name of its own.
ARGUMENTS, RESULTS = "{} (arguments: {})", "{} (results: {})"

_WORDY = re.compile(rb"[\w\x80-\xff]")
_DOTTED = re.compile(r"[\w$.:]+")


def is_wordy(line: bytes) -> bool:
    return bool(_WORDY.search(line))


@dataclass(frozen=True)
class Reading:
    errors: int
    facts: Counter[Fact]
    repeats: Counter[str]  # keys and declarations beyond the first in their block
    used: Mapping[bytes, set[str]]  # by the stripped line; members count too
    bound: Mapping[bytes, set[str]]
    exported: set[str]  # what other files can use
    bindings: set[tuple[Owner, str]]
    undefined: set[str]  # used where nothing in this file binds it
    members: set[tuple[str, str]]  # each with the dotted name before it, or ""
    imports: set[str]  # the statements, each on one line
    unused: set[str]  # imports that nothing uses
    definitions: Mapping[bytes, list[list[bytes]]]  # functions and classes, by their first line

    def used_in(self, lines: Iterable[bytes]) -> set[str]:
        return {name for line in lines for name in self.used.get(line.strip(), ())}

    def bound_in(self, lines: Iterable[bytes]) -> set[str]:
        return {name for line in lines for name in self.bound.get(line.strip(), ())}

    def names_in(self, lines: Sequence[bytes]) -> set[str]:
        return self.used_in(lines) | self.bound_in(lines)

    def are_whole_definitions(self, lines: Sequence[bytes]) -> bool:
        """Whether these lines are nothing but functions and classes, with any comments."""
        rest = [line.strip() for line in reversed(lines) if line.strip()]
        found = False
        while rest:
            candidates = self.definitions.get(rest[-1], ())
            if whole := next((c for c in candidates if c == rest[: -len(c) - 1 : -1]), None):
                found = True
                del rest[-len(whole) :]
            elif (
                (line := rest.pop())
                and is_wordy(line)
                and not self.facts[ANYWHERE, b"".join(line.split())]
            ):
                return False
        return found

    @cached_property
    def names(self) -> set[str]:
        return set().union(*self.used.values(), *self.bound.values())


class ReadingBuilder:
    """Collects what a parser finds. Lines are counted from 0."""

    def __init__(self, lines: Sequence[bytes]) -> None:
        self.errors = 0
        self.exported: set[str] = set()
        self.imported: set[str] = set()
        self.imports: set[str] = set()
        self._members: set[tuple[str, str]] = set()
        self._lines = [line.strip() for line in (*lines, b"")]
        self._owners: list[Owner] = [()] * len(self._lines)
        self._declared: Counter[tuple[Hashable, str]] = Counter()
        self._used: dict[bytes, set[str]] = defaultdict(set)
        self._bound: dict[bytes, set[str]] = defaultdict(set)
        self._variables: set[tuple[Owner, str]] = set()
        self._definitions: dict[bytes, list[list[bytes]]] = defaultdict(list)
        self._mentioned: set[str] = set()
        self._bindings: set[tuple[Owner, str]] = set()

    def own(self, first: int, last: int, owner: Owner) -> None:
        """Outer owners must be given before those inside them."""
        self._owners[first : last + 1] = [owner] * (last + 1 - first)

    def define(self, first: int, last: int) -> None:
        lines = [line for line in self._lines[first : last + 1] if line]
        self._definitions[self._lines[first]].append(lines)

    def declare(self, block: Hashable, name: str) -> None:
        self._declared[block, name] += 1

    def use(self, name: str, line: int, scope: Owner | None) -> None:
        """A member or a keyword argument has no scope, since it need not be bound here."""
        self._used[self._lines[line]].add(name)
        if scope is not None:
            self._variables.add((scope, name))

    def use_member(self, name: str, line: int, qualifier: str = "") -> None:
        self.use(name, line, None)
        self._members.add((qualifier if _DOTTED.fullmatch(qualifier) else "", name))

    def mention(self, name: str) -> None:
        """A name in a string, which is enough to justify an import."""
        self._mentioned.add(name)

    def bind(self, name: str, line: int, scope: Owner) -> None:
        self._bound[self._lines[line]].add(name)
        self._bindings.add((scope, name))

    def is_bound(self, name: str, scope: Owner) -> bool:
        """By what has been read so far."""
        return any((scope[:depth], name) in self._bindings for depth in range(len(scope) + 1))

    def finish(self) -> Reading:
        repeats: Counter[str] = Counter()
        for (_, name), count in self._declared.items():
            repeats[name] += count - 1
        placed = zip(self._owners, self._lines, strict=False)
        undefined = {name for scope, name in self._variables if not self.is_bound(name, scope)}
        return Reading(
            errors=self.errors,
            facts=Counter(
                (owner, b"".join(line.split())) for owner, line in placed if is_wordy(line)
            ),
            repeats=+repeats,
            used=dict(self._used),
            bound=dict(self._bound),
            exported=self.exported,
            definitions=dict(self._definitions),
            bindings=self._bindings,
            undefined=undefined,
            members=self._members,
            imports=self.imports,
            unused=self.imported - self._mentioned - {name for _, name in self._variables},
        )
