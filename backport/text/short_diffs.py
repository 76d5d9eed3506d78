"""Writes short diffs with line numbers, and carets under the words that differ.

Every quoted line comes after a sign and a number, so none can start a marker or a command.
"""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from backport.text.changed_words import Span, differing_spans
from backport.text.diff_rows import MAX_COMPARED_BYTES, Gap, Row, as_found, compare, shortened
from backport.text.quoting import clip, count, visible

WIDTH = 110
_LEAD_IN = 30  # what stays of a long line before its first differing word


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
