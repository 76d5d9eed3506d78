"""The temporary repository and its remotes, each made when it is first needed."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property

from backport.git.remote import Remote
from backport.git.repository import Repo, temporary_repo
from backport.model.access import Server, Token


class Workspace(ExitStack):
    def __init__(self, server: Server, source: str, token: Token) -> None:
        super().__init__()
        self._connection = server, source, token
        self._listing: Future[dict[str, str]] | None = None

    @cached_property
    def repo(self) -> Repo:
        return self.enter_context(temporary_repo())

    @cached_property
    def source(self) -> Remote:
        self.repo.source = self.repo.target = remote = self.repo.connect(
            "source", *self._connection
        )
        return remote

    def start_listing(self) -> None:
        """Asks for the source's branches now, so that the answer is there when it is wanted."""
        if self._listing is None:
            heads = self.source.heads
            self._listing = self.enter_context(ThreadPoolExecutor(1)).submit(heads)

    def source_heads(self) -> dict[str, str]:
        listing, self._listing = self._listing, None
        return listing.result() if listing else self.source.heads()
