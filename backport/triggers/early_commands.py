"""`/backport` before the merge. Labels carry the wish, where everyone can see and change it."""

from collections.abc import Collection, Sequence
from functools import partial

from backport.config.labels import label_for
from backport.github.sides import Sides
from backport.model.comment_commands import BackportCommand
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Ask
from backport.pipeline.containment import attempt
from backport.pipeline.report import view_of
from backport.pipeline.targets import match_targets, refuse_if_too_many
from backport.text.quoting import code, codes
from backport.triggers.asking import asked_at_merge, no_targets


def label_for_the_merge(
    source: PullRequest,
    wishes: Sequence[BackportCommand],
    heads: Collection[str],
    github: Sides,
    config: Config,
) -> list[str]:
    """Adds the labels, and returns what the writer should be told."""
    named = list(dict.fromkeys(name for wish in wishes for name in wish.branches))
    refuse_if_too_many(len(named))
    asks = [Ask(name, command=True) for name in named]
    found = match_targets(asks, source, github.target_name, heads)
    problems = [view_of(source, github, config).explain(error) for error in found.unknown.values()]
    listed = attempt(github.source.label_names) if found.targets else []
    known = [*source.labels, *([] if isinstance(listed, BackportError) else listed)]
    labels = {each.branch: label_for(each.branch, config.targets, known) for each in found.targets}
    if lost := [branch for branch, label in labels.items() if label is None]:
        problems.append(
            f"No label maps to {codes(lost)}, so that cannot be remembered. {_later(lost)}"
        )
    if wishes and not (labels or problems):
        problems += _why_no_label(source, named, github, config)
    new = {
        branch: label for branch, label in labels.items() if label and not source.has_label(label)
    }
    add = partial(github.source.issues.add_labels, source.number, list(new.values()))
    if new and not config.dry_run and (refusal := attempt(add)):
        problems.append(f"{refusal} {_later(list(new))}")
    return problems


def _why_no_label(
    source: PullRequest, named: Sequence[str], github: Sides, config: Config
) -> list[str]:
    asks = () if named else asked_at_merge(source, github.source, config)
    if any(ask.label or ask.milestone for ask in asks):
        return []  # the preview answers
    if asks:
        return [f"This will be backported to {codes([ask.name for ask in asks])} when it merges."]
    return [str(no_targets(source, named))]


def _later(branches: Sequence[str]) -> str:
    return f"Comment {code('/backport ' + ' '.join(branches))} again after the merge."
