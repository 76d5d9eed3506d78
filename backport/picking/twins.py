"""Finds a second copy of the lines that a change edits, which only the target still has."""

from collections.abc import Iterator
from itertools import islice

from backport.git.repository import Repo
from backport.model.commits import Landed
from backport.model.differences import PathPair
from backport.picking.merging import trees_of
from backport.picking.other_files import (
    MAX_PLACES,
    MIN_TELLING_BYTES,
    possible_twins,
    read_both,
    stripped_lines,
    telling_lines,
)
from backport.text.line_diff import Lines, diff, filled

_MAX_CONTEXT = 8
_MAX_PASSAGES = 600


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
