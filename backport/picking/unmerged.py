"""Reads a conflicted merge: what kind each conflict is, and which lines clash."""

import re
from collections.abc import Iterable

from backport.git.merge import MARKER_SIZE, Merge, Unmerged, plain_path
from backport.git.objects import Objects, Pair
from backport.model.conflicts import Clash, MarkedFile, Resolution, Versions
from backport.model.picks import ConflictKind, FileConflict

_CLASH = re.compile(
    rb"(?ms)^<{%d} [^\n]*\n(.*?)^\|{%d} [^\n]*\n(.*?)^={%d}\r?\n(.*?)^>{%d} [^\n]*\n"
    % ((MARKER_SIZE,) * 4)
)
_MARKER = re.compile(rb"(?m)^([<|=>])\1{%d,}(?: [^\r\n]*)?(?=\r?$)" % (MARKER_SIZE - 1))
_LEFT_MARKER = re.compile(rb"(?m)^(?:<{7}|>{7}) [^\r\n]*")
_LABELS = {b"<": b" the target", b"|": b" before the change", b"=": b"", b">": b" the change"}


def describe(objects: Objects, merged: Merge) -> tuple[FileConflict, ...]:
    files = {}
    for path, unmerged in merged.conflicts.items():
        kind = _kind(unmerged)
        parts = (
            _parts(objects, merged, path)
            if kind in (ConflictKind.CONTENT, ConflictKind.BOTH_ADDED)
            else ()
        )
        clashes = tuple(part for part in parts if isinstance(part, Clash))
        if kind is ConflictKind.CONTENT and not clashes:
            kind = ConflictKind.BINARY
        stages = (unmerged.stages.get(stage) for stage in (1, 2, 3))
        ids = (entry.id if entry and entry.is_blob else None for entry in stages)
        files[plain_path(path)] = FileConflict(plain_path(path), kind, clashes, *ids)
    return tuple(files.values())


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


def _parts(objects: Objects, merged: Merge, path: str) -> tuple[bytes | Clash, ...]:
    pieces = _CLASH.split(_merged_content(objects, merged, path))
    parts: list[bytes | Clash] = [pieces[0]]
    for index in range(1, len(pieces), 4):
        parts += [Clash(*pieces[index : index + 3]), pieces[index + 3]]
    return tuple(part for part in parts if part)


def resolve(
    objects: Objects, pair: Pair, tree: str, merged: Merge, files: tuple[FileConflict, ...]
) -> tuple[str, tuple[Resolution, ...]] | None:
    """The merged tree with every conflict settled by a rule, or None."""
    from backport.resolving.rules import settle  # slow to import, and most runs have no conflict

    marked = []
    for file in files:
        if file.kind is not ConflictKind.CONTENT or not (file.base and file.ours and file.theirs):
            return None
        base, ours, theirs = map(objects.read, (file.base, file.ours, file.theirs))
        marked.append(MarkedFile(file.path, base, ours, theirs, _parts(objects, merged, file.path)))
    others = []
    for edit in objects.edits(*pair):
        if edit.path not in merged.conflicts:
            entries = (edit.old, objects.entry(tree, edit.path), edit.new)
            old, current, new = (objects.content(entry) for entry in entries)
            if not any(b"\0" in text for text in (old, current, new) if text):
                others.append(Versions(edit.path, old, current, new))
    if (settled := settle(marked, others)) is None:
        return None
    result = objects.with_contents(merged.tree, {file.path: file.content for file in settled})
    return result, tuple(found for file in settled for found in file.resolutions)


def with_markers(objects: Objects, merged: Merge) -> str:
    """The merged tree, with markers of the usual size that say which side is which."""
    contents = {}
    for path in merged.conflicts:
        text = _merged_content(objects, merged, path)
        if _MARKER.search(text):
            contents[path] = _MARKER.sub(lambda mark: mark[1] * 7 + _LABELS[mark[1]], text)
    return objects.with_contents(merged.tree, contents) if contents else merged.tree


def marker_lines(contents: Iterable[bytes | None]) -> set[bytes]:
    return {line for text in contents if text for line in _LEFT_MARKER.findall(text)}
