"""One repository on GitHub, the two at the ends of a backport, and their forks."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from urllib.parse import quote

from backport.formats.quoting import code
from backport.github.comments import DashboardIssue
from backport.github.issues import Issues
from backport.github.payloads import logged_commit, repository
from backport.github.pulls import Pulls
from backport.github.transport import ApiError, Purpose, Transport, ignoring
from backport.model.errors import BackportError
from backport.model.github import (
    DEFAULT_TOKEN_LOGIN,
    LoggedCommit,
    Repository,
    Server,
    Token,
    is_bot,
)


class GitHub:
    def __init__(self, server: Server, token: Token, repo: Repository) -> None:
        self.repo = repo
        self._api = Transport(server, token)
        self._path = f"/repos/{repo.name}"
        self._at_terminal = token.at_terminal
        self._insiders: set[str] = set()  # who belongs to the project, by all that we have read
        self.guesses_writers = False  # GitHub has refused to tell us people's permissions
        self.pulls = Pulls(self._api, repo, self._insiders)
        self.issues = Issues(self._api, repo.name, self._insiders)
        self.dashboard = DashboardIssue(self._api, repo.name, self.issues)
        self.reading_ahead = self._api.reading_ahead
        self._permission = cache(self._ask_permission)

    @property
    def requests_left(self) -> int | None:
        return self._api.remaining

    def describe(self) -> Repository:
        purpose = Purpose(f"read the repository {code(self.repo.name)}", "contents: write")
        return repository(self._api.call("GET", self._path, purpose))

    def is_us_or_a_writer(self, user: str) -> bool:
        return user == DEFAULT_TOKEN_LOGIN or self.can_write(user) or self.issues.is_us(user)

    def can_write(self, user: str) -> bool:
        """GitHub tells only those who can push. For anyone else, belonging here has to do."""
        if is_bot(user):
            return False
        if permission := self._permission(user):
            return permission in ("admin", "maintain", "write")
        return user in self._insiders

    def _ask_permission(self, user: str) -> str | None:
        if self.guesses_writers:
            return None
        path = f"{self._path}/collaborators/{quote(user, safe='')}/permission"
        try:
            answer = self._api.call("GET", path, Purpose("check a permission", "metadata: read"))
        except ApiError as error:
            if error.status == 404:
                return "none"
            # The Action must not guess: it would lend its token to people who may only triage.
            if error.status != 403 or not self._at_terminal:
                raise
            self.guesses_writers = True
            return None
        return str(answer["permission"])

    def commit(self, name: str) -> LoggedCommit | None:
        """None if the repository has no such commit."""
        path = f"{self._path}/commits/{quote(name, safe='')}"
        with ignoring(404, 422):
            data = self._api.call("GET", path, Purpose("read a commit", "contents: read"))
            return logged_commit(data)
        return None

    def switches(self) -> dict[str, bool]:
        """The repository's settings that are on or off, as far as the token may see them."""
        purpose = Purpose("read the repository's settings", "administration: read")
        settings = self._api.call("GET", self._path, purpose)
        with ignoring(403, 404):  # only an admin may ask
            settings |= self._api.call("GET", f"{self._path}/actions/permissions/workflow", purpose)
        return {name: value for name, value in settings.items() if isinstance(value, bool)}

    def label_names(self) -> list[str]:
        listed = self._api.pages(
            f"{self._path}/labels", Purpose("list labels", "pull-requests: read")
        )
        return [label["name"] for label in listed]

    def milestone_like(self, source: "GitHub", number: int) -> int | None:
        """Our milestone with the title of the source's: numbers differ between repositories."""
        if source is self:
            return number
        titles = source._milestones()
        return next(
            (n for n, title in self._milestones().items() if title == titles.get(number)), None
        )

    def _milestones(self) -> dict[int, str]:
        purpose = Purpose("list milestones", "pull-requests: read")
        listed = self._api.pages(f"{self._path}/milestones", purpose, {"state": "all"})
        return {milestone["number"]: milestone["title"] for milestone in listed}

    def commits_after(self, base: str, head: str, limit: int) -> list[LoggedCommit]:
        """Oldest first."""
        path = f"{self._path}/compare/{base}...{quote(head)}"
        listed = self._api.pages(path, Purpose("compare commits", "contents: read"), key="commits")
        return list(map(logged_commit, islice(listed, limit)))


class Sides:
    def __init__(
        self, server: Server, repo: Repository, tokens: tuple[Token, Token], target_name: str
    ) -> None:
        self.server = server
        self.source = GitHub(server, tokens[0], repo)
        self.target_name = target_name or repo.name
        self.is_cross_repo = not repo.is_named(self.target_name)
        self._target_token = tokens[1]

    @cached_property
    def target(self) -> GitHub:
        if not self.is_cross_repo:
            return self.source
        described = GitHub(self.server, self._target_token, Repository(self.target_name)).describe()
        return GitHub(self.server, self._target_token, described)

    def is_status_only(self, source: Repository) -> bool:
        """Whether the source is public and the target may be private."""
        if not self.is_cross_repo or source.private:
            return False
        try:
            return self.target.repo.private
        except BackportError:
            return True


@dataclass(frozen=True)
class RepoStanding:
    repo: Repository
    parent: Repository | None  # what it is a fork of
    can_push: bool | None  # GitHub does not tell every kind of token


class Forks:
    def __init__(self, server: Server, token: Token) -> None:
        self._api = Transport(server, token)

    def standing(self, name: str) -> RepoStanding:
        purpose = Purpose(f"read the repository {code(name)}", "contents: read")
        data = self._api.call("GET", f"/repos/{name}", purpose)
        parent = repository(data["parent"]) if data.get("parent") else None
        return RepoStanding(repository(data), parent, (data.get("permissions") or {}).get("push"))
