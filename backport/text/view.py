"""Where a report is read, and what it may show."""

from dataclasses import dataclass

from backport.model.errors import BackportError
from backport.model.outcomes import Outcome
from backport.text.recipes import Places


@dataclass(frozen=True)
class View:
    previewing: bool = False  # the source is still open
    server: str = ""  # empty in a local clone
    source_repo: str = ""
    source_number: int = 0
    source_commit: str = ""
    status_only: bool = False
    ignore_line_ends: bool = False
    follow_up: bool = False  # we try again by ourselves when the branch moves

    def places(self, outcome: Outcome) -> Places:
        repos = (self.source_repo, outcome.target.repo)
        source, target = (self.server and f"{self.server}/{repo}.git" for repo in repos)
        return Places(source, target, outcome.target.branch, outcome.branch, self.source_commit)

    def prefix(self, outcome: Outcome) -> str:
        repo = outcome.target.repo
        return "" if repo.casefold() == self.source_repo.casefold() else repo

    def link(self, outcome: Outcome) -> str:
        return f"{self.prefix(outcome)}#{outcome.backport.number}" if outcome.backport else ""

    def explain(self, error: BackportError) -> str:
        shown = BackportError(error.cause, error.fix, error.link) if self.status_only else error
        return str(shown)
