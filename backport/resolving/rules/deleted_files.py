"""A file that the change deletes, of which the target has another version."""

from collections.abc import Sequence
from posixpath import basename

from backport.model.conflicts import (
    Clash,
    Decline,
    Resolution,
    ResolverName,
    SettledClash,
    UnmergedFile,
    Versions,
)
from backport.resolving.proposal import Proposal
from backport.resolving.syntax.readers import read
from backport.text.line_diff import matches, split


def deleted_file(file: UnmergedFile, touched: Sequence[Versions]) -> Proposal | Decline:
    base, ours = file.base or b"", file.ours or b""
    if b"\0" in base + ours:
        return Decline(ResolverName.RULES, "the file is binary")
    if any(each.base is None and basename(each.path) == basename(file.path) for each in touched):
        return Decline(ResolverName.RULES, "the change may have moved the file")
    if names := read(file.path, ours).exported - read(file.path, base).exported:
        return Decline(ResolverName.RULES, "only the target's version defines", min(names))
    if 2 * len(matches(split(base), split(ours))) <= len(split(ours)):
        return Decline(ResolverName.RULES, "the target's version is mostly its own")
    settled = SettledClash(Clash(ours, base, b"", 1, 1, 1), b"", "deleted-file")
    return Proposal(Resolution(file, ResolverName.RULES, None, (settled,)))
