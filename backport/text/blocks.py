"""A report's parts, and their two renderings: Markdown and a terminal."""

import html
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from backport.formats.quoting import backticks


@dataclass(frozen=True)
class Code:
    language: str
    text: str


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Folded:
    """Blocks that few readers need: closed on GitHub, and shown in full in a terminal."""

    summary: str  # plain text in our own words, without a colon
    blocks: tuple["Block", ...]


# A string is a paragraph or list, already safe as Markdown.
Block = str | Code | Heading | Folded


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def table(headers: Sequence[str], rows: Iterable[Sequence[str]] = ()) -> str:
    return "\n".join([table_row(headers), "|---" * len(headers) + "|", *map(table_row, rows)])


def table_row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def markdown(blocks: Iterable[Block]) -> str:
    def render(block: Block) -> str:
        if isinstance(block, Code):
            fence = backticks(block.text, 3)
            return f"{fence}{block.language}\n{block.text}\n{fence}"
        if isinstance(block, Folded):
            summary = f"<summary>{html.escape(block.summary, quote=False)}</summary>"
            return f"<details>{summary}\n\n{markdown(block.blocks)}\n\n</details>"
        return f"#### {block.text}" if isinstance(block, Heading) else block

    return "\n\n".join(render(block) for block in blocks if block)


def terminal(blocks: Iterable[Block]) -> str:
    def render(block: Block) -> str:
        if isinstance(block, Code):
            return textwrap.indent(block.text, "    ")
        if isinstance(block, Folded):
            return terminal([Heading(block.summary), *block.blocks])
        return f"{block.text}:" if isinstance(block, Heading) else block

    return "\n\n".join(render(block) for block in blocks if block)
