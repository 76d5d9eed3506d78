"""Several commits as one, for when they conflict one by one and their sum does not."""

from dataclasses import replace

from backport.git.repository import Repo
from backport.model.commits import Change, Landed
from backport.picking.merging import merge_all, trees_of
from backport.picking.message import with_co_authors, with_trailers


def net_change(repo: Repo, landed: Landed) -> Change | None:
    """None if the commits do not add up to the whole, as when merge commits were skipped."""
    before, after = trees_of(repo.objects, landed.whole)
    if merge_all(repo, landed.changes, before) != after:
        return None
    commits = [change.commit for change in landed.changes]
    message = "\n\n".join(commit.message.strip() for commit in commits)
    message = with_co_authors(message, commits[0].author, commits)
    # The last commit's line is added when the change is committed.
    originals = [f"(cherry picked from commit {commit.id})" for commit in commits[:-1]]
    message = with_trailers(message, originals)
    return replace(landed.whole, commit=replace(commits[0], id=commits[-1].id, message=message))
