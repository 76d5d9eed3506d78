"""Which repository a command is about: the one that it is told, or the clone's upstream."""

import argparse
import os
from dataclasses import dataclass, replace
from pathlib import Path

from backport.cli.credentials import find_token, no_token
from backport.config import inputs
from backport.git.own_git import OwnGit
from backport.git.own_remotes import CloneRemote, remotes_of
from backport.model.access import Server, Token
from backport.model.errors import BackportError
from backport.model.pulls import Repository
from backport.text.quoting import code, codes


@dataclass(frozen=True)
class Project:
    server: Server
    repo: Repository  # as GitHub describes it if there is a token; else only a name, perhaps ""
    token: Token | None
    git: OwnGit | None  # None outside a clone
    remotes: tuple[CloneRemote, ...]
    remote: str | None  # the clone's remote for `repo`, if it has one

    def remote_for(self, repo: str) -> str | None:
        same = (each for each in self.remotes if each.repo.casefold() == repo.casefold())
        return next((each.name for each in same if each.repo), None)

    def need_token(self) -> Token:
        """For commands that cannot do without GitHub."""
        if self.token is None:
            raise no_token()
        if not self.repo.name:
            where = f"No remote of this clone is on {self.server.web}."
            raise BackportError(
                where if self.git else "This folder is not a git clone.",
                "Pass `--repo OWNER/NAME`. For another server, set `GITHUB_SERVER_URL`.",
            )
        return self.token


def find_project(args: argparse.Namespace, *, online: bool = True) -> Project:
    """Asks GitHub only if `online` and there is a token."""
    server = Server.from_environment(os.environ)
    git = OwnGit(Path.cwd())
    in_clone = git.run("rev-parse", "--git-dir", check=False).status == 0
    remotes = tuple(remotes_of(git, server)) if in_clone else ()
    token = find_token(server) if online else None
    project = Project(server, Repository(""), token, git if in_clone else None, remotes, None)
    chosen = _chosen_remote(remotes, (args.remote or "").strip())
    if args.repo:
        name = repository_flag("--repo", args.repo)
        elsewhere = chosen.name if args.remote and chosen and not chosen.repo else None
        remote = elsewhere or project.remote_for(name)
        project = replace(project, repo=Repository(name), remote=remote)
    elif chosen:
        project = replace(project, repo=Repository(chosen.repo), remote=chosen.name)
    if token is None or not project.repo.name:
        return project
    if project.git:
        project.git.offer_token(server, token)
    return _described(project, token, may_be_a_fork=not args.repo)


def repository_flag(flag: str, typed: str) -> str:
    try:
        return inputs.repository(typed.strip())
    except ValueError as error:
        raise BackportError(f"`{flag}` {error}") from None


def _chosen_remote(remotes: tuple[CloneRemote, ...], name: str) -> CloneRemote | None:
    if not name:
        return next((remote for remote in remotes if remote.repo), remotes[0] if remotes else None)
    if found := next((remote for remote in remotes if remote.name == name), None):
        return found
    known = f"It has {codes([remote.name for remote in remotes])}." if remotes else ""
    raise BackportError(f"This clone has no remote named {code(name)}.", known)


def _described(project: Project, token: Token, may_be_a_fork: bool) -> Project:
    from backport.github.client import GitHub
    from backport.github.forks_api import Forks

    forks = Forks(project.server, token)
    standing = forks.standing(project.repo.name)
    if may_be_a_fork and (parent := standing.parent):
        # An organisation's fork is a project of its own, unless the clone has its parent too.
        owner = standing.repo.name.partition("/")[0]
        remote = project.remote_for(parent.name)
        if remote or GitHub(project.server, token, parent).issues.is_us(owner):
            return replace(project, repo=parent, remote=remote)
    return replace(project, repo=standing.repo)
