"""Tries the resolvers in order, file by file, and puts each result through the checks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from backport.model.picks import Decline, PathPolicy, Resolution, ResolverName, UnmergedFile
from backport.resolving.checks import objection_to
from backport.resolving.policy import by_policy
from backport.resolving.proposal import Proposal, Resolver, within_limits

_TOO_LARGE = Decline(ResolverName.RULES, "the file or the commit is too large to check")


@dataclass(frozen=True)
class Settlement:
    resolutions: tuple[Resolution, ...]
    declines: Mapping[str, tuple[Decline, ...]]  # for each file that is still open


def settle(
    files: Sequence[UnmergedFile], policies: Sequence[PathPolicy], resolvers: Iterable[Resolver]
) -> Settlement:
    """The policy comes first. `resolvers` is read no further than is needed."""
    settled: dict[str, Resolution] = {}
    declines: dict[str, list[Decline]] = defaultdict(list)

    def ask(resolver: Resolver, asked: Sequence[UnmergedFile]) -> list[UnmergedFile]:
        for path, answer in resolver(asked):
            checked = _checked(answer) if isinstance(answer, Proposal) else answer
            if isinstance(checked, Resolution):
                settled[path] = checked
            else:
                declines[path].append(checked)
        return [file for file in asked if file.path not in settled]

    unsettled = ask(lambda asked: by_policy(policies, asked), files)
    remaining = within_limits(unsettled)
    for path in {file.path for file in unsettled} - {file.path for file in remaining}:
        declines[path].append(_TOO_LARGE)
    for resolver in resolvers if remaining else ():
        if not (remaining := ask(resolver, remaining)):
            break
    paths = [file.path for file in files]
    return Settlement(
        tuple(settled[path] for path in paths if path in settled),
        {path: tuple(declines[path]) for path in paths if path not in settled},
    )


def _checked(proposal: Proposal) -> Resolution | Decline:
    resolution = proposal.resolution
    if found := objection_to(proposal):
        return resolution.declined(found.reason, found.name)
    return resolution
