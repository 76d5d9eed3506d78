"""Which branches a merged pull request was asked for on."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from backport.arrivals.verdicts import Said
from backport.config.labels import asks_in
from backport.github.sides import Sides
from backport.model.comment_commands import BackportCommand, UnclearCommand
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Ask
from backport.pipeline.conversation import Conversation
from backport.pipeline.sources import is_backport
from backport.pipeline.targets import acts_on, is_skipped, match_targets, with_globs_expanded
from backport.triggers.asking import asked_at_merge, asks_on


@dataclass(frozen=True)
class Wishes:
    everywhere: set[str]  # by `target_branches`, which asks for every change alike
    by_name: set[str]  # by a label, a milestone, a command, or a request that left only a row
    unheard: set[str]  # by a command before the merge that never became a label


def wishes_of(
    source: PullRequest,
    said: Sequence[Said],
    conversation: Conversation,
    heads: Collection[str],
    github: Sides,
    config: Config,
) -> Wishes:
    options = config.targets
    if not acts_on(source.lands_on, options):
        return Wishes(set(), set(), set())
    # A veto does not hide a request: the audit shows it as skipped.
    if is_skipped(source, options) and not is_backport(source, config.templates):
        asks = asks_on(source, options)
    else:
        asks = asked_at_merge(source, github.source, config, conversation.comments)
    names = [
        row.target
        for row in conversation.sections.values()
        if not row.by_label and row.repo.casefold() == github.target_name.casefold()
    ]
    early: list[str] = []
    for one in said:
        if not isinstance(one.command, UnclearCommand):
            is_early = isinstance(one.command, BackportCommand) and one.time < source.closed_at
            (early if is_early else names).extend(one.command.branches)

    def named(asks: Iterable[Ask]) -> set[str]:
        return branches_named(list(asks), source, heads, github, config)

    # Before the merge a command only adds a label, which a person may have removed since.
    events = github.source.issues.label_events(source.number) if early else ()
    heard = named(asks_in([event.label for event in events if event.added], options))
    by_label = [ask for ask in asks if ask.label or ask.milestone]
    return Wishes(
        everywhere=named(ask for ask in asks if ask not in by_label),
        by_name=named([*by_label, *(Ask(name, recalled=True) for name in names)]),
        unheard=named(Ask(name, recalled=True) for name in early) - heard,
    )


def branches_named(
    asks: Sequence[Ask], source: PullRequest, heads: Collection[str], github: Sides, config: Config
) -> set[str]:
    # A name that is no branch was reported when it was given, and needs no second search.
    expanded = with_globs_expanded(asks, heads, config.templates)
    quiet = (replace(ask, recalled=True) for ask in expanded)
    return {t.branch for t in match_targets(quiet, source, github.target_name, heads).targets}
