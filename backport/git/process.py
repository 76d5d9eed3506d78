"""Runs git sealed off from the machine's configuration, with a time limit on every call."""

import os
import select
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import git

from backport.formats.quoting import code
from backport.git.stopping import start_stoppable
from backport.model.errors import BackportError

TIMEOUT_SECONDS = 300
_SEALED = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_ALLOW_PROTOCOL": "http:https",
}
_CONFIG = {"core.hooksPath": os.devnull, "gc.auto": "0", "maintenance.auto": "false"}
_MAX_PROCESSES = 4
_MIN_LINES_EACH = 100


class GitError(BackportError):
    pass


@dataclass(frozen=True)
class Result:
    status: int
    stdout: bytes
    stderr: str

    @property
    def text(self) -> str:
        return os.fsdecode(self.stdout).strip()


def _is_withheld(name: str) -> bool:
    if name.startswith(("GIT_SSL_", "GIT_EXEC_PATH")):
        return False
    return name.startswith(("GIT_", "INPUT_", "SSH_")) or name.endswith(("_TOKEN", "_RESOLVER_KEY"))


class Git:
    def __init__(self, folder: Path, environment: Mapping[str, str]) -> None:
        self.folder = folder
        self.environment = {**_SEALED, **environment}
        self.redactors: list[Callable[[str], str]] = []
        self._deadline: float | None = None
        self._withheld = [name for name in os.environ if _is_withheld(name)]

    def run(
        self,
        *args: str,
        stdin: bytes = b"",
        config: Mapping[str, str] | None = None,
        environment: Mapping[str, str] | None = None,
        folder: Path | None = None,
        check: bool = True,
    ) -> Result:
        seconds = self.seconds_left()
        handle = self.start(args, config or {}, environment or {}, folder)
        try:
            stdout, stderr = handle.proc.communicate(stdin, timeout=seconds)
        except BaseException as error:
            # The whole group, or git's transport helper would outlive it.
            with suppress(ProcessLookupError):
                os.killpg(handle.proc.pid, signal.SIGKILL)
            if isinstance(error, subprocess.TimeoutExpired):
                raise timed_out(args[0]) from None
            raise
        complaint = stderr.decode(errors="replace")
        for redact in self.redactors:
            complaint = redact(complaint)
        result = Result(handle.proc.returncode, stdout, complaint.strip())
        if check and result.status:
            raise failed(args[0], result)
        return result

    def start(
        self,
        args: tuple[str, ...],
        config: Mapping[str, str],
        environment: Mapping[str, str],
        folder: Path | None = None,
    ) -> Any:
        # Configuration travels in the environment, as arguments are visible to every process.
        settings = {**_CONFIG, **config}
        variables = {**self.environment, **environment, "GIT_CONFIG_COUNT": str(len(settings))}
        for index, (key, value) in enumerate(settings.items()):
            variables |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        # GitPython can add variables to our environment but not remove them.
        unset = [word for name in self._withheld if name not in variables for word in ("-u", name)]
        runner: Any = git.Git(folder or self.folder)
        return start_stoppable(
            lambda: runner.execute(
                ["env", *unset, "git", *args],
                istream=subprocess.PIPE,
                as_process=True,
                env=variables,
                start_new_session=True,
            )
        )

    def seconds_left(self) -> float:
        if self._deadline is None:
            return TIMEOUT_SECONDS
        if (left := self._deadline - time.monotonic()) <= 0:
            raise GitError("The time allowed for this step ran out.")
        return left

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """Makes every call fail once this many seconds have passed."""
        self._deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            self._deadline = None


class Batch:
    """A long-lived git command that answers a line at a time, sparing a process per question."""

    def __init__(self, runner: Git, *args: str) -> None:
        self._git = runner
        self._args = args
        self._handle: Any = None

    def ask(self, line: str) -> IO[bytes]:
        seconds = self._git.seconds_left()
        if self._handle is None:
            self._handle = self._git.start(self._args, {}, {})
        process = self._handle.proc
        process.stdin.write(os.fsencode(line) + b"\n")
        process.stdin.flush()
        if not select.select([process.stdout], [], [], seconds)[0]:
            self.close()
            raise timed_out(self._args[0])
        answers: IO[bytes] = process.stdout
        return answers

    def close(self) -> None:
        self._handle = None  # GitPython ends the process with its handle


def timed_out(command: str) -> GitError:
    return GitError(f"`git {command}` timed out.", "Rerun the job.")


def failed(command: str, result: Result) -> GitError:
    return GitError(f"`git {command}` failed.", "Rerun the job.", detail=git_said(result.stderr))


def git_said(stderr: str) -> str:
    lines = (line.removeprefix("remote:").strip() for line in stderr.splitlines())
    words = " ".join(line for line in lines if line and not line.startswith("hint:"))
    return f"Git said: {code(words, 600)}." if words else ""


def answer_lines(
    git: Git, args: Sequence[str], lines: Sequence[bytes], config: Mapping[str, str] | None = None
) -> bytes:
    """The output of a command that answers each line of its input by itself, in order."""

    def answer(share: Sequence[bytes]) -> bytes:
        return git.run(*args, stdin=b"".join(share), config=config).stdout

    processes = min(_MAX_PROCESSES, os.cpu_count() or 1, len(lines) // _MIN_LINES_EACH)
    if processes < 2:
        return answer(lines)
    size = len(lines) // processes + 1
    with ThreadPoolExecutor(processes) as pool:
        shares = (lines[start : start + size] for start in range(0, len(lines), size))
        return b"".join(pool.map(answer, shares))
