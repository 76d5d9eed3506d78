"""Step 7: brings the one comment, and the status labels, up to date."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from backport.config.labels import asks_in, readings
from backport.github.issues_api import Issues
from backport.github.marked_comments import converge
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.options import Config, TargetOptions
from backport.model.outcomes import Outcome
from backport.model.pulls import Comment, PullRequest
from backport.model.requests import Request
from backport.pipeline.containment import attempt
from backport.text import report_comment
from backport.text.markers import REPORT
from backport.text.report_comment import Section, Sections, sections_in
from backport.text.target_rows import View
from backport.text.templates import fill


@dataclass(frozen=True)
class Report:
    request: Request
    outcomes: tuple[Outcome, ...]
    view: View
    writes: frozenset[str] = frozenset()  # whether the comment was "created" or "edited"
    warnings: tuple[BackportError, ...] = ()


def view_of(source: PullRequest, github: Sides, config: Config) -> View:
    return View(
        previewing=source.state == "open",
        server=github.server.web,
        source_repo=source.repo.name,
        source_number=source.number,
        source_commit=source.merge_commit or source.head_sha,
        status_only=github.is_status_only(source),
        ignore_line_ends=config.picking.ignore_line_ends,
    )


def unposted_report(
    request: Request, outcomes: tuple[Outcome, ...], github: Sides, config: Config
) -> Report:
    return Report(request, outcomes, view_of(request.source, github, config))


def report(
    request: Request,
    outcomes: tuple[Outcome, ...],
    earlier: Sections | None,
    github: Sides,
    config: Config,
) -> Report:
    source, issues, options = request.source, github.source.issues, config.targets
    view = view_of(source, github, config)
    names = {name.casefold() for ask in asks_in(source.labels, options) for name in readings(ask)}

    def is_wanted(section: Section) -> bool:
        return not section.by_label or section.target.casefold() in names

    writes = attempt(partial(_post, issues, source.number, outcomes, view, earlier, is_wanted))
    labelling = None
    if source.state == "merged":
        final = [outcome for outcome in outcomes if outcome.backport or request.publishes]
        failed = (section for section in (earlier or {}).values() if section.failed)
        others = {section.target: bool(section.pull) or is_wanted(section) for section in failed}
        labelling = attempt(partial(_set_status_labels, issues, source, final, options, others))
    warnings = tuple(each for each in (writes, labelling) if isinstance(each, BackportError))
    written = frozenset(() if isinstance(writes, BackportError) else writes)
    return Report(request, outcomes, view, written, warnings)


def _post(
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
        stored = sections_in(comments)
        if view.previewing and any(section.rank for section in stored.values()):
            return None
        result = dict(mine)
        for key, theirs in stored.items():
            is_news = theirs != seen.get(key)
            if key not in mine:
                keep = theirs.rank and (is_news or theirs.pull or is_wanted(theirs))
            else:
                # If this run failed before it could look for a backport, the old row knows better.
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


def _set_status_labels(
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
