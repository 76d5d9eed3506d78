"""Named rules that settle a conflict with the source's own edit, or decline."""

from collections.abc import Sequence

from backport.model.conflicts import MarkedFile, SettledFile, Versions
from backport.resolving.rules import missing_names
from backport.resolving.rules.files import settle_file
from backport.resolving.rules.limits import too_large, worth_reading


def settle(
    conflicted: Sequence[MarkedFile], others: Sequence[Versions]
) -> tuple[SettledFile, ...] | None:
    """Settle every clash in one commit's conflicted files, or none of them."""
    if not conflicted or too_large(conflicted):
        return None
    settled = []
    for file in conflicted:
        if (result := settle_file(file)) is None:
            return None
        settled.append(result)
    proposals = [
        (Versions(file.path, file.base, file.ours, file.theirs), result.content)
        for file, result in zip(conflicted, settled, strict=True)
    ]
    return (
        None
        if missing_names.missing_across_files(proposals, worth_reading(others))
        else tuple(settled)
    )
