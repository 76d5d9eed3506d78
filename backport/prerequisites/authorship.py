"""Names the commits that wrote a conflict's lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from backport.git.repository import Repo
from backport.model.commits import Commit
from backport.model.picks import Conflict, FileConflict
from backport.picking.merging import edits_of
from backport.text.line_diff import diff, split

_MAX_FILES = 10


@dataclass(frozen=True)
class Writers:
    """Newest first."""

    path: str
    source_path: str
    on_source: tuple[Commit, ...]
    on_target: tuple[Commit, ...]


def writers(
    repo: Repo,
    conflict: Conflict,
    source: Sequence[str],
    target: Sequence[str],
) -> list[Writers]:
    """`source` and `target` select the commits that only that side has."""
    objects, history = repo.objects, repo.history
    edits = edits_of(objects, conflict.change)
    old_paths = {edit.old.id: edit.path for edit in edits if edit.old}
    edited = {edit.path for edit in edits if edit.old}
    files = [
        (file, file.path if file.path in edited else old_paths.get(file.base or "", file.path))
        for file in conflict.files[:_MAX_FILES]
    ]
    if repo.downloads:
        repo.need_blobs(
            history.versions(source, [path for _, path in files]),
            history.versions(target, [file.path for file, _ in files]),
        )

    def commits(ids: list[str]) -> tuple[Commit, ...]:
        return tuple(map(objects.commit, ids))

    found = []
    for file, path in files:
        in_base = file.base and objects.entry(objects.tree(conflict.change.base), path)
        in_target = file.ours and objects.entry(objects.tree(conflict.head), file.path)
        before, ours = _conflicting_lines(repo, file)
        on_source = history.writers(source, path, before) if in_base else []
        on_target = history.writers(target, file.path, ours) if in_target else []
        if not file.ours:  # the file's creation is missing, or the target deleted it
            on_source += history.log([*source, "--reverse"], 1000, [path])[:1]
        if not ours:
            on_target = history.log(target, 1, [file.path])
        if file.ours and not before and file.base:
            on_source = history.log(source, 1, [path])
        unique = list(dict.fromkeys(on_source))
        found.append(Writers(file.path, path, commits(unique), commits(on_target)))
    return found


def _conflicting_lines(repo: Repo, file: FileConflict) -> tuple[list[range], list[range]]:
    """Where the target differs from what the change expects: in the old file, and the target's."""
    if not file.base or not (file.ours or file.theirs):
        return [], []
    base, ours, theirs = (
        split(repo.objects.read(blob)) if blob else ()
        for blob in (file.base, file.ours, file.theirs)
    )
    edited = diff(base, theirs)
    if not file.ours:
        return [_lines(edit.start, edit.end, len(base)) for edit in edited], []
    before, own, shift = [], [], 0
    for drift in diff(base, ours):
        at = drift.start + shift
        shift += len(drift.lines) - (drift.end - drift.start)
        for edit in edited:
            if drift.start <= edit.end and edit.start <= drift.end:
                start, end = max(drift.start, edit.start - 1), min(drift.end, edit.end + 1)
                before.append(_lines(start, end, len(base)))
                own.append(_lines(at, at + len(drift.lines), len(ours)))
    return before, own


def _lines(start: int, end: int, size: int) -> range:
    """A gap has no lines of its own, so those around it stand for it."""
    return range(start, end) or range(max(start - 1, 0), min(end + 1, size))
