"""Tells the whole story, with the real entry point and a stand-in GitHub."""

import re
import tempfile
from pathlib import Path

from tests.standin.runner import Event
from tests.standin.server import Hub
from tests.world import BOTH, POOL, World, notes, report, row


def tell(world):
    def run(event, **inputs):
        return world.job(event, **inputs).start().wait()

    def merge(pull):
        run(world.event(pull.merge()))

    def audit():
        job = run(Event("schedule", world.repo, {}), audit=True)
        return f"{job.summary.strip()}\n\nThe output `outstanding` is {job.outputs['outstanding']}."

    grown = {"pool.ini": POOL.replace("size = 4", "size = 6")}
    earlier = world.merged(grown, labels=(), title="Grow the pool")
    world.git.commit("2.x", grown, "Grow the pool")
    fixed = {"pool.ini": POOL.replace("size = 4", "size = 8")}
    fix = world.merged(fixed, labels=BOTH, title="Stop the pool from running dry")

    run(world.event(fix))
    show(f"1. #{fix.number} merges with labels for 1.x and 2.x, and gets this comment", report(fix))
    clean = world.backport("2.x")
    change = world.git.git("log", "--patch", f"2.x..{clean.head}")
    show(f"2. #{clean.number} is open: {clean.title}", f"{clean.body}\n{change}")
    show("3. The nightly audit shows what is outstanding", audit())

    earlier.label("backport 1.x")
    run(world.event(earlier, "labeled", "backport 1.x"))
    show(f"4. Someone labels #{earlier.number}, and the fix's row for 1.x becomes", row(fix, "1.x"))
    prerequisite = world.backport("1.x")
    merge(prerequisite)
    show(f"5. #{prerequisite.number} merges, and the fix is tried again by itself", row(fix, "1.x"))

    for backport in [pull for pull in world.backports() if pull.state == "open"]:
        merge(backport)
    show("6. Both of its backports merge, and the audit goes green", audit())

    words = {"title": "Guard the larger pool", "body": f"A regression from #{fix.number}."}
    repair = world.merged({"guard.ini": "limit = 8\n"}, labels=(), **words)
    run(world.event(repair))
    show(f"7. #{repair.number} repairs the fix, and merges with no label", notes(repair)[0])
    show("8. Until someone answers, the audit suggests it", audit())


def show(heading, markdown):
    # What GitHub would fold away or hide is left out here.
    shown = re.sub(r"(?ms)^<details><summary>(.*?)</summary>.*?^</details>", r"▸ \1", markdown)
    print(f"\n{heading}\n{'=' * len(heading)}\n", flush=True)
    print(re.sub(r"(?m)^<!--.*-->\n*", "", shown).strip())


def main():
    with tempfile.TemporaryDirectory() as folder, Hub(Path(folder)) as hub:
        tell(World(hub))


if __name__ == "__main__":
    main()
