"""Tells a pull request's own commits from those of the pull requests around it."""

from backport.model.commits import Commit
from backport.picking import topic as topics
from backport.picking.merged_pull import MergedPull
from backport.picking.topic import LISTING_LIMIT, Topic


def without_stack_below(merged: MergedPull, arrived: Topic) -> Topic:
    """`arrived` is all that the head had and the trunk lacked, which may be a whole stack."""
    pull, ids = merged.pull, {commit.id for commit in arrived.commits}
    head = arrived.commits[-1].id
    if pull.base_sha in ids - {head}:  # the head of the pull request below
        arrived = topics.walked(merged.repo, pull.base_sha, head) or arrived
    if pull.commit_count is None:
        may_hold_others = pull.stack_base is not None
    else:
        may_hold_others = pull.commit_count < len(arrived.commits)
    if may_hold_others and (listed := _listed(merged)) and set(listed) < ids:
        return _topic_of(merged, listed)
    return arrived


def inside_base(merged: MergedPull, counted: Topic | None) -> Topic:
    """The commits of a pull request whose head is now simply part of the base's history.

    That is so after a fast-forward, or when another pull request's merge brought it along. Git
    alone cannot tell where the base ended.
    """
    if counted and merged.options.from_head:
        return counted
    if counted:
        own = without_neighbours(merged, counted.commits)
        return Topic(own, own[0].parents[0])
    pull = merged.pull
    # GitHub does not keep `base_sha` up to date, so the count or the listing must confirm this.
    walked = topics.walked(merged.repo, pull.base_sha, pull.head_sha)
    if walked and pull.commit_count == len(walked.commits):
        return walked
    if listed := _listed(merged):
        return _topic_of(merged, listed)
    is_too_long_to_list = walked and len(walked.commits) >= LISTING_LIMIT == pull.commit_count
    if walked and (is_too_long_to_list or pull.commit_count is None):
        return walked
    raise merged.cannot_tell()


def without_neighbours(merged: MergedPull, chain: tuple[Commit, ...]) -> tuple[Commit, ...]:
    """A pull request that ours was built on, and that merged first, has commits that ours lists."""
    while len(chain) > 1:
        ids = [commit.id for commit in chain[:-1]]
        if merged.pull.base_sha in ids:
            their_last: str | None = merged.pull.base_sha
        else:
            neighbour = merged.lookups.merged_by(ids[0])
            their_last = neighbour.merge_commit if neighbour else None
        if their_last is None or their_last not in ids:
            break
        chain = chain[ids.index(their_last) + 1 :]
    return chain


def _listed(merged: MergedPull) -> list[str]:
    """GitHub's list of the pull request's commits, or nothing if it may be incomplete."""
    listed = merged.lookups.commits()
    return listed if merged.pull.head_sha in listed and len(listed) < LISTING_LIMIT else []


def _topic_of(merged: MergedPull, listed: list[str]) -> Topic:
    return topics.of_commits(merged.repo, [merged.repo.objects.commit(oid) for oid in listed])
