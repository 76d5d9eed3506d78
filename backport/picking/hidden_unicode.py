"""Finds invisible characters in the lines that a backport adds."""

from collections import Counter
from collections.abc import Iterator

from backport.git.objects import Entry, Objects, blob_ids
from backport.git.repository import Repo
from backport.model.picks import HiddenCharacter
from backport.text.invisible import SUSPECT, is_invisible


def hidden_characters(repo: Repo, onto: str, head: str) -> tuple[HiddenCharacter, ...]:
    objects = repo.objects
    edits = objects.edits(objects.tree(onto), objects.tree(head))
    repo.need_blobs((), blob_ids(entry for edit in edits for entry in (edit.old, edit.new)))
    new = [(edit.path, *found) for edit in edits for found in _suspect_lines(objects, edit.new)]
    if not new:
        return ()
    # Pooled over all files, so that moving a file adds none of its lines.
    old = Counter(line for edit in edits for _, line in _suspect_lines(objects, edit.old))
    hidden: list[HiddenCharacter] = []
    for path, number, line in new:
        old[line] -= 1
        if old[line] < 0:
            chars = (m[0] for m in SUSPECT.finditer(line) if is_invisible(line, m.start()))
            hidden += (HiddenCharacter(path, number, char) for char in dict.fromkeys(chars))
    return tuple(hidden)


def _suspect_lines(objects: Objects, entry: Entry | None) -> Iterator[tuple[int, str]]:
    content = objects.content(entry) or b""
    if content.isascii() or b"\0" in content[:8000]:  # binary, by git's own test
        return
    for number, line in enumerate(content.decode("utf-8-sig", "replace").split("\n"), 1):
        if SUSPECT.search(line):
            yield number, line
