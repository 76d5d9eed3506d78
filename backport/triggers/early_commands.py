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
from backport.triggers.asking import asked_by_labels, no_targets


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
    found = match_targets(map(Ask, named), source, github.target_name, heads)
    problems = [view_of(source, github, config).explain(error) for error in found.unknown.values()]
    listed = attempt(github.source.label_names) if found.targets else []
    known = [*source.labels, *([] if isinstance(listed, BackportError) else listed)]
    labels = {each.branch: label_for(each.branch, config.targets, known) for each in found.targets}
    if lost := [branch for branch, label in labels.items() if label is None]:
        problems.append(
            f"No label maps to {codes(lost)}, so that cannot be remembered. {_later(lost)}"
        )
    if (
        wishes
        and not (labels or problems)
        and (named or not asked_by_labels(source, github.source, config))
    ):
        problems.append(str(no_targets(source, named)))
    new = {
        branch: label for branch, label in labels.items() if label and not source.has_label(label)
    }
    add = partial(github.source.issues.add_labels, source.number, list(new.values()))
    if new and not config.dry_run and (refusal := attempt(add)):
        problems.append(f"{refusal} {_later(list(new))}")
    return problems


def _later(branches: Sequence[str]) -> str:
    return f"Comment {code('/backport ' + ' '.join(branches))} again after the merge."
