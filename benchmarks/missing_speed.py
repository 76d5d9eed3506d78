"""Compares `backport missing` with `git log --cherry-pick` in a real clone, which is only read."""

import argparse
import compileall
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.try_speed import cpu_of_children, git
from tests.standin.history import SEALED
from tests.standin.runner import ROOT
from tests.terminal import COMMAND


def timed(folder, command):
    """Its output, its seconds and its CPU seconds."""
    environment = SEALED | {"PYTHONPATH": str(ROOT)}
    start, cpu = time.perf_counter(), cpu_of_children()
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode(), time.perf_counter() - start, cpu_of_children() - cpu


def side_by_side(ours, gits, starts):
    """The ratio leaves out what it takes to start Python and read the command line."""
    ours, gits, start = map(statistics.median, (ours, gits, starts))
    return f"{ours:.2f} / {gits:.2f} ({(ours - start) / max(gits, 0.001):.1f} times)"


def compare(folder, source, target, rounds):
    """A row of the table, and the commits that only git lists."""
    options = ("--cherry-pick", "--right-only", "--no-merges", "--format=%H")
    commands = (
        (*COMMAND, "missing", "--from", source, "--to", target, "--json"),
        ("git", "log", *options, f"{target}...{source}", "--"),
        (*COMMAND, "--version"),
    )
    turns = [[timed(folder, command) for command in commands] for _ in range(rounds)]
    ours, gits, starts = (list(zip(*runs, strict=True)) for runs in zip(*turns, strict=True))
    answer, listed = json.loads(ours[0][0]), set(gits[0][0].split())
    missing, probably = ({x["commit"] for x in answer[key]} for key in ("missing", "probably"))
    cleared = listed - missing - probably
    counts = map(len, (listed, cleared, listed & probably, (missing | probably) - listed))
    cells = (f"{source} to {target}", *counts, *map(side_by_side, ours[1:], gits[1:], starts[1:]))
    return f"| {' | '.join(map(str, cells))} |", cleared


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("pairs", nargs="+", metavar="FROM:TO")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--list", action="store_true", help="name the cleared commits on stderr")
    args = parser.parse_args()
    compileall.compile_dir(ROOT / "backport", quiet=1)  # as when it is installed
    print("| Range | Git lists | Cleared | Probably there | Only we list | Seconds | CPU seconds |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "clone", "--shared", "--bare", args.clone.resolve(), ".")
        for pair in args.pairs:
            row, cleared = compare(folder, *pair.split(":"), args.rounds)
            print(row, flush=True)
            if args.list:
                print(pair, *sorted(cleared), sep="\n", file=sys.stderr)


if __name__ == "__main__":
    main()
