"""Finds the pull request that is a source's backport to one target."""

from collections.abc import Iterable

from backport.github.pulls_api import Pulls
from backport.model.errors import BackportError
from backport.model.pulls import PullRequest
from backport.text.markers import read_stamp
from backport.text.quoting import code


def find_backport(
    pulls: Pulls, source: PullRequest, target: str, branch: str, former: Iterable[str] = ()
) -> PullRequest | None:
    """`former` holds names that the branch may have had under another title or template."""
    found = []
    for pull in pulls.from_branch(branch):
        if _is_backport(pull, source, target):
            found.append(pull)
        elif pull.state == "open" and read_stamp(pull.body):
            raise BackportError(
                f"{code(branch)} is in use for another backport.",
                "Put `${pull_number}` and `${target_branch}` in `branch_name`, and make it differ "
                "between repositories.",
            )
    for name in dict.fromkeys(former):
        if name != branch and all(pull.state == "closed" for pull in found):
            stamped = (pull for pull in pulls.from_branch(name) if read_stamp(pull.body))
            found += [pull for pull in stamped if _is_backport(pull, source, target)]
    order = ("merged", "open", "closed")
    return min(found, key=lambda pull: (order.index(pull.state), -pull.number), default=None)


def _is_backport(pull: PullRequest, source: PullRequest, target: str) -> bool:
    at_home = source.repo.is_named(pull.repo.name)
    if (stamp := read_stamp(pull.body)) is None:
        # Another repository has numbers of its own, and so old branches with our names.
        older = not at_home and pull.state != "open" and pull.closed_at < source.closed_at
        return pull.base == target and not older
    # Within one repository the number is enough, and it survives a rename.
    same_repo = (
        stamp.source_repo == stamp.target_repo
        if at_home
        else source.repo.is_named(stamp.source_repo)
    )
    # A person may have changed its base.
    return (
        same_repo and stamp.source_number == source.number and target in (stamp.target, pull.base)
    )
