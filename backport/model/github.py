"""Where GitHub is, the token that speaks for us there, and what it tells us about."""

import base64
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal
from urllib.parse import urlsplit

from backport.model.errors import BackportError
from backport.model.markers import Stamp, read_stamp

APP_TOKEN_GUIDE = (
    "https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/"
    "making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow"
)
_GITHUB = "https://github.com"
_GITHUB_API = "https://api.github.com"
MAX_BODY = 65_000  # GitHub takes 65,536 characters in a comment or a description
DEFAULT_TOKEN_LOGIN = "github-actions[bot]"


def trusted_certificates(environment: Mapping[str, str]) -> str:
    # A job may set this for its other steps, to a path that the container lacks.
    file = environment.get("SSL_CERT_FILE", "").strip()
    return os.path.abspath(file) if os.path.isfile(file) else ""


def is_run_by_github(web: str) -> bool:
    """Any other server is an Enterprise Server."""
    host = urlsplit(web).hostname or ""
    return host == "github.com" or host.endswith(".ghe.com")


@dataclass(frozen=True)
class Server:
    web: str
    api: str
    graphql: str
    certificates: str = ""  # a file of the authorities to trust, in place of the usual ones

    @staticmethod
    def from_environment(environment: Mapping[str, str]) -> "Server":
        web, api, graphql = (
            environment.get(f"GITHUB_{name}_URL", "").strip().rstrip("/")
            for name in ("SERVER", "API", "GRAPHQL")
        )
        # Neither address falls back to github.com alone: that would send it another's token.
        if not web and api not in ("", _GITHUB_API):
            raise BackportError("`GITHUB_API_URL` is set without `GITHUB_SERVER_URL`.", "Set both.")
        web = web or _GITHUB
        api = api or (web.replace("://", "://api.") if is_run_by_github(web) else f"{web}/api/v3")
        graphql = graphql or f"{api.removesuffix('/v3')}/graphql"
        return Server(web, api, graphql, trusted_certificates(environment))

    def git_url(self, repo: str) -> str:
        return f"{self.web}/{repo}.git"


@dataclass(frozen=True)
class Token:
    value: str = field(repr=False)
    name: str = "github_token"
    on_fork_event: bool = False
    at_terminal: bool = False  # it is that of whoever typed the command

    @property
    def basic(self) -> str:
        return base64.b64encode(f"x-access-token:{self.value}".encode()).decode()

    def redact(self, text: str) -> str:
        return text.replace(self.basic, "***").replace(self.value, "***")

    def rejected(self, doing: str) -> BackportError:
        return BackportError(
            f"Could not {doing}: GitHub rejected the token.",
            f"Check that `{self.name}` is valid and has not expired.",
        )

    def denied(self, doing: str, permission: str) -> BackportError:
        grant = (
            f"Grant `{permission}` under `permissions:` in the workflow, "
            f"or to the App or personal token in `{self.name}`."
        )
        if self.on_fork_event and permission.endswith("write"):
            return BackportError(
                f"Could not {doing}: on `pull_request` events from forks, and by default on "
                "Dependabot's, the token is read-only.",
                "Trigger the workflow on `push` or `pull_request_target` instead, if this is a "
                f"fork's pull request. {grant}",
            )
        return BackportError(f"Could not {doing}: the token lacks a permission.", grant)


def untrusted_certificate(doing: str) -> BackportError:
    return BackportError(
        f"Could not {doing}: the server's certificate is not trusted.",
        "If a private authority issued it, set the environment variable `SSL_CERT_FILE` to a PEM "
        "file with that authority's certificate. In a workflow, the file must be in the workspace.",
    )


@dataclass(frozen=True)
class Repository:
    name: str  # owner/name
    private: bool = False
    default_branch: str = ""

    def is_named(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()


@dataclass(frozen=True)
class PullRequest:
    repo: Repository
    number: int
    node_id: str
    url: str
    title: str
    body: str
    author: str
    state: Literal["open", "closed", "merged"]
    draft: bool
    labels: tuple[str, ...]
    base: str
    base_sha: str
    head: str
    head_sha: str
    from_fork: bool
    merge_commit: str | None
    commit_count: int | None  # absent from listings
    mergeable: bool | None
    auto_merge: bool
    assignees: tuple[str, ...]
    reviewers: tuple[str, ...]
    teams: tuple[str, ...]
    milestone: int | None
    updated_at: str
    closed_at: str
    created_at: str = ""
    merged_by: str | None = None  # absent from listings
    milestone_title: str = ""
    stack_base: str | None = None  # in a stack, `base` is only the branch below

    @property
    def lands_on(self) -> str:
        return self.stack_base or self.base

    @cached_property
    def stamp(self) -> Stamp | None:
        """Our marker in its description. Anyone can paste one, so it counts only by its author."""
        return read_stamp(self.body)

    @property
    def has_left_our_head(self) -> bool:
        """Whether it has our marker, and its head is not the one that the marker names."""
        return self.stamp is not None and self.stamp.head != self.head_sha

    def has_label(self, name: str) -> bool:
        return any(label.casefold() == name.casefold() for label in self.labels)


@dataclass(frozen=True)
class Description:
    """What a backport is opened with."""

    title: str
    warning_title: str  # for a repository that offers no drafts
    body: str


@dataclass(frozen=True)
class Comment:
    id: int
    author: str
    body: str
    time: str = ""
    number: int = 0  # of the pull request or issue that it is on


@dataclass(frozen=True)
class LabelEvent:
    label: str
    actor: str
    added: bool
    time: str


@dataclass(frozen=True)
class LoggedCommit:
    id: str
    message: str


@dataclass(frozen=True)
class Mergeability:
    """The little that the conflict nudge needs to know of an open pull request."""

    number: int
    author: str
    base: str
    head: str
    labels: tuple[str, ...]
    mergeable: bool | None


def is_bot(login: str) -> bool:
    """`payloads.login` gives every other account of the type `Bot` the suffix."""
    return login.endswith("[bot]") or login == "Copilot"
