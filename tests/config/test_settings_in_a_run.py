"""The Action and `status` act on the settings that the project's workflow states."""

import pytest

from tests.cli.people import WORKFLOW, workflow
from tests.config.test_workflows import SHIP, UNREAD
from tests.standin.runner import Event
from tests.terminal import backport, on_github


def gate(world, expect=0, **inputs):
    event = Event("workflow_dispatch", world.repo, {})
    return world.run(event, expect, audit=True, audit_branches="1.x", **inputs)


def status(world, *flags):
    words = ("status", "1.x", "--check", "--repo", "acme/app", *flags)
    code, out, err = backport(world.git, *words, **on_github(world.hub))
    return code, out + err


def test_a_gate_counts_the_projects_own_labels(world):
    world.git.commit("main", {WORKFLOW: workflow(**SHIP)})
    world.merged(labels=["ship"])

    assert gate(world).outputs["outstanding"] == "1"


@pytest.mark.parametrize("name", ["a renamed fork", "an expression"])
def test_there_is_no_all_clear_until_the_settings_can_be_read(world, name):
    world.git.commit("main", UNREAD[name])
    (path,) = UNREAD[name]

    job, (code, said) = gate(world, expect=1), status(world)

    assert job.outputs["outstanding"] == "unknown" and path in job.log
    assert code == 1 and path in said and "--workflow FILE" in said
    assert gate(world, label_map="ship -> 1.x").outputs["outstanding"] == "0"
    assert status(world, "--workflow", path)[0] == (name == "an expression")


def test_a_number_that_lost_its_zero_opens_nothing_against_the_wrong_branch(world):
    world.git.branch("3.10", "1.x")
    world.on(world.merged(labels=()), target_branches="3.1")
    world.git.branch("3.1", "1.x")
    source = world.merged({"a": "a\n"}, labels=())

    job = world.on(source, expect=1, target_branches="3.1")

    assert "Quote it" in job.log and [pull.base for pull in world.backports()] == ["3.10"]
    typed = {"source_pr_number": str(source.number), "target_branches": "3.1"}
    world.run(Event("workflow_dispatch", world.repo, {"inputs": typed}), **typed)
    assert world.backport("3.1")
