"""Asks a Markdown parser, loaded on first use, which lines are prose and which are code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# The parser takes quadratic time on thousands of short quotes or unclosed tags.
_MAX_QUOTE_STEPS = 100_000
_MAX_TAG_STEPS = 10_000_000
_CONTAINER_MARKS = re.compile(r"[ \t>*+\d.)-]*")
_TAG = "\ue000"  # a private-use character, put around a line's number to follow it through
_TAGGED = re.compile(f"{_TAG}([0-9]+){_TAG}")
_HTML = re.compile(
    rf"<!--.*?(?:-->|\Z)|<(?P<closes>/?)(?P<quoting>pre|code|blockquote)(?![\w-])|{_TAGGED.pattern}",
    re.DOTALL | re.IGNORECASE,
)


class TangledMarkdownError(Exception):
    """Parsing this text would take too long."""


@dataclass(frozen=True)
class Fence:
    """A fenced code block, as a range of lines."""

    start: int
    end: int
    missing_end: str  # the fence that would close it, if it runs on to the end of the text


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def fences(lines: Sequence[str]) -> list[Fence]:
    """The fenced code blocks that are not inside a list or a quote."""
    found = []
    for token in _parser().parse(_joined(lines) + "\n"):
        if token.type == "fence" and token.level == 0 and token.map:
            start, end = token.map
            is_closed = token.content.count("\n") == end - start - 2
            found.append(Fence(start, end, "" if is_closed else token.markup))
    return found


def starting_in_prose(lines: Sequence[str], numbers: Sequence[int]) -> list[int]:
    """Those of these lines that do not begin inside code, a quote or an HTML comment."""
    if not any(re.search("[`~<>]", line) for line in lines[: max(numbers, default=0)]):
        return list(numbers)
    tagged = [line.replace(_TAG, "?") for line in lines]
    for number in numbers:
        tagged[number] = tagged[number].replace("/", f"{_TAG}{number}{_TAG}/", 1)
    found, open_tags = [], 0
    for is_html, text in _unquoted(_joined(tagged)):
        for match in (_HTML if is_html else _TAGGED).finditer(text):
            if is_html and match["quoting"]:
                open_tags = max(open_tags + (-1 if match["closes"] else 1), 0)
            elif match[0].startswith(_TAG) and not open_tags:
                found.append(int(match[0].strip(_TAG)))
    return found


def _unquoted(text: str) -> Iterator[tuple[bool, str]]:
    """Each piece outside Markdown's code and quotes, and whether it is HTML."""
    parser, quotes, steps = _parser(), 0, 0
    for block in parser.parse(text):
        if block.tag == "blockquote":
            quotes += block.nesting
        elif block.type == "html_block" and not quotes:
            yield True, block.content
        elif block.type == "inline" and not quotes:
            steps += block.content.count("<") * len(block.content)
            if steps > _MAX_TAG_STEPS:
                raise TangledMarkdownError
            pieces: list[Token] = []
            parser.inline.parse(block.content, parser, {}, pieces)
            for piece in pieces:
                if piece.type in ("text", "html_inline"):
                    yield piece.type == "html_inline", piece.content


def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    unneeded = ["inline", "reference", "link", "image", "emphasis", "entity"]
    return MarkdownIt("commonmark").disable(unneeded)


def _joined(lines: Sequence[str]) -> str:
    """The text, unless it has too many quotes: for each, the parser reads on to a blank line."""
    steps = opened = depth = 0
    for line in lines:
        marks = _CONTAINER_MARKS.match(line)
        before, depth = depth, marks[0].count(">") if marks else 0
        opened = opened + max(depth - before, 0) if line.strip(" \t") else 0
        steps += opened
    if steps > _MAX_QUOTE_STEPS:
        raise TangledMarkdownError
    return "\n".join(lines)
