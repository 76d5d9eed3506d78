"""Replays what landed on a target's tip."""

from collections.abc import Callable
from dataclasses import dataclass

from backport.git.merge import Merge
from backport.git.objects import Pair
from backport.git.repository import Repo
from backport.model.commits import Change, Landed
from backport.model.conflicts import Resolution
from backport.model.options import PickOptions
from backport.model.picks import (
    AlreadyPresent,
    Applied,
    Conflict,
    Conflicted,
    FileConflict,
    Marked,
    Pick,
    Resolved,
)
from backport.picking import unmerged
from backport.picking.line_ends import respelled
from backport.picking.merging import edits_of, merge_all, merge_change, prefetch, trees_of
from backport.picking.message import picked_message

# Given the change's trees, the tree it met, the merge and its conflicts: the tree to go on from.
Handler = Callable[[Pair, str, Merge, tuple[FileConflict, ...]], str | None]


@dataclass(frozen=True)
class _Replay:
    head: str | None  # None if a conflict ended it
    conflict: Conflict | None  # the first


def pick(repo: Repo, landed: Landed, onto: str, options: PickOptions) -> Pick:
    objects = repo.objects
    prefetch(repo, (landed.whole, *landed.changes), [onto])
    start = objects.tree(onto)
    # One by one, the early commits of a change that is wholly there would conflict with the late.
    if len(landed.changes) > 1 and merge_all(repo, [landed.whole], start) == start:
        return AlreadyPresent()
    resolutions: list[Resolution] = []

    def by_rule(
        pair: Pair, tree: str, merged: Merge, files: tuple[FileConflict, ...]
    ) -> str | None:
        settled = options.resolve and unmerged.resolve(objects, pair, tree, merged, files)
        # A rule that leaves nothing to commit would pass a guess off as "already present".
        if not settled or settled[0] == tree:
            return None
        resolutions.extend(settled[1])
        return settled[0]

    replay = _replay(repo, landed.changes, onto, options, by_rule)
    changed = replay.head if replay.head and objects.tree(replay.head) != start else None
    if replay.conflict is None:
        return Applied(changed) if changed else AlreadyPresent()
    if changed:
        return Resolved(changed, replay.conflict, tuple(resolutions))
    if options.commit_markers:
        return _mark(repo, landed.changes, onto, options, replay.conflict)
    return Conflicted(replay.conflict)


def _mark(
    repo: Repo, changes: tuple[Change, ...], onto: str, options: PickOptions, first: Conflict
) -> Marked:
    marked: dict[str, FileConflict] = {}

    def keep(_pair: Pair, _tree: str, merged: Merge, files: tuple[FileConflict, ...]) -> str:
        for file in files:
            marked.setdefault(file.path, file)
        return unmerged.with_markers(repo.objects, merged)

    head = _replay(repo, changes, onto, options, keep).head
    assert head
    return Marked(head, first, tuple(marked.values()))


def _replay(
    repo: Repo, changes: tuple[Change, ...], head: str, options: PickOptions, handle: Handler
) -> _Replay:
    objects = repo.objects
    carried: list[Change] = []
    first = None
    for index, change in enumerate(changes):
        tree, pair = objects.tree(head), trees_of(objects, change)
        if options.ignore_line_ends:
            pair = respelled(repo, pair, tree)
        merged = merge_change(repo, pair, tree)
        result: str | None = merged.tree
        if merged.conflicts:
            # Only now: asked to show the base, git merges a little less than it otherwise would.
            merged = merge_change(repo, pair, tree, show_base=True)
            files = unmerged.describe(objects, merged)
            if first is None:
                after = tuple(later for later in changes[index + 1 :] if edits_of(objects, later))
                first = Conflict(change, head, files, tuple(carried), after)
            result = handle(pair, tree, merged, files)
        if result is None:
            return _Replay(None, first)
        if result != tree or merged.conflicts:
            like, committer = change.commit, options.committer
            message = picked_message(like.message, like.id, committer if options.signoff else None)
            head = objects.write_commit(result, head, like, message, committer, options.signing_key)
            carried.append(change)
    return _Replay(head, first)
