"""Something changes while a run is under way."""

import pytest

from tests.standin.runner import comment_event
from tests.terminal import backport, on_github
from tests.world import BOTH, DRIFT, FIX, finished, numbered, picked, report, row

BRANCH = "backport-41-to-1.x"


def just_before(world, wanted, action):
    """Runs `action` once, ahead of the first request with that method and part of a path."""
    method, path = wanted.split()

    def intercept(request):
        if request.method == method and path in request.path:
            world.hub.intercept = lambda request: None
            action()

    world.hub.intercept = intercept


def test_two_commands_at_once_both_keep_their_row(world):
    world.git.commit("2.x", DRIFT)
    source = world.merged(labels=())
    world.say(source, "/backport 9.x", expect=1)
    just_before(world, "PATCH /comments/", lambda: world.say(source, "/backport 2.x", expect=1))

    finished(world.job(comment_event(world.hub, source, "/backport 1.x")).fork())

    assert "is open" in row(source, "1.x") and "Conflicted" in row(source, "2.x")


def test_a_merge_just_before_a_commands_label_is_still_backported(world):
    source = world.repo.propose(FIX)
    just_before(world, "POST /labels", lambda: world.landed(source))

    world.say(source, "/backport 1.x")

    assert world.backport().state == "open"


@pytest.mark.parametrize("end", ["merge", "close"])
def test_no_second_backport_stays_open_after_another_runs_has_ended(world, end):
    source = world.merged()

    def another_run():
        world.on(source)
        theirs = world.backport()
        getattr(theirs, end)()
        world.git.branch(BRANCH, theirs.head_sha)

    just_before(world, "POST /pulls", another_run)
    world.on(source)

    assert [pull.state for pull in world.backports()] == ["closed", "closed"]


def test_auto_merge_is_for_our_own_head_only(world):
    just_before(world, "POST /pulls", lambda: world.git.commit(BRANCH, {"mine": "x\n"}))
    source = world.merged()

    world.on(source, auto_merge_enabled=True)

    assert not world.backport().auto_merge and "a commit that we did not push" in report(source)


def test_a_busy_target_does_not_fail_a_quiet_one(world):
    def keep_moving(request):
        if request.query.get("service") == "git-receive-pack":
            world.git.commit("1.x", {"busy": f"{len(world.hub.requests)}\n"})

    world.hub.intercept = keep_moving
    world.on(world.merged(labels=BOTH), expect=None)

    assert world.backport("2.x")


def test_a_commit_that_the_target_dropped_is_not_proposed_again(world):
    before = world.git.tip("1.x")
    world.git.commit("1.x", {"dropped": "x\n"})
    source = world.merged()
    world.repo.actions_may_open_pulls = False
    world.on(source, expect=1)
    world.repo.actions_may_open_pulls = True
    world.git.branch("1.x", before)

    world.on(source)

    assert world.git.read(world.backport().head, "dropped") is None


def test_a_label_added_in_mid_run_is_in_the_outputs(world):
    source = world.repo.propose(FIX, labels=["backport 1.x"])
    world.on(source, "opened")
    just_before(world, "POST /pulls", lambda: source.label("backport 2.x"))

    assert world.landed(source).outputs["created_pull_numbers"] == "42 43"


def test_the_terminal_keeps_the_actions_rows_and_the_action_finishes_its_backport(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged(labels=["port:1.x"])
    inputs = {"label_pattern": "^port:(.+)", "add_labels": "ported", "expect": 1}
    world.on(source, **inputs)

    backport(world.git, "run", "acme/app#41", "--to", "2.x", **on_github(world.hub))
    assert "Conflicted" in row(source, "1.x")

    world.label(source, "port:2.x", **inputs)
    assert world.backport("2.x").labels == ["ported"]


def test_a_branch_with_only_the_cherry_pick_line_is_no_backport(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.git.branch(BRANCH, "1.x")
    world.git.commit(BRANCH, {"unrelated": "x\n"}, picked(source))

    world.on(source, expect=1)

    assert not world.backports() and "left alone" in row(source, "1.x")


def test_lines_that_the_source_did_not_bring_hold_auto_merge(world):
    world.everywhere({".gitattributes": "NEWS merge=union\n", "NEWS": numbered(3)})
    world.git.commit("main", {"NEWS": numbered(3) + "- feature\n"})
    source = world.merged({"NEWS": numbered(3) + "- feature\n- fix\n"})

    world.on(source, auto_merge_enabled=True)

    assert not world.backport().auto_merge
    assert "`- feature`" in world.backport().body and "`- feature`" in report(source)
