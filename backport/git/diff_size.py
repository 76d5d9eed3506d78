"""How large a change is."""

import re

from backport.git.objects import Pair
from backport.git.repository import Repo
from backport.model.hints import Size


def size_of(repo: Repo, trees: Pair) -> Size:
    """The files' contents must have been fetched. A binary file counts no lines."""
    listing = repo.git.run("diff-tree", "-r", "-z", "--no-renames", "--numstat", *trees).stdout
    rows = re.findall(rb"(\d*)-?\t(\d*)-?\t[^\0]*\0", listing)
    added, removed = (sum(int(row[side] or 0) for row in rows) for side in (0, 1))
    return Size(len(rows), added, removed)
