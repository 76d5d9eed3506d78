"""How a repository stands to its forks, and to the person whose token we hold."""

from dataclasses import dataclass

from backport.github.payloads import repository
from backport.github.transport import Purpose, Transport
from backport.model.access import Server, Token
from backport.model.pulls import Repository
from backport.text.quoting import code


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
