"""Requests that come from `/backport` in a comment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from backport.arrivals.verdicts import said_by_writers
from backport.git.workspace import Workspace
from backport.github.sides import Sides
from backport.model.comment_commands import BackportCommand, Command, DoneCommand, SkipCommand
from backport.model.errors import BackportError
from backport.model.events import CommentEvent
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Ask, Declined, Request
from backport.pipeline.containment import attempt
from backport.pipeline.sources import source_of
from backport.pipeline.targets import acts_on, is_skipped, match_targets
from backport.text.command_grammar import has_command, parse_commands
from backport.text.quoting import code
from backport.triggers.asking import asked_by_labels, look_again, no_targets, why_not
from backport.triggers.by_number import on_number
from backport.triggers.early_commands import label_for_the_merge
from backport.triggers.previews import preview_of
from backport.triggers.replies import evidence_not_found, remarks_on, reply


def on_comment(
    event: CommentEvent, workspace: Workspace, github: Sides, config: Config
) -> Iterator[Request | Declined]:
    number = config.source_number or (event.number if config.like_korthout else None)
    is_command = has_command(event.body)
    # With a number given, the workflow may have a command of its own. A quoted one is still none.
    if not is_command and (number is None or "/backport" in event.body.lower()):
        cause = "The comment has no `/backport` at the start of a line, outside quotes and code."
        yield Declined(BackportError(cause), "notice")
    elif not github.source.can_write(event.author):
        cause = f"Ignoring the comment, as {code(event.author)} lacks write permission."
        yield Declined(BackportError(cause), "notice")
    elif not is_command or number not in (None, event.number):
        yield on_number(number or event.number, _configured(event, config), github.source, config)
    else:
        yield from _obey(event, workspace, github, config)


def _configured(event: CommentEvent, config: Config) -> tuple[Ask, ...]:
    return tuple(Ask(name, by=event.author) for name in config.targets.branches)


def _obey(
    event: CommentEvent, workspace: Workspace, github: Sides, config: Config
) -> Iterator[Request | Declined]:
    source, options = github.source.pulls.get(event.number), config.targets
    heads = workspace.heads(github.target.repo)
    commands = parse_commands(event.body, heads)
    wishes = [command for command in commands if isinstance(command, BackportCommand)]
    answer = remarks_on(commands, source, heads, github, config)
    requests: list[Request | Declined] = []
    here = [wish for wish in wishes if wish.branches in ((), (source.base,))]
    if (
        here
        and source.state == "open"
        and (refresh := _refresh(event, source, here, github, config))
    ):
        requests.append(refresh)
        wishes = [wish for wish in wishes if wish not in here]
    if (
        source.state == "open"
        and acts_on(source.lands_on, options)
        and not is_skipped(source, options)
    ):
        answer += label_for_the_merge(source, wishes, heads, github, config)
        # It may have merged before the labels were on it, and they start no workflow themselves.
        source = github.source.pulls.get(source.number)
        requests += preview_of(source, github, config)
        wishes = wishes if source.state == "merged" else []
    if wishes:
        requests.append(_request(event, source, wishes, heads, github, config))
    if source.state == "merged" and (settled := _settled(commands, source, heads, github)):
        requests.append(look_again(source, settled, github.source, config, publishes=False))
        answer += evidence_not_found(commands, source, workspace, github, config)
    answer += (f"Nothing was backported. {r.reason}" for r in requests if isinstance(r, Declined))
    is_taken = not answer or any(isinstance(each, Request) and each.publishes for each in requests)
    if is_taken and not config.dry_run:
        attempt(partial(github.source.issues.acknowledge, event.comment_id))
    # The backport matters more than the reply.
    failure = (
        attempt(partial(reply, event, "\n\n".join(answer), github, config)) if answer else None
    )
    yield from requests
    if failure or (answer and not requests):
        yield Declined(failure or BackportError(answer[0].partition("\n")[0]))


def _request(
    event: CommentEvent,
    source: PullRequest,
    wishes: Sequence[BackportCommand],
    heads: dict[str, str],
    github: Sides,
    config: Config,
) -> Request | Declined:
    if source.state == "closed" and (number := source_of(source, config.templates)):
        fix = f"Reopen it, or comment {code(f'/backport {source.base}')} on #{number}."
        return Declined(BackportError(f"This is a closed backport of #{number}.", fix))
    if refusal := why_not(source, config.targets):
        return Declined(refusal)
    configured = _configured(event, config)
    asks = list(configured)
    for wish in wishes:
        # A workflow may have worked `release/1.4` out from `/backport 1.4`.
        names = [n for n in wish.branches if n in heads or not any(n in a.name for a in configured)]
        own = [Ask(name, anew=True) for name in names]
        if not wish.branches or config.like_korthout:
            own += _standing(source, heads, github, config)
        asks += (
            replace(ask, by=event.author, command=True, with_prerequisites=wish.with_prerequisites)
            for ask in own
        )
    found = match_targets(asks, source, github.target_name, heads)
    if found.targets or found.unknown:
        return Request((source,), tuple(asks), asked_at=event.time)
    named = [name for wish in wishes for name in wish.branches]
    if not named and (number := source_of(source, config.templates)):
        cause = f"This is a merged backport of #{number}, so there is nothing to refresh."
        return Declined(BackportError(cause, "To take it further, name a branch."))
    return Declined(no_targets(source, named))


def _standing(
    source: PullRequest, heads: dict[str, str], github: Sides, config: Config
) -> list[Ask]:
    """What the labels and the earlier commands ask for."""
    asks = list(asked_by_labels(source, github.source, config))
    comments = github.source.issues.comments(source.number)
    for said in said_by_writers(comments, heads, github.source.can_write):
        if isinstance(said.command, BackportCommand) and said.time >= source.closed_at:
            asks += (Ask(name, recalled=True) for name in said.command.branches)
    return asks


def _refresh(
    event: CommentEvent,
    backport: PullRequest,
    wishes: Sequence[BackportCommand],
    github: Sides,
    config: Config,
) -> Request | None:
    """`/backport` on one of our open backports, bare or with that backport's own target."""
    number = None if github.is_cross_repo else source_of(backport, config.templates)
    source = github.source.pulls.find(number) if number else None
    if source is None or source.state != "merged":
        return None
    request = look_again(source, [backport.base], github.source, config, publishes=True)
    wants_chain = any(wish.with_prerequisites for wish in wishes)
    ask = Ask(
        backport.base, command=True, refresh=True, with_prerequisites=wants_chain, recalled=True
    )
    return replace(request, asks=(*request.asks, ask), answers=event)


def _settled(
    commands: Sequence[Command], source: PullRequest, heads: dict[str, str], github: Sides
) -> list[str]:
    """The branches that `done` and `skip` name. The main job reads the comment for itself."""
    verdicts = (command for command in commands if isinstance(command, DoneCommand | SkipCommand))
    asks = [Ask(name) for verdict in verdicts for name in verdict.branches]
    return [each.branch for each in match_targets(asks, source, github.target_name, heads).targets]
