"""Draws our text blocks and tables with rich. Nobody's text is ever read as rich's markup."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from markdown_it import MarkdownIt
from markdown_it.token import Token
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from backport.cli.answers import Cell, Grid, Prose, Shown, Toned, reworded
from backport.formats.quoting import visible
from backport.text.blocks import Code, Folded, Heading

_TONES = {"good": "green", "waiting": "yellow", "bad": "red", "quiet": "dim"}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan", "!": "yellow", "#": "bold"}
_EMPHASIS = {"strong_open": "bold", "em_open": "italic"}
_NO_WRAPPING = 100_000
_PARSER = MarkdownIt("commonmark", {"html": False})


def is_colourful(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def console_for(stream: TextIO) -> Console:
    colourful = is_colourful(stream)
    return Console(
        file=stream,
        force_terminal=colourful,
        color_system="standard" if colourful else None,
        # A program that reads a pipe wants each row on one line.
        width=None if stream.isatty() else _NO_WRAPPING,
        markup=False,
        emoji=False,
        highlight=False,
    )


def show(blocks: Iterable[Shown], stream: TextIO) -> None:
    console = console_for(stream)
    parts = []
    for block in _unfolded(blocks):
        with console.capture() as drawn:
            if isinstance(block, Grid):
                console.print(_table(block, ruled=console.is_terminal))
            elif isinstance(block, Code):
                # Never broken into lines by us: a command must survive being pasted.
                console.print(_code(block), soft_wrap=True)
            elif isinstance(block, Heading):
                console.print(prose(block.text, "bold"))
            else:
                text = prose(block)
                console.print(text, soft_wrap="://" in text.plain)
        text_drawn = drawn.get().rstrip("\n")
        parts.append(text_drawn if isinstance(block, Code) else re.sub(r"(?m) +$", "", text_drawn))
    stream.write("\n\n".join(parts) + "\n" if parts else "")


def prose(markdown: str, style: str = "") -> Text:
    """One of our paragraphs or lists, with styles in place of its Markdown."""
    lines = (_PARSER.parseInline(line)[0] for line in reworded(markdown).split("\n"))
    return Text("\n", style).join(_styled(line.children or ()) for line in lines)


def _styled(tokens: Iterable[Token]) -> Text:
    text, styles, address = Text(), [], ""
    for token in tokens:
        if token.type in _EMPHASIS:
            styles.append(_EMPHASIS[token.type])
        elif token.type in ("strong_close", "em_close"):
            styles.pop()
        elif token.type == "link_open":
            address = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif token.type == "link_close":
            text.append(f" ({visible(address)})" if address else "")
        else:
            own = ["cyan"] if token.type == "code_inline" else []
            text.append(visible(token.content), " ".join(styles + own))
    return text


def _unfolded(blocks: Iterable[Shown]) -> Iterator[str | Code | Heading | Grid]:
    for block in blocks:
        if isinstance(block, Folded):
            yield f"{block.summary}:"
            yield from _unfolded(block.blocks)
        elif block:
            yield block


def _code(block: Code) -> Text:
    def style(line: str) -> str:
        if block.language == "diff":
            return _DIFF_STYLES.get(line[:1], "")
        return "bold" if block.language == "bash" else ""

    lines = block.text.split("\n")
    return Text("\n").join(Text(f"    {visible(line)}", style(line)) for line in lines)


def _table(grid: Grid, ruled: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD if ruled else None, show_edge=False, pad_edge=False)
    for header in grid.headers:
        table.add_column(Text(visible(header)), overflow="fold")
    for row in grid.rows:
        table.add_row(*map(_cell, row))
    return table


def _cell(cell: Cell) -> Text:
    if isinstance(cell, Prose):
        return prose(cell.markdown)
    if isinstance(cell, Toned):
        return Text(visible(cell.text), _TONES[cell.tone])
    return Text(visible(cell))
