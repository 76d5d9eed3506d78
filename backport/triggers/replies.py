"""Answers a command, where its writer will look."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from backport.git.workspace import Workspace
from backport.github.marked_comments import say_once
from backport.github.sides import Sides
from backport.model.comment_commands import (
    BackportCommand,
    Command,
    DoneCommand,
    SkipCommand,
    UnclearCommand,
)
from backport.model.events import CommentEvent
from backport.model.markers import read_stamp
from backport.model.options import Config
from backport.model.outcomes import Outcome
from backport.model.picks import Conflicted
from backport.model.pulls import PullRequest
from backport.model.requests import Ask
from backport.model.states import Arrival, State
from backport.pipeline.containment import attempt
from backport.pipeline.inquiry import Inquiry
from backport.pipeline.report import Report, view_of
from backport.pipeline.targets import match_targets
from backport.text.command_grammar import not_understood, remark_notice
from backport.text.headlines import headline
from backport.text.quoting import code


def reply(event: CommentEvent, text: str, github: Sides, config: Config) -> None:
    if not config.dry_run:
        say_once(github.source.issues, event.number, f"reply-{event.comment_id}", text)


def remarks_on(
    commands: Sequence[Command],
    source: PullRequest,
    heads: Collection[str],
    github: Sides,
    config: Config,
) -> list[str]:
    """What was not understood, or was understood in a way that the writer may not expect."""
    remarks = []
    for command in commands:
        if isinstance(command, UnclearCommand):
            remarks.append(f"Nothing was done for that command. {not_understood(command)}")
        if isinstance(command, BackportCommand) and command.remark:
            remarks.append(remark_notice(command.remark))
        if isinstance(command, DoneCommand | SkipCommand):
            asks = [Ask(name, command=True) for name in command.branches]
            found = match_targets(asks, source, github.target_name, heads)
            remarks += map(view_of(source, github, config).explain, found.unknown.values())
        if isinstance(command, DoneCommand) and command.repo.casefold() not in (
            "",
            github.target_name.casefold(),
        ):
            remarks.append(f"That was not recorded, as {code(command.repo)} is another repository.")
    return list(dict.fromkeys(remarks))


def evidence_not_found(
    commands: Sequence[Command],
    source: PullRequest,
    workspace: Workspace,
    github: Sides,
    config: Config,
) -> Iterator[str]:
    """A `done` that names a pull request or a commit counts only if the branch has that."""
    heads = workspace.heads(github.target.repo)
    for done in commands:
        if not (isinstance(done, DoneCommand) and (done.pull or done.commit)):
            continue
        if done.repo.casefold() not in ("", github.target_name.casefold()):
            continue
        inquiry = Inquiry(heads, workspace.repo, github, config)
        named = f"#{done.pull}" if done.pull else code(done.commit)
        asks = map(Ask, done.branches)
        for target in match_targets(asks, source, github.target_name, heads).targets:
            arrival = attempt(partial(inquiry.about, source, target.branch))
            if isinstance(arrival, Arrival) and arrival.state is not State.ARRIVED:
                yield (
                    f"That does not count yet, as {named} was not found on {code(target.branch)}. "
                    f"Correct it, or comment only {code(f'/backport done {target.branch}')}."
                )


def answer_refresh(report: Report, github: Sides) -> None:
    """A refresh announces itself. Where there was none, this says why."""
    for outcome in report.outcomes:
        if (event := report.request.answers) and not outcome.refreshed:
            why = _why_not_refreshed(outcome) or headline(outcome, report.view)
            text = f"This was not refreshed. {why} The report is on #{report.view.source_number}."
            say_once(github.source.issues, event.number, f"refresh-{event.comment_id}", text)


def _why_not_refreshed(outcome: Outcome) -> str:
    ours = outcome.arrival.ours
    if outcome.error or outcome.arrival.state is not State.OPEN:
        return ""
    stamp = read_stamp(ours.body) if ours else None
    if not (ours and stamp) or ours.head_sha != stamp.head:
        return "It holds a person's commits, and we never push over those."
    if outcome.state is State.CONFLICTED or isinstance(outcome.pick, Conflicted):
        return f"The change conflicts with {code(outcome.target.branch)}."
    if outcome.left_out:
        return " ".join([*outcome.left_out, "The change conflicts without that."])
    return f"It is up to date with {code(outcome.target.branch)}."
