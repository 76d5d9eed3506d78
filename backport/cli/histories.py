"""Opens the history that `missing` and `notes` read: the clone's, or else a fetched copy."""

import argparse
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from backport.arrivals.branch import Branch
from backport.audit.credits import credits_of
from backport.cli.project import Project, find_project, project_config
from backport.git.own.remotes import known_default_branch
from backport.git.process import GitError
from backport.git.repo import Clone, Repo
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.lists import Credit
from backport.model.pairs import Standing

log = logging.getLogger(__name__)
Read = tuple[Repo, list[str], str | None]  # the first three fields of `Opened`


@dataclass(frozen=True)
class Opened:
    repo: Repo
    commits: list[str]  # one for each name that was asked for
    trunk: str | None  # the default branch's tip
    project: Project
    needs_github: bool

    def credits(
        self, branch: Branch, positions: Sequence[int]
    ) -> tuple[dict[int, list[Credit]], list[PullRequest] | None]:
        """And the pull requests that were read for them, or None if GitHub had no say."""
        project = self.project
        log.debug("Tracing backports to their originals.")
        credits = credits_of(branch, positions, self.trunk, project.repo.name)
        if not project.is_online:
            return credits, None
        from backport.audit.credits_from_github import with_pull_requests

        try:
            return with_pull_requests(credits, branch, project.github().source.pulls)
        except BackportError as error:
            _do_without_github(error, self.needs_github)
            return credits, None

    def standings(
        self, branch: str, pulls: Sequence[PullRequest], workflow: str
    ) -> dict[int | None, Standing]:
        from backport.audit.credits_from_github import standings_on
        from backport.pairs.gather import Clients

        project = self.project
        try:
            with project.workspace() as workspace:
                clients = Clients(workspace, project.github(), project_config(project, workflow))
                return standings_on(branch.removeprefix(f"{project.remote}/"), pulls, clients)
        except BackportError as error:
            log.warning("%s What is open or was skipped is not marked.", error.cause)
            return {}


@contextmanager
def open_history(
    args: argparse.Namespace, names: Sequence[str], needs_github: bool = False
) -> Iterator[Opened]:
    """Outside the project's clone, it fetches what the first two names do not have in common."""
    project = find_project(args.repo, args.remote, online=False)
    is_another = project.remote is None and any(remote.repo for remote in project.remotes)
    fetch = bool(args.repo) and (project.git is None or is_another)
    if args.offline and fetch:
        raise BackportError("`--offline` needs a clone of the repository.", "Run it inside one.")
    if args.offline and needs_github:
        raise BackportError("Only GitHub knows labels.", "Leave out `--offline`.")
    if not args.offline and (project.repo.name or needs_github):
        try:
            project = find_project(args.repo, args.remote)
        except BackportError as error:
            _do_without_github(error, needs_github or fetch)
    if needs_github:
        project.need_token()
    with (_fetched if fetch else _in_clone)(project, names) as read:
        yield Opened(*read, project, needs_github)


def _do_without_github(error: BackportError, is_needed: bool) -> None:
    if is_needed:
        raise error
    log.warning("%s Titles and authors are as git has them.", error.cause)


@contextmanager
def _in_clone(project: Project, names: Sequence[str]) -> Iterator[Read]:
    clone = Clone(Path.cwd())
    found = [clone.find(name, project.remote) for name in names]
    for name, _ in found:
        for caveat in filter(None, (clone.ambiguity(name), clone.staleness(name))):
            log.warning("%s", caveat)
    trunk = known_default_branch(project.git, project.remote) if project.git else None
    if default := project.repo.default_branch:  # only GitHub knows it for sure
        with suppress(BackportError):
            trunk = clone.find(f"{project.remote}/{default}" if project.remote else default)[1]
    with clone.open() as repo:
        try:
            yield repo, [commit for _, commit in found], trunk
        except GitError as error:
            if not clone.setting(f"remote.{project.remote or 'origin'}.promisor"):
                raise
            raise BackportError(
                "This partial clone lacks files that the comparison reads.",
                "Use a full clone, or run the command outside this one with `--repo OWNER/NAME`.",
            ) from error


@contextmanager
def _fetched(project: Project, names: Sequence[str]) -> Iterator[Read]:
    with project.workspace() as workspace:
        remote, repo = workspace.source, workspace.repo
        heads = remote.heads()
        refs = heads if set(names) <= set(heads) else remote.tags() | heads
        commits = [refs.get(name, name) for name in names]
        for commit in commits:
            if not re.fullmatch(r"[0-9a-f]{40}", commit):
                raise project.no_ref_named(commit)
        first, second, *others = commits
        for base, head in ((second, first), (first, second), *((other, first) for other in others)):
            repo.commits_between(remote, base, head)
        trunk = heads.get(project.repo.default_branch)
        remote.fetch_commits([trunk] if trunk else [], 1)
        yield repo, commits, trunk
