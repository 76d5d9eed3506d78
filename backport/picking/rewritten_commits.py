"""Selection for a squash or a rebase, which land new commits in a line.

GitHub names only the last of them, so the question is how far back the line goes.
"""

from collections import Counter

from backport.model.commits import Change, Commit, Landed
from backport.model.options import MAX_COMMITS
from backport.picking import proof
from backport.picking.merged_pull import MergedPull
from backport.picking.merging import edits_of
from backport.picking.ownership import without_neighbours
from backport.picking.topic import Topic

_EDITED = "The merged commit differs from the pull request's last push. What merged is carried."
_DROPPED = (
    "The rebase left out some of the pull request's commits, as it does with those that are "
    "already on its base branch. They are not carried."
)
_FETCH_STEP = 10


def squashed_or_rebased(merged: MergedPull, topic: Topic) -> Landed | None:
    """The rebased copies of the topic's commits, or else the one squashed commit, if proved."""
    if len(merged.commit.parents) != 1:
        return None
    repo = merged.repo
    copies = _rebased_copies(merged, topic)
    chain = without_neighbours(merged, copies or (merged.commit,))
    start, changes = chain[0].parents[0], tuple(map(Change.of, chain))
    whole = Change(start, merged.commit.id, merged.commit)
    merged.prefetch(topic, whole, changes)
    adds_up = proof.lands(repo, topic, whole)
    # A rebase drops merge commits and the edits in them, so its copies need not add up.
    if not adds_up and not (copies and topic.has_merges):
        return None
    if copies and _has_every_commit(merged, topic, chain if adds_up else copies):
        return topic.landed_as(changes, whole)
    is_all_new = adds_up and proof.is_all_new(repo, topic, whole)
    if is_all_new and not topic.has_merges:
        return topic.landed_as(changes, whole)
    if merged.also_landed(topic, start):
        return None  # the line goes further back than the commits that we recognise
    if not adds_up:
        return topic.landed_as(changes, whole, _DROPPED)
    if not is_all_new and proof.undone(repo, topic, whole) is not None:
        return topic.landed_as(changes, whole, proof.PARTLY_THERE)
    return topic.landed_as(changes, whole)


def made_by_a_tool(merged: MergedPull, topic: Topic) -> Landed | None:
    """A merge tool may reword and edit, but ends each subject with the pull request's number."""
    if not _names_the_pull(merged, merged.commit) or _rebased_copies(merged, topic):
        return None
    repo, chain = merged.repo, [merged.commit]
    while len(chain) < MAX_COMMITS:
        if repo.objects.missing(chain[-1].parents):
            repo.source.fetch_commits([merged.commit.id], len(chain) + _FETCH_STEP)
        parent = repo.objects.commit(chain[-1].parents[0])
        if parent.id == topic.fork or not _names_the_pull(merged, parent):
            break
        chain.append(parent)
    start, changes = chain[-1].parents[0], tuple(map(Change.of, reversed(chain)))
    whole = Change(start, merged.commit.id, merged.commit)
    if merged.also_landed(topic, start):
        return None
    if proof.lands(repo, topic, whole):
        return topic.landed_as(changes, whole)
    # GitHub may not have linked an earlier commit yet, so look for a part that came before.
    touched = {edit.path for edit in edits_of(repo.objects, whole)}
    misses_a_file = any(edit.path not in touched for edit in edits_of(repo.objects, topic.whole))
    if misses_a_file and proof.is_within(repo, topic, merged.commit):
        return None
    return topic.landed_as(changes, whole, _EDITED)


def _rebased_copies(merged: MergedPull, topic: Topic) -> tuple[Commit, ...]:
    """The commits up to the merged one with the author, date and subject of one of the topic's."""
    unmatched = Counter(commit.identity for commit in topic.plain)
    merged.repo.source.fetch_commits([merged.commit.id], len(topic.plain) + 1)
    chain: list[Commit] = []
    commit = merged.commit
    while len(commit.parents) == 1 and commit.id != topic.fork and unmatched[commit.identity]:
        unmatched[commit.identity] -= 1
        chain.append(commit)
        commit = merged.repo.objects.commit(commit.parents[0])
    return tuple(reversed(chain))


def _has_every_commit(merged: MergedPull, topic: Topic, copies: tuple[Commit, ...]) -> bool:
    """Apart from empty ones, which a rebase drops."""
    needed = (c.commit.identity for c in topic.changes if edits_of(merged.repo.objects, c))
    return Counter(needed) <= Counter(copy.identity for copy in copies)


def _names_the_pull(merged: MergedPull, commit: Commit) -> bool:
    return len(commit.parents) == 1 and commit.subject.endswith(f"(#{merged.pull.number})")
