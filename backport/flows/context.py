"""The clients that flows share, each made when it is first needed."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from typing import TypeVar

from backport.access import Server, Token
from backport.errors import BackportError
from backport.git.remote import Remote
from backport.git.repository import Repo, temporary_repo
from backport.github.client import GitHub
from backport.model.options import Options
from backport.model.outcomes import Mode
from backport.model.pulls import PullRequest, Repository
from backport.quoting import code
from backport.text.outcomes import View

T = TypeVar("T")


class Context(ExitStack):
    def __init__(
        self, server: Server, repo: Repository, tokens: tuple[Token, Token], options: Options
    ) -> None:
        super().__init__()
        self.server = server
        self.options = options
        self.github = GitHub(server, tokens[0], repo)
        self._tokens = tokens
        self._workers = ThreadPoolExecutor(2)
        self._listing: Future[dict[str, str]] | None = None
        self.target_name = options.targets.repository or repo.name
        self.is_cross_repo = not repo.is_named(self.target_name)

    def close(self) -> None:
        self._workers.shutdown(cancel_futures=True)
        super().close()

    @cached_property
    def target_github(self) -> GitHub:
        if not self.is_cross_repo:
            return self.github
        described = GitHub(self.server, self._tokens[1], Repository(self.target_name)).describe()
        return GitHub(self.server, self._tokens[1], described)

    @cached_property
    def repo(self) -> Repo:
        repo = self.enter_context(temporary_repo())
        repo.source = repo.connect("source", self.server, self.github.repo.name, self._tokens[0])
        repo.target = repo.source
        return repo

    @cached_property
    def target_remote(self) -> Remote:
        repo = self.repo
        if self.is_cross_repo:
            name = self.target_github.repo.name
            repo.target = repo.connect("target", self.server, name, self._tokens[1])
        assert isinstance(repo.target, Remote)
        return repo.target

    def meanwhile(self, work: Callable[[], T]) -> Future[T]:
        return self._workers.submit(work)

    def start_listing_heads(self) -> None:
        if not self.is_cross_repo:
            self._listing = self.meanwhile(self.target_remote.heads)

    def heads(self) -> dict[str, str]:
        """The target repository's branches, as of now or of `start_listing_heads`."""
        listing, self._listing = self._listing, None
        return listing.result() if listing else self.target_remote.heads()

    def is_status_only(self, source: PullRequest) -> bool:
        if not self.is_cross_repo or source.repo.private:
            return False
        try:
            return self.target_github.repo.private
        except BackportError:
            return True

    def refuse_if_exposing(self, source: PullRequest) -> None:
        target = self.target_github.repo
        exposing = self.is_cross_repo and source.repo.private and not target.private
        if exposing and not self.options.targets.allow_public:
            raise BackportError(
                f"{code(target.name)} is public and this repository is private.",
                "Set `allow_public_target: true` to publish the change there.",
            )

    def view(self, source: PullRequest, mode: Mode, status_only: bool) -> View:
        commit = source.merge_commit or source.head_sha
        tolerant = self.options.picking.ignore_line_ends
        return View(mode, self.server.web, source.repo.name, commit, status_only, tolerant)
