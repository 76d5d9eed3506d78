"""Reads what writers have said in a source's comments."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from backport.model.comment_commands import (
    BackportCommand,
    Command,
    DoneCommand,
    SkipCommand,
    UnclearCommand,
)
from backport.model.pulls import Comment
from backport.model.states import Verdict
from backport.text.command_grammar import parse_commands


@dataclass(frozen=True)
class Said:
    """A command from someone with write permission."""

    command: Command
    by: str
    time: str

    @property
    def wants_prerequisites(self) -> bool:
        return isinstance(self.command, BackportCommand) and self.command.with_prerequisites

    def names(self, branch: str) -> bool:
        named = () if isinstance(self.command, UnclearCommand) else self.command.branches
        return any(
            name.removeprefix("refs/heads/").casefold() == branch.casefold() for name in named
        )


def said_by_writers(
    comments: Iterable[Comment], branches: Collection[str], can_write: Callable[[str], bool]
) -> list[Said]:
    """Oldest first. Permission is looked up only for those who wrote a command."""
    return [
        Said(command, comment.author, comment.time)
        for comment in comments
        if "/backport" in comment.body.lower()
        for command in parse_commands(comment.body, branches)
        if can_write(comment.author)
    ]


def requests_for(branch: str, said: Sequence[Said]) -> list[Said]:
    return [one for one in said if isinstance(one.command, BackportCommand) and one.names(branch)]


def last_verdict(branch: str, said: Sequence[Said], repo: str) -> Verdict | None:
    """None if there is none, or if a later command has asked for this branch again."""
    for one in reversed(said):
        if one.names(branch):
            match one.command:
                case SkipCommand(reason=reason):
                    return Verdict("skip", one.by, one.time, reason)
                case DoneCommand() as done if done.repo.casefold() in ("", repo.casefold()):
                    return Verdict("done", one.by, one.time, pull=done.pull, commit=done.commit)
                case BackportCommand():
                    return None
    return None
