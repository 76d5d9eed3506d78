"""The one place that chooses, as a table."""

from dataclasses import replace

import pytest

from backport.model.commits import Finding
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.pairs import Link, Verb
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Marked, Resolved
from backport.pairs.state import standing_of
from backport.pipeline.attempt import Picked
from backport.pipeline.decide import (
    Adopt,
    Create,
    Keep,
    Place,
    Refresh,
    StandBack,
    decide,
    why_no_auto_merge,
)
from backport.pipeline.inspection import Inspection
from backport.pipeline.ownership import Leftover
from tests.pairs.records import ARRIVED, LIKELY, REVERTED, SOURCE, command, facts, label, ours

CLEAN, RESOLVED, MARKED = Applied("new"), Resolved("new", None, ()), Marked("new", None, ())
CURRENT, OUTDATED = Leftover("old", True, True), Leftover("old", True, False)
FINISHED, UNFINISHED = Leftover("old", False, True), Leftover("old", False, False)
ASKED, FILE = label(1, by_writer=True), ("file",)
COMMAND, ON_THE_BACKPORT = (command(v, 9, is_new=True) for v in (Verb.BACKPORT, Verb.REFRESH))
BEHIND, STALE, WITH_MARKERS = ours(), ours(clashes_in=FILE), ours(clashes_in=FILE, has_markers=True)


def decision(given, follow_up=True, problem=None, **of_the_pick):
    picked = replace(Picked(CLEAN, leftover=OUTDATED if given.backports else None), **of_the_pick)
    return decide(standing_of(given), picked, Place("branch", problem), follow_up)


@pytest.mark.parametrize(
    ("given", "rest", "expected"),
    [
        (facts(ASKED), {}, Create),
        (facts(ASKED), {"result": None}, StandBack),
        (facts(ASKED), {"result": AlreadyPresent()}, StandBack),
        (facts(ASKED), {"result": Conflicted(None)}, StandBack),
        (facts(ASKED), {"problem": BackportError("Taken.")}, StandBack),
        (facts(ASKED), {"leftover": CURRENT}, Adopt),
        (facts(ASKED), {"leftover": OUTDATED}, Create),
        (facts(ASKED), {"leftover": FINISHED}, Adopt),
        (facts(ASKED), {"leftover": UNFINISHED}, StandBack),
        (facts(), {}, StandBack),
        (facts(ASKED, ARRIVED), {}, StandBack),
        (facts(ASKED, ARRIVED, STALE), {}, StandBack),
        (facts(ASKED, command(Verb.SKIP, 2)), {}, StandBack),
        (facts(ASKED, LIKELY), {}, Create),
        (facts(ASKED, LIKELY), {"result": RESOLVED}, StandBack),
        (facts(ASKED, LIKELY), {"result": MARKED}, StandBack),
        (facts(COMMAND, Finding(doubt="It failed."), ours("merged")), {}, StandBack),
        (facts(ASKED, ours("closed")), {}, StandBack),
        (facts(ASKED, REVERTED), {}, StandBack),
        (facts(COMMAND, ours("closed")), {}, Create),
        (facts(COMMAND, REVERTED), {}, Create),
        (facts(ASKED, BEHIND), {}, Keep),
        (facts(COMMAND, BEHIND), {}, Keep),
        (facts(ON_THE_BACKPORT, BEHIND), {}, Refresh),
        (facts(ASKED, STALE), {}, Refresh),
        (facts(ASKED, STALE), {"follow_up": False}, Keep),
        (facts(COMMAND, STALE), {"follow_up": False}, Refresh),
        (facts(ASKED, replace(STALE, link=Link.CLAIMED)), {"leftover": None}, Keep),
        (facts(ON_THE_BACKPORT, STALE), {"leftover": FINISHED}, Keep),
        (facts(ON_THE_BACKPORT, replace(STALE, is_pushed_to=True)), {}, Keep),
        (facts(ASKED, STALE), {"result": Conflicted(None)}, Keep),
        (facts(ASKED, WITH_MARKERS), {}, Keep),
        (facts(COMMAND, WITH_MARKERS), {}, Refresh),
    ],
)
def test_what_is_done(given, rest, expected):
    assert type(decision(given, **rest)) is expected


@pytest.mark.parametrize(
    ("given", "rest", "draft", "auto_merge"),
    [
        (facts(ASKED), {}, False, True),
        (facts(ASKED, source_reverted_by="abc"), {}, False, False),
        (facts(ASKED), {"inspection": Inspection(holds_auto_merge=True)}, False, False),
        (facts(ASKED, gaps=("A look-up failed.",)), {}, False, False),
        (facts(ASKED, LIKELY), {}, False, False),
        (facts(COMMAND, REVERTED), {}, False, False),
        (replace(facts(ASKED), source=replace(SOURCE, base="topic")), {}, False, False),
        (facts(label()), {}, False, False),
        (facts(ASKED), {"leftover": FINISHED}, False, False),
        (facts(ASKED), {"result": RESOLVED}, True, False),
        (facts(ASKED), {"result": MARKED}, True, False),
        (facts(ASKED), {"prerequisites": ("one",)}, True, False),
        (facts(ASKED, STALE), {}, False, True),
        (facts(ASKED, STALE), {"result": RESOLVED}, True, False),
    ],
)
def test_drafts_and_auto_merge(given, rest, draft, auto_merge):
    offer = decision(given, **rest).offer
    against = why_no_auto_merge(standing_of(given), offer.kind, Config())

    assert (offer.draft, against is None) == (draft, auto_merge)
