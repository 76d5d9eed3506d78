"""Compares a backport with its source: other lines, twins, and invisible characters.

That git met no conflict does not make the two the same. A `merge=union` attribute keeps both sides
of a clash, and git follows renames without saying so. Lines are counted rather than aligned, so
the time is linear, and a file that was edited identically is not read at all.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice

from backport.formats.lines import Lines, diff, filled
from backport.formats.quoting import SUSPECT, is_invisible
from backport.git.objects import Entry, Objects, blob_ids
from backport.git.repo import Repo
from backport.model.commits import Landed
from backport.model.picks import ChangedLines, Comparison, HiddenCharacter, PathPair
from backport.picking.edited_files import EditedFile, bare, counterparts, lines_of
from backport.picking.merge import edits_of, trees_of
from backport.picking.other_files import (
    MAX_PLACES,
    MIN_TELLING_BYTES,
    possible_twins,
    read_both,
    stripped_lines,
    telling_lines,
)

_MAX_CONTEXT = 8
_MAX_PASSAGES = 600
Pairs = Mapping[EditedFile, EditedFile]  # from the source's edit to the backport's


def find_twins(repo: Repo, landed: Landed, onto: str, head: str) -> tuple[PathPair, ...]:
    """From each edited file to the twins in which the backport at `head` leaves the old lines."""
    objects = repo.objects
    before, after = trees_of(objects, landed.whole)
    files = possible_twins(objects, before, after, objects.tree(onto))
    files = [file for file in files if objects.entry(objects.tree(head), file.path) == file.new]
    # After a pick, these are here already.
    texts = {path: list(map(_as_text, both)) for path, both in read_both(repo, files).items()}
    passages = (
        (edit.path, *passage)
        for edit in (objects.edits(before, after) if texts else ())
        if edit.old and edit.new
        for passage in _passages(
            *(filled(stripped_lines(objects.content(entry))) for entry in (edit.old, edit.new))
        )
    )
    twins: set[tuple[str, str]] = set()
    for path, old, new in islice(passages, _MAX_PASSAGES):
        holders = [twin for twin, (_, on_target) in texts.items() if old in on_target]
        # If the source's branch leaves a copy alone, the lines are common or need no fix there.
        if len(holders) <= MAX_PLACES and not any(old in texts[twin][0] for twin in holders):
            unfixed = (twin for twin in holders if new in old or new not in texts[twin][1])
            twins.update((path, twin) for twin in unfixed)
    return tuple(PathPair(*pair) for pair in sorted(twins))


def _as_text(lines: Lines) -> bytes:
    return b"\n".join((b"", *filled(lines), b""))


def _passages(old: Lines, new: Lines) -> Iterator[tuple[bytes, bytes]]:
    """Each edit's old and new lines, with enough neighbours to be told from common code."""
    telling, whole = telling_lines(old), _as_text(old)
    enough = max(min(sum(map(len, telling)), 2 * MIN_TELLING_BYTES), MIN_TELLING_BYTES)
    for edit in diff(old, new)[:_MAX_PASSAGES]:
        if not telling_lines(old[edit.start : edit.end] + edit.lines):
            continue
        # A copy may end or begin with the edited lines. An insertion has only its neighbours.
        for up, down in [(1, 1)] if edit.inserts else [(1, 0), (0, 1), (1, 1)]:
            for context in range(2 * edit.inserts, _MAX_CONTEXT + 1):
                start, end = max(edit.start - up * context, 0), edit.end + down * context
                weight = sum(map(len, telling.intersection(old[start:end])))
                if weight >= enough and whole.count(passage := _as_text(old[start:end])) == 1:
                    edited = old[start : edit.start] + edit.lines + old[edit.end : end]
                    yield passage, _as_text(edited)
                    break


