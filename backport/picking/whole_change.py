"""Carries a pull request as one commit, for when its own commits do not add up to its change."""

from dataclasses import replace

from backport.model.commits import Change, Landed
from backport.picking.merged_pull import MergedPull
from backport.picking.message import with_co_authors
from backport.picking.topic import Topic

_NET = (
    "The commits do not add up to the merged change one by one, so their net change is carried "
    "as one commit."
)
_SKIPPED = "`merge_commits: skip` leaves out any edits that were made inside merge commits."


def as_one_commit(merged: MergedPull, topic: Topic, whole: Change) -> Landed:
    if merged.options.merge_commits == "skip" and topic.has_merges:
        return topic.landed_as(topic.changes, whole, _SKIPPED)
    commit = whole.commit
    if not whole.is_one_commit:
        commit = replace(commit, message=f"{merged.pull.title} (#{merged.pull.number})\n")
    message = with_co_authors(commit.message, commit.author, topic.commits)
    change = replace(whole, commit=replace(commit, message=message))
    return topic.landed_as((change,), change, _NET)


def as_it_was_proposed(merged: MergedPull, topic: Topic) -> Landed:
    """The topic's own net change, naming the merged commit as its original."""
    on_base = replace(topic.whole.commit, id=merged.commit.id)
    return as_one_commit(merged, topic, replace(topic.whole, commit=on_base))
