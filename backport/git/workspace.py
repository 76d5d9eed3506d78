"""The temporary repository and its remotes, each made when it is first needed."""

from contextlib import ExitStack
from functools import cached_property

from backport.git.remote import Remote
from backport.git.repository import Repo, temporary_repo
from backport.model.access import Server, Token
from backport.model.pulls import Repository


class Workspace(ExitStack):
    def __init__(self, server: Server, source: str, tokens: tuple[Token, Token]) -> None:
        super().__init__()
        self._server = server
        self._source_name = source
        self._tokens = tokens
        self._other: Remote | None = None
        self._heads: dict[str, str] | None = None
        self.last_heads: dict[str, str] = {}  # good enough for telling which names are branches

    @cached_property
    def repo(self) -> Repo:
        return self.enter_context(temporary_repo())

    @cached_property
    def source(self) -> Remote:
        remote = self.repo.connect("source", self._server, self._source_name, self._tokens[0])
        self.repo.source = self.repo.target = remote
        return remote

    def remote(self, target: Repository) -> Remote:
        """This also connects `repo` to both sides."""
        source = self.source
        if self._other is None and not target.is_named(self._source_name):
            self._other = self.repo.connect("target", self._server, target.name, self._tokens[1])
            self.repo.target = self._other
        return self._other or source

    def heads(self, target: Repository) -> dict[str, str]:
        """The target repository's branches, listed once until `expire_heads` is called."""
        if self._heads is None:
            self._heads = self.remote(target).heads()
        return self._heads

    def expire_heads(self) -> None:
        self.last_heads = self._heads or self.last_heads
        self._heads = None
