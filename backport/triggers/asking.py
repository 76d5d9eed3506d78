"""What a pull request's labels and the settings ask for."""

from backport.config.labels import asks_in
from backport.github.client import GitHub
from backport.model.errors import BackportError
from backport.model.options import Config, TargetOptions
from backport.model.pulls import PullRequest, is_bot
from backport.model.requests import Ask
from backport.pipeline.permission import was_commanded
from backport.pipeline.sources import is_backport
from backport.pipeline.targets import acts_on, is_skipped, is_trusted_base
from backport.text.quoting import code


def asked_by_labels(pull: PullRequest, github: GitHub, config: Config) -> tuple[Ask, ...]:
    options = config.targets
    if is_skipped(pull, options) or not acts_on(pull.base, options):
        return ()
    asks = asks_in(pull.labels, options)
    if not (asks and is_backport(pull, config.templates)):
        return asks
    labellers = github.issues.labellers(pull.number)
    ours = {label.casefold() for label in config.finish.labels}

    def by_a_person(label: str) -> bool:
        who = labellers.get(label, pull.author if label.casefold() in ours else "")
        # Under a personal token we are a person too, and the backport's author.
        return not is_bot(who) and not (who == pull.author and label.casefold() in ours)

    return tuple(
        ask
        for ask in asks
        if by_a_person(ask.label or "") or was_commanded(pull.number, ask, github)
    )


def asked_at_merge(pull: PullRequest, github: GitHub, config: Config) -> tuple[Ask, ...]:
    """By the labels, and by `target_branches` where that applies."""
    options, by_labels = config.targets, asked_by_labels(pull, github, config)
    if is_skipped(pull, options) or not acts_on(pull.base, options):
        return ()
    applies = is_trusted_base(pull, options) or config.source_number == pull.number
    if applies and not is_backport(pull, config.templates):
        return (*by_labels, *map(Ask, options.branches))
    return by_labels


def why_not(source: PullRequest, options: TargetOptions) -> BackportError | None:
    if is_skipped(source, options):
        cause = f"#{source.number} has the label {code(options.skip_label)}."
        return BackportError(cause, "Remove it to backport.")
    if not acts_on(source.base, options):
        return BackportError(f"The base, {code(source.base)}, is not in `source_branches`.")
    if source.state != "merged":
        return BackportError(
            f"#{source.number} is not merged.", "Only merged changes are backported."
        )
    return None


def no_targets(source: PullRequest) -> BackportError:
    return BackportError(f"#{source.number} has no backport label.", "Add one, or name a branch.")
