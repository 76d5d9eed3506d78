"""Finds a file's clashes in its other versions."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from backport.formats.lines import Lines, matches, split
from backport.model.picks import Clash, SettledClash, UnmergedFile, clashes_in

Parts = Sequence[bytes | Clash]

CONTEXT_LINES = 2


def with_side(parts: Parts, side: Callable[[Clash], bytes]) -> tuple[Lines, list[range]]:
    """The merged lines with one side of each clash, and where those sides are."""
    lines: list[bytes] = []
    spans = []
    for part in parts:
        start = len(lines)
        lines += split(side(part) if isinstance(part, Clash) else part)
        if isinstance(part, Clash):
            spans.append(range(start, len(lines)))
    return tuple(lines), spans


def spans_in(text: bytes, parts: Parts, side: Callable[[Clash], bytes]) -> list[range]:
    """For each clash, the lines of `text` between the merged lines above and below it."""
    merged, spans = with_side(parts, side)
    lines = split(text)
    if lines == merged:
        return spans
    pairs = [(-1, -1), *matches(merged, lines).items(), (len(merged), len(lines))]
    return [
        range(
            pairs[bisect_left(pairs, (span.start, 0)) - 1][1] + 1,
            pairs[bisect_left(pairs, (span.stop, 0))][1],
        )
        for span in spans
    ]


def located(file: UnmergedFile) -> UnmergedFile:
    """The file with line numbers and neighbouring lines on each clash."""
    if not file.parts:
        return file
    spans = zip(
        spans_in(file.ours or b"", file.parts, lambda clash: clash.ours),
        spans_in(file.base or b"", file.parts, lambda clash: clash.base),
        spans_in(file.theirs or b"", file.parts, lambda clash: clash.theirs),
        strict=True,
    )
    parts = list(file.parts)
    merged = [(), *(split(part) if isinstance(part, bytes) else () for part in parts), ()]
    for at, part in enumerate(parts):
        if isinstance(part, Clash):
            ours, base, theirs = next(spans)
            parts[at] = replace(
                part,
                ours_line=ours.start + 1,
                base_line=base.start + 1,
                theirs_line=theirs.start + 1,
                above=b"".join(merged[at][-CONTEXT_LINES:]),
                below=b"".join(merged[at + 2][:CONTEXT_LINES]),
            )
    return replace(file, parts=tuple(parts))


def clashes_as_settled(parts: Parts, content: bytes, rule: str = "") -> tuple[SettledClash, ...]:
    """What a whole new version of the file has in place of each clash."""
    lines = split(content)
    clashes = clashes_in(parts)
    spans = spans_in(content, parts, lambda clash: clash.ours)
    return tuple(
        SettledClash(clash, b"".join(lines[span.start : span.stop]), rule)
        for clash, span in zip(clashes, spans, strict=True)
    )
