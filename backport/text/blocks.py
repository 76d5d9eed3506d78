"""A report's parts, and their two renderings: Markdown and a terminal."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from backport.text.quoting import backticks


@dataclass(frozen=True)
class Code:
    language: str
    text: str


@dataclass(frozen=True)
class Heading:
    text: str


Block = str | Code | Heading  # a string is a paragraph or list, already safe as Markdown


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def markdown(blocks: Iterable[Block]) -> str:
    def render(block: Block) -> str:
        if isinstance(block, Code):
            fence = backticks(block.text, 3)
            return f"{fence}{block.language}\n{block.text}\n{fence}"
        return f"#### {block.text}" if isinstance(block, Heading) else block

    return "\n\n".join(render(block) for block in blocks if block)


def terminal(blocks: Iterable[Block]) -> str:
    def render(block: Block) -> str:
        if isinstance(block, Code):
            return textwrap.indent(block.text, "    ")
        return f"{block.text}:" if isinstance(block, Heading) else block

    return "\n\n".join(render(block) for block in blocks if block)
