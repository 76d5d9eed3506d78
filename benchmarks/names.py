"""Counts the clean picks that are said to lack a name, among ones that work and ones that do not.

With no `--builds`, the cases are the clone's real backports that equal our clean pick, so that
each alarm counts as a false one. The clone is only read.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from backport.git.repo import Clone, Repo
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.names.lacking import find_lacks
from backport.names.languages import language_of
from backport.picking.merge import merge_all, trees_of
from backport.pipeline.inspection import failed_checks
from benchmarks.replay import Scratch, find_cases, read_cases

Case = tuple[str, str, str]  # the source, the target or the real backport, and any label
_SKIPPED = "skipped"
_PULL_NUMBERS = re.compile(r"( \(#\d+\))+$")


def check(repo: Repo, case: Case, verbose: bool) -> Iterator[tuple[str, str]]:
    """Each fact about the case, under its label or under each of its languages."""
    objects = repo.objects
    source, other, label = case
    landed = Landed.of(objects.commit(source))
    target = objects.tree(other if label else objects.commit(other).parents[0])
    result = merge_all(repo, landed.changes, target)
    if result is None or not (label or result == objects.tree(other)):
        return
    change = trees_of(objects, landed.whole)
    found = find_lacks(repo, change, target, result)
    warnings = list(failed_checks(repo, change, target, result))
    if verbose and (bool(found.lacks) != (label == "breaks") or found.unchecked or warnings):
        print(source[:10], other[:10], label, found, *warnings)
    languages = (language_of(edit.path) for edit in objects.edits(target, result))
    facts = {"cases": True, "lacks": found.lacks, "bound": found.unchecked, "warned": warnings}
    for group in [label] if label else {each.suffixes[0] for each in languages if each}:
        yield from ((group, fact) for fact, holds in facts.items() if holds)


def by_subject(scratch: Scratch) -> list[Case]:
    """Commits off the default branch that have the subject of one on it."""

    def subjects(*selection: str) -> dict[str, str]:
        log = scratch.text("log", "--no-merges", "--min-parents=1", "--format=%H %s", *selection)
        rows = (row.partition(" ") for row in log.splitlines())
        return {_PULL_NUMBERS.sub("", subject): oid for oid, _, subject in rows}

    sources, copies = subjects("HEAD"), subjects("--branches", "--tags", "^HEAD")
    return [(sources[subject], oid, "") for subject, oid in copies.items() if subject in sources]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--builds", type=Path, help="lines of SOURCE TARGET builds|breaks")
    parser.add_argument("--cases", type=Path, help="lines of SOURCE BACKPORT, in place of a search")
    parser.add_argument(
        "--by-subject", action="store_true", help="for a project without cherry-pick lines"
    )
    parser.add_argument("--limit", type=int, help="stop after this many of a seeded sample")
    parser.add_argument("--verbose", action="store_true", help="list the misses and false alarms")
    args = parser.parse_args()
    if args.builds:
        cases = [tuple(line.split()) for line in args.builds.read_text().splitlines() if line]
    elif args.by_subject:
        cases = by_subject(Scratch(args.clone))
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
            found = [(_SKIPPED, "cases")]
        total.update(found)
        done += bool(found)
        if done == args.limit:
            break
    for group in sorted({group for group, _ in total} - {_SKIPPED}):
        size, lacks = total[group, "cases"], total[group, "lacks"]
        print(
            f"{group}: {lacks} of {size} lack a name ({lacks / size:.1%}), "
            f"{total[group, 'bound']} hit a bound, {total[group, 'warned']} fail another check"
        )
    print(f"Skipped, as the clone lacks an object: {total[_SKIPPED, 'cases']}.")


if __name__ == "__main__":
    main()
