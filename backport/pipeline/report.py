"""Brings the one comment up to date, and with it the labels and who has been told."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import quote, unquote

from backport.config.labels import readings
from backport.failures import attempt
from backport.formats.quoting import code, codes
from backport.github.client import Sides
from backport.github.comments import Converged, converge, say_once
from backport.github.issues import Issues
from backport.model.errors import BackportError
from backport.model.github import Comment, PullRequest, is_bot
from backport.model.markers import REPORT, note
from backport.model.options import Config
from backport.model.outcomes import Outcome
from backport.model.pairs import Row, Rows, Standing, State, Visit
from backport.pairs.gather import Clients
from backport.pairs.listings import Conversation
from backport.pairs.state import is_worth_a_row, label_changes
from backport.pairs.statements import by_labels, is_its_label
from backport.pairs.wishes import Asked
from backport.text.report import render, rows_in, rows_of
from backport.text.rows import View

_NEED_A_PERSON = (State.CONFLICTED, State.PROBABLY_ARRIVED, State.STALE)
_NEEDED_BY = re.compile(note(r"needed-by-(\d{1,9})-(\S+)"))
_TEXTS = {
    "unfinished": "the backport to {} needs a person. The report above says why, and what to do.",
    "error": "the backport to {} failed. The report above gives the cause and the fix.",
}


def alert(
    source: PullRequest,
    outcomes: Sequence[Outcome],
    rows: Rows,
    earlier: Conversation,
    issues: Issues,
) -> None:
    """Mentions whoever asked, or else merged, when a target turns to failure."""
    if earlier.failure:
        return  # we cannot tell who has been told
    for kind, text in _TEXTS.items():
        said = issues.ours_among(earlier.comments, note(f"{kind}-").removesuffix(" -->"))
        failing = {_code_name(row.target.branch) for row in rows.values() if _trouble(row) == kind}
        if kind == "error":
            for comment in said:  # an error that has passed is only noise
                if not any(name in _marker(comment) for name in failing):
                    issues.delete_comment(comment)
        due = [
            outcome
            for outcome in outcomes
            if _code_name(outcome.target.branch) in failing
            and _is_news(outcome, kind, said, earlier)
            and not _is_stale_in_a_chain(source, outcome)
        ]
        if due:
            branches = [outcome.target.branch for outcome in due]
            people = dict.fromkeys(_whom_to_tell(source, outcome) for outcome in due)
            mentions = "".join(f"@{person}, " for person in people if person)
            sentence = mentions + text.format(codes(branches))
            key = "-".join([kind, str(len(said)), *map(_code_name, branches)])
            say_once(issues, source.number, key, sentence[0].upper() + sentence[1:])


def _trouble(row: Row) -> str:
    return "error" if row.error else "unfinished" if row.status in _NEED_A_PERSON else ""


def _is_news(outcome: Outcome, kind: str, said: Sequence[Comment], earlier: Conversation) -> bool:
    before = earlier.rows.get(outcome.target.key)
    if before and before.failed and before.is_from_first_release:
        return False  # it has been failing since before we mentioned anyone
    if not any(_code_name(outcome.target.branch) in _marker(comment) for comment in said):
        return True
    # It has failed before, so this is news only if it had recovered in between.
    return kind == "unfinished" and bool(earlier.reports) and not (before and _trouble(before))


def _is_stale_in_a_chain(source: PullRequest, outcome: Outcome) -> bool:
    """The chain's own source tells someone, and its report has the conflict."""
    stamp = outcome.backport.stamp if outcome.backport else None
    return outcome.state is State.STALE and stamp is not None and source.number in stamp.also


def _whom_to_tell(source: PullRequest, outcome: Outcome) -> str:
    people = (outcome.standing.wish.by if outcome.standing else "", source.merged_by, source.author)
    return next((name for name in people if name and name != "ghost" and not is_bot(name)), "")


def _code_name(branch: str) -> str:
    """Stands for the branch in a marker."""
    return hashlib.sha256(branch.encode(errors="replace")).hexdigest()[:10]


def _marker(comment: Comment) -> str:
    return comment.body.partition("\n")[0]


def tell_prerequisites(source: PullRequest, outcomes: Sequence[Outcome], issues: Issues) -> None:
    """The note also leads us back to this source when the prerequisite's backport moves on."""
    for outcome in outcomes:
        if outcome.hints and (outcome.lacks or outcome.state in (State.CONFLICTED, State.WAITING)):
            branch = outcome.target.branch
            text = (
                f"#{source.number} needs this change on {code(branch)}. Its backport is tried "
                "again when this one arrives there."
            )
            for number in outcome.hints.chain:
                key = f"needed-by-{source.number}-{quote(branch, safe='')}"
                say_once(issues, number, key, text)


def dependents(conversation: Conversation, issues: Issues) -> list[tuple[int, str]]:
    """The sources that need this one, each with the branch where it does."""
    noted = [comment for comment in conversation.comments if _NEEDED_BY.match(comment.body)]
    matches = (_NEEDED_BY.match(comment.body) for comment in issues.ours_among(noted, ""))
    return [(int(match[1]), unquote(match[2])) for match in matches if match]


