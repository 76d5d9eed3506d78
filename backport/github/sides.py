"""The clients for both ends of a backport, which are usually one repository."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar

from backport.github.client import GitHub
from backport.model.access import Server, Token
from backport.model.errors import BackportError
from backport.model.pulls import Repository

T = TypeVar("T")


class Sides:
    def __init__(
        self, server: Server, repo: Repository, tokens: tuple[Token, Token], target_name: str
    ) -> None:
        self.server = server
        self.source = GitHub(server, tokens[0], repo)
        self.target_name = target_name or repo.name
        self.is_cross_repo = not repo.is_named(self.target_name)
        self._target_token = tokens[1]
        # One worker, as GitHub asks for requests to be made in turn.
        self._worker = ThreadPoolExecutor(1)

    @cached_property
    def target(self) -> GitHub:
        if not self.is_cross_repo:
            return self.source
        described = GitHub(self.server, self._target_token, Repository(self.target_name)).describe()
        return GitHub(self.server, self._target_token, described)

    def meanwhile(self, work: Callable[[], T]) -> Future[T]:
        """For API reads that can overlap a fetch. They run in the order given."""
        return self._worker.submit(work)

    def is_status_only(self, source: Repository) -> bool:
        """Whether the source is public and the target may be private."""
        if not self.is_cross_repo or source.private:
            return False
        try:
            return self.target.repo.private
        except BackportError:
            return True
