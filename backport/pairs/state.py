"""From a pair's facts to what is wanted, how it stands, and what GitHub should show. All pure."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from backport.formats.patterns import fill
from backport.model.github import PullRequest, is_bot
from backport.model.options import TargetOptions
from backport.model.pairs import (
    Attempt,
    Backport,
    Facts,
    Hold,
    Link,
    Purpose,
    Retry,
    Row,
    Standing,
    State,
    Statement,
    Verb,
    Via,
    Wish,
)

_VERDICTS = (Verb.DONE, Verb.SKIP)


def api_time(seconds: float) -> str:
    """As GitHub writes a time. Such times sort as text."""
    return datetime.fromtimestamp(max(seconds, 0), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def wish_of(facts: Facts) -> Wish:
    backing = [each for each in facts.statements if each.verb not in (*_VERDICTS, Verb.REFRESH)]
    commands = [each for each in backing if each.via is Via.COMMAND]
    askers = [each for each in backing if each.is_new]
    askers += [each for each in commands[::-1] if each.verb is Verb.BACKPORT]
    askers += [each for each in backing if each.via is Via.REMEMBERED]
    latest = [*commands[-1:], *(each for each in facts.statements if each.is_new)]
    verdict, unmet = last_verdict(facts.statements), None
    if verdict and verdict.verb is Verb.DONE and not facts.finding.arrived:
        if verdict.pull or verdict.commit:  # it counts only through what it points to
            verdict, unmet = None, None if facts.finding.reverted_by else verdict
        elif facts.finding.reverted_by and api_time(facts.finding.reverted_at) > verdict.time:
            verdict = None  # it spoke of the copy that has gone since
    vetoes = (s for s in facts.statements if s.verb is Verb.SKIP and s.via is not Via.COMMAND)
    return Wish(
        requests=tuple(each for each in backing if each.verb is Verb.BACKPORT),
        verdict=verdict or next(vetoes, None),
        unmet=unmet,
        by=next((each.by for each in askers if each.by), ""),
        by_writer=any(each.by_writer for each in backing),
        with_prerequisites=any(each.with_prerequisites for each in latest),
    )


def last_verdict(statements: Sequence[Statement]) -> Statement | None:
    """The latest `done` or `skip`, unless a writer has asked for the branch again since."""
    for each in sorted(statements, key=lambda each: each.time)[::-1]:
        if each.verb in _VERDICTS and each.via is Via.COMMAND:
            return each
        is_a_writers = each.by_writer or each.via in (Via.DIRECT, Via.REMEMBERED)
        if each.verb in (Verb.BACKPORT, Verb.EARLY) and is_a_writers:
            return None
    return None


def standing_of(facts: Facts, attempt: Attempt | None = None) -> Standing:
    """Some states take a pick to tell. With no fresh `attempt`, the row's memory of one serves."""
    wish, opened = wish_of(facts), _best(facts, "open")
    attempt = attempt or (facts.remembered if wish.requests or opened else None)
    state, backport = _state_of(facts, wish, opened, attempt)
    is_told_by_it = attempt is not None and attempt.state is state
    holds = _holds(facts, wish, state, opened)
    return Standing(facts, wish, state, backport, attempt if is_told_by_it else None, opened, holds)


def _state_of(
    facts: Facts, wish: Wish, opened: Backport | None, attempt: Attempt | None
) -> tuple[State, Backport | None]:
    finding, verdict, copy = facts.finding, wish.verdict, facts.finding.copy
    brought = next((b for b in facts.backports if copy and b.pull.number == copy.pull), None)
    if finding.arrived:
        return State.ARRIVED, brought
    if verdict and verdict.verb is Verb.DONE:
        return State.ARRIVED, None
    # A label or a setting stops new backports. Only a writer's word speaks for one that is open.
    if opened and not (verdict and verdict.via is Via.COMMAND):
        if opened.has_markers:
            return State.CONFLICTED, opened
        is_queued = attempt is not None and attempt.is_queued
        return State.STALE if opened.clashes_in and not is_queued else State.OPEN, opened
    if verdict:
        return State.SKIPPED, opened
    if (ending := last_ending(facts)) and not _is_asked_after(ending, facts, wish):
        return ending.state, ending.backport
    changes_nothing = attempt is not None and attempt.state is State.ARRIVED
    if changes_nothing and not (copy and copy.left_out):
        return State.ARRIVED, None
    if copy:
        return State.PROBABLY_ARRIVED, brought
    if finding.doubt and (merged := _last_merged(facts)):
        return State.PROBABLY_ARRIVED, merged
    is_blocked = attempt is not None and attempt.state in (State.CONFLICTED, State.WAITING)
    return attempt.state if attempt and is_blocked else State.MISSING, None


def _best(facts: Facts, state: str) -> Backport | None:
    found = (each for each in facts.backports if each.pull.state == state and each.is_trusted)
    return min(found, key=lambda each: (each.link.value, -each.pull.number), default=None)


