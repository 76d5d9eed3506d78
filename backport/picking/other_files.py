"""Which of the target's other files may hold a change's lines, and which lines would tell.

Nothing is searched that is the same on both branches: lines that moved, or whose copy was dropped,
leave a difference behind. That difference is known from the trees alone, before any download.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache
from posixpath import basename, dirname, splitext

from backport.formats.lines import Lines, split
from backport.git.objects import FileEdit, Objects, blob_ids
from backport.git.process import GitError
from backport.git.repo import Repo
from backport.model.commits import Change, Commit
from backport.resolving.syntax.reading import is_wordy

MAX_FILES_SEARCHED = 200
MAX_PLACES = 5  # lines that more files hold are common, and tell nothing
MIN_TELLING_BYTES = 20
_MAX_TWIN_CANDIDATES = 30
_MAX_FILE_BYTES = 2_000_000
_NAME_WORD = re.compile(r"[A-Z]?[a-z]{3,}")
_IMPORT = re.compile(
    rb"(import|from \S+ import|# *include|(pub )?use|using|require(_relative)?|package)[ (].*"
    rb'|([\w.]+ )?"[\w./-]+"'
)


def is_import(line: bytes) -> bool:
    return bool(_IMPORT.fullmatch(line.strip()))


def stripped_lines(content: bytes | None) -> Lines:
    """Without their indentation, which a move may change. Nothing for a binary or a huge file."""
    if not content or len(content) > _MAX_FILE_BYTES or b"\0" in content:
        return ()
    return tuple(line.strip() for line in split(content))


def telling_lines(lines: Lines) -> set[bytes]:
    """Those by which a passage can be recognised in another file."""
    rare = (line for line, count in Counter(lines).items() if count <= 2)
    return {line for line in rare if is_wordy(line) and not is_import(line)}


def likeliest_files(
    objects: Objects, source: str, target: str, paths: Collection[str]
) -> list[FileEdit]:
    """The target's files that are of the same kind as `paths` and differ from the source tree's.

    Each comes as its edit from `source` to `target`, and those named most like the paths first.
    """
    stems, suffixes = ({splitext(basename(path))[part] for path in paths} for part in (0, 1))
    words = {word.lower() for stem in stems for word in _NAME_WORD.findall(stem)}
    folders = {dirname(path) for path in paths}
    folder_names = {name for folder in folders for name in folder.split("/")}
    scores = {}
    for file in objects.edits(source, target):
        folder, _, name = file.path.rpartition("/")
        stem, suffix = splitext(name)
        if file.new and file.new.is_file and (suffix in suffixes or stem in stems):
            scores[file] = (
                8 * (stem in stems)
                + 4 * (file.old is None)
                + 4 * (folder in folders)
                + 2 * len(words.intersection(map(str.lower, _NAME_WORD.findall(stem))))
                + len(folder_names.intersection(folder.split("/")))
            )
    return sorted(scores, key=scores.__getitem__, reverse=True)


@lru_cache(32)  # the download, the pick and the comparison all ask
def possible_twins(objects: Objects, source: str, change: str, target: str) -> list[FileEdit]:
    """The few files in which to look for a second copy of what `change` edits in `source`."""
    paths = {edit.path for edit in objects.edits(source, change) if edit.old and edit.new}
    names, folders = set(map(basename, paths)), set(map(dirname, paths))
    return [
        file
        for file in (likeliest_files(objects, source, target, paths) if paths else ())
        if file.path not in paths
        and (file.old is None or basename(file.path) in names or dirname(file.path) in folders)
    ][:_MAX_TWIN_CANDIDATES]


def read_both(repo: Repo, files: Sequence[FileEdit]) -> dict[str, tuple[Lines, Lines]]:
    """The stripped lines of each file's two versions, from one download at most."""
    repo.need_blobs(blob_ids(file.old for file in files), blob_ids(file.new for file in files))
    content, found = repo.objects.content, {}
    for file in files:
        with suppress(GitError):  # a partial clone that may not download
            found[file.path] = stripped_lines(content(file.old)), stripped_lines(content(file.new))
    return found


def taken_from(
    repo: Repo, commit: Commit, path: str, lines: set[bytes], *, only_deleted: bool = False
) -> list[tuple[str, Lines]]:
    """The files out of which a commit took most of these lines, as they were before it."""
    objects, parent = repo.objects, Change.of(commit).base
    files = likeliest_files(objects, commit.tree, objects.tree(parent), [path])
    files = [file for file in files if file.path != path and not (only_deleted and file.old)]
    files = files[:MAX_FILES_SEARCHED]
    # Both versions are the source's, which may be another repository than the target's.
    repo.need_blobs(blob_ids(entry for file in files for entry in (file.old, file.new)))
    return [
        (other, before)
        for other, (after, before) in read_both(repo, files).items()
        if 2 * len(lines.intersection(before).difference(after)) > len(lines)
    ]
