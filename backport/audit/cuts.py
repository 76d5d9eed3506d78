"""Where each release branch left the default branch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from backport.formats.claims import own_pull
from backport.git.repo import DEPTHS, Repo
from backport.model.commits import Commit
from backport.model.errors import BackportError


@dataclass(frozen=True)
class Cut:
    """Where the first parents of a branch meet those of the trunk, if they ever do."""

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
        line = repo.history.first_parents(trunk)
        cuts |= {name: cut for name, tip in unknown.items() if (cut := _cut(repo, line, tip))}
    if len(cuts) < len(tips):
        raise BackportError(
            f"A branch left the default branch more than {DEPTHS[-1]:,} commits ago.",
            "Leave it out of the audit.",
        )
    return cuts


def _cut(repo: Repo, trunk_line: Sequence[str], tip: str) -> Cut | None:
    """None while the history that we have is too short to tell."""
    history, trunk = repo.history, trunk_line[0]
    own = history.first_parents(tip)
    cut = _oldest_parting(repo, trunk_line, {oid: age for age, oid in enumerate(own)})
    if not history.edge().isdisjoint(history.parents_in([trunk, tip], [cut] if cut else [])):
        return None
    return Cut(cut, repo.objects.commit(cut or own[-1]).time)


def _oldest_parting(repo: Repo, line: Sequence[str], ages: Mapping[str, int]) -> str | None:
    """Not the merge base, which moves with each merge between the two, even an empty one."""
    at = next((at for at, oid in enumerate(line) if oid in ages), None)
    if at is None:
        return None
    if at and _may_be_a_merge_up(after := repo.objects.commit(line[at - 1])):
        other = _oldest_parting(repo, repo.history.first_parents(after.parents[1]), ages)
        return other if other and ages[other] > ages[line[at]] else line[at]
    return line[at]


def _may_be_a_merge_up(commit: Commit) -> bool:
    """A merge that was made on the branch and pushed to the trunk has the trunk as its side."""
    return len(commit.parents) > 1 and own_pull(commit.message) is None
