"""Which branches a merged pull request was asked for on."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from backport.arrivals.verdicts import Said
from backport.github.sides import Sides
from backport.model.comment_commands import BackportCommand, UnclearCommand
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Ask
from backport.pipeline.sources import is_backport
from backport.pipeline.targets import acts_on, is_skipped, match_targets, with_globs_expanded
from backport.text.report_comment import Sections
from backport.triggers.asking import asked_at_merge, asks_on


def wished_for(
    source: PullRequest,
    said: Sequence[Said],
    sections: Sections,
    heads: Collection[str],
    github: Sides,
    config: Config,
) -> set[str]:
    """By a label, a milestone, `target_branches`, a command, or a request that left only a row."""
    options = config.targets
    if not acts_on(source.lands_on, options):
        return set()
    # A veto does not hide a request: the audit shows it as skipped.
    is_vetoed = is_skipped(source, options) and not is_backport(source, config.templates)
    asks = asks_on(source, options) if is_vetoed else asked_at_merge(source, github.source, config)
    names = [
        row.target
        for row in sections.values()
        if not row.by_label and row.repo.casefold() == github.target_name.casefold()
    ]
    for one in said:
        # Before the merge a request only adds a label, which a person may have removed since.
        is_early = isinstance(one.command, BackportCommand) and one.time < source.closed_at
        if not (is_early or isinstance(one.command, UnclearCommand)):
            names += one.command.branches
    recalled = (Ask(name, recalled=True) for name in names)
    return branches_named([*asks, *recalled], source, heads, github, config)


def branches_named(
    asks: Sequence[Ask], source: PullRequest, heads: Collection[str], github: Sides, config: Config
) -> set[str]:
    # A name that is no branch was reported when it was given, and needs no second search.
    expanded = with_globs_expanded(asks, heads, config.templates)
    quiet = (replace(ask, recalled=True) for ask in expanded)
    return {t.branch for t in match_targets(quiet, source, github.target_name, heads).targets}
