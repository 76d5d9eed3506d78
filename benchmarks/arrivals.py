"""Asks whether real backports have arrived, on branches that have them and on ones that do not.

Each source is tried on its backport, on that commit without its cherry-pick line, on that commit
reverted, on it backed out without a word, and on its parent. If the backport edits several code
files, it is also tried with one of them taken out, at once or later. The clone is only read.
"""

import argparse
import os
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from backport.arrivals.patches import is_code
from backport.arrivals.search import find_arrival
from backport.git.repo import Clone, Repo
from backport.model.commits import Finding, Landed
from backport.model.errors import BackportError
from benchmarks.replay import Scratch, find_cases, read_cases

# Each scene, and the answers that are right in it.
SCENES = {
    "The backport": {"certain"},
    "Without its cherry-pick line": {"certain", "likely"},
    "Reverted": {"no"},
    "Backed out by hand": {"no"},
    "Its parent": {"no"},
    "With one code file taken out": {"likely", "no"},
    "With one code file backed out later": {"likely", "no"},
}


def tips_for(repo: Repo, backport: str) -> list[str]:
    """A commit for each of the scenes that this backport allows."""
    commit = repo.objects.commit(backport)
    parent = commit.parents[0]
    raw = repo.objects.read(backport)
    unnamed = re.sub(rb"(?m)^\(cherry picked from commit \w+\)\s*$", b"", raw)

    before = repo.objects.tree(parent)

    def then(tree: str, message: str) -> str:
        who = f"someone <someone@example.com> {commit.time + 60} +0000"
        head = f"tree {tree}\nparent {backport}\nauthor {who}\ncommitter {who}"
        return repo.objects.write("commit", os.fsencode(f"{head}\n\n{message}\n"))

    tips = [
        backport,
        repo.objects.write("commit", unnamed),
        then(before, f'Revert "{commit.subject}"\n\nThis reverts commit {backport}.'),
        then(before, "Go back to how it was"),
        parent,
    ]
    edits = [edit for edit in repo.objects.edits(before, commit.tree) if is_code(edit.path)]
    if len(edits) > 1:
        lost = random.Random(backport).choice(edits)
        tree = repo.objects.with_entries(commit.tree, {lost.path: lost.old})
        partial = raw.replace(commit.tree.encode(), tree.encode(), 1)
        tips += [repo.objects.write("commit", partial), then(tree, "Tidy up")]
    return tips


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
            for (scene, right), finding in zip(SCENES.items(), findings, strict=False):
                totals[scene][verdict(finding)] += 1
                if verdict(finding) not in right or finding.doubt:
                    print(f"{scene}: {source[:12]} as {backport[:12]}: {finding}", file=sys.stderr)
    print("| Tried on | Certain | Likely | Not found |\n|---|---|---|---|")
    for scene, total in totals.items():
        print(f"| {scene} | {total['certain']} | {total['likely']} | {total['no']} |")
    print(f"Skipped, as the clone lacks an object: {skipped}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
