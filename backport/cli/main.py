"""The `backport` command."""

import argparse
import gc
import io
import json
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from backport import __version__
from backport.cli import compare, init, run, status, try_
from backport.cli.answers import ERROR, INTERRUPTED, Answer, with_errors_reworded
from backport.cli.pick import flags as pick_commands
from backport.cli.progress import showing_progress
from backport.failures import attempt
from backport.git.stopping import stopping_on
from backport.model.errors import BackportError

log = logging.getLogger(__name__)
# Each imports its clients only when it runs, which keeps `--help` quick.
_COMMANDS = (
    init,
    pick_commands,
    run,
    try_,
    status,
    compare,
)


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
    gc.set_threshold(100_000)  # reading a history makes many objects and little garbage
    args = _parser().parse_args(argv)
    if os.name == "nt":
        print("backport: Windows is not supported, so run this under WSL.", file=sys.stderr)
        return ERROR
    try:
        with (
            stopping_on(signal.SIGTERM, signal.SIGHUP, leave=_leave),
            showing_progress(for_a_program=args.json),
        ):
            answer = _answer(args)
    except KeyboardInterrupt:
        return INTERRUPTED
    with suppress(BrokenPipeError):  # as when the reader is `head`
        _print(answer, args.json)
    return answer.exit_code


def _leave(exit_code: int) -> None:
    with suppress(OSError):
        if os.isatty(2):
            os.write(2, b"\x1b[?25h\n")  # the progress line hides the cursor
    os._exit(exit_code)


def _answer(args: argparse.Namespace) -> Answer:
    answer: Answer | BackportError = _problem_with_git() or attempt(lambda: args.command(args))
    if isinstance(answer, BackportError):
        log.error("%s", answer)
        return Answer(ERROR, "", {"error": str(answer)})
    return answer


def _problem_with_git() -> BackportError | None:
    if not shutil.which("git"):
        return BackportError("Git is not installed.", "Install 2.38 or later.")
    said = subprocess.run(["git", "version"], capture_output=True, text=True).stdout
    if (found := re.search(r"(\d+)\.(\d+)", said)) and (int(found[1]), int(found[2])) < (2, 38):
        return BackportError(f"This needs git 2.38 or later, and yours is {found[0]}.")
    return None


def _print(answer: Answer, as_json: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if as_json:
        print(json.dumps(with_errors_reworded(answer.data)))
    elif not isinstance(answer.text, str):
        from backport.cli.screen import show

        show(answer.text, sys.stdout)
    elif answer.text:
        print(answer.text)
    sys.stdout.flush()
