"""What a `/backport` comment opens, and what its writer is told."""

import pytest

from tests.world import FIX, notes, report, row


def opened(world):
    return [pull.base for pull in world.backports()]


@pytest.mark.parametrize(
    "body",
    [
        "/backport 1.x thanks!",
        "/backport “1.x”",
        "The `<code>` tag is broken.\r\n\r\n/backport 1.x",
    ],
)
def test_a_plain_request_needs_no_reply(world, body):
    source = world.merged(labels=())

    world.say(source, body, expect=0)

    assert opened(world) == ["1.x"] and notes(source) == []


def test_a_remark_opens_nothing_and_is_named(world):
    source = world.merged(labels=())

    world.say(source, "/backport 1.x since 2.x is frozen", expect=0)

    assert opened(world) == ["1.x"] and "❌" not in report(source)
    assert "`since 2.x is frozen` was taken as a remark" in notes(source)[0]


def test_again_retries_the_labels(world):
    source = world.merged(labels=["backport 2.x"])

    world.say(source, "/backport again")

    assert opened(world) == ["2.x"] and notes(source) == []


def test_a_commit_in_a_command_carries_nothing_and_gets_the_forms(world):
    source = world.merged(FIX, {"other": "1\n"}, method="rebase")

    job = world.say(source, f"/backport {source.landed[0][:8]} to 1.x")

    assert opened(world) == [] and not source.comments[0].reactions
    assert "`/backport 1.x 2.x`" in notes(source)[0] and job.annotations("warning")


def test_a_mistyped_branch_is_reported_beside_the_real_one(world):
    world.git.branch("stable", "2.x")
    source = world.merged(labels=())

    world.say(source, "/backport 1.x stabel", expect=1)

    assert opened(world) == ["1.x"] and "`stable`" in row(source, "stabel")


def test_a_bare_command_on_a_merged_backport_says_what_it_is(world):
    world.on(world.merged())
    backport = world.backport().merge()

    world.say(backport, "/backport")

    assert "merged backport of #41" in notes(backport)[0]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("origin/1.x", "Close matches: `1.x`."), ("1.x;2.x", "Put a space between the branches.")],
)
def test_a_name_that_holds_a_branch_gets_advice_that_fits(world, typed, advice):
    source = world.merged(labels=())

    world.say(source, f"/backport {typed}", expect=1)

    assert advice in row(source, typed)


def test_a_bare_command_before_the_merge_says_that_target_branches_will_apply(world):
    source = world.repo.propose(FIX)

    world.say(source, "/backport", target_branches="1.x")

    assert "to `1.x` when it merges" in notes(source)[0] and source.labels == []


def test_done_with_something_that_the_branch_lacks_gets_a_reply(world):
    source = world.merged(labels=())
    port = world.by_hand({"other": "1\n"}, "Another way")

    for evidence in ("#99", f"#{port.number}", "abcdef1234"):
        world.say(source, f"/backport done 1.x {evidence}")
        assert evidence in notes(source)[-1] and "does not count yet" in notes(source)[-1]
    world.say(source, f"/backport done 1.x #{port.merge().number}")

    assert len(notes(source)) == 3 and "Arrived" in row(source, "1.x")
