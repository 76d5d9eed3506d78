"""Says how a backport differs from its source."""

from collections.abc import Sequence

from backport.model.differences import ChangedLines, Comparison
from backport.text.quoting import code, count

_MAX_FILES = 5  # for each kind of difference
_MAX_LINES = 3
_LINE_LENGTH = 80


def comparison_warnings(comparison: Comparison) -> list[str]:
    """Sentences in Markdown. There are none when the backport makes just the source's change."""
    foreign = [
        f"⚠️ In {code(file.path)}, the backport {_edits(file, 'adds', 'removes')}, which the "
        "original change did not. Check this before you merge."
        for file in comparison.foreign
    ]
    lacking = [
        f"⚠️ In {code(file.path)}, the original change {_edits(file, 'added', 'removed')}, which "
        "the backport does not."
        for file in comparison.lacking
    ]
    twins = [
        f"⚠️ {code(pair.new)} also has the lines that the change edits in {code(pair.old)}, and "
        "keeps them. The source's branch no longer has that copy, so check whether it needs the "
        "same edit."
        for pair in comparison.twins
    ]
    renamed = [
        f"The change to {code(pair.old)} was made in {code(pair.new)}, which seems to be that "
        "file's name on the target branch."
        for pair in comparison.renamed
    ]
    moved = [
        f"The backport also moves {code(pair.old)} to {code(pair.new)}, along with its folder."
        for pair in comparison.also_moved
    ]
    return [
        *_first_few(foreign, "⚠️ The backport has edits of its own in {}."),
        *_first_few(lacking, "⚠️ The backport lacks part of the change in {}."),
        *_first_few(twins, "⚠️ The old lines also remain in {}."),
        *_first_few(renamed, "The change landed under another name in {}."),
        *_first_few(moved, "The backport also moves {}."),
    ]


def _edits(file: ChangedLines, add: str, remove: str) -> str:
    parts = ((add, file.added), (remove, file.removed))
    return " and ".join(f"{verb} {_quoted(lines)}" for verb, lines in parts if lines)


def _quoted(lines: Sequence[str]) -> str:
    shown = ", ".join(code(line.strip(), _LINE_LENGTH) for line in lines[:_MAX_LINES])
    return f"{count(len(lines), 'line')} ({shown}{', …' if len(lines) > _MAX_LINES else ''})"


def _first_few(sentences: list[str], about_the_rest: str) -> list[str]:
    if (rest := len(sentences) - _MAX_FILES) <= 0:
        return sentences
    return [*sentences[:_MAX_FILES], about_the_rest.format(count(rest, "more file"))]
