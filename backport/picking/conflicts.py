"""Reads a conflicted merge: what kind each conflict is, and which lines clash."""

import re
from collections.abc import Iterable

from backport.git.merge import BY_UNION, MARKER_SIZE, Merge, Unmerged, merged_parts, plain_path
from backport.git.objects import Entry, Objects
from backport.model.picks import (
    Clash,
    ConflictKind,
    FileConflict,
    Resolution,
    UnmergedFile,
    clashes_in,
)
from backport.resolving.alignment import located
from backport.resolving.rules.languages import is_list_of_entries

_OWN_MARKER = re.compile(rb"(?m)^([<|=>])\1{%d,}(?: [^\r\n]*)?(?=\r?$)" % (MARKER_SIZE - 1))
_LABELS = {b"<": b" the target", b"|": b" before the change", b"=": b"", b">": b" the change"}
_SETTLEABLE = (
    ConflictKind.CONTENT,
    ConflictKind.BOTH_ADDED,
    ConflictKind.BINARY,
    ConflictKind.MISSING,
    ConflictKind.DELETED,
)


def describe(
    objects: Objects, merged: Merge
) -> tuple[tuple[FileConflict, ...], tuple[UnmergedFile, ...]]:
    """Every conflict, and the contents of those that new contents for one path can settle."""
    conflicts, files = {}, {}
    for path, unmerged in merged.conflicts.items():
        kind = _kind(unmerged)
        stages = [unmerged.stages.get(stage) for stage in (1, 2, 3)]
        clashes: tuple[Clash, ...] = ()
        if kind in _SETTLEABLE and path == plain_path(path):
            base, ours, theirs = map(objects.content, stages)
            has_both = ours is not None and theirs is not None
            parts = merged_parts(_merged_content(objects, merged, path)) if has_both else ()
            files[path] = located(UnmergedFile(path, base, ours, theirs, parts))
            clashes = tuple(clashes_in(files[path].parts))
        if kind is ConflictKind.CONTENT and not clashes:
            kind = ConflictKind.BINARY
        conflicts[plain_path(path)] = _file_conflict(path, unmerged, kind, clashes)
    return tuple(conflicts.values()), tuple(files.values())


def file_conflicts(merged: Merge) -> list[FileConflict]:
    """Every conflict, without reading any file to find its clashes."""
    return [_file_conflict(path, each, _kind(each)) for path, each in merged.conflicts.items()]


def _file_conflict(
    path: str, unmerged: Unmerged, kind: ConflictKind, clashes: tuple[Clash, ...] = ()
) -> FileConflict:
    stages = (unmerged.stages.get(stage) for stage in (1, 2, 3))
    base, ours, theirs = (entry.id if entry and entry.is_blob else None for entry in stages)
    is_list, by_union = is_list_of_entries(path), BY_UNION in unmerged.reasons
    return FileConflict(
        plain_path(path), kind, clashes, base, ours, theirs, is_list=is_list, despite_union=by_union
    )


def _kind(unmerged: Unmerged) -> ConflictKind:
    reasons, stages = " ".join(unmerged.reasons), unmerged.stages
    if any(entry.mode == "160000" for entry in stages.values()):
        return ConflictKind.SUBMODULE
    if re.search("file/directory|distinct", reasons):
        return ConflictKind.TYPE
    if 1 in stages and 2 not in stages and "rename/rename" not in reasons:
        return ConflictKind.MISSING
    if "rename/delete" in reasons:
        return ConflictKind.DELETED
    if re.search("rename|directory", reasons):
        return ConflictKind.MOVED
    kinds = {
        (1, 2, 3): ConflictKind.CONTENT,
        (2, 3): ConflictKind.BOTH_ADDED,
        (1, 2): ConflictKind.DELETED,
    }
    return kinds.get(tuple(sorted(stages)), ConflictKind.OTHER)


def _merged_content(objects: Objects, merged: Merge, path: str) -> bytes:
    entry = objects.entry(merged.tree, path)
    return objects.read(entry.id) if entry and entry.is_file else b""


def as_tree(objects: Objects, merged: Merge, resolutions: Iterable[Resolution]) -> str:
    """The settled files, and in the rest markers of the usual size that name each side."""
    settled = {each.path: each for each in resolutions}
    entries: dict[str, Entry | None] = {}
    for path, unmerged in merged.conflicts.items():
        entry, resolution = objects.entry(merged.tree, path), settled.get(path)
        if resolution and resolution.content is None:
            entries[path] = None
        elif resolution and resolution.leaves_out_the_change:
            entries[path] = unmerged.stages[2]
        elif resolution and entry:
            entries[path] = Entry(entry.mode, objects.write("blob", resolution.content or b""))
        elif entry and _OWN_MARKER.search(text := _merged_content(objects, merged, path)):
            text = _OWN_MARKER.sub(lambda mark: mark[1] * 7 + _LABELS[mark[1]], text)
            entries[path] = Entry(entry.mode, objects.write("blob", text))
    return objects.with_entries(merged.tree, entries) if entries else merged.tree
