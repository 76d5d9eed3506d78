"""What a release holds: a line for each original pull request, or for a commit that has none."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from backport.arrivals.branch import Branch
from backport.arrivals.reverts import net_changes
from backport.audit.credits import Originals
from backport.model.release_lists import Credit

log = logging.getLogger(__name__)


def credits_in(release: Branch, trunk: str | None) -> list[Credit]:
    """One for each commit, oldest first, without reverted pairs."""
    log.debug("Tracing backports to their originals.")
    originals = Originals(release, trunk)
    return [originals.credit(position) for position in net_changes(release).standing]


def by_pull_request(credits: Sequence[Credit]) -> list[Credit]:
    """A pull request of several commits is given once, with its last commit."""
    lines: dict[int | str, Credit] = {}
    for credit in credits:
        key = credit.pull or credit.commit
        lines[key] = replace(lines.get(key, credit), commit=credit.commit)
    return list(lines.values())
