"""A sentence about a branch, or about some of the commits, is no request for it."""

from functools import partial

import pytest

from backport.model.events import BackportCommand, UnclearCommand
from tests.text import test_command_grammar
from tests.world import notes

BRANCHES = ["main", "1.x", "2.x", "3.x", "docs", "test"]
read = partial(test_command_grammar.read, branches=BRANCHES)


@pytest.mark.parametrize(
    "remark",
    [
        "2.x is frozen",
        "2.x won't need it",
        "2.x and 3.x are frozen",
        "2.x and 3.x don't need it",
    ],
)
def test_the_subject_of_a_remark_is_no_target(remark):
    assert read(f"/backport 1.x, {remark}") == BackportCommand(("1.x",), remark=remark)


@pytest.mark.parametrize(
    "text",
    [
        "1.x, 2.x users are not affected",
        "1.x, 2.x and 3.x later",
        "1.x, 2.x in progress",
        "1.x, 2.x are affected",
        "1.x 2.x not yet",
        "1.x 2.x tomorrow",
        "1.x, 1.4.2 ships on Monday",
        "1.x, test failures are unrelated",
        "1.x, docs only",
    ],
)
def test_a_remark_that_may_be_about_the_last_branches_carries_nothing(text):
    assert "Put a colon" in read(f"/backport {text}").problem


@pytest.mark.parametrize(
    "remark",
    ["since it is urgent", "ASAP", "(users are waiting)", "it is urgent", "both are hit", "only"],
)
@pytest.mark.parametrize("listed", ["1.x, 2.x", "1.x 2.x", "1.x and 2.x"])
def test_a_remark_with_its_own_subject_leaves_the_list_whole(listed, remark):
    assert read(f"/backport {listed} {remark}") == BackportCommand(("1.x", "2.x"), remark=remark)


@pytest.mark.parametrize(
    "text",
    [
        "1.x only the first commit",
        "1.x, first commit only",
        "1.x (except the last two commits)",
        "1.x, but only the commit 1a2b3c4d",
        "1.x not needed",
    ],
)
def test_a_wish_for_less_than_the_whole_carries_nothing(text):
    assert isinstance(read(f"/backport {text}"), UnclearCommand)


@pytest.mark.parametrize(
    "comment",
    [
        "/backport (1.x, 2.x)",
        "/backport \u300c1.x\u300d \u20392.x\u203a",
        "/backport 1.x and/or 2.x",
        "/backport to:\n\n- 1.x\n- 2.x",
        "/backport to:\n1. 1.x\n2. 2.x",
        "\u200b/backport 1.x 2.x",
    ],
)
def test_other_ways_to_write_a_list(comment):
    assert read(comment) == BackportCommand(("1.x", "2.x"))


def test_a_command_on_a_closed_backport_leads_to_its_source(world):
    world.on(world.merged())
    world.backport().close()

    world.say(world.backport(), "/backport")

    assert "comment `/backport 1.x` on #41" in notes(world.backport())[0]


@pytest.mark.parametrize("text", ["1.x, 2.x: users wait", "1.x 2.x urgent", "1.x 2.x not 3.x"])
def test_a_remark_that_is_about_no_one_branch_leaves_the_list_whole(text):
    assert read(f"/backport {text}").branches == ("1.x", "2.x")
