"""Which lines differ between two versions of a file, for many files from one process."""

from collections.abc import Sequence

from backport.git.objects import Entry
from backport.git.patches import LineEdit, hunks, hunks_by_blobs
from backport.git.repository import Repo


def line_edits(repo: Repo, versions: Sequence[tuple[bytes, bytes]]) -> list[list[LineEdit]]:
    """For each pair of an old and a new text, its edits in order."""
    if all(old == new for old, new in versions):
        return [[] for _ in versions]
    objects = repo.objects
    blobs = [(objects.write("blob", old), objects.write("blob", new)) for old, new in versions]

    def folder(side: int) -> str:
        files = {str(index): Entry("100644", pair[side]) for index, pair in enumerate(blobs)}
        return objects.with_entries(None, files)

    options = ("-U0", "--text", "--full-index", "--no-renames")
    found = hunks_by_blobs(repo.git.run("diff-tree", *options, folder(0), folder(1)).stdout)
    return [[edit for edit, _ in hunks(found.get(pair, b""))] for pair in blobs]
