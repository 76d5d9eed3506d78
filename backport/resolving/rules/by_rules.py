"""The rules, as a resolver."""

from collections.abc import Callable, Iterator, Sequence

from backport.model.conflicts import (
    Decline,
    Resolution,
    ResolverName,
    UnmergedFile,
    Versions,
)
from backport.resolving.proposal import Objection, Proposal
from backport.resolving.rules.deleted_files import deleted_file
from backport.resolving.rules.files import settle_file


def by_rules(
    touched: Callable[[], Sequence[Versions]], files: Sequence[UnmergedFile]
) -> Iterator[tuple[str, Proposal | Decline]]:
    """`touched` gives every text file of the change."""
    for file in files:
        if file.base is not None and file.ours is not None and file.theirs is None:
            yield file.path, deleted_file(file, touched())
    results = [(file, settle_file(file.marked)) for file in files if file.marked]
    for file, result in results:
        if isinstance(result, Objection):
            yield file.path, Decline(ResolverName.RULES, result.reason, result.name)
        else:
            resolution = Resolution(file, ResolverName.RULES, result.content, result.clashes)
            yield file.path, Proposal(resolution)
