"""Today's code reads what the release 37a75c7 really wrote, and goes on from it.

`record.py` made the samples. Add to them; never change them.
"""

import pytest

from tests.agreement.answers import catch_up, in_status, in_the_report
from tests.released.record import CHORES, DASHBOARD, FINISHING, LABELS
from tests.released.samples import restore
from tests.standin.runner import Event
from tests.world import FIX, POOL, notes, numbered, report, row

# The source, its state on 1.x, and its status labels.
STATES = {
    "opened": (41, "open", {"pending"}),
    "arrived": (41, "arrived", {"done"}),
    "present": (41, "arrived", {"done"}),
    "done": (41, "arrived", {"done"}),
    "probably_arrived": (41, "probably-arrived", {"failed"}),
    "stale": (41, "stale", {"pending"}),
    "waiting": (43, "waiting", {"failed"}),
    "conflicted": (41, "conflicted", {"failed"}),
    "dispatched": (41, "conflicted", {"failed"}),
    "draft": (41, "conflicted", {"failed", "pending"}),
    "proposed": (41, "open", {"pending"}),
    "refreshed": (41, "open", {"pending"}),
    "held": (41, "open", {"pending"}),
    "chain": (42, "open", {"pending"}),
    "by_hand": (41, "open", {"pending"}),
    "closed": (41, "closed", set()),
    "reverted": (41, "reverted", set()),
    "skipped": (41, "skipped", set()),
}
PICKS = ("conflicted", "proposed", "midway", "of_a_draft", "of_a_commit")


def left_by_the_release(world, name, number=41):
    restore(f"37a75c7/{name}", world)
    return world.repo.pulls[number]


def all_but_wording(world):
    pulls = world.repo.pulls.values()
    facts = [(p.state, p.draft, [comment.id for comment in p.comments]) for p in pulls]
    return facts, world.git.branches()


@pytest.mark.parametrize("name", STATES)
def test_each_state_is_read_and_nothing_is_done_again(world, name):
    number, state, labels = STATES[name]
    source = left_by_the_release(world, name, number)
    before, merging = all_but_wording(world), [pull.auto_merge for pull in world.backports()]
    assert in_status(world, "1.x")[0][number, "1.x"] == state

    catch_up(world, **LABELS, **FINISHING)
    world.on(source, expect=None, **LABELS, **FINISHING)

    assert in_the_report(source) == {"1.x": state}
    assert set(source.labels) - {"backport 1.x"} == labels
    assert all_but_wording(world) == before
    if name not in ("stale", "closed"):  # where auto-merge may have to go off
        assert [pull.auto_merge for pull in world.backports()] == merging


@pytest.mark.parametrize("name", ["opened", "proposed", "refreshed", "held", "chain", "by_hand"])
def test_each_kind_of_backport_arrives(world, name):
    source = left_by_the_release(world, name)

    world.landed(world.backport(), **LABELS)

    assert in_the_report(source) == {"1.x": "arrived"} and "done" in source.labels
    assert "pending" not in source.labels


@pytest.mark.parametrize("name", ["conflicted", "dispatched"])
@pytest.mark.parametrize("heard", [True, False])
def test_a_conflict_is_tried_again_when_its_file_changes(world, name, heard):
    source = left_by_the_release(world, name)

    if heard:
        world.pushed("1.x", {"pool.ini": POOL}, **FINISHING)
    else:
        world.git.commit("1.x", {"pool.ini": POOL})
        catch_up(world, **FINISHING)

    assert in_the_report(source) == {"1.x": "open"} and world.backport().auto_merge


def test_what_waited_opens_when_its_prerequisite_arrives(world):
    source = left_by_the_release(world, "waiting", 43)

    world.landed(world.backport())

    assert "#44 is open" in row(source, "1.x")


def test_a_backport_is_still_ours_to_refresh(world):
    left_by_the_release(world, "opened")

    world.pushed("1.x", {"pool.ini": POOL.replace("size = 4", "size = 4\nold = yes")})

    assert "size = 8\nold = yes" in world.git.read(world.backport().head, "pool.ini")


