"""Where each release branch left the default branch."""

from collections.abc import Mapping
from dataclasses import dataclass

from backport.git.repository import DEPTHS, Repo
from backport.model.errors import BackportError


@dataclass(frozen=True)
class Cut:
    """The newest commit along the trunk's first parents that a branch has, if they share any."""

    commit: str | None
    time: int

    @property
    def commits(self) -> list[str]:
        return [self.commit] if self.commit else []


def find_cuts(repo: Repo, trunk: str, tips: Mapping[str, str]) -> dict[str, Cut]:
    """Fetches the trunk and the branches together, back to where they part."""
    cuts: dict[str, Cut] = {}
    for depth in DEPTHS:
        unknown = {name: tip for name, tip in tips.items() if name not in cuts}
        if not unknown:
            break
        with_trunk = [trunk] if repo.source is repo.target else []
        repo.target.fetch_commits([*with_trunk, *unknown.values()], depth)
        repo.source.fetch_commits([trunk], depth)
        cuts |= {name: cut for name, tip in unknown.items() if (cut := _cut(repo, trunk, tip))}
    if len(cuts) < len(tips):
        raise BackportError(
            f"A branch left the default branch more than {DEPTHS[-1]:,} commits ago.",
            "Leave it out of the audit.",
        )
    return cuts


def _cut(repo: Repo, trunk: str, tip: str) -> Cut | None:
    """None while the history that we have is too short to tell."""
    history = repo.history
    # Not the merge base, which moves whenever the release branch is merged back into the trunk.
    lacked = history.parents_in([trunk], [tip])
    own = history.parents_in([tip], [trunk])
    if not history.edge().isdisjoint({*lacked, *own}):
        return None
    line = [trunk]
    while line and line[0] in lacked:
        line = lacked[line[0]][:1]
    if line:
        return Cut(line[0], repo.objects.commit(line[0]).time)
    roots = (repo.objects.commit(oid).time for oid, parents in own.items() if not parents)
    return Cut(None, min(roots, default=0))
