"""Branches come and go."""

import pytest

from backport.model.pairs import Statement, Via
from backport.pairs.statements import with_newer_branches
from tests.audit.test_in_the_action import audit
from tests.standin.runner import Event
from tests.world import BOTH, report, row


def bases(world):
    return sorted(pull.base for pull in world.backports())


def test_a_request_for_another_branch_opens_nothing_and_is_no_failure(world):
    source = world.merged(labels=BOTH)
    inputs = {"supported_branches": "*.x, !1.x", "failed_label": "failed"}

    job = world.on(source, **inputs)
    world.say(source, "/backport 1.x", **inputs)

    assert bases(world) == ["2.x"] and job.outputs["was_successful"] == "true"
    assert "not in `supported_branches`" in row(source, "1.x") and "failed" not in source.labels
    assert "`1.x`" not in audit(world, **inputs).summary


def test_a_request_also_asks_for_each_newer_branch_in_version_order(world):
    for name in ("0.x", "10.x"):
        world.git.branch(name, "2.x")
    inputs = {"supported_branches": "*.x, main", "and_newer": True}
    source = world.merged(labels=["backport 2.x"])
    assert audit(world, supported_branches="*.x", and_newer=True).outputs["outstanding"] == "2"

    world.on(source, **inputs)

    assert bases(world) == ["10.x", "2.x"]


def test_a_request_for_an_older_branch_does_not_override_a_skip_of_a_newer(world):
    inputs = {"supported_branches": "*.x", "and_newer": True}
    source = world.merged(labels=())
    world.say(source, "/backport skip 2.x", **inputs)

    world.say(source, "/backport 1.x", **inputs)
    dispatch = Event("workflow_dispatch", world.repo, {})
    world.run(dispatch, source_pr_number=source.number, target_branches="1.x", **inputs)

    assert bases(world) == ["1.x"] and "Skipped" in row(source, "2.x")


def test_nor_does_it_open_a_newer_branchs_closed_backport_again(world):
    inputs = {"supported_branches": "*.x", "and_newer": True}
    world.on(source := world.merged(), **inputs)
    for pull in world.backports():
        pull.close()
    source.unlabel("backport 1.x")

    world.label(source, "backport 1.x", **inputs)
    audit(world, catch_up=True, **inputs)

    assert bases(world) == ["1.x", "1.x", "2.x"]
    assert "closed" in row(source, "2.x") and "backport 1.x" not in row(source, "2.x")


def test_a_label_rule_may_give_a_glob(world):
    world.git.branch("3.x", "2.x")
    world.git.branch("old.x", "2.x")

    world.on(world.merged(labels=["security"]), label_map="security -> *.x !old.x !2.x")

    assert bases(world) == ["1.x", "3.x"]


@pytest.mark.parametrize(
    ("asked", "newer"),
    [
        ("release/1.9", ["v1.10", "release/2.0", "next"]),
        ("v1.10", ["release/2.0", "next"]),
        ("main", ["next"]),
    ],
)
def test_the_version_says_which_branch_is_newer_whatever_comes_before_it(asked, newer):
    supported = ["next", "release/1.9", "release/2.0", "v1.10"]

    assert list(with_newer_branches({asked: [Statement(asked, Via.LABEL)]}, supported))[1:] == newer


def test_a_backport_that_is_taken_further_does_not_double_its_originals(world):
    world.git.branch("3.x", "2.x")
    world.git.branch("4.x", "2.x")
    inputs = {"supported_branches": "*.x", "and_newer": True}
    source = world.merged(labels=["backport 2.x"])
    source.comment("/backport skip 4.x")
    world.on(source, **inputs)
    backport = world.backport("2.x").merge()

    world.label(backport, "backport 1.x", **inputs)
    world.label(backport, "backport 3.x")

    assert bases(world) == ["1.x", "2.x", "3.x"]


def test_the_row_of_a_deleted_branch_does_not_stay_open(world):
    world.on(source := world.merged(), pending_label="pending")
    world.backport().close()
    world.git.git("update-ref", "-d", "refs/heads/1.x")

    world.on(world.backport(), pending_label="pending")

    assert "is open" not in report(source) and "pending" not in source.labels
