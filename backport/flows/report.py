"""Brings the one comment, and the status labels, up to date."""

from collections.abc import Callable, Sequence

from backport.flows.comments import converge
from backport.github.issues import Issues
from backport.model.options import TargetOptions
from backport.model.outcomes import Mode, Outcome
from backport.model.pulls import Comment, PullRequest
from backport.text import comment
from backport.text.comment import Section
from backport.text.markers import REPORT
from backport.text.outcomes import View
from backport.text.templates import fill

Sections = dict[tuple[str, str], Section]


def read_report(issues: Issues, number: int) -> Sections | None:
    """None if there is no comment yet."""
    comments = issues.our_comments(number, REPORT)
    return _sections_in(comments) if comments else None


def _sections_in(comments: Sequence[Comment]) -> Sections:
    every = (section for each in reversed(comments) for section in comment.parse(each.body))
    return {section.key: section for section in sorted(every, key=lambda s: s.rank)}


def post_report(
    issues: Issues,
    number: int,
    outcomes: Sequence[Outcome],
    view: View,
    earlier: Sections | None,
    is_wanted: Callable[[Section], bool],
) -> set[str]:
    """`earlier` is the comment as this run first saw it: what differs now is another run's news."""
    seen = earlier or {}
    mine = {section.key: section for section in comment.sections_of(outcomes, view)}

    def compose(comments: list[Comment]) -> str | None:
        stored = _sections_in(comments)
        if view.mode is Mode.PREVIEW and any(section.rank for section in stored.values()):
            return None
        result = dict(mine)
        for key, theirs in stored.items():
            is_news = theirs != seen.get(key)
            if key not in mine:
                keep = theirs.rank and (is_news or theirs.pull or is_wanted(theirs))
            else:
                ours = mine[key]
                # A passing fault in this run does not unsay a backport.
                outranks = theirs.pull and ours.state == "failed" and theirs.state != "closed"
                keep = outranks or (is_news and theirs.rank >= ours.rank)
            if keep:
                result[key] = theirs
        return comment.render(result.values()) if result or comments else None

    return converge(issues, number, REPORT, compose, expect_none=earlier is None)


def set_status_labels(
    issues: Issues, source: PullRequest, outcomes: Sequence[Outcome], options: TargetOptions
) -> None:
    def labels(template: str, chosen: Sequence[Outcome]) -> set[str]:
        return {fill(template, {"target_branch": o.target.branch}) for o in chosen if template}

    failures = [outcome for outcome in outcomes if not outcome.succeeded]
    successes = [outcome for outcome in outcomes if outcome.succeeded]
    delivered = [o for o in successes if not (o.backport and o.backport.state == "closed")]
    failed = labels(options.failed_label, failures)
    undone = labels(options.done_label, failures)
    for label in sorted((labels(options.failed_label, successes) - failed) | undone):
        if source.has_label(label):
            issues.remove_label(source.number, label)
    wanted = failed | (labels(options.done_label, delivered) - undone)
    if missing := sorted(label for label in wanted if not source.has_label(label)):
        issues.add_labels(source.number, missing)
