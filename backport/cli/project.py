"""Which repository a command is about, and the settings that its workflow states."""

import logging
import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from backport.cli.credentials import find_token
from backport.config import inputs
from backport.formats.quoting import code, codes
from backport.git.own.process import OwnGit
from backport.git.own.remotes import CloneRemote, known_default_branch, remotes_of
from backport.git.repo import FOLDER, Clone, Workspace, default_workflows, workflows_at
from backport.model.errors import BackportError
from backport.model.github import Repository, Server, Token
from backport.model.options import Config

if TYPE_CHECKING:
    from backport.github.client import Sides

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Project:
    server: Server
    repo: Repository  # as GitHub describes it if there is a token; else only a name, perhaps ""
    token: Token | None
    git: OwnGit | None = None  # None outside a clone
    remotes: tuple[CloneRemote, ...] = ()
    remote: str | None = None  # the clone's remote for `repo`, if it has one

    @property
    def is_online(self) -> bool:
        """Whether GitHub can be asked about it."""
        return bool(self.token and self.repo.name)

    def remote_for(self, repo: str) -> str | None:
        same = (each for each in self.remotes if each.repo.casefold() == repo.casefold())
        return next((each.name for each in same if each.repo), None)

    def need_token(self) -> Token:
        """For commands that cannot do without GitHub."""
        if self.token is None:
            raise BackportError(
                "There is no token.",
                "Run `gh auth login`, or set `GH_TOKEN` "
                "(`GH_ENTERPRISE_TOKEN` for an Enterprise Server).",
            )
        if not self.repo.name:
            where = f"No remote of this clone is on {self.server.web}."
            raise BackportError(
                where if self.git else "This folder is not a git clone.",
                "Pass `--repo OWNER/NAME`. For another server, set `GITHUB_SERVER_URL`.",
            )
        return self.token

    def github(self, target_repository: str = "") -> "Sides":
        from backport.github.client import Sides  # slow to import

        return Sides(self.server, self.repo, (self.need_token(),) * 2, target_repository)

    def workspace(self) -> Workspace:
        return Workspace(self.server, self.repo.name, (self.need_token(),) * 2)

    def no_ref_named(self, name: str) -> BackportError:
        return BackportError(
            f"{code(self.repo.name)} has no branch or tag named {code(name)}.",
            "Check the name. Outside a clone, a commit needs its full id.",
        )


def find_project(repo: str | None, remote: str | None, *, online: bool = True) -> Project:
    """From `--repo` and `--remote`. Asks GitHub only if `online` and there is a token."""
    server = Server.from_environment(os.environ)
    git = OwnGit(Path.cwd())
    in_clone = git.run("rev-parse", "--git-dir", check=False).status == 0
    remotes = tuple(remotes_of(git, server)) if in_clone else ()
    token = find_token(server) if online else None
    project = Project(server, Repository(""), token, git if in_clone else None, remotes)
    chosen = _chosen_remote(remotes, (remote or "").strip())
    if repo:
        name = repository_flag("--repo", repo)
        elsewhere = chosen.name if remote and chosen and not chosen.repo else None
        its_remote = elsewhere or project.remote_for(name)
        project = replace(project, repo=Repository(name), remote=its_remote)
    elif chosen:
        project = replace(project, repo=Repository(chosen.repo), remote=chosen.name)
    if token is None or not project.repo.name:
        return project
    if project.git:
        project.git.offer_token(server, token)
    return _described(project, token, may_be_a_fork=not repo)


def repository_flag(flag: str, typed: str | None) -> str:
    """Empty if the flag was not given."""
    try:
        return inputs.repository(typed.strip()) if typed else ""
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
    from backport.github.client import Forks, GitHub

    forks = Forks(project.server, token)
    standing = forks.standing(project.repo.name)
    if may_be_a_fork and (parent := standing.parent):
        # An organisation's fork is a project of its own, unless the clone has its parent too.
        owner = standing.repo.name.partition("/")[0]
        remote = project.remote_for(parent.name)
        if remote or GitHub(project.server, token, parent).issues.is_us(owner):
            return replace(project, repo=parent, remote=remote)
    return replace(project, repo=standing.repo)


def project_config(project: Project, workflow: str | None) -> Config:
    files, branches = workflows_and_branches(project)
    settings, unread = shared_settings(files, workflow, project.repo.name, branches)
    return replace(config_of(settings, project.repo.name), unread=unread)


def config_of(settings: Mapping[str, str], repo: str) -> Config:
    if not settings:
        return Config()
    from backport.config.settings import config_from  # slow to import

    return config_from(settings, repo)


def workflows_and_branches(project: Project) -> tuple[dict[str, bytes], Collection[str]]:
    """Reads the server if there is a token, and else the workflows that the clone last fetched."""
    if project.is_online:
        log.debug("Reading the project's workflows.")
        with project.workspace() as workspace:
            heads = workspace.heads(project.repo)
            return default_workflows(workspace, heads.get(project.repo.default_branch)), heads
    if not project.git or not (tip := known_default_branch(project.git, project.remote)):
        return {}, ()
    with Clone(project.git.folder).open() as repo:
        return workflows_at(repo, tip), ()


def shared_settings(
    files: Mapping[str, bytes], workflow: str | None, repo: str, branches: Collection[str]
) -> tuple[dict[str, str], tuple[BackportError, ...]]:
    """And what could not be read. `files` are the default branch's workflows."""
    if not (files := chosen_workflow(files, workflow) if workflow else files):
        return {}, ()
    from backport.config.settings import exact_branches  # slow to import
    from backport.config.workflows import read_settings

    found = read_settings(files, chosen=bool(workflow))
    if workflow and not found.steps:
        nothing = BackportError(f"{code(workflow)} has no step that uses this action.")
        raise BackportError(found.unread[0].cause) if found.unread else nothing
    if len(found.rivals) > 1:
        raise BackportError(
            f"Several workflows backport with different settings: {codes(found.rivals)}.",
            "Choose one with `--workflow FILE`.",
        )
    for path in found.rivals:
        log.warning("%s has backport steps that disagree. The first one decides.", code(path))
    for step in found.steps:
        if step.expressions:
            reason = "only a workflow can work out an expression"
            log.warning(
                "Passed over %s in %s: %s.", codes(step.expressions), code(step.path), reason
            )
        if step.inputs.get("target_repository"):
            reason = "only your own flag can set it"
            log.warning("Passed over `target_repository` in %s: %s.", code(step.path), reason)
    where = codes(sorted({step.path for step in found.steps}))
    try:
        settings = {**found.inputs, **exact_branches(found.inputs, lambda: branches)}
        for warning in config_of(settings, repo).warnings:
            log.warning("In %s: %s", where, warning)
    except BackportError as error:
        raise BackportError(f"In {where}: {error}") from None
    return settings, found.unread


def chosen_workflow(files: Mapping[str, bytes], workflow: str) -> dict[str, bytes]:
    """A path that starts with `./` or `/` is never among `files`, so it is read from the disk."""
    workflow = workflow.strip()
    for path in (workflow, *(f"{FOLDER}/{workflow}{end}" for end in ("", ".yml", ".yaml"))):
        if path in files:
            return {path: files[path]}
    try:
        return {workflow: Path(workflow).read_bytes()}
    except OSError:
        raise BackportError(
            f"There is no workflow {code(workflow)}, on the default branch or here.",
            f"The default branch has {codes(files)}." if files else "Check the name.",
        ) from None
