"""Times one backport job for us and for a peer, against the stand-in on a shaped network."""

import argparse
import compileall
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks import contenders, scenes
from benchmarks.timing import HEADER, print_row, timed
from tests.standin.runner import ENTRYPOINT, ROOT, Job, pull_event
from tests.standin.server import Hub

# Name: how to build it, and whether the other side runs too.
SCENES = {
    "300": ({"files": 300}, True),
    "30000": ({"files": 30_000}, True),
    "300000": ({"files": 300_000}, False),
    "100-commits": ({"files": 3000, "commits": 100}, True),
    "1000-commits": ({"files": 10_000, "commits": 1000, "lines": 10}, False),
    "20-targets": ({"files": 3000, "targets": 20}, True),
    "50-targets": ({"files": 3000, "targets": 50}, False),
    "moved": ({"files": 10_000, "moved": 5000}, True),
    "conflict": ({"files": 30_000, "conflict": True}, False),
}
DRAFT_SCENE = "2000-conflicts"


def run_once(hub, source, contender, expected, watch_memory=False):
    job, command = contender(hub, source)
    cost = timed(hub, job, command, watch_memory)
    verify(source, job, expected, opens_pulls=contender is not contenders.plain_git)
    reset(source)
    shutil.rmtree(job.folder)
    return cost


def verify(source, job, expected, opens_pulls):
    repo = source.repo
    for target, tree in expected.items():
        branch = f"backport-{source.number}-to-{target}"
        if job.environment.get("INPUT_ON_CONFLICT") == "draft":
            verify_draft(source, branch, job)
            continue
        assert repo.git.tree(branch) == tree, job.log
        if tree is None:
            assert "Checked: this applies once" in source.comments[0].body, job.log
        elif opens_pulls:
            assert any((p.head, p.base) == (branch, target) for p in repo.pulls.values()), job.log


def verify_draft(source, branch, job):
    """Every file that the source changed holds markers, in a draft."""
    git = source.repo.git
    assert any(pull.head == branch and pull.draft for pull in source.repo.pulls.values()), job.log
    marked = git.git("grep", "--name-only", "^<<<<<<< ", branch).split()
    assert len(marked) == len(git.git("diff", "--name-only", "main^", "main").split())


def reset(source):
    source.comments.clear()
    source.repo.pulls = {source.number: source}
    for target in contenders.targets_of(source):
        source.repo.git.git("update-ref", "-d", f"refs/heads/backport-{source.number}-to-{target}")


def expected_trees(source):
    """What plain `git cherry-pick` gives, in a checkout of only the files at the top."""
    git, commits = source.repo.git, contenders.picked_commits(source)
    git.git("sparse-checkout", "set", "--sparse-index")
    return {target: git.cherry_picked(target, *commits) for target in contenders.targets_of(source)}


def measure(name, hub, source, sides, rounds):
    expected = expected_trees(source)
    runs = {side: [] for side in sides}
    for _ in range(rounds):  # in turns, so that a busy moment hits both
        for side, contender in sides.items():
            runs[side].append(run_once(hub, source, contender, expected))
    for side, contender in sides.items():
        watched = run_once(hub, source, contender, expected, watch_memory=True)
        print_row(name, side, runs[side], watched)


def measure_idle(hub, python):
    pull = scenes.release_branches(hub, files=50)
    pull.labels.clear()
    job = Job(hub, pull_event(hub, pull))
    for name, args in (("nothing to do", ENTRYPOINT[1:]), ("starting Python", ("-I", "-c", ""))):
        times = []
        for _ in range(21):
            start = time.perf_counter()
            subprocess.run((python, *args), env=job.environment, check=True, capture_output=True)
            times.append(time.perf_counter() - start)
        median = statistics.median(times)
        print(f"| idle | {name} | {median:.3f} | | 0 | 0 | {len(hub.requests)} | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", type=Path, help="korthout/backport-action's folder")
    parser.add_argument(
        "--scenes", nargs="*", choices=[*SCENES, DRAFT_SCENE, "idle"], default=["300", "30000"]
    )
    parser.add_argument("--real", nargs="+", metavar="ARG", help="CLONE COMMIT TARGET...")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--python", default=sys.executable, help="runs our entry point")
    args = parser.parse_args()
    compileall.compile_dir(ROOT / "backport", quiet=1)  # as in the image
    us = {"backport": partial(contenders.ours, python=args.python)}
    other = {"plain git": contenders.plain_git}
    if args.peer:
        other = {"peer": partial(contenders.peer, folder=args.peer.resolve())}
    print(HEADER)
    for name in (*args.scenes, *["real"] * bool(args.real)):
        with tempfile.TemporaryDirectory() as folder, Hub(Path(folder)) as hub:
            if name == "idle":
                measure_idle(hub, args.python)
            elif name == DRAFT_SCENE:
                drafting = partial(us["backport"], inputs={"on_conflict": "draft"})
                source = scenes.many_conflicts(hub, 2000)
                measure(name, hub, source, {"backport": drafting}, args.rounds)
            elif name == "real":
                measure(name, hub, scenes.from_clone(hub, *args.real), us | other, args.rounds)
            else:
                shape, compared = SCENES[name]
                source = scenes.release_branches(hub, **shape)
                measure(name, hub, source, us | other if compared else us, args.rounds)


if __name__ == "__main__":
    main()
