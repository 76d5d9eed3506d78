"""The checks that every resolver's result must pass.

Each compares the result with the file before the change, after it, and on the target, so that
a fault which one of those has already is not held against the result.
"""

from codecs import BOM_UTF8
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from backport.formats.lines import diff, has_new_markers, split
from backport.model.picks import ResolverName, Versions
from backport.resolving.proposal import Objection, Proposal
from backport.resolving.syntax.readers import read
from backport.resolving.syntax.reading import Fact, Owner, Reading, is_wordy


@dataclass(frozen=True)
class _Comparison:
    path: str
    texts: tuple[bytes, bytes, bytes, bytes]  # base, ours, theirs, result

    @cached_property
    def readings(self) -> list[Reading]:
        return [read(self.path, text) for text in self.texts]


def objection_to(proposal: Proposal) -> Objection | None:
    file, content = proposal.resolution.file, proposal.resolution.content
    edits = [file, *filter(None, [proposal.made_from])]
    has_moved = proposal.resolution.resolver is ResolverName.MOVED
    return None if content is None else objection_to_text(edits, content, has_moved)


def objection_to_text(
    edits: Sequence[Versions], content: bytes, has_moved: bool = False
) -> Objection | None:
    """A fault counts only if none of the edits that the text could be made from explains it."""
    if content in (edits[0].ours, edits[0].theirs):
        return None
    comparisons = [_compare(edit, content) for edit in edits]
    # A class or a module is often renamed when its code moves to another file.
    for check in (each for each in _CHECKS if not (has_moved and each is _misplaced_line)):
        if (found := check(comparisons[0])) and all(map(check, comparisons[1:])):
            return found
    return None


def _compare(file: Versions, result: bytes) -> _Comparison:
    return _Comparison(file.path, (file.base or b"", file.ours or b"", file.theirs or b"", result))


def _markers(file: _Comparison) -> Objection | None:
    *sides, result = file.texts
    return (
        Objection("the result holds conflict markers") if has_new_markers(result, *sides) else None
    )


def _syntax_error(file: _Comparison) -> Objection | None:
    base, ours, theirs, result = file.readings
    # A grammar stumbles over some valid code, such as C's macros, and the change may add more.
    excused = max(theirs.errors - base.errors, 0) if ours.errors else 0
    stray_marks = [BOM_UTF8 in text[1:] for text in file.texts]
    if result.errors > ours.errors + excused or stray_marks == [False, False, False, True]:
        return Objection("the result would have a syntax error")
    return None


def _repeated_declaration(file: _Comparison) -> Objection | None:
    _, ours, theirs, result = file.readings
    repeated = result.repeats - (ours.repeats | theirs.repeats)
    return Objection("the result would repeat", min(repeated)) if repeated else None


def _repeated_addition(file: _Comparison) -> Objection | None:
    objection = Objection("the target already has lines that the change adds")
    base, ours, theirs, result = (each.facts for each in file.readings)
    if any(ours[fact] > base[fact] < theirs[fact] for fact in result - (ours | theirs)):
        return objection
    # The target may have put them under another key or function.
    old, own, new, merged = (_lines(each.facts) for each in file.readings)
    twice = {line for line in merged - (own | new) if own[line] > old[line] < new[line]}
    if not twice:
        return None
    for edit in diff(split(file.texts[0]), split(file.texts[2])):
        added = {b"".join(line.split()) for line in edit.lines if is_wordy(line)}
        if added and added <= twice and not all(old[line] for line in added):
            return objection
    return None


def _lines(facts: Counter[Fact]) -> Counter[bytes]:
    return Counter(line for _, line in facts.elements())


def _misplaced_line(file: _Comparison) -> Objection | None:
    base, ours, theirs, result = (each.facts for each in file.readings)
    meant, taken = _owners(theirs - base), _owners(base - theirs)
    left = _owners(ours - result)
    # If the change renames a function, the target's own lines in it go along.
    moves = {(old, new) for line in meant for old in taken[line] for new in meant[line]}
    for owner, line in result - ours:
        if theirs[owner, line] or any((old, owner) in moves for old in left[line]):
            continue
        if meant[line] or left[line]:
            return Objection("a line would land under another key or function")
    return None


def _owners(facts: Counter[Fact]) -> defaultdict[bytes, list[Owner]]:
    found = defaultdict(list)
    for owner, line in facts:
        found[line].append(owner)
    return found


def _unused_import(file: _Comparison) -> Objection | None:
    """Go does not compile such a file, and Python's linters refuse it."""
    _, ours, theirs, result = file.readings
    names = result.unused - ours.unused - theirs.unused
    return Objection("nothing would use the import", min(names)) if names else None


_CHECKS = (
    _markers,
    _syntax_error,
    _repeated_declaration,
    _repeated_addition,
    _misplaced_line,
    _unused_import,
)
