"""Whether a change uses a name that the target does not have."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from backport.model.conflicts import Versions
from backport.resolving.rules.edits import Lines, filled, indent, split
from backport.resolving.rules.languages import is_prose, is_source_code
from backport.resolving.rules.names import bound, code, defined, names, words
from backport.resolving.rules.region import Region
from backport.resolving.rules.statements import imported


@dataclass(frozen=True)
class CodeVersions:
    """One file, without comments and strings. `result` is what the target is to get."""

    path: str
    base: bytes
    ours: bytes
    theirs: bytes
    result: bytes
    added: bytes

    @cached_property
    def needs(self) -> set[bytes]:
        """Names that the new lines use, and that neither they nor the target's file supply."""
        supplied = bound(self.added, self.path) | imported(self.result) | words(self.ours)
        shadowed_builtins = words(self.added) & defined(self.base)
        return (names(self.added, self.path) | shadowed_builtins) - supplied

    @property
    def loses_a_name_in_use(self) -> bool:
        gone = (defined(self.base) | imported(self.base)) - words(self.theirs)
        return bool(gone & words(self.result) - defined(self.result) - imported(self.result))


def missing_across_files(
    settled: Sequence[tuple[Versions, bytes]], others: Sequence[Versions]
) -> bool:
    """`settled` pairs each conflicted file with its proposed content."""
    files = [_settled(file, result) for file, result in settled if not is_prose(file.path)]
    if any(file.loses_a_name_in_use for file in files):
        return True
    files += [_merged(file) for file in others if is_source_code(file.path)]
    source_only = {name for file in files for name in defined(file.base)}
    for file in files:
        source_only -= words(file.ours) | defined(file.added)
    return any(file.needs & (words(file.base) | source_only) for file in files)


def _settled(file: Versions, content: bytes) -> CodeVersions:
    base, ours, theirs, result = _code(file.path, file.base, file.ours, file.theirs, content)
    return CodeVersions(file.path, base, ours, theirs, result, _new_lines(ours, result))


def _merged(file: Versions) -> CodeVersions:
    """If the target has it under another path, nothing can be confirmed, which declines."""
    base, ours, theirs = _code(file.path, file.base, file.ours, file.theirs)
    added = _new_lines(base, theirs)
    return CodeVersions(file.path, base, ours, theirs, added, added)


def _code(path: str, *texts: bytes | None) -> list[bytes]:
    return [code(text or b"", path) for text in texts]


def _new_lines(old: bytes, new: bytes) -> bytes:
    known = {line.strip() for line in split(old)}
    return b"".join(line for line in split(new) if line.strip() not in known)


def missing_within_clash(region: Region) -> bool:
    """Whether the new lines use a name on which the target and the old lines disagree."""
    if is_prose(region.path):
        return False

    def text(lines: Lines) -> bytes:
        return code(b"".join(lines), region.path)

    new = text(tuple(line for edit in region.change for line in edit.lines))
    used = names(new, region.path) - words(text(region.ours))
    unbound = used - bound(new, region.path) - words(text(_enclosing_block(region.before)))
    for drift in region.drift:
        old = region.base[drift.start : drift.end]
        if drift.lines and used & words(text(old)):
            return True
        # A local that only the source sets, though the target has the word elsewhere.
        if all(map(indent, filled(old))) and unbound & bound(text(old), region.path):
            return True
    return False


def _enclosing_block(before: Lines) -> Lines:
    starts = [i for i, line in enumerate(before) if line[:1].isalpha()]
    return before[starts[-1] :] if starts else before
