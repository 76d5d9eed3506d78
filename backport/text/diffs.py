"""Shows a difference briefly, and marks the words that changed.

Every quoted line comes after a sign and a number, so none can start a marker or a command.
"""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal

from backport.formats.lines import Edit, Lines, diff, split
from backport.formats.quoting import clip, count, visible

# Both comparisons take quadratic time, so each stops at a size that no reader would follow.
MAX_WORDS = 300
MAX_LINE_PAIRS = 10_000
MAX_LINES_IN_STEP = 500
_ALIKE = 0.5
_WORD = re.compile(r"\w+(?:\.\d\w*)*|\s+|.")  # a version, such as 1.2.3, is one word

Span = tuple[int, int]  # of characters; empty where only the other line has something
CONTEXT = 2
MAX_REWORDED_EDITS = 50
MAX_RESPACED_ROWS = 4
MAX_COMPARED_BYTES = 2_000  # of one line
WIDTH = 110
_LEAD_IN = 30  # what stays of a long line before its first differing word


def rewordings(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """For each new line that is much like an old one, the index of that one. None cross."""
    old_words, new_words = _vocabularies(old), _vocabularies(new)
    if len(old) * len(new) <= MAX_LINE_PAIRS:
        candidates = [(i, j) for i in range(len(old)) for j in range(len(new))]
    else:
        candidates = [(i, i) for i in range(min(len(old), len(new), MAX_LINES_IN_STEP))]
    scored = [(_likeness(old_words[i], new_words[j]), i, j) for i, j in candidates]
    alike = sorted((-score, abs(i - j), i, j) for score, i, j in scored if score >= _ALIKE)
    pairs: dict[int, int] = {}
    for _, _, i, j in alike:
        if all((i - paired_i) * (j - paired_j) > 0 for paired_j, paired_i in pairs.items()):
            pairs[j] = i
    return pairs


def _vocabularies(lines: Sequence[str]) -> list[set[str]]:
    return [{word for word in _WORD.findall(line) if word.strip()} for line in lines]


def _likeness(old: set[str], new: set[str]) -> float:
    """The share of their letters that is in words which both have."""
    total = sum(map(len, old)) + sum(map(len, new))
    return 2 * sum(map(len, old & new)) / total if total else 1.0


def differing_spans(old: str, new: str) -> list[tuple[Span, Span]]:
    """Each place where the lines differ, in the old line and in the new."""
    old_words, new_words = _words(old), _words(new)
    matcher = SequenceMatcher(None, old_words, new_words, autojunk=False)
    return [
        (_span(old_words, old_start, old_end), _span(new_words, new_start, new_end))
        for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes()
        if kind != "equal"
    ]


def _words(line: str) -> list[str]:
    words = _WORD.findall(line)
    return [*words[:MAX_WORDS], "".join(words[MAX_WORDS:])]


def _span(words: list[str], start: int, end: int) -> Span:
    return len("".join(words[:start])), len("".join(words[:end]))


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


@dataclass(frozen=True)
class Excerpt:
    text: bytes
    first_line: int = 1  # 0 if it is not known


@dataclass(frozen=True)
class Line:
    sign: str
    number: int | None
    text: str


@dataclass(frozen=True)
class TitledDiff:
    title: str
    lines: tuple[Line, ...]


def edit(title: str, before: Excerpt, after: Excerpt, limit: int) -> TitledDiff:
    """An ordinary diff. Removed lines have their old numbers, and the others their new ones."""
    lines: list[Line] = []
    for row in shortened(compare(before.text, after.text), limit):
        if isinstance(row, Gap):
            lines.append(_gap(row, "changed"))
        elif row.sign == "-":
            lines += _quoted("-", _number(before, row.old_index), row)
        else:
            lines += _quoted(row.sign, _number(after, row.new_index), row)
    return TitledDiff(title, tuple(lines))


def drift(title: str, expected: Excerpt, found: Excerpt, wanted: Excerpt, limit: int) -> TitledDiff:
    """The lines that were found, and how they differ from those that the change expected."""
    changed = (row.old_index for row in compare(expected.text, wanted.text) if row.sign != " ")
    rows = list(as_found(compare(expected.text, found.text)))
    lines: list[Line] = []
    for row in shortened(rows, limit, focus=next(changed, 0)):
        if isinstance(row, Gap):
            lines.append(_gap(row, "differing"))
        elif row.sign == "-":
            lacks = f"lacks {row.stands_for:,} lines, from" if row.stands_for > 1 else "lacks"
            text = _shown(row.line).strip() or "(a blank line)"
            lines.append(Line("#", None, clip(f"{lacks}: {text}", WIDTH)))
        else:
            sign = "!" if row.sign == "+" else " "
            lines += _quoted(sign, _number(found, row.new_index), row)
    return TitledDiff(title, tuple(lines))


def as_text(diffs: Iterable[TitledDiff]) -> str:
    diffs = list(diffs)
    width = max((len(str(x.number or "")) for each in diffs for x in each.lines), default=0)
    return "\n\n".join(
        "\n".join(
            [
                f"@@ {visible(diff.title)} @@",
                *(f"{x.sign} {x.number or '':>{width}}  {x.text}".rstrip() for x in diff.lines),
            ]
        )
        for diff in diffs
    )


def _number(excerpt: Excerpt, index: int) -> int | None:
    return excerpt.first_line + index if excerpt.first_line else None


def _gap(gap: Gap, adjective: str) -> Line:
    hidden = f" {count(gap.changed, f'more {adjective} line')}" if gap.changed else ""
    return Line("#", None, f"…{hidden}")


def _shown(line: bytes) -> str:
    text = os.fsdecode(line[:MAX_COMPARED_BYTES]).removesuffix("\n").removesuffix("\r")
    return visible(text).expandtabs(4)


def _quoted(sign: str, number: int | None, row: Row) -> Iterator[Line]:
    text = _shown(row.line)
    if row.counterpart is None:
        yield Line(sign, number, clip(text, WIDTH))
        return
    other = _shown(row.counterpart)
    spans = differing_spans(other, text)
    first = spans[0][1][0] if spans else 0
    cut = first - _LEAD_IN if len(text) > WIDTH and first > WIDTH - _LEAD_IN else 0
    shown = clip("…" + text[cut + 1 :] if cut else text, WIDTH)
    yield Line(sign, number, shown)
    if sign == "-":
        return
    if row.is_respaced or not spans:
        yield Line("#", None, _unseen_difference(row.line, row.counterpart))
        return
    note = _carets(shown, [(start - cut, end - cut) for _, (start, end) in spans])
    # A removed row shows the old words. The target's rows have none above them.
    old_words = [word for (start, end), _ in spans if (word := other[start:end].strip())]
    if sign == "!" and old_words:
        only_absent = all(start == end for _, (start, end) in spans)
        verb = "lacks" if only_absent else "the change expected"
        note += f" {verb}: {clip(' … '.join(old_words), 50)}"
    yield Line("#", None, note)


def _carets(text: str, spans: Iterable[Span]) -> str:
    marked = {index for start, end in spans for index in range(start, max(end, start + 1))}
    carets = (("^" if i in marked else " ") * _columns(char) for i, char in enumerate(f"{text} "))
    return "".join(carets).rstrip()


def _columns(char: str) -> int:
    if unicodedata.combining(char):
        return 0
    return 2 if unicodedata.east_asian_width(char) in ("W", "F") else 1


def _unseen_difference(line: bytes, other: bytes) -> str:
    if line.rstrip(b"\r\n") == other.rstrip(b"\r\n"):
        return "(only the line ending differs)"
    if line.split() == other.split():
        return "(only the spacing differs)"
    return "(the difference is further along the line)"
