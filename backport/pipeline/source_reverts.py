"""Whether a source's own base has taken the change back since."""

from dataclasses import dataclass

from backport.github.client import GitHub
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.model.pulls import LoggedCommit, PullRequest
from backport.text.quoting import code
from backport.text.revert_claims import standing_revert

REVERT_HORIZON = 1000


@dataclass(frozen=True)
class LaterCommits:
    """Those that came after a source on its base."""

    source: PullRequest
    commits: tuple[LoggedCommit, ...] = ()
    doubts: tuple[str, ...] = ()
    failure: BackportError | None = None

    def revert_of(self, landed: Landed) -> LoggedCommit | None:
        return standing_revert(self.commits, self.source, landed.ids)


def later_commits(source: PullRequest, tip: str | None, github: GitHub) -> LaterCommits:
    """`tip` is the base's, as an id or a name, or None if that branch is gone."""
    if not source.merge_commit or tip in (None, source.merge_commit):
        return LaterCommits(source)
    base = code(source.lands_on)
    try:
        commits = github.commits_after(source.merge_commit, str(tip), REVERT_HORIZON)
    except BackportError as error:
        doubt = f"Could not check whether {base} has since reverted this change. {error.cause}"
        return LaterCommits(source, doubts=(doubt,), failure=error)
    doubt = f"Only the next {REVERT_HORIZON:,} commits on {base} were searched for a revert."
    return LaterCommits(source, tuple(commits), (doubt,) if len(commits) == REVERT_HORIZON else ())
