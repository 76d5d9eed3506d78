"""When something looked like a request and nothing is done, the reason is where people look."""

import pytest

from tests.standin.runner import comment_event
from tests.terminal import backport, on_github
from tests.world import FIX, notes


def test_a_later_label_that_names_no_branch_says_what_would_act(world):
    job = world.label(world.merged(labels=()), "needs-port", target_branches="1.x")

    (notice,) = job.annotations("notice")
    assert "`needs-port` names no branch" in notice and "`source_pr_number`" in notice
    assert world.writes() == []


def test_target_branches_off_the_default_branch_names_source_branches(world):
    job = world.on(world.merged(labels=(), base="1.x"), target_branches="main")

    (notice,) = job.annotations("notice")
    assert "`source_branches`" in notice and not world.backports()


@pytest.mark.parametrize("is_merged", [True, False])
def test_a_vetoed_label_gets_a_reply(world, is_merged):
    source = world.repo.propose(FIX, labels=["backport-skip"])
    if is_merged:
        source.merge()

    world.label(source, "backport 1.x")

    assert "Remove `backport-skip`" in notes(source)[0] and not world.backports()


def test_a_label_that_the_workflow_maps_itself_is_a_notice(world):
    job = world.on(world.merged(labels=["Backport to v1"]), expect=0, target_branches="1.x")

    assert world.backport() and "`Backport to v1` names no branch" in job.annotations("notice")[0]


def test_run_to_the_sources_own_base_gives_the_real_reason(world, history):
    world.merged(labels=())

    status, _, said = backport(
        history, "run", "acme/app#41", "--to", "main", **on_github(world.hub)
    )

    assert status == 2 and "was merged into `main`" in said and "label" not in said


@pytest.mark.parametrize(
    ("labels", "inputs", "last_line"),
    [
        ((), {}, "Nothing to do for this event, as no label asks for a backport."),
        (("bug",), {"label_map": "lts -> 1.x"}, "No backport: nothing in this event asks for one."),
        (("backport 1.x",), {"source_branches": "next"}, "No backport: see above."),
        (("backport 1.x",), {}, "Result: #41 to `1.x` is open."),
    ],
)
def test_every_run_ends_with_what_it_decided(world, labels, inputs, last_line):
    job = world.on(world.merged(labels=labels), **inputs)

    assert job.log.splitlines()[-1] == last_line


def test_a_doubtful_input_is_named_first_and_the_run_goes_on(world):
    job = world.on(world.merged(), pull_title="Port of #${pull_numer}")

    assert job.log.startswith("::warning::The input `pull_title` has `${pull_numer}`")
    assert world.backport()


def test_a_commented_out_branch_and_a_second_skip_label_are_obeyed(world):
    inputs = {
        "target_branches": "1.x\r\n# 2.x\r\n",
        "source_branches": "- 'main'",
        "skip_label": "no-backport, wip",
    }
    source = world.merged(labels=["wip"])

    assert "`wip`, which vetoes" in world.on(source, **inputs).annotations("notice")[0]
    world.unlabel(source, "wip", **inputs)

    assert [pull.base for pull in world.backports()] == ["1.x"]


@pytest.mark.parametrize(
    ("label", "inputs"), [("backport", {}), ("backport 1.x", {"label_pattern": "^bp (.+)$"})]
)
def test_a_label_that_only_looks_like_a_request_is_named(world, label, inputs):
    source = world.merged(labels=[label])

    for job in (world.on(source, **inputs), world.label(source, label, **inputs)):
        (notice,) = job.annotations("notice")
        assert f"`{label}` names no branch" in notice and "`label_pattern`" in notice
    assert world.hub.requests == []


def test_a_label_that_tells_a_state_is_not_named(world):
    source = world.merged(labels=["backported", "no-backport", "backport-done"])

    assert world.on(source, label_pattern="^bp (.+)$").annotations("notice") == []


def test_target_branches_that_names_only_the_base_says_so(world):
    job = world.on(world.merged(labels=()), target_branches="main")

    assert "was merged into `main`" in job.annotations("notice")[0]


def test_a_later_milestone_that_no_rule_matches_is_named(world):
    source = world.merged(labels=())
    source.set_milestone("1.9")

    job = world.on(source, "milestoned", label_map=r"milestone: 2\..* -> 2.x")

    assert "the milestone `1.9`" in job.annotations("notice")[0]


def test_a_command_in_the_wrong_place_says_where_it_counts(world):
    source = world.merged(labels=())
    edited, on_issue = (comment_event(world.hub, source, "/backport 1.x") for _ in range(2))
    edited.payload["action"] = "edited"
    del on_issue.payload["issue"]["pull_request"]
    review = world.event(source, "submitted", name="pull_request_review")
    review.payload["review"] = {"body": "/backport 1.x"}

    for event in (edited, on_issue, review):
        assert "only in a new comment on a pull request" in world.run(event).log
