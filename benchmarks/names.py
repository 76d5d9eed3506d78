"""Counts the clean picks that are said to lack a name, among ones that work and ones that do not.

With no `--builds`, the cases are the clone's real backports that equal our clean pick, so that
each alarm counts as a false one. The clone is only read.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from backport.git.clone import Clone
from backport.git.repository import Repo
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.names.lacking import find_lacks
from backport.names.languages import language_of
from backport.picking.merging import merge_all, trees_of
from benchmarks.replay import Scratch, find_cases, read_cases

Case = tuple[str, str, str]  # the source, the target or the real backport, and any label


def check(repo: Repo, case: Case, verbose: bool) -> Iterator[tuple[str, str]]:
    """For each group that the case belongs to, what was found."""
    objects = repo.objects
    source, other, label = case
    landed = Landed.of(objects.commit(source))
    target = objects.tree(other if label else objects.commit(other).parents[0])
    result = merge_all(repo, landed.changes, target)
    if result is None or not (label or result == objects.tree(other)):
        return
    paths = [edit.path for edit in objects.edits(target, result) if language_of(edit.path)]
    found = find_lacks(repo, trees_of(objects, landed.whole), target, result)
    verdict = "lacks" if found.lacks else "unchecked" if found.unchecked else "fine"
    if (verbose and (verdict == "lacks") != (label == "breaks")) or verdict == "unchecked":
        print(source[:10], other[:10], label, found)
    languages = {language_of(path).suffixes[0] for path in paths}  # type: ignore[union-attr]
    yield from ((group, verdict) for group in ([label] if label else languages))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--builds", type=Path, help="lines of SOURCE TARGET builds|breaks")
    parser.add_argument("--cases", type=Path, help="lines of SOURCE BACKPORT, in place of a search")
    parser.add_argument("--limit", type=int, help="stop after this many of a seeded sample")
    parser.add_argument("--verbose", action="store_true", help="list the misses and false alarms")
    args = parser.parse_args()
    if args.builds:
        cases = [tuple(line.split()) for line in args.builds.read_text().splitlines() if line]
    else:
        real = read_cases(args.cases.read_text()) if args.cases else find_cases(Scratch(args.clone))
        cases = [(case.source, case.backport, "") for case in real]
    random.Random(0).shuffle(cases)
    total: Counter[tuple[str, str]] = Counter()
    done = 0
    clone = Clone(args.clone)
    for case in cases:
        try:
            with clone.open() as repo:
                found = list(check(repo, case, args.verbose))
        except BackportError:
            found = [("skipped, as the clone lacks an object", "fine")]
        total.update(found)
        done += bool(found)
        if done == args.limit:
            break
    for group in sorted({group for group, _ in total}):
        lacks, unchecked, fine = (total[group, each] for each in ("lacks", "unchecked", "fine"))
        size = lacks + unchecked + fine
        print(f"{group}: {lacks} of {size} flagged ({lacks / size:.1%}), {unchecked} hit a bound")


if __name__ == "__main__":
    main()
