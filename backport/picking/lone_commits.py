"""What a commit that belongs to no pull request landed."""

from dataclasses import replace

from backport.git.repository import Repo
from backport.model.commits import Change, Commit, Landed
from backport.picking.merging import merge_all, trees_of
from backport.picking.message import with_co_authors
from backport.text.titles import ADVISORY_MERGE


def landed_by(repo: Repo, commit: Commit) -> Landed:
    """GitHub merges a security advisory's fix under a subject that says nothing of it."""
    whole = Change.of(commit)
    if not ADVISORY_MERGE.match(commit.subject):
        return Landed.of(commit)
    if len(commit.parents) == 1:  # a squash, whose body has the real messages
        message = commit.message.strip().partition("\n")[2].strip().removeprefix("* ")
        is_only_trailers = message.partition(":")[0].casefold().endswith("-by")
        real = (
            replace(commit, message=f"{message}\n") if message and not is_only_trailers else commit
        )
        return Landed((replace(whole, commit=real),), whole)
    side = repo.commits_between(repo.source, *commit.parents[:2])
    own = [each for each in side if len(each.parents) == 1] or [commit]
    changes = tuple(map(Change.of, own))
    before, after = trees_of(repo.objects, whole)
    if merge_all(repo, changes, before) == after:
        return Landed(changes, whole)
    message = with_co_authors("\n\n".join(c.message.strip() for c in own), own[0].author, own)
    return Landed((replace(whole, commit=replace(own[0], id=commit.id, message=message)),), whole)
