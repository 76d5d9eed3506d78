"""Names the commits that wrote a conflict's lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from backport.git.history import Span
from backport.git.repository import Repo
from backport.model.commits import Commit
from backport.model.picks import Conflict, FileConflict
from backport.picking.merging import edits_of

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


def _conflicting_lines(repo: Repo, file: FileConflict) -> tuple[list[Span], list[Span]]:
    """Where the target differs from what the change expects: in the old file, and the target's."""
    if not file.base or not (file.ours or file.theirs):
        return [], []
    history = repo.history
    size = _line_count(repo, file.base)
    edited = (
        [old for old, _ in history.hunks(file.base, file.theirs)] if file.theirs else [(0, size)]
    )
    if not file.ours:
        return [_lines(span, size) for span in edited], []
    our_size = _line_count(repo, file.ours)
    before, ours = [], []
    for (start, end), new in history.hunks(file.base, file.ours):
        for first, last in edited:
            if start <= last and first <= end:
                before.append(_lines((max(start, first - 1), min(end, last + 1)), size))
                ours.append(_lines(new, our_size))
    return before, ours


def _lines(span: Span, size: int) -> Span:
    """A gap has no lines of its own, so those around it stand for it."""
    start, end = span
    return (start, end) if start < end else (max(start - 1, 0), min(end + 1, size))


def _line_count(repo: Repo, blob: str) -> int:
    content = repo.objects.read(blob)
    return content.count(b"\n") + (not content.endswith(b"\n") and bool(content))
