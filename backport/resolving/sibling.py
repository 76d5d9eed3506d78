"""A person's resolution on a sibling branch, reduced to this source's edits."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from backport.formats.lines import Edit, Lines, diff, split, with_edits
from backport.model.picks import (
    Decline,
    Resolution,
    ResolverName,
    Sibling,
    UnmergedFile,
    Versions,
    clashes_in,
)
from backport.resolving.alignment import clashes_as_settled, spans_in, with_side
from backport.resolving.proposal import Objection, Proposal
from backport.resolving.rules.by_rules import settle_file
from backport.resolving.rules.imports import is_import
from backport.resolving.syntax.readers import words
from backport.resolving.syntax.reading import is_wordy

_TOKEN = re.compile(rb"[\w\x80-\xff]+")


@dataclass(frozen=True)
class SiblingMerge:
    """What git makes of a sibling's edit on the target, in the files that are still open."""

    sibling: Sibling
    edits: Mapping[str, Versions]  # before the sibling, on the target, and after the sibling
    clean: Mapping[str, bytes | None]
    conflicted: Mapping[str, UnmergedFile]
    further_paths: tuple[str, ...]  # those that it changes and the source does not
    is_mixed: bool  # it may carry other sources in the same commit
    names_the_source: bool  # with a `cherry picked from` line


def by_sibling(
    sibling: Sibling,
    merge: Callable[[Sequence[UnmergedFile]], SiblingMerge | Objection],
    files: Sequence[UnmergedFile],
) -> Iterator[tuple[str, Proposal | Decline]]:
    merged = merge(files)
    for file in files:
        found = merged if isinstance(merged, Objection) else _propose(file, merged)
        if isinstance(found, Objection):
            yield file.path, Decline(ResolverName.SIBLING, found.reason, found.name, sibling)
        else:
            yield file.path, found


def _propose(file: UnmergedFile, merged: SiblingMerge) -> Proposal | Objection:
    edit, rule = merged.edits[file.path], ""
    if file.path not in merged.clean:
        conflicted = merged.conflicted.get(file.path)
        settled = settle_file(conflicted.marked) if conflicted and conflicted.marked else None
        if settled is None or isinstance(settled, Objection):
            return Objection("its version conflicts here too")
        content: bytes | None = settled.content
        rule = settled.clashes[0].rule
    else:
        content = merged.clean[file.path]
    not_taken = () if merged.is_mixed else merged.further_paths
    if content == file.ours:
        if found := _against_leaving_out(file, edit, merged):
            return found
    elif content is not None and file.ours is not None and file.parts:
        own = _own_edits(file, content, merged)
        if isinstance(own, Objection):
            return own
        content, not_taken = own, (*not_taken, *[file.path] * (own != content))
    elif file.ours is None or (content != file.theirs and (merged.is_mixed or content is None)):
        return Objection("it holds more than this change")
    clashes = clashes_as_settled(file.parts, content or b"", rule)
    resolution = Resolution(file, ResolverName.SIBLING, content, clashes)
    return Proposal(replace(resolution, sibling=merged.sibling, not_taken=not_taken), edit)


def _against_leaving_out(
    file: UnmergedFile, edit: Versions, merged: SiblingMerge
) -> Objection | None:
    """That a person left a file alone counts only if their branch had what the target has."""
    if merged.further_paths:
        return Objection("it may have made this edit in", merged.further_paths[0])
    clashes = clashes_in(file.parts)
    if edit.theirs == file.ours or (
        clashes
        and all(each.above + each.ours + each.below in (edit.theirs or b"") for each in clashes)
    ):
        return None
    return Objection("it did not face this conflict")


def _own_edits(file: UnmergedFile, content: bytes, merged: SiblingMerge) -> bytes | Objection:
    """The sibling's edits that answer the source's. A squash may hold other sources' too."""
    base, ours, theirs = (split(text or b"") for text in (file.base, file.ours, file.theirs))
    change = diff(base, theirs)
    added = {line.strip() for edit in change for line in edit.lines}
    places = spans_in(file.ours or b"", file.parts, lambda clash: clash.ours)
    as_picked, _ = with_side(file.parts, lambda clash: clash.ours)
    places += [range(edit.start, edit.end) for edit in diff(ours, as_picked)]

    def answers_the_source(edit: Edit) -> bool:
        if any(edit.start <= place.stop and place.start <= edit.end for place in places):
            return True
        new = _wordy(edit.lines)
        return 2 * sum(line in added for line in new) > len(new)

    edits = diff(ours, split(content))
    own = [edit for edit in edits if answers_the_source(edit)]
    if not own:
        return Objection("it did not face this conflict")
    if merged.is_mixed:
        gained, lost = _words_changed(own, ours)
        wanted, dropped = _words_changed(change, base)
        if gained - wanted or lost - dropped - _words_changed(diff(base, ours), base)[0]:
            return Objection("its edit cannot be told from another change's")
    else:
        own = _with_adaptations(own, edits, ours)
    result = with_edits(own, ours)
    earlier = set(_wordy(base)) - added - set(_wordy(ours))
    brought = [line for line in _wordy(result) if line in earlier and not is_import(line + b"\n")]
    if brought and not merged.names_the_source:
        return Objection("it brings an earlier change along")
    # The sibling's branch may have lacked a line that the change removes, and the target has.
    removed = set(_wordy(base)) - set(_wordy(theirs))
    if removed.intersection(_wordy(result)):
        return Objection("it leaves out part of the change")
    return b"".join(result)


def _wordy(lines: Lines) -> list[bytes]:
    return [line.strip() for line in lines if is_wordy(line)]


def _with_adaptations(own: list[Edit], edits: list[Edit], ours: Lines) -> list[Edit]:
    """Adds imports, and the edits that share a new name with those taken so far."""
    known = words(b"".join(ours))
    names = {edit: words(b"".join(edit.lines)) - known for edit in edits}
    taken = set(own)
    for edit in edits:
        if all(map(is_import, filter(is_wordy, ours[edit.start : edit.end] + edit.lines))):
            taken.add(edit)
    while True:
        introduced = set().union(*(names[edit] for edit in taken))
        linked = {edit for edit in edits if names[edit] & introduced}
        if linked <= taken:
            return [edit for edit in edits if edit in taken]
        taken |= linked


def _words_changed(edits: Sequence[Edit], old: Lines) -> tuple[Counter[bytes], Counter[bytes]]:
    """The words that the edits add, and those that they remove."""
    gained: Counter[bytes] = Counter()
    lost: Counter[bytes] = Counter()
    for edit in edits:
        before = Counter(_TOKEN.findall(b"".join(old[edit.start : edit.end])))
        after = Counter(_TOKEN.findall(b"".join(edit.lines)))
        gained.update(after - before)
        lost.update(before - after)
    return gained, lost
