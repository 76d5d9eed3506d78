"""What a `/backport` line in a comment can say."""

from dataclasses import dataclass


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
