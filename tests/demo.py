"""Runs the real entry point against the stand-in GitHub: one clean target, one conflicting."""

import re
import tempfile
from pathlib import Path

from tests.standin.server import Hub
from tests.world import BOTH, POOL, World, report


def play(hub):
    world = World(hub)
    earlier = POOL.replace("size = 4", "size = 6")
    world.merged({"pool.ini": earlier}, labels=(), title="Grow the pool")
    world.git.commit("2.x", {"pool.ini": earlier}, "Grow the pool")
    fix = {"pool.ini": POOL.replace("size = 4", "size = 8")}
    source = world.merged(fix, labels=BOTH, title="Stop the pool from running dry")
    return world, source, world.job(world.event(source)).start().wait()


def show(heading, markdown):
    print(f"\n{f' {heading} ':=^80}\n")
    print(re.sub(r"(?m)^<!--.*-->\n*", "", markdown).strip())


def main():
    with tempfile.TemporaryDirectory() as folder, Hub(Path(folder)) as hub:
        world, source, job = play(hub)
        print(f"#{source.number} merged with the labels {', '.join(source.labels)}.")
        backport = world.backport("2.x")
        change = world.git.git("log", "--patch", f"2.x..{backport.head}")
        show(f"Pull request #{backport.number}: {backport.title}", f"{backport.body}\n{change}")
        show(f"Comment on #{source.number}", report(source))
        outputs = "\n".join(f"{name}: {value!r}" for name, value in job.outputs.items())
        show(f"The job exited with {job.status}, as a target conflicts", outputs)


if __name__ == "__main__":
    main()