def _last_merged(facts: Facts) -> Backport | None:
    merged = (each for each in facts.backports if each.pull.state == "merged")
    return max(merged, key=lambda each: each.pull.closed_at, default=None)


@dataclass(frozen=True)
class Ending:
    """A person's "no": they closed the backport, or reverted it."""

    state: State
    time: str
    backport: Backport | None


def last_ending(facts: Facts) -> Ending | None:
    merged, finding = _last_merged(facts), facts.finding
    merged_at = merged.pull.closed_at if merged else ""
    closings = [
        each
        for each in facts.backports
        if each.pull.state == "closed" and each.is_trusted
        # One that was closed before the source merged is no answer to a request.
        if each.pull.closed_at >= max(facts.source.closed_at, merged_at)
    ]
    if closed := max(closings, key=lambda each: each.pull.closed_at, default=None):
        return Ending(State.CLOSED, closed.pull.closed_at, closed)
    if finding.reverted_by and not finding.copy:
        return Ending(State.REVERTED, max(merged_at, api_time(finding.reverted_at)), merged)
    return None


def _is_asked_after(ending: Ending, facts: Facts, wish: Wish) -> bool:
    later = [each for each in wish.requests if each.time > ending.time]
    if ending.state is State.CLOSED:
        return bool(later)
    # A branch may have had the change, and reverted it, before the source even merged.
    came_first = not ending.backport and ending.time <= facts.source.closed_at
    is_first = facts.purpose is Purpose.ASKED and not (facts.row and facts.row.was_there)
    if wish.requests and came_first and (is_first or facts.remembered):
        return True
    # A revert is dated by its maker's clock, so a later time alone does not bring a change back.
    return any(each.is_new or facts.remembered for each in later)


def may_open(standing: Standing) -> bool:
    """Whether a new backport is in question, and so worth a pick."""
    requests, merged = standing.wish.requests, _last_merged(standing.facts)
    if standing.opened or not requests:
        return False
    if standing.state is State.PROBABLY_ARRIVED and merged:
        # Whoever merged a part of it may have meant to, so the rest takes a new request.
        return any(each.time > merged.pull.closed_at for each in requests)
    is_unfinished = standing.state in (State.CONFLICTED, State.WAITING, State.PROBABLY_ARRIVED)
    return is_unfinished or standing.state is State.MISSING


def _holds(facts: Facts, wish: Wish, state: State, opened: Backport | None) -> tuple[Hold, ...]:
    """The standing conditions of auto-merge that do not hold."""
    stamp = opened.pull.stamp if opened and opened.link is Link.MARKED else None
    is_the_actions = stamp is not None and stamp.kind != "by-hand"
    if opened and stamp and is_the_actions and stamp.target != opened.pull.base:
        # Two pairs now share it. With different reasons, each would erase the other's record.
        return (Hold.RETARGETED, *([Hold.REVERTED] if facts.source_reverted_by else []))
    lost_its_marker = bool(opened and opened.link is Link.NAMED and is_bot(opened.pull.author))
    is_pushed_to = opened is not None and (
        opened.is_pushed_to if is_the_actions else lost_its_marker and _has_moved(opened, facts.row)
    )
    holds = {
        Hold.REVERTED: bool(facts.source_reverted_by),
        Hold.SKIPPED: wish.verdict is not None and wish.verdict.verb is Verb.SKIP,
        Hold.UNASKED: (is_the_actions or lost_its_marker) and not wish.requests,
        Hold.THERE: state is State.ARRIVED,
        Hold.PROBABLY_THERE: state is not State.ARRIVED and facts.finding.copy is not None,
        Hold.PUSHED: is_pushed_to,
    }
    return tuple(hold for hold, applies in holds.items() if applies)


def _has_moved(opened: Backport, row: Row | None) -> bool:
    """Whether its head is no longer the one that the row saw."""
    pull = opened.pull
    return row is not None and row.pull == pull.number and not pull.head_sha.startswith(row.head)


def marked_backport(standing: Standing) -> PullRequest | None:
    """The open backport whose auto-merge is ours to stop: one that has our marker."""
    opened = standing.opened
    return opened.pull if opened and opened.link in (Link.MARKED, Link.CARRIED) else None


def unmarked_and_held(standing: Standing) -> PullRequest | None:
    """The open backport that has only our branch name, if it would merge itself against a hold."""
    opened = standing.opened
    if opened and opened.link is Link.NAMED and opened.pull.auto_merge and standing.holds:
        return opened.pull
    return None


def hold_names(standing: Standing) -> tuple[str, ...]:
    """As a marker stores them. It may have those of several sources."""
    return tuple(f"{standing.source.number}:{hold}" for hold in standing.holds)


def held_after(standing: Standing, before: Iterable[str]) -> tuple[str, ...]:
    """What a marker should store once auto-merge is off: a person may then turn it on again."""
    others = (name for name in before if not name.startswith(f"{standing.source.number}:"))
    return tuple(sorted({*others, *hold_names(standing)}))


