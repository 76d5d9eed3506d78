"""What GitHub tells us about."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from backport.model.markers import Stamp, read_stamp

DEFAULT_TOKEN_LOGIN = "github-actions[bot]"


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
