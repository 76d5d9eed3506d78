"""What every command gives back."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from backport.text.blocks import Block

OK, CONFLICT, ERROR = 0, 1, 2
INTERRUPTED = 130
Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


@dataclass(frozen=True)
class Toned:
    """A table's cell in colour. The words must say it all, as a pipe loses the colour."""

    text: str
    tone: Literal["good", "waiting", "bad", "quiet"]


@dataclass(frozen=True)
class Prose:
    """A table's cell that is written in our Markdown, as a paragraph is."""

    markdown: str


Cell = str | Toned | Prose  # a string is shown as it is, so it may be anyone's text


@dataclass(frozen=True)
class Grid:
    """A table."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]


Shown = Block | Grid


@dataclass(frozen=True)
class Answer:
    exit_code: int
    text: str | Sequence[Shown]  # for people; a lone string is printed as it is
    data: dict[str, Any]  # for programs
