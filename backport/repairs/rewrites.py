"""Finds the fixes that soon rewrite the lines which an earlier change added."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from backport.arrivals.branch import Branch
from backport.arrivals.patches import MAX_FILES, Contents

SOON = 30 * 24 * 3600
_SHORT_LINE = 15  # lines of this many characters or fewer are the same by chance
# Rewriting these repairs nothing that a release ships as its own work.
_ROUTINE = re.compile(
    r"""(?:^|/) (?: vendor | third[_-]party | node_modules | \.github | \.?ci | \.circleci ) /
      | (?:^|/) (?: go\.(?:mod|sum) | [^/]*[.-]lock(?:\.\w+)? | \.(?:cirrus|travis|gitlab-ci)\.yml
                  | change(?:s|log)(?:\.(?:md|rst|txt))? ) $""",
    re.IGNORECASE | re.VERBOSE,
)
Pair = tuple[int, int]  # the positions of a fix and of an earlier change


def soon_after_in_the_same_files(
    branch: Branch, fixes: Collection[int], earlier: Iterable[int]
) -> list[Pair]:
    """The pairs that are worth comparing. Finding them needs no file's content."""
    commits = branch.commits
    if not (times := [commits[position].time for position in fixes]):
        return []
    start, end = min(times) - SOON, max(times)
    recent = [at for at in earlier if start <= commits[at].time <= end]
    recent = [at for at in recent if len(commits[at].parents) == 1]
    positions = list({*fixes, *recent})
    edits = branch.repo.objects.compare([branch.trees(position) for position in positions])
    paths = {
        position: [edit.path for edit in its if not _ROUTINE.search(edit.path)]
        for position, its in zip(positions, edits, strict=True)
        if len(its) <= MAX_FILES
    }
    touched_by = defaultdict(list)
    for position in recent:
        for path in paths.get(position, ()):
            touched_by[path].append(position)
    return [
        (fix, change)
        for fix in fixes
        for change in sorted({at for path in paths.get(fix, ()) for at in touched_by[path]})
        if change < fix and commits[fix].time - commits[change].time <= SOON
    ]


def rewriting(branch: Branch, pairs: Collection[Pair], contents: Contents) -> list[Pair]:
    """Those in which the fix takes out a line that the earlier change brought."""
    trees = [branch.trees(position) for position in sorted({at for pair in pairs for at in pair})]
    contents.fetch(trees, [], branch.tree)
    contents.read(trees)

    @cache
    def lines(position: int, sign: bytes, undoing: bytes) -> set[tuple[str, bytes]]:
        """Without those that only moved, or changed their indentation."""
        patch, found = contents.patch(branch.trees(position)), set()
        for edit in (edit for edit in patch.edits if not _ROUTINE.search(edit.path)):
            changed = patch.lines_of(edit)
            own = (line[1:] for line in changed if line.startswith(sign))
            found |= {(edit.path, line) for line in own if undoing + line not in changed}
        return {(path, line) for path, line in found if len(line) > _SHORT_LINE}

    return [(fix, at) for fix, at in pairs if lines(fix, b"-", b"+") & lines(at, b"+", b"-")]
