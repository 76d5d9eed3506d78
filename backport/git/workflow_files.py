"""Reads the workflows that a commit holds."""

import os
import re

from backport.git.repository import Repo

FOLDER = ".github/workflows"
_ROW = re.compile(r"100\d+ blob (\w+)\t([^\0]*\.ya?ml)\0")


def workflows_at(repo: Repo, commit: str) -> dict[str, bytes]:
    """By path. Those that a partial clone lacks and cannot download are left out."""
    listing = os.fsdecode(repo.git.run("ls-tree", "-z", commit, "--", f"{FOLDER}/").stdout)
    ids = {path: oid for oid, path in _ROW.findall(listing)}
    repo.need_blobs(ids.values())
    absent = repo.objects.missing(ids.values())
    return {path: repo.objects.read(oid) for path, oid in ids.items() if oid not in absent}
