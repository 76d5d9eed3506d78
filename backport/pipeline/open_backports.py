"""How an open backport stands: what it holds, and whether it still merges."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from backport.git.objects import blob_ids
from backport.git.repository import Repo
from backport.model.errors import BackportError
from backport.model.markers import Stamp, read_stamp
from backport.model.options import PickOptions
from backport.model.picks import Marked, Pick, Resolved
from backport.model.pulls import PullRequest
from backport.picking import topic
from backport.picking.merging import merge_change, trees_of
from backport.pipeline.in_turn import pick_in_turn
from backport.pipeline.leftovers import still_marked
from backport.pipeline.sources import Carried


@dataclass(frozen=True)
class OpenBackport:
    clashing_paths: tuple[str, ...] = ()  # where it no longer merges into the target
    as_picked: Pick | None = None  # the pick behind a draft, while the draft still holds it


def clashing_paths(backport: PullRequest, tip: str, repo: Repo) -> tuple[str, ...]:
    """We ask git, as GitHub's `mergeable` is null just after the target has moved."""
    stamp, head = read_stamp(backport.body), backport.head_sha
    if stamp and (stamp.onto, stamp.head) == (tip, head):
        return ()
    if not (commits := repo.commits_between(repo.target, tip, head)):
        return ()
    objects = repo.objects
    trees, tree = trees_of(objects, topic.of_commits(repo, commits).whole), objects.tree(tip)
    # Only the files that both sides have changed need to be read.
    both = [(edit, objects.entry(tree, edit.path)) for edit in objects.edits(*trees)]
    entries = (e for edit, now in both if now != edit.old for e in (edit.old, edit.new, now))
    repo.need_blobs((), blob_ids(entries))
    return tuple(merge_change(repo, trees, tree, as_github=True).conflicts)


def pick_as_before(
    carried: Sequence[Carried],
    backport: PullRequest,
    stamp: Stamp,
    repo: Repo,
    options: PickOptions,
) -> Pick | None:
    """Repeats the pick behind an open draft, so that the report says what it said then."""
    if stamp.kind not in ("resolved", "conflicts"):
        return None
    repo.target.fetch_commits([stamp.onto, backport.head_sha], 1)
    options = replace(options, signing_key="", commit_markers=stamp.kind == "conflicts")
    again = pick_in_turn(carried, stamp.onto, repo, options)
    if stamp.kind == "resolved":
        # A sibling, a model or a person may have settled it in another way.
        trees = repo.objects.tree
        is_same = isinstance(again, Resolved) and trees(again.head) == trees(backport.head_sha)
        return again if is_same else None
    if not isinstance(again, Marked):  # the draft was made with fewer resolvers than we have now
        again = pick_in_turn(carried, stamp.onto, repo, replace(options, resolve=False))
    if backport.head_sha != stamp.head:
        is_marked = still_marked(repo, backport.head_sha, carried[-1].landed, again)
        return again if is_marked and isinstance(again, Marked) else None
    if not isinstance(again, Marked):
        raise BackportError("It still holds conflicts.", "Its description says what to do.")
    return again
