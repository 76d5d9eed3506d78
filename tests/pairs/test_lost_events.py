"""A later visit mends what a lost event left, and a green tick needs proof."""

import pytest

from backport.events.catch_up import MAX_SOURCES
from tests.audit.test_in_the_action import audit
from tests.audit.test_status import new_file
from tests.pairs.scenes import CHARGE, LABELS, outstanding, rewrite, undoing
from tests.pipeline.test_chains import COMMAND, three_in_a_row
from tests.standin.runner import Event, push_event
from tests.world import DRIFT, FIX, POOL, mentions, report, row


def test_the_catch_up_updates_a_backport_that_merged_unheard(world):
    source = world.merged()
    world.on(source, **LABELS)
    world.backport().merge()

    assert outstanding(world, catch_up=True, **LABELS) == "0"

    assert ("Arrived" in row(source, "1.x"), source.labels[1:]) == (True, ["done"])


def test_the_catch_up_takes_done_off_after_an_unheard_revert(world):
    source = world.merged()
    world.on(source, **LABELS)
    world.landed(world.backport(), **LABELS)
    world.git.commit("1.x", {"pool.ini": POOL}, undoing(world.backport().merge_commit))

    assert outstanding(world, catch_up=True, **LABELS) == "1"

    assert ("Arrived" in row(source, "1.x"), "done" in source.labels) == (False, False)


def test_a_conflict_is_retried_after_100_comments_elsewhere(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, expect=1)
    chatter = new_file(world, "a", labels=())
    for _ in range(100):
        chatter.comment("+1")

    job = world.pushed("1.x", {"pool.ini": POOL})

    assert world.backports(), job.log


def test_the_done_label_goes_when_the_done_comment_is_deleted(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.say(source, "/backport done 1.x", **LABELS)
    del source.comments[0]

    audit(world, catch_up=True, **LABELS)

    assert "done" not in source.labels and "Conflicted" in row(source, "1.x")


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
def test_our_backport_that_lost_a_commit_names_it_and_the_rest_can_be_carried(world, method):
    source = world.merged(CHARGE, FIX, method="rebase")
    world.on(source)
    rewrite(world, world.backport(), f"{world.backport().head}^")

    world.landed(world.backport(), method, expect=1)
    assert "The edits to `pool.ini` seem to be left out" in report(source) and mentions(source)
    assert outstanding(world, catch_up=True) == "1"
    world.on(source, expect=1)
    assert len(world.backports()) == 1

    world.say(source, "/backport 1.x")
    world.landed(world.backports()[1])
    assert world.git.read("1.x", "pool.ini") == FIX["pool.ini"] and outstanding(world) == "0"
    assert world.git.read("1.x", "notes.txt") == CHARGE["notes.txt"]


def test_a_backports_branch_is_never_a_target(world):
    source = world.merged()
    world.on(source, done_label="done ${target_branch}")
    head = world.backport().head

    world.run(
        push_event(world.repo, world.git.tip("1.x"), head), done_label="done ${target_branch}"
    )

    assert head not in report(source).partition("<!-- backport:target")[0]
    assert source.labels[1:] == ["done 1.x"]


def test_a_push_fails_if_github_never_confirms_a_pull_request_that_it_names(world):
    late = world.repo.propose(FIX, labels=["backport 1.x"])
    before = world.git.tip("main")
    commit = world.git.commit("main", FIX, f"Fix the pool (#{late.number})")

    job = world.run(push_event(world.repo, before), expect=1)

    assert f"{commit[:10]} (#{late.number})" in job.annotations("error")[0]


def test_a_locked_source_fails_the_job_and_names_the_lock(world):
    source = world.merged()
    source.locked = True

    job = world.on(source, expect=1)

    assert "locked" in job.annotations("error")[0] and world.backport()


@pytest.mark.parametrize("verb", ["skip", "done"])
def test_a_verdict_from_before_the_merge_stands_against_target_branches(world, verb):
    source = world.repo.propose(FIX)
    source.comment(f"/backport {verb} 1.x")
    world.on(source.merge(), target_branches="1.x")

    assert outstanding(world, catch_up=True, target_branches="1.x") == "0"
    assert not world.backports()


def test_a_dispatch_carries_the_rest_too(world):
    source = world.merged(CHARGE, FIX, method="rebase")
    world.on(source)
    rewrite(world, world.backport(), f"{world.backport().head}^")
    world.landed(world.backport(), expect=1)

    inputs = {"source_pr_number": source.number, "target_branches": "1.x"}
    world.run(Event("workflow_dispatch", world.repo, {}), **inputs)

    assert [pull.state for pull in world.backports()] == ["closed", "open"]


def test_a_move_opens_no_backport_of_a_change_that_was_reverted_meanwhile(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, expect=1)
    world.git.commit("main", {"pool.ini": POOL}, undoing(source.merge_commit))

    world.pushed("1.x", {"pool.ini": POOL})

    assert not world.backports() and "has since reverted" in report(source)


def test_old_labels_to_mend_do_not_hold_up_a_lost_backport(world):
    for name in map(str, range(MAX_SOURCES)):
        old = new_file(world, name)
        old.comment("/backport done 1.x")
        old.locked = True  # so they are never mended
    world.merged()

    audit(world, catch_up=True, audit_branches="1.x", **LABELS)

    assert world.backports()


def test_a_backport_whose_base_was_changed_is_not_plainly_open(world):
    source = world.merged()
    world.on(source)
    world.backport().base = "2.x"

    world.on(source)

    assert "has changed its base to `2.x`" in row(source, "1.x")


def test_a_push_that_names_more_sources_than_one_run_follows_says_so(world):
    lines = "".join(f"(cherry picked from commit {n:02}{'a' * 38})\n" for n in range(21))

    job = world.pushed("1.x", {"batch.txt": "all\n"}, f"Fixes for 1.4.1\n\n{lines}")

    assert "left for the catch-up" in job.log


def test_the_catch_up_obeys_a_command_that_came_unheard_after_a_conflict(world):
    *_, fix = three_in_a_row(world)
    world.on(fix, expect=1)
    fix.comment(COMMAND)

    audit(world, catch_up=True)

    assert "also carries #41, #42" in row(fix, "1.x")


def test_the_catch_up_mends_the_labels_though_the_report_was_deleted(world):
    source = world.merged()
    world.on(source, **LABELS)
    source.comments.clear()
    world.backport().close()

    audit(world, catch_up=True, **LABELS)

    assert source.labels == ["backport 1.x"]