def compare(
    repo: Repo,
    landed: Landed,
    onto: str,
    head: str,
    conflicted: Set[str] = frozenset(),
    *,
    with_twins: bool = False,
) -> Comparison:
    """`onto` is the commit that the backport starts from, and `head` is its last.

    The lines of the `conflicted` files are left out: they differ by design, and a draft shows how.
    """
    objects = repo.objects
    before, after = objects.tree(onto), objects.tree(head)
    source_edits, backport_edits = edits_of(objects, landed.whole), objects.edits(before, after)
    identical = set(source_edits) & set(backport_edits)
    if any(edit.new is None and edit not in identical for edit in source_edits):
        # That may be half of a move, in which case the created file is the other half.
        identical = {edit for edit in identical if edit.old}
    source = [EditedFile(objects, edit) for edit in source_edits if edit not in identical]
    backport = [EditedFile(objects, edit) for edit in backport_edits if edit not in identical]
    # After a pick, all of these are here already.
    repo.need_blobs(
        _blobs(source), _blobs(backport) | blob_ids(objects.entry(after, f.path) for f in source)
    )

    pairs = _pair_up(objects, source, backport, before)
    paired = set(pairs.values())
    also_moved = _moves([file for file in backport if file not in paired])
    changed = {a: b for a, b in pairs.items() if a.old and a.new and b.old and b.new}
    # A file that the source moved is a deletion and a creation, which make sense only together.
    whole_files = [f for f in source if f not in changed and (f in pairs or not (f.old and f.new))]
    their_copies = [pairs[file] for file in whole_files if file in pairs]
    explained = {*paired, *also_moved, *also_moved.values()}
    compared = {a: b for a, b in changed.items() if b.path not in conflicted}
    left_out = {*conflicted, *(a.path for a, b in pairs.items() if b.path in conflicted)}

    foreign = list(_foreign(compared))
    foreign += _surplus(their_copies, [file for file in whole_files if file in pairs])
    foreign += [(file, file.gains) for file in backport if file not in explained]
    unmade = [found for a, b in compared.items() for found in _surplus([a], [b])]
    unmade += _surplus(whole_files, their_copies)
    unmade += [(f, f.gains) for f in source if f not in pairs and f.old and f.new]
    lacking = []
    for file, gains in unmade:
        result = pairs[file].new if file in pairs else objects.entry(after, file.path)
        lacking.append((file, _still_to_do(file, gains, lines_of(objects, result))))
    return Comparison(
        foreign=_spelled_out(found for found in foreign if found[0].path not in left_out),
        lacking=_spelled_out(found for found in lacking if found[0].path not in left_out),
        renamed=_path_pairs(pairs),
        also_moved=_path_pairs(also_moved),
        shares_files=bool(identical or pairs),
        twins=find_twins(repo, landed, onto, head) if with_twins else (),
    )


def _blobs(files: Iterable[EditedFile]) -> set[str]:
    return blob_ids(entry for file in files for entry in (file.old, file.new))


def _pair_up(
    objects: Objects, source: Sequence[EditedFile], backport: Sequence[EditedFile], before: str
) -> Pairs:
    by_path = {file.path: file for file in backport}
    pairs = {file: by_path.pop(file.path) for file in source if file.path in by_path}
    homeless = [f for f in source if f not in pairs and not objects.entry(before, f.path)]
    return pairs | counterparts(homeless, list(by_path.values()))


def _moves(files: Sequence[EditedFile]) -> Pairs:
    """From each deleted file to a created one with the same contents."""
    created: dict[str, list[EditedFile]] = {}
    for file in reversed(files):
        if file.new and not file.old:
            created.setdefault(file.new.id, []).append(file)
    return {
        f: created[f.old.id].pop() for f in files if f.old and not f.new and created.get(f.old.id)
    }


def _surplus(
    files: Sequence[EditedFile], others: Sequence[EditedFile]
) -> Iterator[tuple[EditedFile, dict[bytes, int]]]:
    """The lines that `files` together gain or lose beyond what `others` do, by file."""
    own, allowed = _total_gains(files), _total_gains(others)
    left = {line: _beyond(gain, allowed[line]) for line, gain in own.items()}
    for file in files:
        found = {}
        for line, gain in file.gains.items():
            if gain * left[line] > 0:
                found[line] = min(gain, left[line], key=abs)
                left[line] -= found[line]
        if found:
            yield file, found


