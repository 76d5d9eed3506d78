"""Counts the API calls that whole stories take, REST and GraphQL together."""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

from tests.standin.server import Hub
from tests.world import BOTH, FIX, World, numbered


def one_pull_request(world, _backports):
    """Two targets: opened, three pushes, merged, and both backports merged."""
    source = world.repo.propose(FIX, labels=BOTH)
    world.on(source, "opened")
    for push in range(3):
        world.git.commit(source.head, {"notes.txt": numbered(30, l1=f"push {push}")})
        source.sync()
        world.on(source, "synchronize")
    world.landed(source)
    for backport in world.backports():
        world.landed(backport)
    assert all(world.git.read(branch, "pool.ini") == FIX["pool.ini"] for branch in ("1.x", "2.x"))


def shared_changelog(world, backports):
    """Backports that each add a line to one changelog are merged, oldest first."""

    def changelog(entries):
        lines = "".join(f"- Fix {number}\n" for number in range(entries))
        return {"CHANGELOG.md": f"# Changelog\n\n## Unreleased\n\n- Shared\n{lines}\n## 1.0\n"}

    world.everywhere(changelog(0))
    for source in [world.merged(changelog(n + 1)) for n in range(backports)]:
        world.on(source)
    world.hub.requests.clear()
    for backport in world.backports():
        world.landed(backport)
    assert world.git.read("1.x", "CHANGELOG.md") == changelog(backports)["CHANGELOG.md"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backports", type=int, default=13)
    parser.add_argument("--by-kind", action="store_true", help="also list the calls")
    args = parser.parse_args()
    print("| Story | API calls | Most comments on one backport |\n|---|---|---|")
    for story in (one_pull_request, shared_changelog):
        with tempfile.TemporaryDirectory() as folder, Hub(Path(folder)) as hub:
            world = World(hub)
            story(world, args.backports)
            calls = [request for request in hub.requests if not request.is_git]
            comments = max(len(backport.comments) for backport in world.backports())
            print(f"| {story.__doc__} | {len(calls)} | {comments} |")
            kinds = Counter(
                f"{c.method} {re.sub('/[0-9]+', '/N', c.path)} {c.query.get('state', '')}"
                for c in calls
            )
            for kind, number in kinds.most_common() if args.by_kind else ():
                print(f"    {number:4} {kind}")


if __name__ == "__main__":
    main()
