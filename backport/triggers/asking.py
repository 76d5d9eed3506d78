"""What a pull request's labels and the settings ask for."""

from backport.config.labels import asks_in, readings
from backport.model.outcomes import Ask
from backport.model.pulls import PullRequest, is_bot
from backport.pipeline.sides import Context
from backport.pipeline.targets import acts_on, is_skipped, is_trusted_base
from backport.text.backport_body import source_named_by
from backport.text.command_grammar import parse_command
from backport.text.markers import read_stamp


def source_of(ctx: Context, pull: PullRequest) -> int | None:
    """The pull request in this repository that this one is a backport of."""
    if pull.from_fork:
        return None
    if stamp := read_stamp(pull.body):
        return stamp.source_number if stamp.source_repo == stamp.target_repo else None
    return source_named_by(ctx.options.templates, pull.head, pull.base)


def is_backport(ctx: Context, pull: PullRequest) -> bool:
    return not pull.from_fork and bool(read_stamp(pull.body) or source_of(ctx, pull))


def responsible_for(ctx: Context, pull: PullRequest) -> str:
    """Whom to mention: on a backport, the author of its source."""
    if not pull.from_fork and (stamp := read_stamp(pull.body)):
        return stamp.author
    number = source_of(ctx, pull)
    return ((ctx.github.pulls.find(number) if number else None) or pull).author


def may_ask(ctx: Context, pull: PullRequest) -> bool:
    """A first look that costs no request."""
    options = ctx.options.targets
    wanted = asks_in(pull.labels, options) or options.branches
    return bool(wanted) and acts_on(pull.base, options)


def labelled(ctx: Context, pull: PullRequest) -> tuple[Ask, ...]:
    options = ctx.options.targets
    if is_skipped(pull, options) or not acts_on(pull.base, options):
        return ()
    asks = asks_in(pull.labels, options)
    if not (asks and is_backport(ctx, pull)):
        return asks
    labellers = ctx.github.issues.labellers(pull.number)
    ours = {label.casefold() for label in ctx.options.finish.labels}

    def by_a_person(label: str) -> bool:
        who = labellers.get(label, pull.author if label.casefold() in ours else "")
        # Under a personal token we are a person too, and the backport's author.
        return not is_bot(who) and not (who == pull.author and label.casefold() in ours)

    return tuple(
        a for a in asks if by_a_person(a.label or "") or was_commanded(ctx, pull.number, a)
    )


def was_commanded(ctx: Context, number: int, ask: Ask) -> bool:
    """Whether a writer's `/backport` names this branch: we add its label on their behalf."""
    names = {name.casefold() for name in readings(ask)}
    authors = {
        comment.author
        for comment in ctx.github.issues.comments(number)
        if names.intersection(name.casefold() for name in parse_command(comment.body) or ())
    }
    return any(map(ctx.github.can_write, sorted(authors)))


def on_merge(ctx: Context, pull: PullRequest) -> tuple[Ask, ...]:
    options = ctx.options.targets
    applies = is_trusted_base(pull, options) and acts_on(pull.base, options)
    explicit = ctx.options.source_number == pull.number and acts_on(pull.base, options)
    if (applies or explicit) and not is_skipped(pull, options) and not is_backport(ctx, pull):
        return (*labelled(ctx, pull), *map(Ask, options.branches))
    return labelled(ctx, pull)
