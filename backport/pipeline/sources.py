"""What a pull request gives its backports, and which one a backport comes from."""

from collections.abc import Sequence
from dataclasses import dataclass

from backport.git.repository import Repo
from backport.github.pulls_api import Pulls
from backport.model.commits import Landed
from backport.model.markers import read_stamp
from backport.model.options import PickOptions, Templates
from backport.model.pulls import PullRequest
from backport.picking.selection import PullLookups, proposed, select
from backport.text.backport_body import source_named_by


@dataclass(frozen=True)
class Carried:
    """A source, and the commits that it put on its base."""

    source: PullRequest
    landed: Landed


def landed_of(
    pull: PullRequest, tips: Sequence[str], repo: Repo, pulls: Pulls, options: PickOptions
) -> Landed:
    if pull.state == "open":
        return proposed(repo, pull, tips)
    lookups = PullLookups(
        commits=lambda: list(pulls.commits(pull.number)),
        merged_by=lambda commit: pulls.merged_by(commit, pull.lands_on),
    )
    return select(repo, pull, lookups, options, tips)


def source_of(pull: PullRequest, templates: Templates) -> int | None:
    """The pull request in this repository that this one is a backport of."""
    if pull.from_fork:
        return None
    if stamp := read_stamp(pull.body):
        return stamp.source_number if stamp.source_repo == stamp.target_repo else None
    return source_named_by(templates, pull.head, pull.base)


def is_backport(pull: PullRequest, templates: Templates) -> bool:
    return not pull.from_fork and bool(read_stamp(pull.body) or source_of(pull, templates))


def responsible_for(pull: PullRequest, pulls: Pulls, templates: Templates) -> str:
    """Whom to mention: on a backport, the author of its source."""
    if not pull.from_fork and (stamp := read_stamp(pull.body)):
        return stamp.author
    number = source_of(pull, templates)
    return ((pulls.find(number) if number else None) or pull).author
