"""The clients that flows share, each made when it is first needed."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar

from backport.git.remote import Remote
from backport.git.repository import Repo
from backport.git.workspace import Workspace
from backport.github.client import GitHub
from backport.model.access import Server, Token
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.outcomes import Mode
from backport.model.pulls import PullRequest, Repository
from backport.text.quoting import code
from backport.text.target_rows import View

T = TypeVar("T")


class Context:
    def __init__(
        self,
        server: Server,
        repo: Repository,
        tokens: tuple[Token, Token],
        options: Config,
        workspace: Workspace,
    ) -> None:
        self.server = server
        self.options = options
        self.github = GitHub(server, tokens[0], repo)
        self.target_name = options.targets.repository or repo.name
        self.is_cross_repo = not repo.is_named(self.target_name)
        self._tokens = tokens
        self._workspace = workspace
        # One worker, as GitHub asks for requests to be made in turn.
        self._worker = ThreadPoolExecutor(1)

    @cached_property
    def target_github(self) -> GitHub:
        if not self.is_cross_repo:
            return self.github
        described = GitHub(self.server, self._tokens[1], Repository(self.target_name)).describe()
        return GitHub(self.server, self._tokens[1], described)

    @property
    def repo(self) -> Repo:
        return self._workspace.repo

    @cached_property
    def target_remote(self) -> Remote:
        remote = self._workspace.source
        if self.is_cross_repo:
            name = self.target_github.repo.name
            self.repo.target = remote = self.repo.connect(
                "target", self.server, name, self._tokens[1]
            )
        return remote

    def meanwhile(self, work: Callable[[], T]) -> Future[T]:
        """For API reads that can overlap a fetch. They run in the order given."""
        return self._worker.submit(work)

    def heads(self) -> dict[str, str]:
        """The target repository's branches. This also connects `repo` to both sides."""
        remote = self.target_remote
        return remote.heads() if self.is_cross_repo else self._workspace.source_heads()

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
        return View(
            mode, self.server.web, source.repo.name, source.number, commit, status_only, tolerant
        )
