"""In each scene, the report, `backport status` and `backport pick --dry-run` give one state."""

import pytest

from tests.agreement.answers import (
    PICK_SAYS,
    catch_up,
    in_a_dry_pick,
    in_status,
    in_the_report,
    set_clocks,
)
from tests.cli.people import Person
from tests.world import DRIFT, FIX, POOL, numbered, picked

AUTO = {"auto_merge_enabled": True}
DRAFT = {"on_conflict": "draft", "expect": None}
CHARGE = {"notes.txt": numbered(30, l5="line 5\ncharge()")}
SCENES = []


def scene(state):
    """A scene returns its source, whose state on 1.x must then be this one."""

    def register(play):
        SCENES.append(pytest.param(play, state, id=play.__name__))
        return play

    return register


def opened(world, *changes, **fields):
    source = world.merged(*changes, **fields)
    world.on(source, **AUTO)
    return source


def drafted(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, **DRAFT)
    return source


def push_to(world, pull, files):
    world.git.commit(pull.head, files, "My own work")
    pull.sync()


def undoing(pull):
    return f"Undo\n\nThis reverts commit {pull.merge_commit}."


@scene("reverted")
def done_and_then_reverted(world):
    source = world.merged()
    port = world.by_hand(FIX, picked(source)).merge()
    world.say(source, "/backport done 1.x")
    set_clocks(world)
    world.pushed("1.x", {"pool.ini": POOL}, undoing(port))
    return source


@scene("open")
def a_draft_is_fixed_and_left_a_draft(world):
    source = drafted(world)
    push_to(world, world.backport(), FIX)
    world.on(source, **DRAFT)
    return source


@scene("conflicted")
def a_draft_is_marked_ready_with_its_markers(world):
    source = drafted(world)
    push_to(world, world.backport(), {"other": "x\n"})
    world.backport().draft = False
    world.on(source, **DRAFT)
    return source


@scene("open")
def main_backs_the_source_out_by_hand(world):
    source = world.merged()
    world.git.commit("main", {"pool.ini": POOL}, "Go back to a smaller pool")
    job = world.on(source, **AUTO)
    assert not world.backport().auto_merge and "reverted" in job.summary
    return source


@scene("arrived")
def an_equal_commit_and_an_adaptation_are_squashed(world):
    source = world.merged(CHARGE)
    port = world.by_hand(CHARGE, "Charge")
    push_to(world, port, {"notes.txt": numbered(30, l5="line 5\ncharge(old_style=True)")})
    port.merge()
    world.on(source)
    return source


@scene("open")
def an_open_pull_request_has_an_equal_patch(world):
    source = world.merged()
    world.by_hand(FIX, "Make the pool larger")
    world.on(source)
    assert not world.backports()
    return source


@scene("reverted")
def the_target_reverts_the_backport(world):
    source = opened(world)
    world.landed(world.backport())
    world.pushed("1.x", {"pool.ini": POOL}, undoing(world.backport()))
    return source


@scene("arrived")
def the_backport_merges_unheard(world):
    source = opened(world)
    world.backport().merge()
    catch_up(world)
    return source


@scene("closed")
def the_backport_is_closed_unheard(world):
    source = opened(world)
    world.backport().close()
    catch_up(world)
    return source


@scene("reverted")
def the_target_backs_it_out_by_hand_unheard(world):
    source = opened(world)
    world.landed(world.backport())
    world.git.commit("1.x", {"pool.ini": POOL}, "Go back to a smaller pool")
    catch_up(world)
    return source


@scene("skipped")
def a_skip_goes_unheard(world):
    source = opened(world)
    source.comment("/backport skip 1.x")
    catch_up(world, **AUTO)
    assert not world.backport().auto_merge
    return source


@scene("open")
def the_merge_goes_unheard(world):
    source = world.merged(CHARGE, FIX, method="merge")
    catch_up(world)
    return source


@scene("arrived")
def a_copy_is_pushed_while_ours_is_open(world):
    source = opened(world)
    world.pushed("1.x", FIX, picked(source), **AUTO)
    assert not world.backport().auto_merge
    return source


@scene("arrived")
def a_revert_is_reverted(world):
    source = the_target_reverts_the_backport(world)
    world.pushed("1.x", FIX, f"Redo\n\nThis reverts commit {world.git.tip('1.x')}.")
    return source


@scene("arrived")
def a_writer_says_done(world):
    source = world.merged()
    world.say(source, "/backport done 1.x")
    return source


@scene("arrived")
def the_branch_has_the_lines_from_a_larger_commit(world):
    world.git.commit("1.x", FIX | CHARGE, "Tune several things")
    source = world.merged()
    world.on(source)
    return source


@scene("open")
def a_closed_backport_is_asked_for_again(world):
    source = opened(world)
    world.backport().close()
    world.say(source, "/backport 1.x")
    return source


@scene("open")
def a_skip_is_overridden(world):
    source = world.merged()
    world.say(source, "/backport skip 1.x")
    world.say(source, "/backport 1.x")
    return source


@scene("open")
def a_stranger_says_skip(world):
    source = opened(world)
    world.say(source, "/backport skip 1.x", by="contributor")
    return source


@scene("stale")
def the_target_moves_against_a_persons_commit(world):
    source = opened(world)
    push_to(world, world.backport(), {"other": "x\n"})
    world.pushed("1.x", DRIFT)
    return source


@scene("conflicted")
def it_conflicts(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, expect=1)
    return source


@scene("conflicted")
def a_draft_is_untouched(world):
    return drafted(world)


@scene("waiting")
def its_prerequisite_is_open(world):
    opened(world)
    source = world.merged({"pool.ini": POOL.replace("size = 4", "size = 16")})
    world.on(source, expect=1)
    return source


@scene("probably-arrived")
def a_commit_claims_to_be_the_backport(world):
    source = world.merged()
    world.git.commit("1.x", DRIFT, f"Backport of #{source.number}")
    world.on(source, expect=1)
    return source


@pytest.mark.parametrize(("play", "state"), SCENES)
def test_all_three_give_the_same_state(world, play, state):
    source = play(world)

    states, all_clear = in_status(world, "1.x")
    pick = in_a_dry_pick(Person(world), source)["1.x"]

    assert (in_the_report(source)["1.x"], states[source.number, "1.x"]) == (state, state)
    assert pick in PICK_SAYS[state]
    assert all_clear == (state in ("arrived", "skipped"))
