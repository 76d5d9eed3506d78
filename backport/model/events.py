"""The events that a workflow can start us on."""

from dataclasses import dataclass

from backport.model.pulls import LoggedCommit, PullRequest


@dataclass(frozen=True)
class PullEvent:
    action: str
    pull: PullRequest  # as it was then: triggers read it afresh
    label: str | None


@dataclass(frozen=True)
class PushEvent:
    branch: str
    before: str
    after: str
    commits: tuple[LoggedCommit, ...]
    time: str


@dataclass(frozen=True)
class CommentEvent:
    number: int
    comment_id: int
    author: str
    body: str
    time: str


@dataclass(frozen=True)
class CheckFailed:
    name: str
    url: str
    commit: str
    pulls: tuple[int, ...]  # empty for forks
    head: str | None  # owner:branch


@dataclass(frozen=True)
class Dispatch:
    inputs: dict[str, str]


@dataclass(frozen=True)
class Schedule:
    pass


@dataclass(frozen=True)
class Release:
    """A tag was pushed, or a release was made."""

    is_tag_push: bool = False


@dataclass(frozen=True)
class Other:
    """An event that asks for nothing by itself."""


@dataclass(frozen=True)
class Ignored:
    """An event that nothing may be done for, whatever the inputs say."""


Event = (
    PullEvent
    | PushEvent
    | CommentEvent
    | CheckFailed
    | Dispatch
    | Schedule
    | Release
    | Other
    | Ignored
)
