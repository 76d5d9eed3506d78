"""What is wanted, how it stands, and what GitHub should show, as tables."""

from dataclasses import replace

import pytest

from backport.model.commits import Finding
from backport.model.options import TargetOptions
from backport.model.pairs import Attempt, Hold, Purpose, Row, State, Statement, Target, Verb, Via
from backport.pairs.state import (
    is_out_of_date,
    label_changes,
    may_open,
    new_holds,
    retry_of,
    standing_of,
)
from tests.pairs.records import (
    ARRIVED,
    LIKELY,
    PARTLY,
    REVERTED,
    SKIP_LABEL,
    SOURCE,
    TARGET,
    command,
    day,
    facts,
    label,
    ours,
)

ASK, DONE, SKIP = Verb.BACKPORT, Verb.DONE, Verb.SKIP
CONFLICT = Attempt(State.CONFLICTED)
WAS_THERE = Row(TARGET, State.ARRIVED, "")
DISPATCH = Statement("1.x", Via.REMEMBERED, time=day(4))
LONG_GONE = replace(REVERTED, reverted_at=1)  # before the source merged
STRANGERS = replace(ours(), is_trusted=False)


@pytest.mark.parametrize(
    ("given", "state", "opens"),
    [
        (facts(), "missing", False),
        (facts(label()), "missing", True),
        (facts(command(Verb.EARLY, 1)), "missing", False),
        (facts(label(), ARRIVED, ours()), "arrived", False),
        (facts(label(), LIKELY), "probably-arrived", True),
        (facts(label(), LIKELY, ours()), "open", False),
        (facts(label(1), PARTLY, ours("merged")), "probably-arrived", False),
        (facts(command(ASK, 4), PARTLY, ours("merged")), "probably-arrived", True),
        (facts(label(), Finding(doubt="Unread."), ours("merged")), "probably-arrived", False),
        (facts(label(), STRANGERS), "missing", True),
        (facts(ours(has_markers=True)), "conflicted", False),
        (facts(ours(clashes_in=("a",))), "stale", False),
        (facts(ours(clashes_in=("a",)), remembered=Attempt(State.OPEN, None, True)), "open", False),
        (facts(label(), remembered=CONFLICT), "conflicted", True),
        (facts(remembered=CONFLICT), "missing", False),
        (facts(label(), remembered=Attempt(State.WAITING, 43)), "waiting", True),
        (facts(label(), remembered=Attempt(State.ARRIVED)), "arrived", False),
        (facts(label(), PARTLY, remembered=Attempt(State.ARRIVED)), "probably-arrived", True),
        # A writer's word
        (facts(label(1), command(DONE, 2)), "arrived", False),
        (facts(command(DONE, 2), REVERTED), "reverted", False),
        (facts(command(DONE, 6), REVERTED), "arrived", False),
        (facts(command(DONE, 2, pull=50)), "missing", False),
        (facts(command(SKIP, 2), ours()), "skipped", False),
        (facts(command(SKIP, 2), command(ASK, 3)), "missing", True),
        (facts(command(SKIP, 2), command(ASK, 2)), "missing", True),
        (facts(command(ASK, 2), command(SKIP, 2)), "skipped", False),
        (facts(label(3, by_writer=True), command(SKIP, 2)), "missing", True),
        (facts(label(3), command(SKIP, 2)), "skipped", False),
        (facts(DISPATCH, command(SKIP, 2)), "missing", True),
        (facts(DISPATCH, command(SKIP, 5)), "skipped", False),
        (facts(command(ASK, 2), SKIP_LABEL), "skipped", False),
        (facts(label(), SKIP_LABEL, ours()), "open", False),
        # A person's "no"
        (facts(label(2), ours("closed")), "closed", False),
        (facts(label(4), ours("closed")), "missing", True),
        (facts(label(2), LIKELY, ours("closed")), "closed", False),
        (facts(label(1), REVERTED, ours("merged"), purpose=Purpose.ASKED), "reverted", False),
        (facts(label(6), REVERTED, ours("merged")), "reverted", False),
        (facts(label(6, is_new=True), REVERTED, ours("merged")), "missing", True),
        (facts(label(4, is_new=True), REVERTED, ours("merged")), "reverted", False),
        (facts(label(6), REVERTED, ours("merged"), remembered=CONFLICT), "conflicted", True),
        (facts(label(), REVERTED, purpose=Purpose.ASKED), "reverted", False),
        (facts(label(), LONG_GONE, purpose=Purpose.ASKED), "missing", True),
        (facts(label(), LONG_GONE, purpose=Purpose.ASKED, row=WAS_THERE), "reverted", False),
    ],
)
def test_the_state(given, state, opens):
    standing = standing_of(given)

    assert (standing.state, may_open(standing)) == (state, opens)


