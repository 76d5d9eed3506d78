"""Times `backport try` in a real clone, on the commits that its maintainers backported.

Each commit is tried on the parent of its backport. The clone is only read.
"""

import argparse
import compileall
import json
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from tests.standin.history import SEALED
from tests.standin.runner import ROOT

_TRY = "import sys; from backport.cli import main; sys.exit(main())"
_PICKED = re.compile(r"(?m)^\(cherry picked from commit (\w{40})\)")


def git(folder, *args, stdin=""):
    done = subprocess.run(
        ["git", *args],
        cwd=folder,
        env=SEALED,
        input=stdin.encode(),
        capture_output=True,
        check=True,
    )
    return done.stdout.decode(errors="replace")


def backports_in(clone):
    """Pairs of a source and its backport."""
    log = git(clone, "log", "--all", "--no-merges", "-z", "--format=%H %B", "--grep=cherry picked")
    named = ((_PICKED.findall(record), record[:40]) for record in log.split("\0"))
    return [(sources[0], backport) for sources, backport in named if len(sources) == 1]


@contextmanager
def without(folder, backport):
    """Winds its branches back, or `try` would find the answer there and reuse it."""
    form = "--format=update %(refname) %(objectname)"
    as_they_are = git(folder, "for-each-ref", "--contains", backport, form, "refs/heads")
    wound_back = re.sub(r"(?m)\w+$", f"{backport}^", as_they_are)
    git(folder, "update-ref", "--stdin", stdin=wound_back)
    yield
    git(folder, "update-ref", "--stdin", stdin=as_they_are)


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed_try(folder, source, backport):
    """Its status, its seconds and its CPU seconds. The status is None if it could not be tried."""
    command = [sys.executable, "-c", _TRY, "try", source, "--onto", f"{backport}^", "--json"]
    environment = SEALED | {"PYTHONPATH": str(ROOT)}
    start, cpu = time.perf_counter(), cpu_of_children()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    seconds, cpu = time.perf_counter() - start, cpu_of_children() - cpu
    return json.loads(done.stdout or "{}").get("status"), seconds, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--cases", type=Path, help="lines of SOURCE BACKPORT, in place of a search")
    parser.add_argument("--limit", type=int, default=100, help="the size of the seeded sample")
    args = parser.parse_args()
    compileall.compile_dir(ROOT / "backport", quiet=1)  # as when it is installed
    if args.cases:
        cases = re.findall(r"(?m)^([0-9a-f]+)\s+([0-9a-f]+)", args.cases.read_text())
    else:
        cases = backports_in(args.clone)
    runs = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "clone", "--shared", "--bare", args.clone.resolve(), ".")
        for source, backport in random.Random(0).sample(cases, min(args.limit, len(cases))):
            with without(folder, backport):
                status, *costs = timed_try(folder, source, backport)
            runs[status or "not tried"].append(costs)
    print("| Result | Cases | Median seconds | Longest | Median CPU |")
    print("|---|---|---|---|---|")
    for status, costs in sorted(runs.items()):
        seconds, cpu = zip(*costs, strict=True)
        print(
            f"| {status} | {len(costs)} | {statistics.median(seconds):.2f} | {max(seconds):.2f} "
            f"| {statistics.median(cpu):.2f} |"
        )


if __name__ == "__main__":
    main()
