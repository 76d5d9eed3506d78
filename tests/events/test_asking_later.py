"""`/backport` and `workflow_dispatch`."""

import pytest

from backport.formats.commands import has_command, parse_commands
from tests.standin.runner import Event
from tests.world import DRIFT, FIX, notes, report, row


@pytest.mark.parametrize(
    "text",
    [
        "/backport 1.x, 2.x",
        "/Backport 1.x 2.x",
        "  /backport   1.x,2.x  \r\n\r\nThanks!",
        "\r\nLooks good.\r\n/backport to `1.x` and `2.x`.",
        "/backport 1.x,\r\n2.x",
        "/backport 1.x\n/backport 2.x",
        "> /backport 3.x\n\n/backport: 1.x 2.x",
    ],
)
def test_commands_as_people_type_them(text):
    commands = parse_commands(text, ["1.x", "2.x"])

    assert [name for command in commands for name in command.branches] == ["1.x", "2.x"]


@pytest.mark.parametrize(
    "text",
    [
        "> /backport 1.x",
        "> They said:\n/backport 1.x",
        "```\n/backport 1.x\n```",
        "    /backport 1.x",
        "`/backport 1.x`",
        "Try /backport 1.x",
        "/backported 1.x",
        "<!--\n/backport 1.x\n-->",
    ],
)
def test_a_quoted_command_is_none(text):
    assert not has_command(text)


def test_a_writer_backports_to_the_branches_named(world):
    source = world.merged(labels=["backport 1.x"])

    world.say(source, "/backport 2.x", auto_merge_enabled=True)
    assert source.comments[0].reactions == {"+1"}
    assert [(pull.base, pull.auto_merge) for pull in world.backports()] == [("2.x", "merge")]

    world.say(source, "/backport")
    assert "is open" in row(source, "1.x") and "is open" in row(source, "2.x")


@pytest.mark.parametrize("who", ["contributor", "triager", "stranger", "helper[bot]"])
def test_anyone_elses_command_does_nothing(world, who):
    source = world.merged()

    world.say(source, "/backport 2.x", by=who, target_branches="2.x", source_pr_number=41)

    assert world.writes() == []


def test_a_workflow_that_parses_the_command_itself_gets_one_backport(world):
    world.say(world.merged(labels=()), "/backport 1.x", target_branches="1.x")

    assert len(world.backports()) == 1


def test_a_command_asks_anew_for_a_closed_backport(world):
    source = world.merged()
    world.on(source)
    world.backport().close()

    world.say(source, "/backport 1.x")

    assert [pull.state for pull in world.backports()] == ["closed", "open"]


def test_a_command_on_an_open_pull_request_becomes_labels(world):
    source = world.repo.propose(FIX)
    rules = {"label_pattern": "", "label_map": r"v(1)-fix -> $1.x"}

    world.say(source, "/backport 1.x 2.x 9.x", **rules)

    assert source.labels == ["v1-fix"]
    (reply,) = notes(source)
    assert "No label maps to `2.x`" in reply and "no branch named `9.x`" in reply
    assert "Would apply" in report(source)
    world.on(source.merge(), **rules)
    assert world.backport()


def test_a_command_that_can_do_nothing_says_why(world):
    source = world.merged(labels=["backport-skip"])

    world.say(source, "/backport 1.x")

    assert "`backport-skip`" in notes(source)[0] and not world.backports()


def test_dispatch_takes_a_number_and_branches(world):
    world.merged(labels=(), base="2.x")
    event = Event("workflow_dispatch", world.repo, {"inputs": {}})

    world.run(event, source_pr_number=" #41 ", target_branches="1.x,\r\nmain")

    assert {pull.base for pull in world.backports()} == {"1.x", "main"}


@pytest.mark.parametrize(
    ("number", "words"), [("", "is needed"), ("41", "is not merged"), ("99", "no pull request #99")]
)
def test_dispatch_explains_a_wrong_number(world, number, words):
    world.repo.propose(FIX)
    event = Event("workflow_dispatch", world.repo, {"inputs": {"source_pr_number": number}})

    assert words in world.run(event, expect=1, target_branches="1.x").log


def test_a_command_before_the_merge_counts_as_its_writers_even_on_a_backport(world):
    world.on(world.merged())
    backport = world.backport()
    world.say(backport, "/backport 2.x")

    world.on(backport.merge(), auto_merge_enabled=True, source_branches="*")

    assert world.backport("2.x").auto_merge


def test_a_slip_in_a_command_is_reported_and_then_forgotten(world):
    source = world.merged(labels=())
    inputs = {"failed_label": "failed ${target_branch}"}

    world.say(source, "/backport 1.y", expect=1, **inputs)
    assert "no branch named" in row(source, "1.y") and source.labels == []

    world.say(source, "/backport 1.x", **inputs)
    assert "1.y" not in report(source)


def test_a_workflow_may_work_the_branch_out_from_the_command(world):
    world.say(world.merged(labels=()), "/backport 1", target_branches="1.x")

    assert world.backport()


def test_a_quoted_command_does_nothing_whatever_the_inputs(world):
    world.say(world.merged(), "> /backport 1.x\n\nNo.", source_pr_number=41, target_branches="1.x")

    assert world.writes() == []


def test_a_writers_request_does_not_vouch_for_a_triagers_label(world):
    world.merged(labels=()).label("backport 1.x", by="triager")
    event = Event("workflow_dispatch", world.repo, {})

    world.run(event, source_pr_number=41, target_branches="2.x", auto_merge_enabled=True)

    assert [world.backport(base).auto_merge for base in ("1.x", "2.x")] == [None, "merge"]


def test_a_workflow_that_names_the_pull_request_runs_on_any_label(world):
    world.label(world.merged(labels=()), "needs-it", source_pr_number=41, target_branches="1.x")

    assert world.backport()


def test_a_run_answers_for_its_own_request_and_not_for_an_earlier_one(world):
    world.git.commit("2.x", DRIFT)
    world.merged(labels=())
    event = Event("workflow_dispatch", world.repo, {})
    world.run(event, expect=1, source_pr_number=41, target_branches="2.x")

    job = world.run(event, source_pr_number=41, target_branches="1.x")

    assert job.outputs["was_successful_by_target"] == "1.x=true"
