"""What a branch has can change after we have acted, and a backport by hand can fall short."""

from datetime import datetime

import pytest

from tests.pipeline.test_what_has_arrived import ADAPTED, LABELS, conflicted
from tests.standin.state import now
from tests.world import BOTH, DRIFT, FIX, POOL, numbered, picked, report, row

CHARGE = {"notes.txt": numbered(30, l5="line 5\ncharge()")}
ELSEWHERE = {"notes.txt": numbered(30, l18="line 18\ncharge()")}


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
@pytest.mark.parametrize("is_whole", [False, True])
def test_our_branch_name_does_not_make_part_of_a_source_the_whole(world, method, is_whole):
    world.git.commit("1.x", DRIFT)
    source = world.merged(FIX, CHARGE, method="rebase")
    first, second = (f"Port\n\n(cherry picked from commit {oid})" for oid in source.landed)
    port = world.by_hand(ADAPTED, first, head="backport-41-to-1.x")
    if is_whole:
        world.git.commit(port.head, ELSEWHERE, second)
        port.sync()
    port.merge(method)

    world.on(source, expect=0 if is_whole else 1)

    assert ("✅ Arrived" if is_whole else "Probably arrived") in row(source, "1.x")


def test_a_backport_of_half_a_backport_is_not_the_whole_original(world):
    source = world.merged(FIX, CHARGE, method="rebase", labels=())
    half = world.by_hand(FIX, "Tune", "2.x", "backport-41-to-2.x", labels=["backport 1.x"])
    world.landed(half, expect=1)
    world.backport().merge()

    world.label(source, "backport 1.x")

    assert "is open" in row(source, "1.x")


def test_a_likely_copy_stops_our_open_backport_from_merging_itself(world):
    source = world.merged(CHARGE)
    world.on(source, auto_merge_enabled=True)

    port = world.by_hand(ELSEWHERE, "Charge", title="Backport of #41")
    world.landed(port, auto_merge_enabled=True)

    assert not world.backport().auto_merge and "probably arrived" in report(source)
    assert row(source, "1.x") == "✅ #42 is open."


def test_auto_merge_that_a_failed_look_up_held_stays_off_for_a_likely_copy(world):
    source = world.merged(CHARGE)
    world.git.commit("main", {"later": "x\n"})
    world.hub.intercept = lambda r: (403, {"message": "No"}, {}) if "/compare/" in r.path else None
    world.on(source, auto_merge_enabled=True)
    world.hub.intercept = lambda request: None
    world.git.commit("1.x", ELSEWHERE, "Backport of #41")

    world.on(source, auto_merge_enabled=True)

    assert not world.backport().auto_merge


def test_a_person_may_turn_auto_merge_on_for_a_backport_that_opened_with_the_warning(world):
    source = world.merged(CHARGE)
    world.git.commit("1.x", ELSEWHERE, "Backport of #41")
    world.on(source, auto_merge_enabled=True)
    world.backport().auto_merge = "merge"

    world.on(source, auto_merge_enabled=True)

    assert world.backport().auto_merge


def test_an_open_pull_request_that_names_the_source_and_has_none_of_it_holds_nothing_up(world):
    source = world.merged()
    world.by_hand({"other": "x\n"}, picked(source))

    world.on(source)

    assert row(source, "1.x") == "✅ #43 is open."


@pytest.mark.parametrize(
    ("title", "fork"),
    [("Backport the fix", None), ("Backport the fix", "maintainer/app"), ("Fix the pool", None)],
)
def test_a_backport_that_only_its_commits_name_is_reported_when_it_is_closed(world, title, fork):
    source = world.merged()
    port = world.by_hand(FIX, picked(source), title=title, fork=fork)
    world.on(source, **LABELS)

    port.close()
    world.on(port, **LABELS)

    assert "#42 was closed" in row(source, "1.x") and source.labels == ["backport 1.x"]
    world.on(source)
    assert not world.backports()
    world.say(source, "/backport 1.x")
    assert world.backport()


def test_asking_again_after_a_closed_backport_gives_no_draft_for_a_likely_copy(world):
    source = world.merged()
    world.on(source)
    first = world.backport()
    first.close()
    world.git.commit("1.x", ADAPTED, "Backport of #41")

    world.say(source, "/backport 1.x", expect=1, on_conflict="draft")

    assert "Probably arrived" in row(source, "1.x") and world.backports() == [first]
    world.on(source, expect=1, on_conflict="draft")
    assert "Probably arrived" in row(source, "1.x") and world.backports() == [first]


def test_a_revert_cancels_an_earlier_done_and_not_a_later_one(world):
    source = conflicted(world)
    port = world.by_hand(ADAPTED, "Tune", title="Backport of #41").merge()
    world.say(source, "/backport done 1.x", **LABELS)
    world.git.clock = int(datetime.fromisoformat(now()).timestamp())

    world.pushed("1.x", DRIFT, f"Undo\n\nThis reverts commit {port.merge_commit}.", **LABELS)
    assert "Reverted" in row(source, "1.x") and source.labels == ["backport 1.x"]

    while datetime.fromisoformat(now()).timestamp() < world.git.clock:
        pass  # the stand-in's clock moves only when it is read
    world.say(source, "/backport done 1.x", **LABELS)
    assert "Arrived" in row(source, "1.x")


def test_the_revert_of_one_commit_of_a_squashed_backport_cancels_it(world):
    source = world.merged(FIX, CHARGE, method="rebase")
    world.on(source)
    backport = world.backport().merge("squash")
    world.git.commit("1.x", {"pool.ini": POOL}, f"This reverts commit {backport.commits[0]}.")

    world.on(source)

    assert "Reverted" in row(source, "1.x")


def test_the_done_label_comes_off_when_the_change_is_missing_again(world):
    source = world.merged()
    world.on(source, **LABELS)
    backport = world.backport().merge()
    world.git.branch("1.x", backport.before_merge)

    world.on(backport, **LABELS)

    assert "Missing" in row(source, "1.x") and source.labels == ["backport 1.x"]


def test_the_label_history_is_read_once_for_all_conflicted_targets(world):
    for branch in ("1.x", "2.x"):
        world.git.commit(branch, DRIFT)
        world.by_hand({"other": "x\n"}, "Unrelated", branch, f"unrelated-{branch}")
    source = world.merged(labels=BOTH)
    world.on(source, expect=1)
    for pull in list(world.repo.pulls.values()):
        if pull is not source:
            pull.close()

    world.on(source, expect=1, auto_merge_enabled=True)

    assert sum(each.path.endswith("/events") for each in world.hub.requests) == 1
