"""Gives a new pull request the default backport labels."""

from backport.config.labels import asks_in
from backport.github.client import GitHub
from backport.github.marked_comments import say_once
from backport.model.options import Config
from backport.pipeline.sources import is_backport
from backport.pipeline.targets import is_skipped
from backport.text.quoting import code, codes


def add_default_labels(number: int, github: GitHub, config: Config) -> None:
    options, issues = config.targets, github.issues
    pull = github.pulls.get(number)
    if (
        pull.state != "open"
        or pull.base != pull.repo.default_branch
        or is_backport(pull, config.templates)
    ):
        return
    if is_skipped(pull, options) or asks_in(pull.labels, options):
        return
    removed = {event.label.casefold() for event in issues.label_events(number) if not event.added}
    wanted = config.chores.default_labels
    labels = [
        name for name in wanted if name.casefold() not in removed and not pull.has_label(name)
    ]
    if not labels:
        return
    skip = f"add {code(options.skip_label)} or " if options.skip_label else ""
    # The comment first: with the labels in place, a rerun would stop before it.
    text = (
        f"Added {codes(labels)}, because pull requests to {code(pull.base)} are backported by "
        f"default. To opt out, {skip}remove the label."
    )
    say_once(issues, number, "default-labels", text)
    issues.add_labels(number, labels)
