"""Finds what a pull request's commits became on its base branch, and proves that they add up.

A merge commit or a fast-forward keeps them as they are. A squash or a rebase lands new commits in a
line, of which GitHub names only the last, so the question is how far back the line goes. Commits
that do not add up one by one are carried as one. `whole` is always a stretch of the base branch.
"""

from collections import Counter
from dataclasses import replace

from backport.git.repo import Repo
from backport.landed.topic import MergedPull, Topic, without_neighbours
from backport.model.commits import Change, Commit, Landed
from backport.model.errors import BackportError
from backport.model.options import MAX_COMMITS
from backport.picking.merge import edits_of, merge_all, merge_change, trees_of
from backport.picking.message import with_co_authors

PARTLY_THERE = (
    "Part of the pull request was already on its base branch when it merged. That part came "
    "another way and is not carried."
)
_NET = (
    "The commits do not add up to the merged change one by one, so their net change is carried "
    "as one commit."
)
_SKIPPED = "`merge_commits: skip` leaves out any edits that were made inside merge commits."
_EDITED = "The merged commit differs from the pull request's last push. What merged is carried."
_DROPPED = (
    "The rebase left out some of the pull request's commits, as it does with those that are "
    "already on its base branch. They are not carried."
)
_FETCH_STEP = 10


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
    if not topic.has_merges and lands(repo, topic, whole) and is_all_new(repo, topic, whole):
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
            notes = (PARTLY_THERE,)
        tree = step.tree
    return topic.landed_as(tuple(needed), whole, *notes) if tree == goal else None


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
    adds_up = lands(repo, topic, whole)
    # A rebase drops merge commits and the edits in them, so its copies need not add up.
    if not adds_up and not (copies and topic.has_merges):
        return None
    if copies and _has_every_commit(merged, topic, chain if adds_up else copies):
        return topic.landed_as(changes, whole)
    is_new = adds_up and is_all_new(repo, topic, whole)
    if is_new and not topic.has_merges:
        return topic.landed_as(changes, whole)
    if merged.also_landed(topic, start):
        return None  # the line goes further back than the commits that we recognise
    if not adds_up:
        return topic.landed_as(changes, whole, _DROPPED)
    if not is_new and undone(repo, topic, whole) is not None:
        return topic.landed_as(changes, whole, PARTLY_THERE)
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
    if lands(repo, topic, whole):
        return topic.landed_as(changes, whole)
    # GitHub may not have linked an earlier commit yet, so look for a part that came before.
    touched = {edit.path for edit in edits_of(repo.objects, whole)}
    misses_a_file = any(edit.path not in touched for edit in edits_of(repo.objects, topic.whole))
    if misses_a_file and is_within(repo, topic, merged.commit):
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
