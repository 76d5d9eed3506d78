"""Times the jobs that follow backports up: an audit, and a refresh of many. Neither has a peer."""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.audit_scene import BRANCHES, release_day
from benchmarks.timing import HEADER, print_row, timed
from tests.standin.runner import Event, Job, push_event
from tests.standin.server import Hub
from tests.world import World, numbered


def audit(folder, pulls):
    with Hub(folder) as hub:
        repo, expected = release_day(hub, pulls)
        counts = {b: Counter(s for (at, _), s in expected.items() if at == b) for b in BRANCHES}
        while True:
            job = Job(hub, Event("schedule", repo, {}), {"audit": True})
            yield hub, job
            for branch, wanted in counts.items():
                tally = re.search(rf"\| `{branch}` \| [\d,]+ \| (.*?) \|", job.summary)
                assert tally, job.log
                found = re.findall(r"(\d+) ([a-z-]+)", re.sub(r",(?=\d)", "", tally[1]))
                assert {state: int(n) for n, state in found} == wanted, tally[1]
            yield


def refresh(folder, backports):
    """Each adds a line to the changelog, and then a push to the branch does so too."""
    with Hub(folder / "start") as hub:
        start = World(hub)
        start.everywhere({"CHANGELOG.md": "# Changes\n\n", "app.py": numbered(30)})
        entries = ""
        for index in range(backports):
            entries += f"- Fix {index}\n"
            files = {"CHANGELOG.md": f"# Changes\n\n{entries}", f"fix{index}.py": "fixed\n"}
            start.on(start.merged(files, title=f"Fix {index}"))
        before = start.git.tip("1.x")
        tip = start.git.commit("1.x", {"CHANGELOG.md": "# Changes\n\n- Another fix\n"})
    while True:
        with Hub(Path(tempfile.mkdtemp(dir=folder))) as hub:
            world = start.copy_to(hub)
            job = world.job(push_event(world.repo, before, "1.x"))
            yield hub, job
            parents = [world.git.tip(f"{pull.head}^") for pull in world.backports()]
            assert parents.count(tip) == min(backports, 2), job.log  # the others are queued
            yield


def measure(name, scene, rounds):
    """A scene yields a job to run, and checks its result when it is resumed."""
    runs = []
    for round_number in range(rounds + 1):
        hub, job = next(scene)
        runs.append(timed(hub, job, watch_memory=round_number == rounds))
        next(scene)
    scene.close()
    print_row(name, "backport", runs[:-1], runs[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--audit", nargs="*", type=int, default=[1000], metavar="PULLS")
    parser.add_argument("--refresh", nargs="*", type=int, default=[20], metavar="BACKPORTS")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    print(HEADER)
    for scene, sizes in ((audit, args.audit), (refresh, args.refresh)):
        for size in sizes:
            with tempfile.TemporaryDirectory() as folder:
                measure(f"{scene.__name__} of {size:,}", scene(Path(folder), size), args.rounds)


if __name__ == "__main__":
    main()
