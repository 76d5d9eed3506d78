"""Opens the history that `missing` and `notes` read: the clone's, or else a fetched copy."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from backport.cli.project import Project
from backport.git.clone import Clone
from backport.git.own_remotes import known_default_branch
from backport.git.process import GitError
from backport.git.repository import Repo, temporary_repo
from backport.model.errors import BackportError
from backport.text.quoting import code

log = logging.getLogger(__name__)
CUT_SHORT = (
    "This clone is shallow and the range reaches past its edge, so this list is incomplete. "
    "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
)


@dataclass(frozen=True)
class Opened:
    repo: Repo
    commits: list[str]  # one for each name that was asked for
    trunk: str | None  # the default branch's tip


def needs_fetching(project: Project, named_repo: bool) -> bool:
    """Whether `--repo` names something other than the clone that we are in."""
    is_another = project.remote is None and any(remote.repo for remote in project.remotes)
    return named_repo and (project.git is None or is_another)


@contextmanager
def open_history(project: Project, names: Sequence[str], fetch: bool) -> Iterator[Opened]:
    """With `fetch`, it brings what the first two names do not have in common."""
    with (_fetched if fetch else _in_clone)(project, names) as opened:
        yield opened


@contextmanager
def _in_clone(project: Project, names: Sequence[str]) -> Iterator[Opened]:
    clone = Clone(Path.cwd())
    found = [clone.find(name, project.remote) for name in names]
    for name, _ in found:
        for caveat in filter(None, (clone.ambiguity(name), clone.staleness(name))):
            log.warning("%s", caveat)
    trunk = known_default_branch(project.git, project.remote) if project.git else None
    with clone.open() as repo:
        try:
            yield Opened(repo, [commit for _, commit in found], trunk)
        except GitError as error:
            if not clone.setting(f"remote.{project.remote or 'origin'}.promisor"):
                raise
            raise BackportError(
                "This partial clone lacks files that the comparison reads.",
                "Use a full clone, or run the command outside this one with `--repo OWNER/NAME`.",
            ) from error


@contextmanager
def _fetched(project: Project, names: Sequence[str]) -> Iterator[Opened]:
    with temporary_repo() as repo:
        remote = repo.connect("source", project.server, project.repo.name, project.need_token())
        repo.source = repo.target = remote
        heads = remote.heads()
        refs = heads if set(names) <= set(heads) else remote.tags() | heads
        commits = [refs.get(name, name) for name in names]
        for commit in commits:
            if not re.fullmatch(r"[0-9a-f]{40}", commit):
                raise BackportError(
                    f"{code(project.repo.name)} has no branch or tag named {code(commit)}.",
                    "Check the name. Outside a clone, a commit needs its full id.",
                )
        first, second, *others = commits
        for base, head in ((second, first), (first, second), *((other, first) for other in others)):
            repo.commits_between(remote, base, head)
        trunk = heads.get(project.repo.default_branch)
        remote.fetch_commits([trunk] if trunk else [], 1)
        yield Opened(repo, commits, trunk)
