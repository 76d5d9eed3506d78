"""Shows conflicts and proposed resolutions."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from backport.model.conflicts import RULES, Clash, Resolution
from backport.model.picks import ConflictKind, FileConflict
from backport.text.blocks import Block, Code, bullets
from backport.text.quoting import clip, code, count, visible

_KINDS = {
    ConflictKind.CONTENT: "the same or neighbouring lines were changed on {target}",
    ConflictKind.BOTH_ADDED: "added here, but {target} already has a different file of that name",
    ConflictKind.MISSING: "does not exist on {target}",
    ConflictKind.DELETED: "deleted here, but changed or moved on {target}",
    ConflictKind.BINARY: "differs on {target}, and cannot be merged by lines (binary or a link)",
    ConflictKind.MOVED: "moved differently here and on {target}",
    ConflictKind.TYPE: "is a file, folder or link here, and another of these on {target}",
    ConflictKind.SUBMODULE: "a submodule that points elsewhere on {target}",
    ConflictKind.OTHER: "git cannot merge it with {target}",
}
_LINE_WIDTH = 200


@dataclass(frozen=True)
class Detail:
    """How much to show."""

    names: int
    excerpts: int
    lines: int


DETAILS = (
    Detail(300, 20, 30),
    Detail(300, 6, 12),
    Detail(150, 2, 6),
    Detail(150, 0, 0),
    Detail(30, 0, 0),
    Detail(3, 0, 0),
)


def limited(items: Sequence[str], limit: int, noun: str) -> list[str]:
    left = len(items) - limit
    return [*items[:limit], *([f"… and {count(left, f'more {noun}')} (shortened)"] * (left > 0))]


def file_list(files: Sequence[FileConflict], target: str, detail: Detail) -> str:
    rows = [f"{code(f.path)}: {_KINDS[f.kind].format(target=code(target))}" for f in files]
    return bullets(limited(rows, detail.names, "file"))


def excerpts(files: Sequence[FileConflict], target: str, detail: Detail) -> Iterator[Block]:
    # The first clash of every file comes before the second of any.
    ranked = sorted((n, i) for i, file in enumerate(files) for n in range(len(file.clashes)))
    for index, number in sorted((i, n) for n, i in ranked[: detail.excerpts]):
        if number == 0:
            yield f"In {code(files[index].path)}:"
        yield Code("text", _sides(files[index].clashes[number], target, detail))
    if (left := len(ranked) - detail.excerpts) > 0:
        yield f"Shortened: the lines of {count(left, 'conflict')} are not shown."


def resolutions(found: Sequence[Resolution], target: str, detail: Detail) -> Iterator[Block]:
    rows = [
        f"{code(each.path)}: rule {', '.join(map(code, each.rules or [each.resolver]))}"
        for each in found
    ]
    yield bullets(limited(rows, detail.names, "file"))
    clashes = [(each.path, settled) for each in found for settled in each.clashes]
    for path, settled in clashes[: detail.excerpts]:
        yield f"In {code(path)}. {RULES.get(settled.rule, '')}"
        proposal = _side("Proposed", settled.result, detail)
        yield Code("text", f"{_sides(settled.clash, target, detail)}\n{proposal}")
    if (left := len(clashes) - detail.excerpts) > 0:
        yield f"Shortened: the lines of {count(left, 'resolution')} are not shown."


def _sides(clash: Clash, target: str, detail: Detail) -> str:
    sides = (
        (f"On {visible(target)}", clash.ours),
        ("Before the change", clash.base),
        ("After the change", clash.theirs),
    )
    return "\n".join(_side(title, text, detail) for title, text in sides)


def _side(title: str, text: bytes, detail: Detail) -> str:
    lines = os.fsdecode(text).removesuffix("\n").split("\n") if text else []
    shown = [visible(clip(line.removesuffix("\r"), _LINE_WIDTH)) for line in lines[: detail.lines]]
    shown = limited([*shown, *lines[detail.lines :]], detail.lines, "line")
    # Indented, so that no quoted line can start a marker or a command.
    return "\n".join(
        [f"{title}:" if lines else f"{title}: (no lines)", *(f"  │ {x}" for x in shown)]
    )
