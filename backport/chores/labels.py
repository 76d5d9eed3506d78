"""Gives a new pull request the default backport labels."""

from backport.config.labels import asks_in, vetoing
from backport.formats.quoting import code, codes
from backport.github.client import GitHub
from backport.github.comments import say_once
from backport.model.options import Config, TargetOptions
from backport.pairs.links import is_backport


def add_default_labels(number: int, github: GitHub, config: Config) -> None:
    options, issues = config.targets, github.issues
    pull = github.pulls.get(number)
    if (
        pull.state != "open"
        or pull.base != pull.repo.default_branch
        or is_backport(pull, config.templates)
    ):
        return
    wanted = config.chores.default_labels
    is_decided = vetoing(pull.labels, options) or asks_in(pull.labels, options)
    if is_decided and not any(map(pull.has_label, wanted)):
        return
    events = issues.label_events(number)
    removed = {event.label.casefold() for event in events if not event.added}
    wanted = tuple(name for name in wanted if name.casefold() not in removed)
    missing = [] if is_decided else [name for name in wanted if not pull.has_label(name)]
    if missing:
        issues.add_labels(number, missing)
    # An earlier run may have added them, and failed before it could say so.
    earlier = {event.label.casefold() for event in events if issues.is_us(event.actor)}
    if added := [name for name in wanted if name in missing or name.casefold() in earlier]:
        say_once(issues, number, "default-labels", _explanation(added, pull.base, options))


def _explanation(labels: list[str], base: str, options: TargetOptions) -> str:
    start = f"Added {codes(labels)}, because pull requests to {code(base)}"
    if veto := vetoing(labels, options):
        return (
            f"{start} are not backported by default. To have this one backported, remove "
            f"{code(veto)} and add a backport label."
        )
    if not asks_in(labels, options):
        return f"{start} get that by default."
    skip = f"add {code(options.skip_label)} or " if options.skip_label else ""
    return f"{start} are backported by default. To opt out, {skip}remove the label."
