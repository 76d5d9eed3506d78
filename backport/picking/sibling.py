"""Finds one change among a sibling's commits, and merges that onto the target."""

import logging
from collections.abc import Sequence
from itertools import pairwise

from backport.formats.claims import claims_of_message, split_numbers
from backport.formats.lines import has_new_markers
from backport.git.objects import blob_ids
from backport.git.repo import Repo
from backport.model.commits import Change, Commit, Landed
from backport.model.errors import BackportError
from backport.model.picks import Sibling, UnmergedFile, Versions
from backport.picking.conflicts import describe
from backport.picking.merge import edits_of, merge_change, trees_of
from backport.picking.message import picked_from
from backport.resolving.proposal import Objection
from backport.resolving.sibling import SiblingMerge

log = logging.getLogger(__name__)


def merge_sibling(
    repo: Repo,
    landed: Landed,
    change: Change,
    tree: str,
    sibling: Sibling,
    files: Sequence[UnmergedFile],
) -> SiblingMerge | Objection:
    try:
        commits = _stretch([repo.objects.commit(oid) for oid in sibling.commits], landed, change)
        if not commits:
            return Objection("it has no commit of its own for this one")
        return _merge(repo, landed, commits, tree, sibling, files)
    except BackportError as error:
        log.debug("Could not read the backport to %s: %s", sibling.branch, error)
        return Objection("it could not be read")


def _stretch(commits: list[Commit], landed: Landed, change: Change) -> list[Commit]:
    """The commits that carry the change, with the fixes that a person added after them."""
    if len(landed.changes) > 1 and change in landed.changes:
        rest = {other.commit.id for other in landed.changes if other != change}
        own = [
            c for c in commits if _carries(c, change.commit) and not picked_from(c.message) & rest
        ]
        is_squash = len(commits) == 1 and not picked_from(commits[0].message)
        return [] if is_squash else own[:1]

    def is_own(commit: Commit) -> bool:
        named = picked_from(commit.message) & landed.ids
        return bool(named) or any(_carries(commit, each.commit) for each in landed.changes)

    own_at = [at for at, commit in enumerate(commits) if is_own(commit)]
    unnamed_at = [at for at, c in enumerate(commits) if not (picked_from(c.message) or is_own(c))]
    if not (span := own_at or unnamed_at or list(range(len(commits)))):
        return []
    return commits[span[0] : max([span[-1], *unnamed_at]) + 1]


def _carries(commit: Commit, original: Commit) -> bool:
    return original.id in picked_from(commit.message) or commit.identity == original.identity


def _merge(
    repo: Repo,
    landed: Landed,
    commits: Sequence[Commit],
    tree: str,
    sibling: Sibling,
    files: Sequence[UnmergedFile],
) -> SiblingMerge | Objection:
    objects = repo.objects
    carried = Change(Change.of(commits[0]).base, commits[-1].id, commits[-1])
    before, after = pair = trees_of(objects, carried)
    edits = objects.edits(before, after)
    paths = {edit.path for edit in edits} | {file.path for file in files}
    repo.need_blobs((), blob_ids(objects.entry(t, p) for t in (*pair, tree) for p in paths))
    source = {edit.path: edit.new for edit in edits_of(objects, landed.whole)}
    for edit in edits:
        originals = map(objects.content, (edit.old, source.get(edit.path)))
        if has_new_markers(objects.content(edit.new) or b"", *originals):
            return Objection("it holds conflict markers")

    def content(root: str, path: str) -> bytes | None:
        return objects.content(objects.entry(root, path))

    merged = merge_change(repo, pair, tree, show_base=True)
    conflicts, conflicted = describe(objects, merged)
    unsettled = {file.path for file in conflicts}
    further = tuple(sorted(paths - source.keys() - {file.path for file in files}))
    return SiblingMerge(
        sibling,
        edits={
            f.path: Versions(f.path, content(before, f.path), f.ours, content(after, f.path))
            for f in files
        },
        clean={f.path: content(merged.tree, f.path) for f in files if f.path not in unsettled},
        conflicted={file.path: file for file in conflicted},
        further_paths=further,
        is_mixed=sibling.has_other_sources or _is_mixed(commits, landed, further),
        names_the_source=any(picked_from(commit.message) & landed.ids for commit in commits),
    )


def _is_mixed(commits: Sequence[Commit], landed: Landed, further_paths: Sequence[str]) -> bool:
    """Whether the commits may carry another source too, as the squash of a chain does."""
    named = {oid for commit in commits for oid in picked_from(commit.message)}
    has_gaps = any(later.parents[:1] != (earlier.id,) for earlier, later in pairwise(commits))
    if has_gaps or named - landed.ids:
        return True
    # A commit that was picked with no `-x` still has its pull request's number.
    unnamed = [commit for commit in commits if not picked_from(commit.message)]
    originals = [each.commit for each in (landed.whole, *landed.changes)]
    if len(commits) > 1 and _numbers(unnamed) - _numbers(originals):
        return True
    pulls = {pull for commit in commits for pull in claims_of_message(commit.message).pulls}
    return not named and (len(pulls) > 1 or bool(further_paths))


def _numbers(commits: Sequence[Commit]) -> set[int]:
    return {number for each in commits for number in split_numbers(each.subject)[1]}
