"""What every command gives back, with a workflow's advice reworded for a terminal."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from backport.text.blocks import Block

OK, CONFLICT, ERROR = 0, 1, 2
INTERRUPTED = 130
Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
_CODE_SPAN = r"(?P<ticks>`+).*?(?P=ticks)"
_REWORDINGS = {
    "Rerun the job": "Run the command again",
    "rerun the job": "run the command again",
    " To get the command, run `pipx install .` in a clone of this action's repository.": "",
    "report it with the log": "report it with this output",
    " under `permissions:` in the workflow, or to the App or personal token in": " to the token in",
    "Set `allow_public_target: true`": "Pass `--allow-public-target`",
}
_FOUND = re.compile("|".join([*map(re.escape, _REWORDINGS), _CODE_SPAN]))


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


def reworded(markdown: str) -> str:
    """Code spans hold other people's text, and stay as they are."""
    return _FOUND.sub(lambda found: _REWORDINGS.get(found[0], found[0]), markdown)


def with_errors_reworded(data: Any) -> Any:
    """The same JSON, with the advice in each `error` field reworded."""
    if isinstance(data, list):
        return [with_errors_reworded(item) for item in data]
    if not isinstance(data, dict):
        return data
    return {
        key: reworded(value)
        if key == "error" and isinstance(value, str)
        else with_errors_reworded(value)
        for key, value in data.items()
    }
