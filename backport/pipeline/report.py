"""Step 7: brings the one comment up to date, and with it the labels and who has been told."""

from dataclasses import dataclass, field, replace
from functools import partial

from backport.config.labels import asks_in, asks_of_milestone, readings
from backport.github.marked_comments import converge
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.markers import REPORT
from backport.model.options import Config, TargetOptions
from backport.model.outcomes import Outcome
from backport.model.pulls import Comment, PullRequest
from backport.model.requests import Request
from backport.model.states import State
from backport.pipeline.alerts import alert, tell_prerequisites
from backport.pipeline.containment import attempt
from backport.pipeline.conversation import Conversation
from backport.pipeline.status_labels import set_status_labels
from backport.text import report_comment
from backport.text.report_comment import Section, Sections, sections_in
from backport.text.view import View


@dataclass(frozen=True)
class Report:
    request: Request
    outcomes: tuple[Outcome, ...]
    view: View
    earlier: Conversation = field(default=Conversation())  # as this run first saw it
    sections: Sections = field(default_factory=dict)  # as this run left them
    writes: frozenset[str] = frozenset()  # whether the comment was "created" or "edited"
    warnings: tuple[BackportError, ...] = ()


def view_of(source: PullRequest, github: Sides, config: Config) -> View:
    return View(
        previewing=source.state == "open",
        server=github.server.web,
        source_repo=source.repo.name,
        source_number=source.number,
        source_commit=source.merge_commit or source.head_sha,
        status_only=github.is_status_only(source.repo),
        ignore_line_ends=config.picking.ignore_line_ends,
        # No event tells us when another repository's branch moves.
        follow_up=config.follow_up and not github.is_cross_repo,
    )


def unposted_report(
    request: Request, outcomes: tuple[Outcome, ...], github: Sides, config: Config
) -> Report:
    shown = tuple(filter(_is_worth_a_row, outcomes))
    return Report(request, shown, view_of(request.source, github, config))


def report(
    request: Request,
    outcomes: tuple[Outcome, ...],
    earlier: Conversation,
    github: Sides,
    config: Config,
) -> Report:
    source, issues = request.source, github.source.issues
    view = view_of(source, github, config)
    rows = _Rows(source, outcomes, view, earlier.sections, config.targets)
    is_new = not (earlier.has_report or earlier.failure)
    writes = attempt(partial(converge, issues, source.number, REPORT, rows.compose, is_new))
    results: list[object] = [writes]
    if source.state == "merged":
        looked_at = {outcome.target.branch for outcome in outcomes}
        branches = looked_at.union(section.target for section in earlier.sections.values())
        label = partial(set_status_labels, source, rows.merged.values(), branches)
        results.append(attempt(partial(label, issues, config.targets)))
    if source.state == "merged" and not isinstance(writes, BackportError):
        results.append(attempt(partial(alert, source, rows.shown, rows.merged, earlier, issues)))
        if view.follow_up and not earlier.failure:
            results.append(attempt(partial(tell_prerequisites, source, rows.shown, issues)))
    return Report(
        request=request,
        outcomes=rows.shown,
        view=view,
        earlier=earlier,
        sections=rows.merged,
        writes=frozenset(() if isinstance(writes, BackportError) else writes),
        warnings=tuple(each for each in results if isinstance(each, BackportError)),
    )


def _is_worth_a_row(outcome: Outcome) -> bool:
    """A branch that nobody asks for gets a row only if something has happened there."""
    return outcome.wanted or outcome.state not in (State.MISSING, State.PROBABLY_ARRIVED)


class _Rows:
    """Merges this run's rows with those in the comment, which other runs may be writing too."""

    def __init__(
        self,
        source: PullRequest,
        outcomes: tuple[Outcome, ...],
        view: View,
        seen: Sections,
        options: TargetOptions,
    ) -> None:
        self._source, self._view, self._seen = source, view, seen
        asks = (
            *asks_in(source.labels, options),
            *asks_of_milestone(source.milestone_title, options),
        )
        self._asked = {name.casefold() for ask in asks for name in readings(ask)}
        self.shown = tuple(filter(_is_worth_a_row, outcomes))
        self._dropped = {o.target.key for o in outcomes if not _is_worth_a_row(o)}
        self._blind = {o.target.key for o in outcomes if not o.surveyed}
        self._mine = {}
        for section in report_comment.sections_of(self.shown, view):
            was = seen.get(section.key)
            # A request that left no label behind stays a request.
            stays = bool(was and was.status and not was.by_label)
            self._mine[section.key] = replace(section, by_label=False) if stays else section
        self.merged = self._merge(seen)

    def compose(self, comments: list[Comment]) -> str | None:
        stored = sections_in(comments)
        if self._view.previewing and any(each.rank or each.status for each in stored.values()):
            return None
        self.merged = self._merge(stored)
        return report_comment.render(self.merged.values()) if self.merged or comments else None

    def _merge(self, stored: Sections) -> Sections:
        kept = {key: theirs for key, theirs in stored.items() if self._keeps(theirs)}
        return self._mine | kept

    def _keeps(self, theirs: Section) -> bool:
        is_news = theirs != self._seen.get(theirs.key)  # another run has written it meanwhile
        if (ours := self._mine.get(theirs.key)) is None:
            is_preview = not (theirs.rank or theirs.status)
            stands = theirs.pull or theirs.was_there or self._is_wanted(theirs)
            return not is_preview and bool(is_news or (stands and theirs.key not in self._dropped))
        # If this run failed before it could look at the branch, the old row knows better.
        if theirs.key in self._blind and (theirs.pull or theirs.was_there):
            return True
        asked_again = theirs.state == "closed" and ours.state == "failed"
        is_later = (theirs.pull or 0, theirs.rank) >= (ours.pull or 0, ours.rank)
        return is_news and is_later and not asked_again

    def _is_wanted(self, section: Section) -> bool:
        """The row names its labels, as a run with other settings might not understand them."""
        if not section.by_label or section.target.casefold() in self._asked:
            return True
        if section.status:
            return any(map(self._source.has_label, section.labels))
        return any(label.endswith(section.target) for label in self._source.labels)
