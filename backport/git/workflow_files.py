"""Reads the workflows that a commit holds, and the composite actions beside them."""

import os
import re

from backport.git.repository import Repo
from backport.git.workspace import Workspace

FOLDER = ".github/workflows"
_ROW = re.compile(r"100\d+ blob (\w+)\t((?:\.github/workflows/[^\0/]*|[^\0]*/action)\.ya?ml)\0")


def default_workflows(workspace: Workspace, tip: str | None) -> dict[str, bytes]:
    """`tip` is the default branch's, which an empty repository lacks."""
    if not tip:
        return {}
    workspace.source.fetch_commits([tip], 1)
    return workflows_at(workspace.repo, tip)


def workflows_at(repo: Repo, commit: str) -> dict[str, bytes]:
    """By path. Those that a partial clone lacks and cannot download are left out."""
    listing = os.fsdecode(repo.git.run("ls-tree", "-rz", commit, "--", ".github/").stdout)
    ids = {path: oid for oid, path in _ROW.findall(listing)}
    repo.need_blobs(ids.values())
    absent = repo.objects.missing(ids.values())
    return {path: repo.objects.read(oid) for path, oid in ids.items() if oid not in absent}
