"""Asks whether real backports have arrived, on branches that have them and on ones that do not.

Each source is tried on its backport, on that commit without its cherry-pick line, on that commit
reverted, on it backed out without a word, and on its parent. The clone is only read.
"""

import argparse
import os
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from backport.arrivals.finding import find_arrival
from backport.git.clone import Clone
from backport.git.repository import Repo
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.model.evidence import Finding
from benchmarks.replay import Scratch, find_cases, read_cases

# Each scene, and whether the change is there.
SCENES = {
    "The backport": True,
    "Without its cherry-pick line": True,
    "Reverted": False,
    "Backed out by hand": False,
    "Its parent": False,
}


def tips_for(repo: Repo, backport: str) -> list[str]:
    """A commit for each of the scenes."""
    commit = repo.objects.commit(backport)
    parent = commit.parents[0]
    raw = repo.objects.read(backport)
    unnamed = re.sub(rb"(?m)^\(cherry picked from commit \w+\)\s*$", b"", raw)

    def undone(message: str) -> str:
        who = f"someone <someone@example.com> {commit.time + 60} +0000"
        head = f"tree {repo.objects.tree(parent)}\nparent {backport}\nauthor {who}\ncommitter {who}"
        return repo.objects.write("commit", os.fsencode(f"{head}\n\n{message}\n"))

    return [
        backport,
        repo.objects.write("commit", unnamed),
        undone(f'Revert "{commit.subject}"\n\nThis reverts commit {backport}.'),
        undone("Go back to how it was"),
        parent,
    ]


def verdict(finding: Finding) -> str:
    if finding.copy is None:
        return "no"
    return "certain" if finding.copy.certain else "likely"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--cases", type=Path, help="lines of SOURCE BACKPORT, in place of a search")
    parser.add_argument("--limit", type=int, help="try a seeded sample of this many")
    args = parser.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    skipped = 0
    with tempfile.TemporaryDirectory() as folder:
        scratch = Scratch(Path(folder))
        scratch.text("clone", "--shared", "--mirror", str(args.clone.resolve()), ".")
        listed = read_cases(args.cases.read_text()) if args.cases else find_cases(scratch)
        cases = [(case.source, case.backport) for case in listed]
        clone = Clone(scratch.folder)
        with clone.open() as repo:
            absent = repo.objects.missing(source for source, _ in cases)
        cases = [case for case in cases if case[0] not in absent]
        cases = random.Random(0).sample(cases, min(args.limit or len(cases), len(cases)))
        for source, backport in cases:
            try:
                with clone.open() as repo:
                    landed = Landed.of(repo.objects.commit(source))
                    tips = tips_for(repo, backport)
                    findings = [find_arrival(repo, landed, tip, pull=None) for tip in tips]
            except BackportError:
                skipped += 1
                continue
            for (scene, is_there), finding in zip(SCENES.items(), findings, strict=True):
                totals[scene][verdict(finding)] += 1
                unsure = scene == "The backport" and not finding.arrived
                if bool(finding.copy) != is_there or finding.doubt or unsure:
                    print(f"{scene}: {source[:12]} as {backport[:12]}: {finding}", file=sys.stderr)
    print("| Tried on | Certain | Likely | Not found |\n|---|---|---|---|")
    for scene, total in totals.items():
        print(f"| {scene} | {total['certain']} | {total['likely']} | {total['no']} |")
    print(f"Skipped, as the clone lacks an object: {skipped}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
