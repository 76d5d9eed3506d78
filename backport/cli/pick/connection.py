"""The person's clone, joined to the engine and to the repositories at both ends."""

import logging
from contextlib import ExitStack
from functools import cached_property

from backport.cli.project import Project
from backport.git.clone import Clone
from backport.git.own_git import OwnGit
from backport.git.own_supply import OwnSupply
from backport.git.process import GitError
from backport.github.sides import Sides
from backport.model.pulls import DEFAULT_TOKEN_LOGIN

log = logging.getLogger(__name__)


class Connection(ExitStack):
    def __init__(self, project: Project, git: OwnGit, target_repository: str) -> None:
        super().__init__()
        self.project = project
        self._git = git
        if project.token:
            git.offer_token(project.server, project.token)
        self.repo = self.enter_context(Clone(git.folder).open())
        self.source = self.target = self.supply(project.repo.name, project.remote)
        if target_repository and not project.repo.is_named(target_repository):
            self.target = self.supply(target_repository)
        self.repo.source, self.repo.target = self.source, self.target
        self._heads: dict[str, dict[str, str]] = {}
        self.may_work_offline = False

    def supply(self, repo: str, remote: str | None = None) -> OwnSupply:
        """Through the clone's remote for it if there is one, which may use SSH."""
        url = self.project.server.git_url(repo) if repo else ""
        return OwnSupply(self._git, self.repo, remote or self.project.remote_for(repo) or url, repo)

    def supply_for_pushing(self, repo: str, remote: str | None) -> OwnSupply:
        """It reads the address that it pushes to, which a remote's fetch address may not be."""
        for each in self.project.remotes:
            if each.name == remote and each.pushes_to != each.repo:
                remote = self._git.run("remote", "get-url", "--push", "--", each.name).text
        address = remote or self.project.server.git_url(repo)
        if address == self.target.address:
            return self.target
        return OwnSupply(self._git, self.repo, address, repo)

    def setting(self, key: str) -> str:
        return self._git.setting(key)

    @cached_property
    def github(self) -> Sides:
        project, token = self.project, self.project.need_token()
        github = Sides(project.server, project.repo, (token, token), self.target.repository)
        github.source.issues.also_ours.add(DEFAULT_TOKEN_LOGIN)
        return github

    def branches(self, supply: OwnSupply) -> dict[str, str]:
        return {name: tip for name, tip in self._listed(supply).items() if name != "HEAD"}

    def default_tip(self) -> str | None:
        heads = self._listed(self.source)
        names = (self.project.repo.default_branch, "HEAD", "main", "master")
        return next((heads[name] for name in names if name in heads), None)

    def _listed(self, supply: OwnSupply) -> dict[str, str]:
        if (name := supply.repository) not in self._heads:
            try:
                self._heads[name] = supply.heads() if supply.address else supply.last_seen_heads()
            except GitError as error:
                if not self.may_work_offline:
                    raise
                log.warning("%s The branches are taken as this clone last saw them.", error.cause)
                self._heads[name] = supply.last_seen_heads()
                supply.address = ""
        return self._heads[name]
