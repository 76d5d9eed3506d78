"""Runs one job on a shaped network, and counts what it costs."""

import re
import statistics
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tests.standin.runner import ENTRYPOINT

LATENCY = 0.04
BYTES_PER_SECOND = 30e6
HEADER = (
    "| Scene | Who | Seconds (range) | CPU | MB moved | Git requests | API calls | In sequence "
    + "| Peak MB |\n"
    + "|---" * 9
    + "|"
)
# The stand-in's git processes are our children too, so a shell counts the job's own CPU time.
COUNTING_CPU = ("bash", "-c", '"$@"; status=$?; times > ../cpu; exit $status', "bash")


@dataclass
class Cost:
    seconds: float
    cpu: float
    memory: int
    moved: int
    git_requests: int
    api_calls: int
    in_sequence: int


def memory_of(pid, parent_command=None):
    """The proportional set size of a process and all below it, in bytes."""
    total, process = 0, Path(f"/proc/{pid}")
    with suppress(OSError, IndexError):
        # Until a child has started its own program, it shows its parent's memory as its own.
        if (command := (process / "cmdline").read_bytes()) != parent_command:
            total = 1024 * int((process / "smaps_rollup").read_text().split("Pss:")[1].split()[0])
        for task in (process / "task").iterdir():
            children = (task / "children").read_text().split()
            total += sum(memory_of(child, command) for child in children)
    return total


def in_sequence(requests):
    """The longest run of requests of which each began after the one before it had ended."""
    count, reached = 0, 0.0
    for request in sorted(requests, key=lambda request: request.ended):
        if request.began >= reached:
            count, reached = count + 1, request.ended
    return count


def timed(hub, job, command=ENTRYPOINT, watch_memory=False):
    """Watching the memory slows the job, so that is for a run of its own."""
    hub.latency, hub.bytes_per_second = LATENCY, BYTES_PER_SECOND
    hub.requests.clear()
    start, peak = time.perf_counter(), [0]
    job.start((*COUNTING_CPU, *command))

    def watch():
        while watch_memory and job.process.returncode is None:
            peak.append(memory_of(job.process.pid))
            time.sleep(0.005)

    threading.Thread(target=watch, daemon=True).start()
    job.wait()
    seconds = time.perf_counter() - start
    spent = re.findall(r"(\d+)m([\d.]+)s", (job.folder / "cpu").read_text())
    git = sum(request.is_git for request in hub.requests)
    return Cost(
        seconds=seconds,
        cpu=sum(60 * int(minutes) + float(rest) for minutes, rest in spent),
        memory=max(peak),
        moved=sum(request.size + len(request.body) for request in hub.requests),
        git_requests=git,
        api_calls=len(hub.requests) - git,
        in_sequence=in_sequence(hub.requests),
    )


def print_row(scene, who, runs, watched):
    times = [run.seconds for run in runs]
    cells = [
        *(scene, who, f"{statistics.median(times):.2f} ({min(times):.2f}-{max(times):.2f})"),
        f"{statistics.median(run.cpu for run in runs):.2f}",
        *(f"{watched.moved / 1e6:.2f}", watched.git_requests, watched.api_calls),
        statistics.median_low(run.in_sequence for run in runs),
        f"{watched.memory / 1e6:.0f}",
    ]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
