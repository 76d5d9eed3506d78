"""Compares a stretch of the base branch, `whole`, with a pull request's own change."""

from backport.git.repository import Repo
from backport.model.commits import Change, Commit
from backport.picking.merging import edits_of, merge_all, merge_change, trees_of
from backport.picking.topic import Topic

PARTLY_THERE = (
    "Part of the pull request was already on its base branch when it merged. That part came "
    "another way and is not carried."
)


def lands(repo: Repo, topic: Topic, whole: Change) -> bool:
    """Whether the pull request's change, made before `whole`, gives what is after it."""
    if _same_edits(repo, topic, whole):
        return True
    before, after = trees_of(repo.objects, whole)
    pair = trees_of(repo.objects, topic.whole)
    merges = (merge_change(repo, pair, before, as_github=way) for way in (True, False))
    return any(not merged.conflicts and merged.tree == after for merged in merges)


def is_within(repo: Repo, topic: Topic, commit: Commit) -> bool:
    """Whether making the pull request's change on this commit would change nothing."""
    return lands(repo, topic, Change(commit.id, commit.id, commit))


def merges_matter(repo: Repo, topic: Topic) -> bool:
    """Whether the pull request's commits, without its merge commits, make another change."""
    fork, head = trees_of(repo.objects, topic.whole)
    return topic.has_merges and merge_all(repo, topic.changes, fork) != head


def is_all_new(repo: Repo, topic: Topic, whole: Change) -> bool:
    """Whether none of the pull request's change was there before `whole`."""
    before = repo.objects.tree(whole.base)
    return _same_edits(repo, topic, whole) or undone(repo, topic, whole) == before


def undone(repo: Repo, topic: Topic, whole: Change) -> str | None:
    """The tree after `whole` with the pull request's change taken out, if that is clean."""
    fork, head = trees_of(repo.objects, topic.whole)
    merged = merge_change(repo, (head, fork), repo.objects.tree(whole.tip), as_github=True)
    return None if merged.conflicts else merged.tree


def _same_edits(repo: Repo, topic: Topic, whole: Change) -> bool:
    return edits_of(repo.objects, topic.whole) == edits_of(repo.objects, whole)
