"""`-Xignore-space-at-eol`, which `git merge-tree` takes only in recent versions.

Lines that differ from the target's only at their end are respelled as the target has them,
before and after the change, so that an ordinary merge sees no difference there.
"""

from difflib import SequenceMatcher

from backport.git.objects import Pair
from backport.git.repository import Repo
from backport.picking.merging import merge_change


def respelled(repo: Repo, pair: Pair, tree: str) -> Pair:
    objects = repo.objects
    stages = [unmerged.stages for unmerged in merge_change(repo, pair, tree).conflicts.values()]
    moved = {found.get(1): found.get(2) for found in stages}
    before, after = {}, {}
    for edit in objects.edits(*pair):
        ours = objects.entry(tree, edit.path) or moved.get(edit.old)
        if not (edit.old and edit.new and ours) or ours == edit.old:
            continue
        if edit.old.is_file and edit.new.is_file and ours.is_file:
            base, theirs, target = (objects.read(entry.id) for entry in (edit.old, edit.new, ours))
            if b"\0" not in base + theirs + target:
                before[edit.path] = _like(base, target)
                after[edit.path] = _like(theirs, before[edit.path])
    if not before:
        return pair
    return objects.with_contents(pair[0], before), objects.with_contents(pair[1], after)


def _like(text: bytes, model: bytes) -> bytes:
    lines, models = text.splitlines(keepends=True), model.splitlines(keepends=True)
    matcher = SequenceMatcher(None, [x.rstrip() for x in lines], [x.rstrip() for x in models])
    for start, model_start, size in matcher.get_matching_blocks():
        for offset in range(size):
            line = models[model_start + offset]
            if line.endswith(b"\n") or start + offset == len(lines) - 1:
                lines[start + offset] = line
    return b"".join(lines)
