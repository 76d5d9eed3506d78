"""The `backport` command."""

import argparse
import json
import logging
import shutil
import sys
from collections.abc import Sequence

from backport import __version__
from backport.cli import run_command, try_command
from backport.cli.answers import ERROR, Answer
from backport.model.errors import BackportError
from backport.pipeline.containment import attempt

# Each imports its clients only when it runs, which keeps `--help` quick.
_COMMANDS = (run_command, try_command)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="backport",
        description="Carry a change to release branches.",
        epilog="Exit codes: 0 success, 1 a conflict, 2 an error.",
    )
    parser.add_argument("--version", action="version", version=f"backport {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in _COMMANDS:
        command.add_to(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    progress = logging.getLogger("backport")
    progress.addHandler(logging.StreamHandler())
    progress.setLevel(logging.INFO if args.json and not sys.stderr.isatty() else logging.DEBUG)
    try:
        answer: Answer | BackportError = BackportError(
            "Git is not installed.", "Install 2.38 or later."
        )
        if shutil.which("git"):
            answer = attempt(lambda: args.command(args))
    except KeyboardInterrupt:
        return 130
    if isinstance(answer, BackportError):
        print(f"backport: {answer}", file=sys.stderr)
        answer = Answer(ERROR, "", {"error": str(answer)})
    if args.json or answer.text:
        output = json.dumps(answer.data) if args.json else answer.text
        sys.stdout.buffer.write(f"{output}\n".encode(errors="replace"))
    return answer.exit_code
