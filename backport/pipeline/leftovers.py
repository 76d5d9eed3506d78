"""Judges a branch that has the backport's name: whose it is, and whether it is whole."""

from dataclasses import dataclass, replace

from backport.git.objects import blob_ids
from backport.git.repository import Repo
from backport.model.commits import Commit, Landed
from backport.model.options import PickOptions
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Marked, Pick, Resolved
from backport.picking.merging import edits_of
from backport.picking.message import picked_from
from backport.picking.replay import pick
from backport.picking.unmerged import marker_lines
from backport.text.revert_claims import reverted_commits


@dataclass(frozen=True)
class Leftover:
    """A branch with the backport's name and no open pull request."""

    tip: str
    untouched: bool  # every commit beyond the target is ours
    usable: bool  # if untouched, it equals the fresh pick; if not, it has the change


def inspect_branch(
    repo: Repo, tip: str, onto: str, landed: Landed, fresh: Pick, options: PickOptions
) -> Leftover:
    commits = repo.commits_between(repo.target, onto, tip)

    def is_ours(commit: Commit) -> bool:
        by_us = commit.committer == options.committer and len(commit.parents) == 1
        return by_us and bool(picked_from(commit.message) & landed.ids)

    if not all(map(is_ours, commits)) or _fixed_under_our_name(repo, commits, landed, options):
        return Leftover(tip, False, _has_change(repo, commits, landed, fresh, options))
    head = fresh.head if isinstance(fresh, Applied | Resolved | Marked) else None
    current = bool(commits) and commits[0].parents == (onto,)
    return Leftover(tip, True, current and repo.objects.tree(tip) == repo.objects.tree(head))


def _fixed_under_our_name(
    repo: Repo, commits: list[Commit], landed: Landed, options: PickOptions
) -> bool:
    """A committer that is a person's identity proves nothing, so see whether we would make this."""
    if not commits or "[bot]" in str(options.committer):
        return False
    ways = (replace(options, resolve=resolve, commit_markers=True) for resolve in (True, False))
    picks = (pick(repo, landed, commits[0].parents[0], way) for way in ways)
    heads = (made.head for made in picks if isinstance(made, Applied | Resolved | Marked))
    return commits[-1].tree not in map(repo.objects.tree, heads)


def _has_change(
    repo: Repo, commits: list[Commit], landed: Landed, fresh: Pick, options: PickOptions
) -> bool:
    tip = commits[-1].id
    if still_marked(repo, tip, landed, fresh):
        return False
    again = pick(repo, landed, tip, replace(options, resolve=False, commit_markers=False))
    if not isinstance(again, Conflicted):
        return isinstance(again, AlreadyPresent)
    # Fixed by hand, it conflicts with its original. Its `cherry picked from` lines vouch for it.
    changes = [change for change in landed.changes if edits_of(repo.objects, change)]
    if isinstance(fresh, Conflicted | Marked | Resolved):
        changes = list(fresh.conflict.changes)
    undone = tuple(oid for commit in commits for oid in reverted_commits(commit.message))
    named = {oid for c in commits if not c.id.startswith(undone) for oid in picked_from(c.message)}
    return all(change.commit.id in named for change in changes)


def still_marked(repo: Repo, head: str, landed: Landed, fresh: Pick) -> bool:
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