def new_holds(standing: Standing) -> set[str]:
    backport = marked_backport(standing)
    return (
        set(hold_names(standing)) - set(backport.stamp.held)
        if backport and backport.stamp
        else set()
    )


def is_worth_a_row(standing: Standing) -> bool:
    """A branch that nobody asks for gets a row only if something has happened there."""
    wish, has_happened = standing.wish, standing.state is not State.MISSING
    if wish.requests or standing.backport:
        return True
    is_only_vetoed = wish.verdict is not None and wish.verdict.via is not Via.COMMAND
    return (
        has_happened
        and standing.state is not State.PROBABLY_ARRIVED
        and not (is_only_vetoed and standing.state is State.SKIPPED)
    )


def is_listed(standing: Standing) -> bool:
    """Whether an audit shows it: the branch was named, or a backport still needs someone."""
    said = (s for s in standing.facts.statements if s.verb is not Verb.AGAIN)
    is_named = any(each.verb is not Verb.SKIP or each.via is Via.COMMAND for each in said)
    is_open = any(each.pull.state == "open" for each in standing.facts.backports)
    is_unconfirmed = standing.state is State.PROBABLY_ARRIVED and standing.backport is not None
    return is_named or is_open or (is_unconfirmed and standing.facts.row is not None)


def retry_of(standing: Standing) -> Retry:
    """Whether follow-up could bring the pair any further."""
    facts, remembered = standing.facts, standing.facts.remembered
    if facts.source_reverted_by or facts.has_left_its_base or standing.wish.unmet:
        return "no"
    if standing.opened:
        if not (standing.ours and standing.opened.clashes_in) or standing.opened.has_markers:
            return "no"
        return standing.attempt.retry if standing.attempt else "due"
    if not may_open(standing) or standing.state is State.PROBABLY_ARRIVED:
        return "no"
    # What the last try found says nothing of a later command, which may ask for a chain.
    commands = (each for each in standing.wish.requests if each.via is Via.COMMAND)
    is_asked_since = facts.row and any(each.time > facts.row.asked_at for each in commands)
    return remembered.retry if remembered and not is_asked_since else "due"


def is_out_of_date(standing: Standing, rows: Collection[Row], options: TargetOptions) -> bool:
    """Whether the row, the labels or auto-merge differ from what a visit would leave.

    `rows` are all of the source's.
    """
    row, source, backport = standing.facts.row, standing.source, standing.backport
    if new_holds(standing) or unmarked_and_held(standing):
        return True
    if row is None:
        # An old project's history is not given a report for each pull request that went well.
        has_labels = standing.state is State.ARRIVED and options.done_label
        _, left_on = label_changes(source, rows, [standing.facts.target.branch], options)
        is_shown = rows or marked_backport(standing) or has_labels or left_on
        return bool(is_shown) and is_worth_a_row(standing)
    shown = (row.status, row.pull, row.is_open)
    pull = backport.pull if backport else None
    is_open = pull is not None and pull.state == "open"
    if not is_worth_a_row(standing) or shown != (standing.state, pull and pull.number, is_open):
        return True
    if backport and is_open and _has_moved(backport, row):
        return True
    if standing.attempt and standing.attempt.retry == "due" and not standing.opened:
        return True  # the conflict may be gone, even where no backport is to follow
    return label_changes(source, rows, [row.target.branch], options) != ([], [])


def label_changes(
    source: PullRequest, rows: Collection[Row], branches: Iterable[str], options: TargetOptions
) -> tuple[list[str], list[str]]:
    """The status labels to add and to remove. `branches` may include those whose row has gone."""

    def labels(template: str, names: Iterable[str]) -> set[str]:
        return {fill(template, {"target_branch": name}) for name in names if template}

    def is_a_slip(row: Row) -> bool:
        """A branch that was mistyped in a comment is no unfinished backport."""
        is_asked = row.labels or row.by_milestone or not row.by_label
        return row.status is State.MISSING and row.failed and not is_asked

    real = [row for row in rows if row.status and not is_a_slip(row)]
    failing = {row.target.branch for row in real if row.failed}
    opened = {row.target.branch for row in real if row.is_open and row.status is not State.SKIPPED}
    pending = opened if options.pending_label else set()
    done = {row.target.branch for row in real if row.status is State.ARRIVED} | opened
    done -= failing | pending
    undone = {row.target.branch for row in real if row.status is not State.SKIPPED} - done
    # A label without the branch's name in it speaks for all targets.
    wanted = labels(options.done_label, done) - labels(options.done_label, undone)
    wanted |= labels(options.failed_label, failing) | labels(options.pending_label, pending)
    every = {*branches, *(row.target.branch for row in rows)}
    templates = (options.done_label, options.failed_label, options.pending_label)
    unwanted = {label for template in templates for label in labels(template, every)} - wanted
    return (
        sorted(label for label in wanted if not source.has_label(label)),
        sorted(label for label in unwanted if source.has_label(label)),
    )
