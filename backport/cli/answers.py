"""What every command gives back."""

import argparse
from dataclasses import dataclass
from typing import Any, TypeAlias

OK, CONFLICT, ERROR = 0, 1, 2
Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


@dataclass(frozen=True)
class Answer:
    exit_code: int
    text: str  # for people
    data: dict[str, Any]  # for programs
