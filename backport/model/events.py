"""The events that a workflow can start us on, and the commands that a comment can hold."""

from dataclasses import dataclass

from backport.model.github import LoggedCommit, PullRequest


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


@dataclass(frozen=True)
class BackportCommand:
    branches: tuple[str, ...] = ()  # as typed; none means the branches that the labels name
    with_prerequisites: bool = False
    remark: str = ""


@dataclass(frozen=True)
class DoneCommand:
    """A writer's word that these branches have the change."""

    branches: tuple[str, ...]
    pull: int | None = None
    commit: str = ""  # may be abbreviated
    repo: str = ""  # `owner/name`, if the pull request or commit was given with one


@dataclass(frozen=True)
class SkipCommand:
    branches: tuple[str, ...]
    reason: str = ""


@dataclass(frozen=True)
class UnclearCommand:
    """A line that starts like a command, and must cause nothing but a reply."""

    problem: str  # a sentence, safe as Markdown


Command = BackportCommand | DoneCommand | SkipCommand | UnclearCommand