@dataclass(frozen=True)
class Report:
    visit: Visit
    asked: Asked
    standings: tuple[Standing, ...]
    outcomes: tuple[Outcome, ...]  # those that are worth a row
    view: View
    earlier: Conversation  # as this visit first saw it
    rows: Rows = field(default_factory=dict)  # as this visit left them
    written: Converged = field(default=Converged())
    raced: tuple[str, ...] = ()  # the branches whose rows another run has changed meanwhile
    warnings: tuple[BackportError, ...] = ()

    @property
    def source(self) -> PullRequest:
        return self.asked.source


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


def report(
    visit: Visit, asked: Asked, outcomes: Sequence[Outcome], earlier: Conversation, clients: Clients
) -> Report:
    source, issues, config = asked.source, clients.github.source.issues, clients.config
    view = view_of(source, clients.github, config)
    shown = tuple(each for each in outcomes if each.standing and is_worth_a_row(each.standing))
    standings = tuple(each.standing for each in outcomes if each.standing)
    if config.dry_run:
        return Report(visit, asked, standings, shown, view, earlier)
    table = _Table(asked, outcomes, shown, view, earlier.rows, config)
    # What another run writes after our first look is its own news, so with none we need no second.
    is_settled = not earlier.failure and (not earlier.reports or table.is_in(earlier.reports))
    known = earlier.reports if is_settled else None
    written = attempt(partial(converge, issues, source.number, REPORT, table.compose, known))
    results: list[object] = [written]
    if source.state == "merged":
        branches = [row.target.branch for row in earlier.rows.values()]
        results.append(attempt(partial(_set_labels, source, table.rows, branches, issues, config)))
    if source.state == "merged" and isinstance(written, Converged):
        results.append(attempt(partial(alert, source, shown, table.rows, earlier, issues)))
        if view.follow_up and not earlier.failure:
            results.append(attempt(partial(tell_prerequisites, source, shown, issues)))
    return Report(
        *(visit, asked, standings, shown, view, earlier, table.rows),
        written=written if isinstance(written, Converged) else Converged(),
        raced=tuple(table.raced),
        warnings=tuple(each for each in results if isinstance(each, BackportError)),
    )


def _set_labels(
    source: PullRequest, rows: Rows, branches: Sequence[str], issues: Issues, config: Config
) -> None:
    missing, unwanted = label_changes(source, rows.values(), branches, config.targets)
    for label in unwanted:
        issues.remove_label(source.number, label)
    if missing:
        issues.add_labels(source.number, missing)


class _Table:
    """Merges this visit's rows with those in the comment, which other runs may be writing too.

    Nobody arbitrates: a row that has changed under us stays, and its pair is visited again.
    """

    def __init__(
        self,
        asked: Asked,
        outcomes: Sequence[Outcome],
        shown: Sequence[Outcome],
        view: View,
        seen: Rows,
        config: Config,
    ) -> None:
        self._source, self._gone, self._view, self._seen = asked.source, asked.gone, view, seen
        labelled = (
            name for each in by_labels(asked.source, config.targets) for name in readings(each)
        )
        self._wanted = {name.casefold() for name in (*asked.wanted, *labelled)}
        self._visited = {each.target.key for each in outcomes}
        self._blind = {o.target.key for o in outcomes if o.standing and not o.standing.facts.tip}
        self._ours = {row.target.key: row for row in rows_of(shown, view)}
        self.raced: list[str] = []
        self.rows = self._merged(seen)

    def is_in(self, reports: Sequence[Comment]) -> bool:
        body = self.compose(list(reports))
        return body is None or [each.body.strip() for each in reports] == [body.strip()]

    def compose(self, reports: list[Comment]) -> str | None:
        stored = rows_in(reports)
        if self._view.previewing and any(row.status for row in stored.values()):
            return None
        self.rows = self._merged(stored)
        return render(self.rows.values()) if self.rows or reports else None

    def _merged(self, stored: Rows) -> Rows:
        return self._ours | {key: row for key, row in stored.items() if self._keeps(row)}

    def _keeps(self, theirs: Row) -> bool:
        key, ours = theirs.target.key, self._ours.get(theirs.target.key)
        if theirs.status is None:  # a preview gives way to anything
            return False
        if theirs.is_open and theirs.target in self._gone:
            return False
        # If this visit failed before it could look at the branch, the old row knows better.
        if key in self._blind and (theirs.pull or theirs.was_there):
            return True
        is_news = theirs != self._seen.get(key)
        if key not in self._visited:
            return is_news or bool(theirs.pull) or theirs.was_there or self._is_wanted(theirs)
        if not is_news or (ours and _gist(theirs) == _gist(ours)):
            return False
        if theirs.target.branch not in self.raced:
            self.raced.append(theirs.target.branch)
        return True

    def _is_wanted(self, row: Row) -> bool:
        if not row.by_label or row.target.branch.casefold() in self._wanted:
            return True
        return any(is_its_label(label, row) for label in self._source.labels)


def _gist(row: Row) -> tuple[object, ...]:
    return row.status, row.pull, row.head, row.failed, row.by_label, row.verdict
