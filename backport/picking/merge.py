"""Applies one change to one tree, downloading only what that merge reads."""

import re
from collections.abc import Iterable, Sequence
from posixpath import basename, dirname, join

from backport.formats.lines import split
from backport.git.merge import BY_UNION, Merge, Unmerged, merged_parts
from backport.git.objects import Entry, FileEdit, Objects, Pair, blob_ids
from backport.git.repo import Repo
from backport.model.commits import Change
from backport.model.picks import Clash
from backport.picking.edited_files import bare
from backport.picking.other_files import possible_twins

# A key and its value. After a colon only one word counts, or "Fixed: a leak" would be a setting.
_SETTING = re.compile(rb"(?m)^[ \t]*+([\"\w.-]++)[ \t]*+(=[^\r\n]*|:[ \t]*+\S++)[ \t\r]*$")


def trees_of(objects: Objects, change: Change) -> Pair:
    return objects.tree(change.base), objects.tree(change.tip)


def edits_of(objects: Objects, change: Change) -> tuple[FileEdit, ...]:
    return objects.edits(*trees_of(objects, change))


def prefetch(
    repo: Repo,
    changes: Sequence[Change],
    targets: Sequence[str],
    bases: Iterable[str] = (),
    *,
    with_twins: bool = False,
) -> None:
    """One download for applying these changes to each of the target's and source's commits.

    `with_twins` adds the files in which the first change may have a twin, to spare a request.
    """
    objects = repo.objects
    pairs = list(dict.fromkeys(trees_of(objects, change) for change in changes))
    edits = [edit for listed in objects.compare(pairs) for edit in listed]
    if not edits or not repo.downloads:
        return

    def read_from(commits: Iterable[str]) -> set[str]:
        entries: list[Entry | None] = []
        for tree in set(map(objects.tree, commits)):
            paths = _paths_read(objects, pairs[0][0], tree, edits)
            entries += (objects.entry(tree, path) for path in paths)
            entries += _attribute_files(objects, tree, paths).values()
        return blob_ids(entries)

    trees = [objects.tree(target) for target in targets if with_twins]
    objects.compare([(pairs[0][0], tree) for tree in trees])  # in one process
    twins = [file for tree in trees for file in possible_twins(objects, *pairs[0], tree)]
    own = blob_ids(entry for edit in edits for entry in (edit.old, edit.new))
    repo.need_blobs(
        own | read_from(bases) | blob_ids(file.old for file in twins),
        read_from(targets) | blob_ids(file.new for file in twins),
    )


def merge_change(
    repo: Repo, pair: Pair, tree: str, *, show_base: bool = False, as_github: bool = False
) -> Merge:
    """What `git cherry-pick` makes of the difference in `pair` on `tree`.

    Unlike git, it reports a contradiction that `merge=union` would hide. GitHub's own merges read
    no attributes and follow no moved folders.
    """
    base, theirs = pair
    if base == theirs or tree == theirs:
        return Merge(tree)
    if base == tree:
        return Merge(theirs)
    objects = repo.objects
    if merged := objects.merge_if_apart(base, tree, theirs):
        return Merge(merged)
    if as_github:
        return repo.merger.merge((base, tree, theirs), {}, follow_folders=False)
    edits = objects.edits(base, theirs)
    paths = {edit.path for edit in edits}
    if _absent(objects, tree, edits):
        paths.update(edit.path for edit in _added(objects, base, tree))
    attributes = _attribute_files(objects, tree, paths)
    repo.need_blobs((), blob_ids(attributes.values()))
    result = repo.merger.merge((base, tree, theirs), attributes, show_base=show_base)
    if not any(b"merge=union" in objects.read(entry.id) for entry in attributes.values()):
        return result
    plain = repo.merger.merge((base, tree, theirs), {}, show_base=True)
    hidden = {}
    for path in plain.conflicts.keys() - result.conflicts.keys():
        parts = merged_parts(objects.content(objects.entry(plain.tree, path)) or b"")
        if any(isinstance(part, Clash) and _contradicts(part) for part in parts):
            hidden[path] = Unmerged(plain.conflicts[path].stages, [BY_UNION])
    marked = {path: objects.entry(plain.tree, path) for path in hidden}
    conflicts = dict(sorted({**result.conflicts, **hidden}.items()))
    return Merge(objects.with_entries(result.tree, marked), conflicts)


def merge_all(repo: Repo, changes: Iterable[Change], tree: str) -> str | None:
    """The tree after all of them, or None on a conflict."""
    for change in changes:
        merged = merge_change(repo, trees_of(repo.objects, change), tree)
        if merged.conflicts:
            return None
        tree = merged.tree
    return tree


def _contradicts(clash: Clash) -> bool:
    """Whether to keep both sides would undo a removal, or give one setting two values."""
    base, ours, theirs = (
        {bare(line) for line in split(side)} - {b""}
        for side in (clash.base, clash.ours, clash.theirs)
    )
    own, new = (set(_SETTING.findall(side)) for side in (clash.ours, clash.theirs))
    set_twice = {key for key, _ in own - new} & {key for key, _ in new - own}
    # The target's own lines may be its version of a line that the change removes.
    return bool(set_twice or (base - theirs and ours - theirs))


def _paths_read(objects: Objects, base: str, tree: str, edits: Sequence[FileEdit]) -> set[str]:
    paths = {edit.path for edit in edits}
    if names := {basename(path) for path in _absent(objects, tree, edits)}:
        # Git looks for a moved file under its old name first.
        paths.update(e.path for e in _added(objects, base, tree) if basename(e.path) in names)
    return paths


def _absent(objects: Objects, tree: str, edits: Sequence[FileEdit]) -> set[str]:
    """The files that the edits expect and the tree lacks."""
    expected = {edit.path: edit.old for edit in reversed(edits)}
    return {path for path, old in expected.items() if old and not objects.entry(tree, path)}


def _added(objects: Objects, base: str, tree: str) -> list[FileEdit]:
    return [edit for edit in objects.edits(base, tree) if not edit.old]


def _attribute_files(objects: Objects, tree: str, paths: Iterable[str]) -> dict[str, Entry]:
    folders = {""}
    for path in paths:
        while (path := dirname(path)) not in folders:
            folders.add(path)
    files = (join(folder, ".gitattributes") for folder in sorted(folders))
    return {file: e for file in files if (e := objects.entry(tree, file)) and e.is_file}
