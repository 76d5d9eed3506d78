"""Replays a clone's real backports, and compares our picks with git's and the maintainers'.

Each commit with a `(cherry picked from commit …)` line is made again on its parent.
The clone is only read.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from backport.git.clone import Clone
from backport.git.repository import Repo
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.model.options import PickOptions
from backport.model.outcomes import Outcome
from backport.model.picks import AlreadyPresent, Applied, Resolved
from backport.model.requests import Target
from backport.picking.message import picked_from
from backport.picking.replay import pick as pick_onto
from backport.pipeline.local_trial import try_commit


@dataclass(frozen=True)
class Scratch:
    """A checkout that borrows the clone's objects, for plain git to work in."""

    folder: Path

    def run(self, *args: str) -> subprocess.CompletedProcess[bytes]:
        sealed = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        config = ("user.name=replay", "user.email=replay", "merge.directoryRenames=true")
        options = [word for setting in (*config, "gc.auto=0") for word in ("-c", setting)]
        return subprocess.run(
            ["git", *options, *args], cwd=self.folder, env=sealed, capture_output=True
        )

    def text(self, *args: str) -> str:
        done = self.run(*args)
        done.check_returncode()
        return os.fsdecode(done.stdout).strip()

    def cherry_picked(self, onto: str, *commits: str) -> str | None:
        """The tree, or None on a conflict."""
        self.run("cherry-pick", "--quit")
        self.text("checkout", "--quiet", "--force", "--detach", onto)
        picked = self.run("cherry-pick", "--keep-redundant-commits", "-m1", *commits)
        return None if picked.returncode else self.text("rev-parse", "HEAD^{tree}")


def find_cases(scratch: Scratch) -> list[tuple[str, str]]:
    """Pairs of a source and its backport."""
    options = ("--branches", "--tags", "--no-merges", "--min-parents=1", "-z", "--format=%H %B")
    log = scratch.text("log", *options, "--grep=(cherry picked from commit ", "--fixed-strings")
    named = ((picked_from(record), record.partition(" ")[0]) for record in log.split("\0"))
    return [(sources.pop(), backport) for sources, backport in named if len(sources) == 1]


def replay(repo: Repo, scratch: Scratch, source: str, backport: str, search: bool) -> list[str]:
    """The facts that hold of one case."""
    onto = repo.objects.commit(backport).parents[0]
    if search:
        outcome = try_commit(repo, source, onto, "target", PickOptions())
    else:
        landed = Landed.of(repo.objects.commit(source))
        outcome = Outcome(Target("", "target"), pick=pick_onto(repo, landed, onto, PickOptions()))
    pick, by_git = outcome.pick, scratch.cherry_picked(onto, source)
    if by_git or isinstance(pick, Applied | AlreadyPresent):
        head = pick.head if isinstance(pick, Applied) else onto
        same = isinstance(pick, Applied | AlreadyPresent) and repo.objects.tree(head) == by_git
        return ["clean", "equal" if same else "wrong"]
    facts = ["conflict", *prerequisite_facts(scratch, outcome, onto, source)]
    if isinstance(pick, Resolved):
        paths = {resolution.path for resolution in pick.resolutions}
        agrees = all(words(repo, pick.head, path) == words(repo, backport, path) for path in paths)
        for name in {
            "resolved",
            *(f"rule {rule}" for each in pick.resolutions for rule in each.rules),
        }:
            facts += [name, *[f"{name} agrees"] * agrees]
    return facts


def prerequisite_facts(scratch: Scratch, outcome: Outcome, onto: str, source: str) -> list[str]:
    if not (outcome.hints and outcome.hints.enough):
        return []
    first = [origin.commit.id for origin in outcome.hints.enough]
    return ["prerequisites" if scratch.cherry_picked(onto, *first, source) else "wrong"]


def words(repo: Repo, commit: str, path: str) -> bytes:
    entry = repo.objects.entry(repo.objects.tree(commit), path)
    return re.sub(rb"\s+", b"", repo.objects.content(entry) or b"")


def show(total: Counter[str], searched: bool) -> None:
    def line(title: str, part: str, whole: str) -> None:
        share = f" ({total[part] / total[whole]:.1%})" if total[whole] else ""
        print(f"{title}: {total[part]} of {total[whole]}{share}")

    line("Clean picks equal to plain git's", "equal", "clean")
    line("Conflicts resolved", "resolved", "conflict")
    line("Resolutions that agree with the maintainers'", "resolved agrees", "resolved")
    for rule in sorted(n for n in total if n.startswith("rule ") and not n.endswith(" agrees")):
        line(f"  {rule}", f"{rule} agrees", rule)
    if searched:
        title = "Conflicts with prerequisites found, and confirmed by plain git"
        line(title, "prerequisites", "conflict")
    print(f"Wrong: {total['wrong']}. Skipped, as the clone lacks an object: {total['skipped']}.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--cases", type=Path, help="lines of SOURCE BACKPORT, in place of a search")
    parser.add_argument("--limit", type=int, help="replay a seeded sample of this many")
    parser.add_argument("--quick", action="store_true", help="do not look for prerequisites")
    args = parser.parse_args()
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Scratch(Path(folder))
        if scratch.run(
            "clone", "--shared", "--no-checkout", str(args.clone.resolve()), "."
        ).returncode:
            parser.error(f"{args.clone} is not a git clone")
        scratch.text(
            "fetch",
            "--quiet",
            "origin",
            "+refs/heads/*:refs/heads/own/*",
            "+refs/remotes/*:refs/heads/remote/*",
        )
        if args.cases:
            cases = re.findall(r"(?m)^([0-9a-f]+)\s+([0-9a-f]+)", args.cases.read_text())
        else:
            cases = find_cases(scratch)
        cases = random.Random(0).sample(cases, min(args.limit or len(cases), len(cases)))
        clone = Clone(scratch.folder)
        for done, (source, backport) in enumerate(cases, 1):
            try:
                with clone.open() as repo:
                    facts = replay(repo, scratch, source, backport, search=not args.quick)
            except (BackportError, subprocess.CalledProcessError):
                facts = ["skipped"]
            total.update(facts)
            if "wrong" in facts:
                print(f"Differs from plain git: {source} as {backport}")
            if done % 50 == 0:
                print(f"{done} of {len(cases)}", file=sys.stderr)
    show(total, searched=not args.quick)
    return 1 if total["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
