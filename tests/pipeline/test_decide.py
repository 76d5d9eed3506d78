"""The one place that chooses, as a table."""

from dataclasses import replace

import pytest

from backport.github.payloads import pull_request
from backport.model.errors import BackportError
from backport.model.evidence import Copy, Evidence, Finding
from backport.model.markers import Stamp, write_stamp
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Marked, Resolved
from backport.model.pulls import Repository
from backport.model.requests import Ask, Target
from backport.model.states import Arrival, State
from backport.pipeline.decide import Adopt, Create, Keep, Refresh, StandBack, Withdraw, decide
from backport.pipeline.inspection import Inspection
from backport.pipeline.leftovers import Leftover
from backport.pipeline.open_backports import OpenBackport
from backport.pipeline.pick import Picked
from backport.pipeline.survey import Asked, TargetSurvey

STAMP = Stamp("a/b", 41, "author", "a/b", "1.x", "clean", "0" * 40, "old")
PULL = pull_request(
    {"number": 42, "state": "open", "body": write_stamp(STAMP), "head": {"sha": "old"}},
    Repository("a/b"),
)
OURS = Arrival(State.OPEN, backport=PULL, ours=PULL)
ANOTHERS = Arrival(State.OPEN, backport=PULL)
LIKELY = Arrival(State.PROBABLY_ARRIVED, Finding(Copy("abc", Evidence.CLAIMED, certain=False)))
CLEAN, RESOLVED, MARKED = Applied("new"), Resolved("new", None, ()), Marked("new", None, ())
CURRENT, OUTDATED = Leftover("old", True, True), Leftover("old", True, False)
FINISHED, UNFINISHED = Leftover("old", False, True), Leftover("old", False, False)
BEHIND = {"arrival": OURS, "leftover": OUTDATED, "existing": OpenBackport()}
STALE = BEHIND | {"existing": OpenBackport(("file",))}
WITH_MARKERS = BEHIND | {"existing": OpenBackport(("file",), MARKED)}
COMMAND = {"target": Target("a/b", "1.x", (Ask("1.x", command=True),))}
ON_THE_BACKPORT = {"target": Target("a/b", "1.x", (Ask("1.x", command=True, refresh=True),))}


def decision(follow_up=True, **given):
    of_the_pick = {name: given.pop(name) for name in vars(Picked()) if name in given}
    survey = replace(TargetSurvey(Target("a/b", "1.x"), "tip", "branch"), **given)
    return decide(survey, replace(Picked(CLEAN), **of_the_pick), follow_up)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, Create),
        ({"result": None}, StandBack),
        ({"result": AlreadyPresent()}, StandBack),
        ({"result": Conflicted(None)}, StandBack),
        ({"name_problem": BackportError("Taken.")}, StandBack),
        ({"leftover": CURRENT}, Adopt),
        ({"leftover": OUTDATED}, Create),
        ({"leftover": FINISHED}, Adopt),
        ({"leftover": UNFINISHED}, StandBack),
        ({"arrival": Arrival(State.ARRIVED)}, StandBack),
        ({"arrival": Arrival(State.SKIPPED)}, StandBack),
        ({"arrival": Arrival(State.ARRIVED, ours=PULL)}, Withdraw),
        ({"arrival": LIKELY}, Create),
        ({"arrival": LIKELY, "result": RESOLVED}, StandBack),
        ({"arrival": LIKELY, "result": MARKED}, StandBack),
        ({"arrival": Arrival(State.PROBABLY_ARRIVED, Finding(doubt="It failed."))}, StandBack),
        ({"arrival": Arrival(State.CLOSED)}, StandBack),
        ({"arrival": Arrival(State.REVERTED)}, StandBack),
        ({"arrival": Arrival(State.CLOSED), "asked": Asked(anew=True)}, Create),
        ({"arrival": Arrival(State.REVERTED), "asked": Asked(anew=True)}, Create),
        ({"asked": Asked(at_all=False)}, StandBack),
        (BEHIND, Keep),
        (BEHIND | COMMAND, Keep),
        (BEHIND | ON_THE_BACKPORT, Refresh),
        (STALE, Refresh),
        (STALE | {"follow_up": False}, Keep),
        (STALE | {"follow_up": False} | COMMAND, Refresh),
        (STALE | {"arrival": ANOTHERS}, Keep),
        (STALE | {"leftover": FINISHED} | ON_THE_BACKPORT, Keep),
        (STALE | {"result": Conflicted(None)}, Keep),
        (WITH_MARKERS, Keep),
        (WITH_MARKERS | COMMAND, Refresh),
    ],
)
def test_what_is_done(given, expected):
    assert type(decision(**given)) is expected


@pytest.mark.parametrize(
    ("given", "draft", "auto_merge"),
    [
        ({}, False, True),
        ({"cautions": ("It was reverted.",)}, False, False),
        ({"inspection": Inspection(holds_auto_merge=True)}, False, False),
        ({"doubts": ("A look-up failed.",)}, False, False),
        ({"arrival": LIKELY}, False, False),
        ({"trusted_base": False}, False, False),
        ({"asked": Asked(by_writer=False)}, False, False),
        ({"leftover": FINISHED}, False, False),
        ({"result": RESOLVED}, True, False),
        ({"result": MARKED}, True, False),
        ({"prerequisites": ("one",)}, True, False),
        (STALE, False, True),
        (STALE | {"result": RESOLVED}, True, False),
    ],
)
def test_drafts_and_auto_merge(given, draft, auto_merge):
    offer = decision(**given).offer

    assert (offer.draft, offer.no_auto_merge is None) == (draft, auto_merge)
