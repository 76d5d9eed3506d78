"""Shares a long list of questions out among a few git processes."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from backport.git.process import Git

_MAX_PROCESSES = 4
_MIN_LINES_EACH = 100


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
