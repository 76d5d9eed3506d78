"""`-Xignore-space-at-eol`, which `git merge-tree` takes only in recent versions.

Lines that differ from the target's only at their end are respelled as the target has them,
before and after the change, so that an ordinary merge sees no difference there.

Git would also drop what the change itself does to line ends. Where that is all there is to do in
a file, we make those edits, or the change would pass for present on a target that lacks it.
"""

from dataclasses import dataclass

from backport.formats.lines import Lines, matches, split
from backport.git.merge import Merge
from backport.git.objects import Entry, Pair
from backport.git.repo import Repo
from backport.picking.merge import merge_change

Alignment = dict[int, int]  # from a line's number to that of the same line in another version


@dataclass(frozen=True)
class _File:
    path: str
    base: Lines
    theirs: Lines
    ours: Lines
    base_to_ours: Alignment
    theirs_to_base: Alignment
    theirs_to_ours: Alignment

    @property
    def added_by_both(self) -> Alignment:
        kept = set(self.base_to_ours.values())
        shared = self.theirs_to_ours.items()
        return {a: b for a, b in shared if a not in self.theirs_to_base and b not in kept}

    @property
    def edited_ends(self) -> Alignment:
        """The part of `theirs_to_base` in which the change alters a line's end."""
        return {a: b for a, b in self.theirs_to_base.items() if self.theirs[a] != self.base[b]}


def respelled(repo: Repo, pair: Pair, tree: str) -> Pair:
    if not (texts := _changed_on_both_sides(repo, pair, tree)):
        return pair
    files = [
        _File(path, old, new, own, _aligned(old, own), _aligned(new, old), _aligned(new, own))
        for path, (old, new, own) in texts.items()
    ]
    before, after = {}, {}
    for file in files:
        old = _spelled_like(file.base, file.ours, file.base_to_ours)
        new = _spelled_like(file.theirs, old, file.theirs_to_base)
        before[file.path] = b"".join(old)
        after[file.path] = b"".join(_spelled_like(new, file.ours, file.added_by_both))
    objects = repo.objects
    tolerant = objects.with_contents(pair[0], before), objects.with_contents(pair[1], after)
    if not (with_edited_ends := [file for file in files if file.edited_ends]):
        return tolerant

    merged = merge_change(repo, tolerant, tree)
    for file in with_edited_ends:
        if _is_left_alone(repo, file.path, tree, merged):
            before[file.path] = b"".join(file.ours)
            after[file.path] = b"".join(_with_new_ends(file))
    return objects.with_contents(pair[0], before), objects.with_contents(pair[1], after)


def _changed_on_both_sides(
    repo: Repo, pair: Pair, tree: str
) -> dict[str, tuple[Lines, Lines, Lines]]:
    """Each such text file before the change, after it, and on the target."""
    objects = repo.objects
    edits = [edit for edit in objects.edits(*pair) if edit.old and edit.new]
    moved: dict[Entry | None, Entry | None] = {}
    if not all(objects.entry(tree, edit.path) for edit in edits):
        conflicts = merge_change(repo, pair, tree).conflicts.values()
        moved = {unmerged.stages.get(1): unmerged.stages.get(2) for unmerged in conflicts}
    found = {}
    for edit in edits:
        ours = objects.entry(tree, edit.path) or moved.get(edit.old)
        entries = [entry for entry in (edit.old, edit.new, ours) if entry and entry.is_file]
        if len(entries) == 3 and ours != edit.old:
            texts = [objects.read(entry.id) for entry in entries]
            if not any(b"\0" in text for text in texts):
                before, after, on_target = map(split, texts)
                found[edit.path] = before, after, on_target
    return found


def _aligned(old: Lines, new: Lines) -> Alignment:
    """The lines that are the same apart from their ends."""
    return matches(*(tuple(line.rstrip() for line in lines) for lines in (old, new)))


def _spelled_like(lines: Lines, model: Lines, alignment: Alignment) -> Lines:
    result = list(lines)
    for number, in_model in alignment.items():
        # Only a file's last line can do without a line break.
        if model[in_model].endswith(b"\n") or number == len(lines) - 1:
            result[number] = model[in_model]
    return tuple(result)


def _is_left_alone(repo: Repo, path: str, tree: str, merged: Merge) -> bool:
    if entry := repo.objects.entry(tree, path):
        return path not in merged.conflicts and repo.objects.entry(merged.tree, path) == entry
    return merged == Merge(tree)  # the target has the file under another name


def _with_new_ends(file: _File) -> Lines:
    """The target's file, with the change's edits to line ends."""
    # When the whole file is converted, so are the target's own lines, or it would be left mixed.
    if _has_crlf(file.base) and not _has_crlf(file.theirs):
        ours = [line.replace(b"\r\n", b"\n") for line in file.ours]
    elif _has_lf(file.base) and not _has_lf(file.theirs):
        ours = [line.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n") for line in file.ours]
    else:
        ours = list(file.ours)
    for number, in_base in file.edited_ends.items():
        if (place := file.theirs_to_ours.get(number)) is None:
            continue
        old, new = file.base[in_base], file.theirs[number]
        if old.endswith(b"\r\n") == new.endswith(b"\r\n") and ours[place].endswith(b"\n"):
            # The change is to trailing space, so the target keeps its own kind of line break.
            line_break = b"\r\n" if ours[place].endswith(b"\r\n") else b"\n"
            new = new.rstrip(b"\r\n") + line_break if new.endswith(b"\n") else new
        if new.endswith(b"\n") or place == len(ours) - 1:
            ours[place] = new
    return tuple(ours)


def _has_crlf(lines: Lines) -> bool:
    return any(line.endswith(b"\r\n") for line in lines)


def _has_lf(lines: Lines) -> bool:
    return any(line.endswith(b"\n") and not line.endswith(b"\r\n") for line in lines)
