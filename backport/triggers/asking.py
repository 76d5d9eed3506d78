"""What a pull request's labels, its milestone and the settings ask for."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from backport.arrivals.verdicts import requests_for, said_by_writers
from backport.config.labels import asks_in, asks_of_milestone, is_state, readings, vetoing
from backport.git.workspace import Workspace
from backport.github.client import GitHub
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.options import Config, TargetOptions
from backport.model.pulls import Comment, PullRequest, is_bot
from backport.model.requests import Ask, Declined, Request
from backport.pipeline.sources import is_backport
from backport.pipeline.targets import acts_on, is_skipped, is_trusted_base, match_targets
from backport.text.globs import matches
from backport.text.quoting import code


def asks_on(pull: PullRequest, options: TargetOptions) -> tuple[Ask, ...]:
    """A first look, which costs no request."""
    by_milestone = asks_of_milestone(pull.milestone_title, options)
    return (*asks_in(pull.labels, options), *(replace(ask, milestone=True) for ask in by_milestone))


def asked_by_labels(
    pull: PullRequest, github: GitHub, config: Config, comments: Sequence[Comment] | None = None
) -> tuple[Ask, ...]:
    """`comments` are the pull request's, if they have been read already."""
    options = config.targets
    if is_skipped(pull, options) or not acts_on(pull.lands_on, options):
        return ()
    asks = asks_on(pull, options)
    if not (asks and is_backport(pull, config.templates)):
        return asks
    # A backport may have got its labels and its milestone from us, and must not start another.
    added = github.issues.last_additions(pull.number)
    ours = {label.casefold() for label in config.finish.labels}

    def by_a_person(label: str) -> bool:
        presumed = pull.author if label.casefold() in ours else ""
        who = added[label].actor if label in added else presumed
        # Under a personal token we are a person too, and the backport's author.
        return not is_bot(who) and not (who == pull.author and label.casefold() in ours)

    def for_a_writer(ask: Ask) -> bool:
        names = readings(ask)
        written = github.issues.comments(pull.number) if comments is None else comments
        said = said_by_writers(written, names, github.can_write)
        return any(requests_for(name, said) for name in names)

    return tuple(ask for ask in asks if ask.label and (by_a_person(ask.label) or for_a_writer(ask)))


def asked_at_merge(
    pull: PullRequest, github: GitHub, config: Config, comments: Sequence[Comment] | None = None
) -> tuple[Ask, ...]:
    """By the labels, and by `target_branches` where that applies."""
    options, by_labels = config.targets, asked_by_labels(pull, github, config, comments)
    if is_skipped(pull, options) or not acts_on(pull.lands_on, options):
        return ()
    applies = is_trusted_base(pull, options) or config.source_number == pull.number
    if config.like_korthout or (applies and not is_backport(pull, config.templates)):
        return (*by_labels, *map(Ask, options.branches))
    return by_labels


def look_again(
    source: PullRequest, branches: Collection[str], github: GitHub, config: Config, publishes: bool
) -> Request:
    """For targets that nobody names in this event. It only completes what was asked before."""
    standing, asks = asked_at_merge(source, github, config), []
    for branch in branches:
        for ask in standing:
            names = [name.casefold() for name in readings(ask)]
            is_setting = not (ask.label or ask.milestone or ask.name.startswith("!"))
            is_listed = is_setting and matches(config.targets.branches, branch)
            if branch.casefold() in names or (is_listed and matches([ask.name], branch)):
                asks.append(replace(ask, name=branch, guessed=False))
        asks.append(Ask(branch, recalled=True))
    return Request((source,), tuple(asks), publishes=publishes, counts=False)


def labels_of_others(
    asks: tuple[Ask, ...], source: PullRequest, workspace: Workspace, github: Sides, config: Config
) -> Iterator[tuple[Ask, Declined]]:
    """The labels that look like ours and name no branch, where that is no reason to fail."""
    guessed = [ask for ask in asks if ask.guessed and not is_state(ask)]
    with suppress(BackportError):  # the main job meets the same error, and reports it
        heads = workspace.heads(github.target.repo) if guessed else {}
        for ask in guessed:
            found, label = (
                match_targets([ask], source, github.target_name, heads),
                code(ask.label or ""),
            )
            if not found.labels:
                cause = f"The label {label} names no branch that #{source.number} could go to."
                yield ask, Declined(BackportError(cause), "notice")
            elif found.unknown and config.targets.branches and not _is_a_slip(ask, heads):
                cause = f"The label {label} names no branch, so `target_branches` stands for it."
                yield ask, Declined(BackportError(cause), "notice")


def _is_a_slip(ask: Ask, heads: Collection[str]) -> bool:
    """Whether it is nearly a branch's name, or differs from one only in its numbers."""
    name = readings(ask)[0]
    shapes = {re.sub(r"\d+", "0", head) for head in heads}
    return bool(get_close_matches(name, heads, cutoff=0.8)) or re.sub(r"\d+", "0", name) in shapes


def why_not(source: PullRequest, options: TargetOptions) -> BackportError | None:
    if label := vetoing(source.labels, options):
        cause = f"#{source.number} has the label {code(label)}, which vetoes every backport."
        return BackportError(cause, "Remove it to backport.")
    if not acts_on(source.lands_on, options):
        cause = (
            f"The base of #{source.number}, {code(source.lands_on)}, is not in `source_branches`."
        )
        return BackportError(cause, "Add it there to backport from it.")
    if source.state != "merged":
        return BackportError(
            f"#{source.number} is not merged.", "Only merged changes are backported."
        )
    return None


def no_targets(source: PullRequest, named: Collection[str] = ()) -> BackportError:
    """`named` holds the branches that were asked for, all of which were passed over."""
    if named:
        branch = next(iter(named))
        how = "was merged into" if branch.casefold() == source.lands_on.casefold() else "came from"
        cause = f"#{source.number} {how} {code(branch)}, so the change is there already."
        return BackportError(cause, "Name another branch.")
    return BackportError(f"#{source.number} has no backport label.", "Add one, or name a branch.")
