"""The repositories that a pick reads and pushes to, as the person's clone reaches them."""

import logging
from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property

from backport.cli.pick.journal import Choices
from backport.cli.project import Project
from backport.failures import attempt
from backport.formats.quoting import code
from backport.git.own.process import OwnGit
from backport.git.own.remotes import OwnSupply
from backport.git.process import GitError
from backport.git.repo import Clone
from backport.github.client import Forks, RepoStanding, Sides
from backport.github.pulls import Pulls
from backport.github.transport import ignoring
from backport.model.errors import BackportError
from backport.model.github import PullRequest, Repository, is_bot

log = logging.getLogger(__name__)


class Connection(ExitStack):
    def __init__(self, project: Project, git: OwnGit, target_repository: str) -> None:
        super().__init__()
        self.project = project
        self.git = git
        if project.token:
            git.offer_token(project.server, project.token)
        self.repo = self.enter_context(Clone(git.folder).open())
        self.source = self.target = self.supply(project.repo.name, project.remote)
        if target_repository and not project.repo.is_named(target_repository):
            self.target = self.supply(target_repository)
        # What a source's number needs before it, in the repository that gets the backports.
        self.source_prefix = "" if self.target is self.source else project.repo.name
        self.repo.source, self.repo.target = self.source, self.target
        self._heads: dict[str, dict[str, str]] = {}
        self.may_work_offline = False

    def supply(self, repo: str, remote: str | None = None) -> OwnSupply:
        """Through the clone's remote for it if there is one, which may use SSH."""
        url = self.project.server.git_url(repo) if repo else ""
        return OwnSupply(self.git, self.repo, remote or self.project.remote_for(repo) or url, repo)

    def supply_for_pushing(self, repo: str, remote: str | None) -> OwnSupply:
        """It reads the address that it pushes to, which a remote's fetch address may not be."""
        for each in self.project.remotes:
            if each.name == remote and each.pushes_to != each.repo:
                remote = self.git.run("remote", "get-url", "--push", "--", each.name).text
        address = remote or self.project.server.git_url(repo)
        if address == self.target.address:
            return self.target
        return OwnSupply(self.git, self.repo, address, repo)

    @cached_property
    def github(self) -> Sides:
        return self.project.github(self.target.repository)

    def default_tip(self) -> str | None:
        heads = self.branches(self.source)
        names = (self.project.repo.default_branch or self.source.default_branch(), "main", "master")
        return next((heads[name] for name in names if name in heads), None)

    def add_local_targets(self, names: Collection[str]) -> None:
        """A branch that only the clone has, as for a fix under embargo, will do if we push none."""
        heads, seen = self.branches(self.target), self.target.last_seen_heads()
        local = (name for name in names if name not in heads and name in seen)
        heads.update({name: seen[name] for name in local})

    def branches(self, supply: OwnSupply) -> dict[str, str]:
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


@dataclass(frozen=True)
class Destination:
    repo: Repository
    supply: OwnSupply

    def head(self, branch: str) -> str:
        """How GitHub names a branch across forks."""
        return f"{self.repo.name.partition('/')[0]}:{branch}"

    def open_pull(self, pulls: Pulls, branch: str, target: str) -> PullRequest | None:
        listed = pulls.search(state="open", head=self.head(branch), base=target)
        return next((pull for pull in listed if pull.head == branch), None)


class Destinations:
    def __init__(self, connection: Connection, choices: Choices) -> None:
        self._connection = connection
        self._choices = choices
        self._project = project = connection.project
        self._forks = Forks(project.server, project.need_token())
        self._target = self._forks.standing(connection.github.target_name)
        self.can_write = self._can_write()
        # An address such as `no_push` is how a maintainer guards against pushing to the project.
        own = [each for each in project.remotes if self._target.repo.is_named(each.repo)]
        is_open = any(self._target.repo.is_named(each.pushes_to) for each in project.remotes)
        self._guarded = own[0].name if own and not is_open else None
        self.can_push = self.can_write and not self._guarded

    def usual(self) -> Destination:
        named = self._choices.remote or self._connection.git.setting("remote.pushDefault")
        for remote in self._project.remotes:
            if remote.name == named and (standing := self._fork_standing(remote.pushes_to)):
                return self._checked(standing.repo, remote.name)
        if self.can_write and self._guarded and isinstance(attempt(self.fork), BackportError):
            return self.upstream()  # by that address, which may only be one that we cannot place
        return self.upstream() if self.can_push else self.fork()

    def holding(self, pull: PullRequest) -> Destination:
        """Where the branch of an open pull request is."""
        if not pull.from_fork:
            return self.upstream()
        usual = self.usual()
        return self.fork() if usual.repo == self._target.repo else usual

    def upstream(self) -> Destination:
        repo = self._target.repo
        remotes = [each for each in self._project.remotes if repo.is_named(each.pushes_to)]
        remotes.sort(key=lambda remote: remote.name != self._choices.remote)
        if remotes:
            return self._checked(repo, remotes[0].name)
        # A remote that we cannot place, such as a mirror, is taken at the person's word.
        unplaced = [each.name for each in self._project.remotes if not each.repo]
        is_named = self._choices.remote in unplaced and not self._connection.github.is_cross_repo
        return self._checked(repo, self._choices.remote if is_named else self._guarded)

    def fork(self) -> Destination:
        target, me = self._target.repo, self._connection.github.target.issues.viewer()
        remotes = {remote.pushes_to: remote.name for remote in reversed(self._project.remotes)}
        names = [*reversed(remotes), f"{me}/{target.name.partition('/')[2]}"]
        for name in sorted(names, key=lambda name: not _is_owner(me, name)):
            standing = self._fork_standing(name)
            # With no remote for it, only GitHub's word shows that it is a fork.
            is_known = standing and (standing.parent or name in remotes)
            if standing and is_known and (_is_owner(me, name) or standing.can_push):
                return self._checked(standing.repo, remotes.get(name))
        if self._target.can_push is None and not self.can_write:
            return self.upstream()  # a role is not all that can grant a push
        raise BackportError(
            f"You cannot push to {code(target.name)}, and no fork of yours was found.",
            "Fork it and add the fork as a remote, or pass `--no-push`.",
        )

    def _can_write(self) -> bool:
        """If GitHub does not say, the push will, and the fork then gets its turn."""
        if self._target.can_push is not None:
            return self._target.can_push
        github = self._connection.github.target
        me = github.issues.viewer()
        return is_bot(me) or attempt(lambda: github.can_write(me)) is not False

    def _fork_standing(self, name: str) -> RepoStanding | None:
        target = self._target
        standing = None
        if name and not target.repo.is_named(name):
            with ignoring(403, 404):
                standing = self._forks.standing(name)
        if standing is None:
            return None
        if standing.parent:
            return standing if target.repo.is_named(standing.parent.name) else None
        is_namesake = name.partition("/")[2] == target.repo.name.partition("/")[2]
        is_above = target.parent and target.parent.is_named(name)
        is_source = self._project.repo.is_named(name)
        return standing if is_namesake and not is_above and not is_source else None

    def _checked(self, repo: Repository, remote: str | None) -> Destination:
        public = next((each for each in (self._target.repo, repo) if not each.private), None)
        if self._project.repo.private and public and not self._choices.allow_public_target:
            raise BackportError(
                f"{code(public.name)} is public and {code(self._project.repo.name)} is private.",
                "Pass `--allow-public-target` to publish the change there.",
            )
        return Destination(repo, self._connection.supply_for_pushing(repo.name, remote))


def _is_owner(login: str, repo: str) -> bool:
    return repo.partition("/")[0].casefold() == login.casefold()
