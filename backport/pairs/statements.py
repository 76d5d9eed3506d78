"""Reads what labels, settings, comments and our own rows say about a source."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from backport.config.labels import asks_in, asks_of, asks_of_milestone, readings, vetoing
from backport.formats.commands import parse_commands
from backport.formats.patterns import in_version_order
from backport.model.events import (
    BackportCommand,
    DoneCommand,
    SkipCommand,
    UnclearCommand,
)
from backport.model.github import Comment, LabelEvent, PullRequest, is_bot
from backport.model.options import Config, TargetOptions
from backport.model.pairs import Row, Statement, Verb, Via
from backport.pairs.links import is_backport
from backport.pairs.targets import is_trusted_base, listed

_LONG_AGO = "1970-01-01T00:00:00Z"


def by_labels(pull: PullRequest, options: TargetOptions) -> tuple[Statement, ...]:
    """And by its milestone. This first look costs no request."""
    return (*asks_in(pull.labels, options), *asks_of_milestone(pull.milestone_title, options))


def still_stands(said: Statement, pull: PullRequest, options: TargetOptions) -> bool:
    """A late event may tell of a label or a milestone that has gone since."""
    if said.via is Via.MILESTONE:
        return any(
            s.branch == said.branch for s in asks_of_milestone(pull.milestone_title, options)
        )
    return not said.label or pull.has_label(said.label)


def by_setting(pull: PullRequest, config: Config) -> tuple[Statement, ...]:
    """`target_branches`, where that applies."""
    options = config.targets
    if pull.state != "merged" or vetoing(pull.labels, options):
        return ()
    applies = is_trusted_base(pull, options) or config.source_number == pull.number
    if config.like_korthout or (applies and not is_backport(pull, config.templates)):
        return listed(options.branches, Via.SETTING)
    return ()


def once_merged(pull: PullRequest, config: Config) -> tuple[Statement, ...]:
    """What `target_branches` will ask of an open pull request."""
    return by_setting(replace(pull, state="merged"), config)


def by_veto(pull: PullRequest, options: TargetOptions) -> tuple[Statement, ...]:
    label = vetoing(pull.labels, options)
    return (Statement("", Via.LABEL, Verb.SKIP, label=label),) if label else ()


def by_rows(pull: PullRequest, rows: Iterable[Row], options: TargetOptions) -> Iterator[Statement]:
    """A request that left no other trace stays a request."""
    for row in (row for row in rows if row.status):
        verb = Verb.AGAIN if row.by_label else Verb.BACKPORT
        yield Statement(row.target.branch, Via.REMEMBERED, verb, row.asked_by, row.asked_at)
        # The run that wrote the row may have had settings that understand other labels.
        for label in pull.labels:
            if is_its_label(label, row) and not asks_of(label, options):
                yield Statement(row.target.branch, Via.LABEL, label=label)


def is_its_label(label: str, row: Row) -> bool:
    if row.is_from_first_release:
        return row.by_label and label.endswith(row.target.branch)
    return label.casefold() in map(str.casefold, row.labels)


def by_commands(
    pull: PullRequest,
    comments: Iterable[Comment],
    rows: Collection[Row],
    branches: Collection[str],
    repo: str,
    can_write: Callable[[str], bool],
) -> Iterator[Statement]:
    """Writers' commands, oldest first. `repo` is the target's."""
    taken = {(row.target.branch.casefold(), row.verdict) for row in rows}
    for comment in comments:
        for each in _in_comment(comment, pull, rows, branches, repo):
            # A verdict that was taken stands, whatever becomes of its writer's permission.
            if (each.branch.casefold(), each.as_verdict) in taken or can_write(each.by):
                yield each


def without_untaken_verdicts(said: Iterable[Statement], rows: Iterable[Row]) -> list[Statement]:
    """Where we can only guess who is a writer, a branch's row knows better."""
    taken = {row.target.branch.casefold(): row.verdict for row in rows if row.status}
    return [
        each
        for each in said
        if each.verb not in (Verb.DONE, Verb.SKIP)
        or taken.get(each.branch.casefold(), each.as_verdict) == each.as_verdict
    ]


