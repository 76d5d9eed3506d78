"""Compares `backport missing` with `git log --cherry-pick` on one range of a clone."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent
_BACKPORT = (sys.executable, "-c", "import sys, backport.cli; sys.exit(backport.cli.main())")


def fastest(command: Sequence[str], clone: Path, rounds: int) -> tuple[float, str]:
    """The best time, and the output."""
    environment = os.environ | {"PYTHONPATH": str(_ROOT)}
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        done = subprocess.run(
            command, cwd=clone, env=environment, capture_output=True, text=True, check=True
        )
        times.append(time.perf_counter() - start)
    return min(times), done.stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("source", metavar="FROM")
    parser.add_argument("target", metavar="TO")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    options = ("--cherry-pick", "--right-only", "--no-merges", "--format=%H")
    plain = ("git", "log", *options, f"{args.target}...{args.source}", "--")
    ours = (*_BACKPORT, "missing", "--from", args.source, "--to", args.target, "--json")
    git_seconds, listed = fastest(plain, args.clone, args.rounds)
    our_seconds, output = fastest(ours, args.clone, args.rounds)
    by_git, answer = set(listed.split()), json.loads(output)
    missing, probably = (
        {each["commit"] for each in answer[key]} for key in ("missing", "probably")
    )
    print(f"Listed by git: {len(by_git)}")
    print(f"Of those, certainly there, reverted again or empty: {len(by_git - missing - probably)}")
    print(f"Of those, probably there: {len(by_git & probably)}")
    print(f"Missing, though git does not list them: {len(missing - by_git)}")
    ratio = our_seconds / git_seconds
    print(f"Seconds: {our_seconds:.2f} against {git_seconds:.2f}, or {ratio:.1f} times as long")
    return 0


if __name__ == "__main__":
    sys.exit(main())
