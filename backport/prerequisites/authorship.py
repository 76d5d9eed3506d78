"""Names the commits that wrote a conflict's lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from backport.formats.lines import diff, filled, split
from backport.git.objects import blob_ids
from backport.git.repo import Repo
from backport.model.commits import Commit
from backport.model.picks import Conflict, FileConflict
from backport.picking.merge import edits_of
from backport.picking.other_files import stripped_lines, taken_from, telling_lines

_MAX_FILES = 10
_MAX_MOVES = 3
_MAX_TRACED_LINES = 50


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
        for file in conflict.files
        if not file.moved_from  # the file that its edit came from is listed too
    ][:_MAX_FILES]
    if repo.downloads:
        repo.need_blobs(
            history.versions(source, [path for _, path in files]),
            history.versions(target, [file.path for file, _ in files]),
        )

    def commits(ids: list[str]) -> tuple[Commit, ...]:
        return tuple(map(objects.commit, ids))

    homes = {origin: file.path for file in conflict.files for origin in file.moved_from}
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
        if in_base and file.base and unique:
            lines = stripped_lines(objects.read(file.base))
            sought = {line for span in before for line in lines[span.start : span.stop]}
            unique = _behind_moves(repo, unique, source, path, sought & telling_lines(lines))
        found.append(
            Writers(homes.get(file.path, file.path), path, commits(unique), commits(on_target))
        )
    return found


def _behind_moves(
    repo: Repo, ids: list[str], source: Sequence[str], path: str, lines: set[bytes]
) -> list[str]:
    """Puts those who wrote `lines` in the place of the oldest commit, if it only moved them."""
    objects = repo.objects
    for _ in range(_MAX_MOVES):
        commit = objects.commit(ids[-1])
        if not commit.parents or objects.missing(commit.parents[:1]):
            break
        was, now = (objects.entry(objects.tree(c), path) for c in (commit.parents[0], commit.id))
        repo.need_blobs(blob_ids((was, now)))
        before, after = (stripped_lines(objects.content(entry)) for entry in (was, now))
        lines = lines.intersection(after)
        if sorted(filled(before)) != sorted(filled(after)):  # it did more than reorder the file
            brought = lines.difference(before)
            origins = taken_from(repo, commit, path, brought) if brought else []
            if not (origins := [each for each in origins if brought.issubset(each[1])]):
                break
            path, before = origins[0]
        earlier = (commit.parents[0], *source[1:])
        if repo.downloads:
            repo.need_blobs(repo.history.versions(earlier, [path]))
        spans = [range(at, at + 1) for at, line in enumerate(before) if line in lines]
        if not (older := repo.history.writers(earlier, path, spans[:_MAX_TRACED_LINES])):
            return ids[:-1]
        ids = ids[:-1] + older
    return ids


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