@pytest.mark.parametrize(
    ("given", "holds"),
    [
        (facts(label(), ours()), []),
        (facts(label(), ours(), source_reverted_by="abc"), [Hold.REVERTED]),
        (facts(label(), ours(), SKIP_LABEL), [Hold.SKIPPED]),
        (facts(label(), ours(), command(SKIP, 2)), [Hold.SKIPPED]),
        (facts(ours()), [Hold.UNASKED]),
        (facts(label(), ours(), ARRIVED), [Hold.THERE]),
        (facts(label(), ours(), command(DONE, 2)), [Hold.THERE]),
        (facts(label(), ours(), LIKELY), [Hold.PROBABLY_THERE]),
        (facts(label(), ours(is_pushed_to=True)), [Hold.PUSHED]),
        (facts(ours(kind="by-hand", is_pushed_to=True)), []),
        (facts(label(), ours(is_pushed_to=True, held=("41:pushed",))), []),
        (facts(ours(is_pushed_to=True, held=("41:pushed",))), [Hold.UNASKED]),
    ],
)
def test_auto_merge_goes_off_once_for_each_reason(given, holds):
    assert new_holds(standing_of(given)) == {f"41:{hold}" for hold in holds}


@pytest.mark.parametrize(
    ("given", "retry"),
    [
        (facts(label()), "due"),
        (facts(label(), source_reverted_by="abc"), "no"),
        (facts(label(), has_left_its_base=True), "no"),
        (facts(label(), LIKELY), "no"),
        (facts(label(), remembered=CONFLICT), "no"),
        (facts(label(), remembered=replace(CONFLICT, retry="due")), "due"),
        (facts(label(), remembered=Attempt(State.MISSING, retry="doubtful")), "doubtful"),
        (facts(label(), ours()), "no"),
        (facts(label(), ours(clashes_in=("a",))), "due"),
        (facts(label(), ours(clashes_in=("a",)), remembered=Attempt(State.STALE)), "no"),
    ],
)
def test_what_follow_up_tries_again(given, retry):
    assert retry_of(standing_of(given)) == retry


OPEN = Row(TARGET, State.OPEN, "", is_open=True, pull=42, head="old")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (facts(label(), ours(), row=OPEN), False),
        (facts(label(), ours()), True),
        (facts(label(), ours(head="new"), row=OPEN), True),
        (facts(label(), ours("closed"), row=OPEN), True),
        (facts(label(), ours(), SKIP_LABEL, row=OPEN), True),
        (facts(label(), ARRIVED), False),
        (facts(label(), ARRIVED, row=Row(TARGET, None, "")), True),
        (facts(row=Row(TARGET, State.CONFLICTED, "", failed=True)), True),
    ],
)
def test_what_the_catch_up_visits(given, expected):
    rows = [given.row] if given.row else []

    assert is_out_of_date(standing_of(given), rows, TargetOptions()) is expected


def rows(*states):
    return [
        Row(Target("a/b", f"{n}.x"), State(s), "", failed=s == "conflicted", is_open=s == "open")
        for n, s in enumerate(states, 1)
    ]


@pytest.mark.parametrize(
    ("states", "pending", "labels"),
    [
        (["arrived", "arrived"], "pending", ["done"]),
        (["arrived", "skipped"], "pending", ["done"]),
        (["arrived", "open"], "pending", ["pending"]),
        (["arrived", "open"], "", ["done"]),
        (["arrived", "conflicted"], "", ["failed"]),
        (["arrived", "closed"], "", []),
        (["arrived", "probably-arrived"], "", []),
        ([], "", []),
    ],
)
def test_the_status_labels(states, pending, labels):
    options = TargetOptions(done_label="done", failed_label="failed", pending_label=pending)
    labelled = replace(SOURCE, labels=("done", "failed"))

    assert label_changes(SOURCE, rows(*states), ["1.x"], options) == (labels, [])
    _, removed = label_changes(labelled, rows(*states), ["1.x"], options)
    assert removed == [name for name in labelled.labels if name not in labels]
