"""The rules, as a resolver."""

from collections.abc import Callable, Collection, Iterator, Sequence

from backport.model.conflicts import (
    Clash,
    Decline,
    Resolution,
    ResolverName,
    SettledClash,
    UnmergedFile,
    Versions,
)
from backport.resolving.proposal import Objection, Proposal
from backport.resolving.rules.deleted_files import deleted_file
from backport.resolving.rules.files import settle_file
from backport.resolving.rules.languages import TEST_OR_NOTE, is_workflow


def by_rules(
    touched: Callable[[], Sequence[Versions]],
    files: Sequence[UnmergedFile],
    nowhere: Collection[str] = (),
) -> Iterator[tuple[str, Proposal | Decline]]:
    """`touched` gives every text file of the change. The target has no lines of those `nowhere`."""
    for file in files:
        if file.base is not None and file.ours is not None and file.theirs is None:
            yield file.path, deleted_file(file, touched())
        elif file.ours is None and file.path in nowhere and _is_auxiliary(file.path):
            left_out = SettledClash(Clash(b"", b"", b""), b"", "absent-file")
            yield file.path, Proposal(Resolution(file, ResolverName.RULES, None, (left_out,)))
    results = [(file, settle_file(file.marked)) for file in files if file.marked]
    for file, result in results:
        if isinstance(result, Objection):
            yield file.path, Decline(ResolverName.RULES, result.reason, result.name)
        else:
            resolution = Resolution(file, ResolverName.RULES, result.content, result.clashes)
            yield file.path, Proposal(resolution)


def _is_auxiliary(path: str) -> bool:
    """An edit to a file of the program itself may be the fix, so it is never left out."""
    return bool(TEST_OR_NOTE.search(path)) or is_workflow(path)
