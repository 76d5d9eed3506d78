"""Brings the one comment, and the status labels, up to date."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from backport.github.issues_api import Issues
from backport.github.marked_comments import converge
from backport.model.options import TargetOptions
from backport.model.outcomes import Mode, Outcome
from backport.model.pulls import Comment, PullRequest
from backport.text import report_comment
from backport.text.markers import REPORT
from backport.text.report_comment import Section
from backport.text.target_rows import View
from backport.text.templates import fill

Sections = dict[tuple[str, str], Section]


def read_report(issues: Issues, number: int) -> Sections | None:
    """None if there is no comment yet."""
    comments = issues.our_comments(number, REPORT)
    return _sections_in(comments) if comments else None


def _sections_in(comments: Sequence[Comment]) -> Sections:
    every = (section for each in reversed(comments) for section in report_comment.parse(each.body))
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
    mine = {section.key: section for section in report_comment.sections_of(outcomes, view)}
    blind = {outcome.target.branch for outcome in outcomes if not outcome.surveyed}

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
                # A run that could not look does not unsay a backport.
                unseen = theirs.pull and theirs.target in blind
                keep = unseen or (is_news and _supersedes(theirs, mine[key]))
            if keep:
                result[key] = theirs
        return report_comment.render(result.values()) if result or comments else None

    return converge(issues, number, REPORT, compose, expect_none=earlier is None)


def _supersedes(theirs: Section, ours: Section) -> bool:
    if theirs.state == "closed" and ours.state == "failed":
        return False  # we were asked anew
    return (theirs.pull or 0, theirs.rank) >= (ours.pull or 0, ours.rank)


def set_status_labels(
    issues: Issues,
    source: PullRequest,
    outcomes: Sequence[Outcome],
    options: TargetOptions,
    other_failures: Mapping[str, bool],
) -> None:
    """`other_failures` has the report's other failed targets, and whether each is still wanted."""

    def labels(template: str, branches: Iterable[str]) -> set[str]:
        return {fill(template, {"target_branch": branch}) for branch in branches if template}

    failing, delivered = dict(other_failures), []
    for outcome in outcomes:
        target, backport = outcome.target, outcome.backport
        # A slip in a comment is no unfinished backport.
        failing[target.branch] = not outcome.succeeded and (target.exists or target.only_by_label)
        if outcome.succeeded and not (backport and backport.state == "closed"):
            delivered.append(target.branch)
    failures = [branch for branch, fails in failing.items() if fails]
    failed, undone = labels(options.failed_label, failures), labels(options.done_label, failures)
    for label in sorted((labels(options.failed_label, failing) - failed) | undone):
        if source.has_label(label):
            issues.remove_label(source.number, label)
    wanted = failed | (labels(options.done_label, delivered) - undone)
    if missing := sorted(label for label in wanted if not source.has_label(label)):
        issues.add_labels(source.number, missing)