def _in_comment(
    comment: Comment, pull: PullRequest, rows: Iterable[Row], branches: Collection[str], repo: str
) -> Iterator[Statement]:
    if "/backport" not in comment.body.lower():
        return
    said = Statement("", Via.COMMAND, by=comment.author, time=comment.time, by_writer=True)
    is_early = pull.state == "open" or comment.time < pull.closed_at
    for command in parse_commands(comment.body, branches):
        match command:
            case BackportCommand(with_prerequisites=wanted):
                verb = Verb.EARLY if is_early else Verb.BACKPORT
                each = replace(said, verb=verb, with_prerequisites=wanted)
            case SkipCommand():
                each = replace(said, verb=Verb.SKIP, reason=command.reason)
            case DoneCommand() if command.repo.casefold() in ("", repo.casefold()):
                each = replace(said, verb=Verb.DONE, pull=command.pull, commit=command.commit)
            case UnclearCommand() if "skip" in comment.body.lower():
                # An earlier release understood more forms, and what it took as a skip stands.
                skip = replace(said, verb=Verb.SKIP)
                taken = (row for row in rows if row.verdict == skip.as_verdict)
                yield from (replace(skip, branch=row.target.branch) for row in taken)
                continue
            case _:
                continue
        yield from (replace(each, branch=name) for name in command.branches)


def needs_label_history(pull: PullRequest, said: Sequence[Statement], config: Config) -> bool:
    """Whether who added a label, or when, could change what is wanted."""
    labelled = [each for each in said if each.label and each.verb is Verb.BACKPORT]
    commands = [each for each in said if each.via is Via.COMMAND]
    if any(each.verb is Verb.EARLY and not _is_named_by(each, labelled) for each in commands):
        return True
    has_verdict = any(each.verb in (Verb.DONE, Verb.SKIP) for each in commands)
    return bool(labelled) and (has_verdict or is_backport(pull, config.templates))


def with_label_history(
    said: Sequence[Statement], history: Sequence[LabelEvent], options: TargetOptions
) -> list[Statement]:
    """Gives each label who last added it, and when."""
    added = {event.label: event for event in history if event.added}
    on_it_now = [each for each in said if each.label]
    removed = asks_in(added.keys() - {each.label for each in on_it_now}, options)
    dated = []
    for each in said:
        if each.label in added and each.verb is Verb.BACKPORT and not (each.is_new or each.time):
            each = replace(each, by=added[each.label].actor, time=added[each.label].time)
        # Before the merge a command only adds a label, which a person may have removed since.
        is_taken_back = _is_named_by(each, removed) and not _is_named_by(each, on_it_now)
        if not (each.verb is Verb.EARLY and is_taken_back):
            dated.append(each)
    return dated


def without_our_own(
    pull: PullRequest, said: Sequence[Statement], config: Config
) -> list[Statement]:
    """A backport may have got its labels and its milestone from us, and must not start another."""
    if not is_backport(pull, config.templates):
        return list(said)
    ours = {label.casefold() for label in config.finish.labels}
    commands = [each for each in said if each.via is Via.COMMAND and each.verb is not Verb.SKIP]

    def is_a_persons(each: Statement) -> bool:
        # Under a personal token we are a person too, and the backport's author.
        is_ours = each.label.casefold() in ours and each.by in ("", pull.author)
        is_commanded = any(_is_named_by(command, [each]) for command in commands)
        return is_commanded or not (is_bot(each.by) or is_ours)

    return [
        each
        for each in said
        if each.via is not Via.MILESTONE
        if each.via is not Via.LABEL or each.verb is Verb.SKIP or is_a_persons(each)
    ]


def _is_named_by(command: Statement, labels: Iterable[Statement]) -> bool:
    name = command.branch.removeprefix("refs/heads/").casefold()
    return any(name == reading.casefold() for label in labels for reading in readings(label))


def with_newer_branches(
    by_branch: dict[str, list[Statement]], supported: Iterable[str]
) -> dict[str, list[Statement]]:
    """A request also asks for each newer branch, but overrides nothing that was said of it."""
    wider = {branch: list(said) for branch, said in by_branch.items()}
    for newer in sorted(supported, key=in_version_order):
        for branch, said in by_branch.items():
            if in_version_order(branch) < in_version_order(newer):
                requests = (s for s in said if s.verb is Verb.BACKPORT)
                for each in (s for s in requests if s.via is not Via.REMEMBERED):
                    implied = replace(each, branch=newer, time=_LONG_AGO, is_implied=True)
                    wider.setdefault(newer, []).append(implied)
    return wider