def _total_gains(files: Iterable[EditedFile]) -> Counter[bytes]:
    total: Counter[bytes] = Counter()
    for file in files:
        total.update(file.gains)
    return total


def _beyond(gain: int, allowed: int) -> int:
    """The part of a gain or a loss that `allowed` does not cover."""
    return max(gain - max(allowed, 0), 0) if gain > 0 else min(gain - min(allowed, 0), 0)


def _foreign(pairs: Pairs) -> Iterator[tuple[EditedFile, dict[bytes, int]]]:
    """Counting misses a line that the source took out in one place and put in at another.

    Where the target had half of that already, the other half would seem foreign. So the few
    suspects are checked against the source's real diff.
    """
    for original, copy in pairs.items():
        if any(_surplus([copy], [original])):
            # To indent a line is not to add it.
            old, new = (tuple(map(bare, x)) for x in (original.old_lines(), original.new_lines()))
            edits = diff(old, new)
            removed = Counter(line for edit in edits for line in old[edit.start : edit.end])
            added = Counter(line for edit in edits for line in edit.lines)
            beyond = {
                line: _beyond(gain, added[line] if gain > 0 else -removed[line])
                for line, gain in copy.gains.items()
            }
            yield copy, beyond


def _still_to_do(
    file: EditedFile, unmade: Mapping[bytes, int], result: Sequence[bytes]
) -> dict[bytes, int]:
    """Leaves out the edits that the target may have had already."""
    in_result, in_source = Counter(map(bare, result)), set(map(bare, file.new_lines()))

    def is_undone(line: bytes, gain: int) -> bool:
        if gain > 0:
            return in_result[line] < file.gains[line]
        return line in in_result and line not in in_source

    return {line: gain for line, gain in unmade.items() if is_undone(line, gain)}


def _spelled_out(
    found: Iterable[tuple[EditedFile, Mapping[bytes, int]]],
) -> tuple[ChangedLines, ...]:
    files = []
    for file, gains in found:
        added = _as_written(file.new_lines(), Counter(gains))
        removed = _as_written(file.old_lines(), -Counter(gains))
        if added or removed:
            files.append(ChangedLines(file.path, added, removed))
    return tuple(sorted(files, key=lambda file: file.path))


def _as_written(lines: Iterable[bytes], wanted: Counter[bytes]) -> tuple[str, ...]:
    found = []
    for line in lines:
        if wanted[key := bare(line)] > 0:
            wanted[key] -= 1
            found.append(os.fsdecode(line.rstrip(b"\r\n")))
    return tuple(found)


def _path_pairs(pairs: Pairs) -> tuple[PathPair, ...]:
    moved = sorted((a.path, b.path) for a, b in pairs.items() if a.path != b.path)
    return tuple(PathPair(old, new) for old, new in moved)


def hidden_characters(repo: Repo, onto: str, head: str) -> tuple[HiddenCharacter, ...]:
    objects = repo.objects
    edits = objects.edits(objects.tree(onto), objects.tree(head))
    repo.need_blobs((), blob_ids(entry for edit in edits for entry in (edit.old, edit.new)))
    new = [(edit.path, *found) for edit in edits for found in _suspect_lines(objects, edit.new)]
    if not new:
        return ()
    # Pooled over all files, so that moving a file adds none of its lines.
    old = Counter(line for edit in edits for _, line in _suspect_lines(objects, edit.old))
    hidden: list[HiddenCharacter] = []
    for path, number, line in new:
        old[line] -= 1
        if old[line] < 0:
            chars = (m[0] for m in SUSPECT.finditer(line) if is_invisible(line, m.start()))
            hidden += (HiddenCharacter(path, number, char) for char in dict.fromkeys(chars))
    return tuple(hidden)


def _suspect_lines(objects: Objects, entry: Entry | None) -> Iterator[tuple[int, str]]:
    content = objects.content(entry) or b""
    if content.isascii() or b"\0" in content[:8000]:  # binary, by git's own test
        return
    for number, line in enumerate(content.decode("utf-8-sig", "replace").split("\n"), 1):
        if SUSPECT.search(line):
            yield number, line
