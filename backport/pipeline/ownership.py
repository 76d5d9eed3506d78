"""Judges a branch that has the backport's name: whose it is, and whether it is whole."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from backport.formats.lines import marker_lines
from backport.formats.reverts import reverted_commits
from backport.git.objects import blob_ids
from backport.git.repo import Repo
from backport.model.commits import Commit, Landed
from backport.model.options import PickOptions
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Marked, Pick, Resolved
from backport.picking.compare import compare
from backport.picking.merge import edits_of
from backport.picking.message import picked_from
from backport.picking.replay import pick, pick_in_turn


@dataclass(frozen=True)
class Leftover:
    """A branch with the backport's name."""

    tip: str
    untouched: bool  # every commit beyond the target is ours
    usable: bool  # if untouched, it equals the fresh pick; if not, it has the change


def inspect_branch(
    repo: Repo, tip: str, onto: str, landed: Sequence[Landed], fresh: Pick, options: PickOptions
) -> Leftover:
    """`landed` holds what each of the backport's sources landed, in order."""
    commits = repo.commits_between(repo.target, onto, tip)
    ids = {oid for each in landed for oid in each.ids}

    def is_ours(commit: Commit) -> bool:
        by_us = commit.committer == options.committer and len(commit.parents) == 1
        return by_us and bool(picked_from(commit.message) & ids)

    as_a_bot = "[bot]" in str(options.committer)
    # Whatever lies beneath a bot's commits was the target's when we built on it, and was dropped.
    own = list(dropwhile(lambda commit: not is_ours(commit), commits)) if as_a_bot else commits
    all_ours = all(map(is_ours, own or commits))
    if not all_ours or (own and not as_a_bot and not _would_make(repo, own, landed, options)):
        return Leftover(tip, False, _has_change(repo, commits, landed[-1], fresh, options))
    head = fresh.head if isinstance(fresh, Applied | Resolved | Marked) else None
    current = bool(own) and own[0].parents == (onto,)
    return Leftover(tip, True, current and repo.objects.tree(tip) == repo.objects.tree(head))


def _would_make(
    repo: Repo, commits: list[Commit], landed: Sequence[Landed], options: PickOptions
) -> bool:
    """A committer that is a person's identity proves nothing, so see whether we would make this."""
    named = {oid for commit in commits for oid in picked_from(commit.message)}
    held = [each for each in landed if named.intersection(each.ids)]
    for resolve in (True, False):
        head, way = commits[0].parents[0], replace(options, resolve=resolve, commit_markers=True)
        made = pick_in_turn(repo, held, head, way)
        head = made.head if isinstance(made, Applied | Resolved | Marked) else head
        if repo.objects.tree(head) == commits[-1].tree:
            return True
    return False


def _has_change(
    repo: Repo, commits: list[Commit], landed: Landed, fresh: Pick, options: PickOptions
) -> bool:
    tip = commits[-1].id
    if _still_marked(repo, tip, landed, fresh):
        return False
    again = pick(repo, landed, tip, replace(options, resolve=False, commit_markers=False))
    if not isinstance(again, Conflicted):
        return isinstance(again, AlreadyPresent)
    # Fixed by hand, it conflicts with its original. Its `cherry picked from` lines vouch for it,
    # provided that it at least edits the change's files.
    if not compare(repo, landed, commits[0].parents[0], tip).shares_files:
        return False
    changes = [change for change in landed.changes if edits_of(repo.objects, change)]
    if isinstance(fresh, Conflicted | Marked | Resolved):
        changes = list(fresh.conflict.changes)
    undone = tuple(oid for commit in commits for oid in reverted_commits(commit.message))
    named = {oid for c in commits if not c.id.startswith(undone) for oid in picked_from(c.message)}
    return all(change.commit.id in named for change in changes)


def _still_marked(repo: Repo, head: str, landed: Landed, fresh: Pick) -> bool:
    """Whether `head` has conflict markers that are not part of the change itself."""
    objects = repo.objects
    repo.target.fetch_commits([head], 1)
    edits = edits_of(objects, landed.whole)
    paths = {edit.path for edit in edits}
    if isinstance(fresh, Marked | Conflicted):
        paths.update(file.path for file in fresh.files)
    entries = [objects.entry(objects.tree(head), path) for path in paths]
    repo.need_blobs((), blob_ids(entries))
    meant = marker_lines(objects.content(edit.new) for edit in edits)
    return bool(marker_lines(map(objects.content, entries)) - meant)
