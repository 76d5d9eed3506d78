"""Compares two texts as numbered rows, and chooses the few that a reader needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from backport.text.changed_words import rewordings
from backport.text.line_diff import Edit, Lines, diff, split

CONTEXT = 2
MAX_REWORDED_EDITS = 50
MAX_RESPACED_ROWS = 4
MAX_COMPARED_BYTES = 2_000  # of one line


@dataclass(frozen=True)
class Row:
    sign: Literal[" ", "-", "+"]
    line: bytes
    old_index: int  # the old line that it is, rewords, or stands nearest to
    new_index: int  # for a removed line, the new line that follows it
    counterpart: bytes | None = None  # the line that rewords it, or that it rewords
    stands_for: int = 1  # a run of removed lines may be shown by one of them

    @property
    def is_respaced(self) -> bool:
        return self.counterpart is not None and self.line.split() == self.counterpart.split()


@dataclass(frozen=True)
class Gap:
    """Rows that are left out."""

    changed: int  # how many of them differ


def compare(before: bytes, after: bytes) -> list[Row]:
    """Every line of both texts, in the order of a unified diff."""
    old = split(before)
    rows: list[Row] = []
    done = shift = 0
    for number, edit in enumerate(diff(old, split(after))):
        rows += (Row(" ", old[i], i, i + shift) for i in range(done, edit.start))
        rows += _edited(old, edit, edit.start + shift, number < MAX_REWORDED_EDITS)
        done = edit.end
        shift += len(edit.lines) - (edit.end - edit.start)
    return [*rows, *(Row(" ", old[i], i, i + shift) for i in range(done, len(old)))]


def _edited(old: Lines, edit: Edit, new_start: int, pair_up: bool) -> Iterator[Row]:
    removed, added = old[edit.start : edit.end], edit.lines
    origins = rewordings(_comparable(removed), _comparable(added)) if pair_up else {}
    origins = {j: i for j, i in origins.items() if added[j] != removed[i]}
    results = {i: j for j, i in origins.items()}
    for i, line in enumerate(removed):
        yield Row("-", line, edit.start + i, new_start, added[results[i]] if i in results else None)
    for j, line in enumerate(added):
        i = origins.get(j, j * len(removed) // len(added))
        yield Row("+", line, edit.start + i, new_start + j, removed[i] if j in origins else None)


def _comparable(lines: Lines) -> list[str]:
    return [line[:MAX_COMPARED_BYTES].decode(errors="replace") for line in lines]


def as_found(rows: Sequence[Row]) -> Iterator[Row]:
    """The new text's rows, with only those removed lines that have nothing in their place."""
    for unchanged, group in groupby(rows, key=lambda row: row.sign == " "):
        edit = list(group)
        if unchanged:
            yield from edit
            continue
        added = [row for row in edit if row.sign == "+"]
        if any(row.counterpart is None for row in added):
            yield from added
            continue
        absent = [row for row in edit if row.sign == "-" and row.counterpart is None]
        in_order = sorted([*added, *absent], key=lambda row: row.old_index)
        for _, run in groupby(in_order, key=lambda row: row.sign):
            yield from _summed_up(list(run))


def _summed_up(run: list[Row]) -> list[Row]:
    if run[0].sign == "+" or len(run) <= CONTEXT:
        return run
    first_with_text = next((row for row in run if row.line.strip()), run[0])
    return [replace(first_with_text, stands_for=len(run))]


def shortened(rows: Sequence[Row], limit: int, focus: int = 0) -> list[Row | Gap]:
    """At most `limit` changed rows, those nearest the old line `focus`, with their neighbours."""
    changed = [index for index, row in enumerate(rows) if row.sign != " "]
    changed.sort(key=lambda index: abs(rows[index].old_index - focus))
    # A changed word must not be crowded out by the lines that were indented along with it.
    respaced = [index for index in changed if rows[index].is_respaced][:MAX_RESPACED_ROWS]
    nearest = [*(index for index in changed if not rows[index].is_respaced), *respaced][:limit]
    chosen = set(nearest)
    for index in nearest:
        for step in (-1, 1):
            for near in range(index + step, index + step * (CONTEXT + 1), step):
                if not 0 <= near < len(rows) or rows[near].sign != " ":
                    break
                chosen.add(near)
    result: list[Row | Gap] = []
    done = 0
    for index in (*sorted(chosen), len(rows)):
        hidden = sum(row.stands_for for row in rows[done:index] if row.sign != " ")
        if hidden or 0 < done < index < len(rows):
            result.append(Gap(hidden))
        result += rows[index : index + 1]
        done = index + 1
    return result
