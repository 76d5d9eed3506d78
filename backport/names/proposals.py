"""Declines the proposals with which a pick would lack a name."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from backport.git.objects import Pair
from backport.git.repo import Repo
from backport.model.picks import Decline, UnmergedFile
from backport.names.lacking import find_lacks
from backport.resolving.proposal import Proposal, Resolver

_REASON = "the change uses a name that the target lacks,"


def unless_lacking(
    repo: Repo,
    change: Pair,
    target: str,
    merged: str,
    conflicted: Collection[str],
    resolver: Resolver,
    files: Sequence[UnmergedFile],
) -> Iterator[tuple[str, Proposal | Decline]]:
    """The resolver's answers for `files`. `merged` is git's tree, with markers in `conflicted`."""
    answers = list(resolver(files))
    proposed = {
        each.resolution.path: each.resolution.content
        for _, each in answers
        if isinstance(each, Proposal)
    }
    if not proposed:
        yield from answers
        return
    result = repo.objects.with_contents(merged, proposed)
    lacks = find_lacks(repo, change, target, result, set(conflicted) - set(proposed)).lacks
    for path, answer in answers:
        # What a cleanly merged file lacks spoils every proposal for the change.
        own = tuple(each for each in lacks if each.used_in == path or each.used_in not in proposed)
        if own and isinstance(answer, Proposal):
            yield path, replace(answer.resolution.declined(_REASON, own[0].name), lacks=own)
        else:
            yield path, answer
