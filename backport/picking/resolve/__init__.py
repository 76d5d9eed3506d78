"""Named rules that settle a conflict with the source's own edit, or decline."""

from collections.abc import Mapping, Sequence

from backport.model.conflicts import MarkedFile, SettledFile, Versions
from backport.picking.resolve.files import settle_file
from backport.picking.resolve.leaning import leans
from backport.picking.resolve.rules import RULES as _RULES

RULES: Mapping[str, str] = _RULES


def settle(
    conflicted: Sequence[MarkedFile], others: Sequence[Versions]
) -> tuple[SettledFile, ...] | None:
    """Settle every clash in one commit's conflicted files, or none of them."""
    settled = []
    for file in conflicted:
        if (result := settle_file(file)) is None:
            return None
        settled.append(result)
    if leans([Versions(f.path, f.base, f.ours, f.theirs) for f in conflicted]):
        return None
    return tuple(settled)