def test_a_finishing_step_that_a_person_undid_is_not_repeated(world):
    source = left_by_the_release(world, "opened")
    world.backport().unlabel("ported")
    world.backport().auto_merge = None

    world.on(source, **FINISHING)

    assert (world.backport().labels, world.backport().auto_merge) == ([], None)


def test_an_error_is_tried_again_and_its_alert_goes(world):
    source = left_by_the_release(world, "error")
    assert len(notes(source)) == 1

    catch_up(world, **LABELS)

    assert "#42 is open" in row(source, "1.x")
    assert notes(source) == [] and source.labels == ["backport 1.x", "pending"]


def test_chores_are_not_repeated_and_the_preview_becomes_the_result(world):
    source = left_by_the_release(world, "chores")
    said = [comment.id for comment in source.comments]
    assert len(said) == 4 and "Would apply" in report(source)

    world.on(source, "opened", **CHORES)
    world.landed(source)

    assert [comment.id for comment in source.comments] == said
    assert in_the_report(source) == {"1.x": "open"}


def test_the_dashboard_is_edited_in_place_under_the_name_that_it_was_given(world):
    left_by_the_release(world, "dashboard")
    (issue,) = world.repo.issues.values()
    issue.title, before = "Our own name", issue.body
    world.backport().merge()

    world.run(Event("schedule", world.repo, {}), **DASHBOARD)

    assert list(world.repo.issues.values()) == [issue]
    assert issue.title == "Our own name" and issue.body != before


def test_a_stopped_pick_goes_on_from_its_conflict(world):
    me = restore("37a75c7/pick_conflicted", world)
    assert "conflict marker" in me.run("continue", expect=1)
    me.write(FIX)

    me.run("continue")

    head, source = world.backport().head, world.repo.pulls[41]
    assert world.git.read(head, "pool.ini") == FIX["pool.ini"]
    assert f"cherry picked from commit {source.merge_commit}" in world.git.message(head)
    assert "pool.ini" in world.backport().body and me.git("branch", "--show-current") == "main"


def test_a_stopped_pick_goes_on_to_its_next_target(world):
    restore("37a75c7/pick_proposed", world).run("continue")

    assert "size = 8\nlegacy = yes" in world.git.read(world.backport("1.x").head, "pool.ini")
    assert world.git.read(world.backport("2.x").head, "pool.ini") == FIX["pool.ini"]


def test_a_stopped_pick_carries_what_was_still_to_come_with_its_flags(world):
    me = restore("37a75c7/pick_midway", world)
    me.write(FIX)

    me.run("continue")

    head = world.backport().head
    wanted = {"before": "x\n", "after": "x\n", "notes.txt": numbered(30, l5="later")} | FIX
    assert {path: world.git.read(head, path) for path in wanted} == wanted
    messages = [world.git.message(commit) for commit in world.git.commits("1.x", head)]
    assert len(messages) == 4 and all("Signed-off-by: maintainer" in each for each in messages)


def test_a_stopped_pick_finishes_the_draft_that_it_took_up(world):
    me = restore("37a75c7/pick_of_a_draft", world)
    me.write(FIX)

    me.run("continue")

    draft = world.backport()
    assert not draft.draft and world.git.read(draft.head, "pool.ini") == FIX["pool.ini"]


def test_a_stopped_pick_that_was_not_to_push_pushes_nothing(world):
    me = restore("37a75c7/pick_of_a_commit", world)
    me.write(FIX)

    (target,) = me.targets("continue")

    assert me.clone.read(target["branch"], "pool.ini") == FIX["pool.ini"] and world.writes() == []


@pytest.mark.parametrize("name", PICKS)
def test_a_stopped_pick_can_be_called_off(world, name):
    me = restore(f"37a75c7/pick_{name}", world)

    me.run("abort")

    assert me.git("status", "--short") == "" and me.git("branch") == "* main"
    assert not (me.clone.path / ".git/backport-pick.json").exists()
