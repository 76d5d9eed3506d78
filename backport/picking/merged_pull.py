"""A merged pull request, with everything that selecting its commits may consult."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from backport.git.repository import Repo
from backport.model.commits import Change, Commit
from backport.model.errors import BackportError
from backport.model.options import PickOptions
from backport.model.pulls import PullRequest
from backport.picking.merging import prefetch
from backport.picking.topic import Topic


@dataclass(frozen=True)
class PullLookups:
    """What only GitHub knows. Asked just when git leaves doubt."""

    commits: Callable[[], list[str]]  # the pull request's, up to the listing limit
    merged_by: Callable[[str], PullRequest | None]  # the pull request that landed a commit


@dataclass(frozen=True)
class MergedPull:
    repo: Repo
    pull: PullRequest
    commit: Commit  # the merge commit, the squashed commit, or the last commit that landed
    lookups: PullLookups
    options: PickOptions
    tips: Sequence[str]  # of the targets

    def prefetch(self, topic: Topic, whole: Change, changes: Sequence[Change]) -> None:
        """One download serves both the proof and the picks that follow it."""
        bases = [oid for oid in (whole.base, whole.tip) if oid]
        prefetch(self.repo, (whole, topic.whole, *changes), self.tips, bases, with_twins=True)

    def also_landed(self, topic: Topic, commit: str) -> bool:
        """Whether this commit of the base branch came with this pull request too."""
        if commit in (topic.fork, self.pull.base_sha):
            return False
        owner = self.lookups.merged_by(commit)
        return owner is not None and owner.number == self.pull.number

    def cannot_tell(self) -> BackportError:
        return BackportError(
            f"Could not prove which commits #{self.pull.number} landed: those ending at "
            f"{self.commit.id[:7]} do not add up to its change.",
            "Backport it by hand, or set `cherry_picking: pull_request_head` to carry the pull "
            "request's own commits.",
        )
