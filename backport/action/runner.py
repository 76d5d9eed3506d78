"""Speaks to the Actions runner: the log, annotations, outputs and the job summary."""

import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence

from backport.formats.quoting import visible

MAX_SUMMARY_BYTES = 1024 * 1024


class Runner:
    def __init__(self) -> None:
        self.redactors: Sequence[Callable[[str], str]] = ()

    def log(self, text: str) -> None:
        for line in self._redacted(text).split("\n"):
            self._print(re.sub(r"^(\s*)::", r"\1: :", visible(line)))

    def annotate(self, level: str, text: str) -> None:
        self._print(f"::{level}::{visible(self._redacted(text)).replace('%', '%25')}")

    def fail(self, reason: str) -> int:
        self.annotate("error", reason)
        self.set_outputs([], {}, ok=False)
        return 1

    def _print(self, line: str) -> None:
        # The runner obeys this older form of command anywhere in a line.
        sys.stdout.buffer.write(line.replace("##[", "## [").encode() + b"\n")
        sys.stdout.buffer.flush()

    def set_outputs(
        self,
        created: Sequence[int],
        by_target: Mapping[str, bool],
        ok: bool,
        last_line_break: bool = False,
    ) -> None:
        outputs = {
            "created_pull_numbers": " ".join(map(str, created)),
            "was_successful": str(ok).lower(),
            "was_successful_by_target": "\n".join(
                f"{visible(target)}={str(result).lower()}" for target, result in by_target.items()
            )
            + ("\n" if last_line_break and by_target else ""),
        }
        self.write_outputs(outputs)

    def write_outputs(self, outputs: Mapping[str, str]) -> None:
        end = f"end_{os.urandom(16).hex()}"
        self._append(
            "GITHUB_OUTPUT", "".join(f"{k}<<{end}\n{v}\n{end}\n" for k, v in outputs.items())
        )

    def summarize(self, markdown: str) -> None:
        self._append("GITHUB_STEP_SUMMARY", f"{markdown}\n\n")

    def _append(self, variable: str, text: str) -> None:
        if path := os.environ.get(variable):
            with open(path, "a", encoding="utf-8", errors="replace") as file:
                file.write(self._redacted(text))

    def _redacted(self, text: str) -> str:
        for redact in self.redactors:
            text = redact(text)
        return text
