"""Asks whether real changes repair something that a release branch had. The clone is only read.

Each line of the cases has a change, the branch just before its maintainers took the change or
passed it by, and a label: `names` or `rewrites` if they took it and it shows that sign, or `left`.
"""

import argparse
import sys
from collections import Counter, defaultdict
from pathlib import Path

from backport.git.repo import Clone
from backport.model.errors import BackportError
from backport.model.lists import RepairEvidence
from backport.repairs.search import repaired_by


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("cases", type=Path, help="lines of CHANGE BRANCH LABEL")
    args = parser.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    cases = [line.split() for line in args.cases.read_text().splitlines() if line.strip()]
    with Clone(args.clone).open() as repo:
        for change, branch, label in cases:
            try:
                found = repaired_by(repo, change, branch)
            except BackportError:
                totals[label]["skipped"] += 1
                continue
            totals[label][found[0].evidence if found else "nothing"] += 1
            if bool(found) == (label == "left"):
                print(f"{label}: {change[:12]} on {branch[:12]}: {found}", file=sys.stderr)
    columns = [*RepairEvidence, "nothing", "skipped"]
    print(f"| Label | Cases | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 2)}")
    for label, total in sorted(totals.items()):
        print(f"| {label} | {total.total()} | {' | '.join(str(total[c]) for c in columns)} |")
    return 0


if __name__ == "__main__":
    sys.exit(main())
