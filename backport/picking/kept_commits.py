"""Selection for a merge commit or a fast-forward, which keep the commits as they are."""

from backport.model.commits import Change, Landed
from backport.model.errors import BackportError
from backport.picking import proof
from backport.picking.merged_pull import MergedPull
from backport.picking.merging import edits_of, merge_change, trees_of
from backport.picking.topic import Topic
from backport.picking.whole_change import as_one_commit


def behind_merge_commit(merged: MergedPull, topic: Topic) -> Landed | None:
    """The topic's commits, if they explain all that the merge commit changed on the base."""
    if len(merged.commit.parents) > 2:  # other pull requests' changes are in this merge too
        return own_commits(merged, topic)
    return _adding_up_to(merged, topic, Change.of(merged.commit))


def own_commits(merged: MergedPull, topic: Topic) -> Landed | None:
    """The topic's commits, unless part of its change was made inside a merge commit."""
    return _adding_up_to(merged, topic, topic.whole)


def own_change(merged: MergedPull, topic: Topic) -> Landed:
    return own_commits(merged, topic) or as_one_commit(merged, topic, topic.whole)


def _adding_up_to(merged: MergedPull, topic: Topic, whole: Change) -> Landed | None:
    """The topic's commits, if making them one by one gives `whole`."""
    if topic.has_merges and merged.options.merge_commits == "fail":
        raise BackportError(
            "The pull request has merge commits, and `merge_commits` is `fail`.",
            "Remove that input to have them handled, or set it to `skip`.",
        )
    repo, objects = merged.repo, merged.repo.objects
    merged.prefetch(topic, whole, topic.changes)
    if (
        not topic.has_merges
        and proof.lands(repo, topic, whole)
        and proof.is_all_new(repo, topic, whole)
    ):
        return topic.landed_as(topic.changes, whole)
    tree, goal = trees_of(objects, whole)
    needed = []
    notes: tuple[str, ...] = ()
    for change in topic.changes:
        step = merge_change(repo, trees_of(objects, change), tree, as_github=True)
        if step.conflicts:
            return None
        if step.tree != tree:
            needed.append(change)
        elif edits_of(objects, change):
            notes = (proof.PARTLY_THERE,)
        tree = step.tree
    return topic.landed_as(tuple(needed), whole, *notes) if tree == goal else None
