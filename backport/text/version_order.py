"""Orders branches by the versions in their names."""

import re
from collections.abc import Iterable


def in_version_order(name: str) -> str:
    """A key for sorting, by which 1.10 follows 1.9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name)


def nearest_first(branches: Iterable[str], target: str) -> list[str]:
    """Those other than the target. Of two that are equally near, the newer comes first."""
    order = sorted({*branches, target}, key=in_version_order)
    place = order.index(target)
    by_distance = sorted(range(len(order)), key=lambda index: (abs(index - place), -index))
    return [order[index] for index in by_distance[1:]]
