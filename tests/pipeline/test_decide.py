"""The one place that chooses, as a table."""

from dataclasses import replace

import pytest

from backport.github.payloads import pull_request
from backport.model.errors import BackportError
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Marked, Resolved
from backport.model.pulls import Repository
from backport.model.requests import Ask, Target
from backport.pipeline.decide import Adopt, Create, Keep, StandBack, decide
from backport.pipeline.leftovers import Leftover
from backport.pipeline.pick import Picked
from backport.pipeline.survey import TargetSurvey

OPEN = pull_request({"number": 42, "state": "open"}, Repository("a/b"))
CLOSED = replace(OPEN, state="closed", closed_at="2026-02")
MERGED = replace(OPEN, state="merged")
AGAIN = Target("a/b", "1.x", (Ask("1.x", anew=True),))
CLEAN = Applied("new")


def decision(result=CLEAN, leftover=None, cautions=(), **state):
    survey = replace(TargetSurvey(Target("a/b", "1.x"), "tip", "branch"), **state)
    return decide(survey, Picked(result, "tip", ("a source",), leftover, cautions=cautions))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, Create),
        ({"result": AlreadyPresent()}, StandBack),
        ({"result": Conflicted(None)}, StandBack),
        ({"name_problem": BackportError("Taken.")}, StandBack),
        ({"backport": OPEN, "result": None}, Keep),
        ({"backport": MERGED, "result": None, "target": AGAIN}, Keep),
        ({"backport": CLOSED}, Keep),
        ({"backport": CLOSED, "target": AGAIN}, Create),
        ({"backport": CLOSED, "target": AGAIN, "asked_at": "2026-01"}, Keep),
        ({"leftover": Leftover("old", untouched=True, usable=True)}, Adopt),
        ({"leftover": Leftover("old", untouched=True, usable=False)}, Create),
        ({"leftover": Leftover("old", untouched=False, usable=True)}, Adopt),
        ({"leftover": Leftover("old", untouched=False, usable=False)}, StandBack),
    ],
)
def test_what_is_done(given, expected):
    assert type(decision(**given)) is expected


@pytest.mark.parametrize(
    ("given", "draft", "auto_merge"),
    [
        ({}, False, True),
        ({"cautions": ("It was reverted.",)}, False, False),
        ({"trusted_base": False}, False, False),
        ({"asked_by_writer": False}, False, False),
        ({"result": Resolved("new", None, ())}, True, False),
        ({"result": Marked("new", None, ())}, True, False),
        ({"leftover": Leftover("old", untouched=False, usable=True)}, False, False),
    ],
)
def test_drafts_and_auto_merge(given, draft, auto_merge):
    proposal = decision(**given).proposal

    assert (proposal.draft, proposal.no_auto_merge is None) == (draft, auto_merge)
