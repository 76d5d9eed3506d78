"""What a scheduled catch-up must not write, and that it comes to rest."""

import json

import pytest

from tests.audit.test_in_the_action import audit
from tests.audit.test_status import new_file, states
from tests.released.test_version_1_data import REPORT, old_backport
from tests.standin.runner import Event
from tests.standin.state import BOT, Account
from tests.world import BOTH, DRIFT, FIX, finished, mentions, numbered, row


def would_try(world, **inputs):
    return audit(world, catch_up=True, dry_run=True, **inputs).annotations("notice")


def test_a_schedule_needs_no_repository_in_its_payload(world):
    world.merged()
    job = world.job(Event("schedule", world.repo, {}), audit=True, catch_up=True)
    (job.folder / "event.json").write_text(json.dumps({"schedule": "43 5 * * *"}))

    assert finished(job.fork()).outputs["outstanding"] == "1" and world.backport()


@pytest.mark.parametrize(
    ("first", "then"), [("acme-app[bot]", BOT), (BOT, "acme-app[bot]"), ("maintainer", BOT)]
)
def test_another_token_repeats_no_comment(world, first, then):
    world.hub.tokens |= {"first": Account(first), "then": Account(then)}
    world.git.commit("1.x", DRIFT)
    source = world.merged(FIX)
    world.on(source, expect=1, github_token="first")
    world.git.commit("1.x", {"pool.ini": DRIFT["pool.ini"] + "more\n"})

    audit(world, catch_up=True, github_token="then")

    assert len(source.comments) == 2 and len(mentions(source)) == 1
    assert would_try(world, github_token="then") == []


def test_a_revert_is_seen_after_the_sources_base_has_gone(world):
    world.git.branch("master")
    source = new_file(world, "a", base="master")
    world.git.branch("main", "master")
    world.git.git("update-ref", "-d", "refs/heads/master")
    world.git.commit("main", {"a": None}, f"Undo\n\nThis reverts commit {source.merge_commit}.")

    job = audit(world, catch_up=True)

    assert world.writes() == [] and "missing (since reverted" in job.summary


def test_what_a_force_push_took_off_main_is_only_listed(world):
    source = new_file(world, "password")
    world.git.branch("main", "main^")

    job = audit(world, catch_up=True)

    assert world.writes() == [] and job.outputs["outstanding"] == "1"
    assert f"no longer has {source.merge_commit[:10]}" in job.summary


def test_a_done_that_names_nothing_there_is_not_tried_in_every_run(world):
    source = new_file(world, "a", labels=())
    source.comment(f"/backport done 1.x {world.git.tip('2.x')}")

    assert states(world, "1.x") == {("1.x", source.number): "missing"}
    assert would_try(world, audit_branches="1.x") == []


def test_a_dropped_command_is_caught_up(world):
    new_file(world, "a", labels=()).comment("/backport 1.x")

    audit(world, catch_up=True, audit_branches="1.x")

    assert world.backport()


@pytest.mark.parametrize(("labeller", "merges"), [("triager", False), ("maintainer", True)])
def test_it_auto_merges_only_for_a_writer(world, labeller, merges):
    new_file(world, "a", labels=()).label("backport 1.x", by=labeller)

    audit(world, event="workflow_dispatch", catch_up=True, auto_merge_enabled=True)

    assert bool(world.backport().auto_merge) == merges


def test_a_stale_backport_with_a_persons_commit_is_tried_once(world):
    world.on(new_file(world, "a"))
    head = world.git.commit(world.backport().head, {"b": "b\n"}, "Adapt it")
    world.backport().sync()
    world.git.commit("1.x", {"a": "in the way\n"})

    job = audit(world, catch_up=True)

    assert world.backport().head_sha == head and "Merge `1.x` into" in job.summary
    assert would_try(world) == []


def test_a_stale_backport_is_left_when_follow_up_is_off(world):
    source = new_file(world, "a")
    world.on(source)
    world.git.commit("1.x", {"a": "in the way\n"})

    audit(world, catch_up=True, follow_up=False)

    assert "Stale" in row(source, "1.x") and not any("git-" in each for each in world.writes())
    assert would_try(world, follow_up=False) == []


def test_a_draft_with_markers_is_conflicted_until_someone_pushes(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged(FIX)
    world.on(source, expect=1, on_conflict="draft")
    assert states(world) == {("1.x", source.number): "conflicted"} and would_try(world) == []


def test_a_source_whose_prerequisite_was_closed_comes_to_rest(world):
    needed, waiting = (world.merged({"notes.txt": numbered(30, l5=w)}) for w in ("one", "two"))
    world.on(needed)
    world.on(waiting, expect=1)
    world.backport().close()

    audit(world, catch_up=True)

    assert states(world)["1.x", waiting.number] == "conflicted" and would_try(world) == []


def test_the_first_releases_reports_are_read_and_come_to_rest(world):
    world.git.commit("2.x", DRIFT)
    source = world.merged(labels=BOTH)
    old_backport(world, source)
    source.comment(REPORT % "", by=BOT)
    fresh = new_file(world, "a")
    assert list(states(world).values()) == ["open", "missing", "conflicted"]
    assert [notice.split()[4] for notice in would_try(world)] == [f"#{fresh.number}", "#41"]

    audit(world, catch_up=True)

    assert "❌" in row(source, "2.x") and mentions(source) == [] and would_try(world) == []


@pytest.mark.parametrize("label", ["backport-automated", "backport 2.x"])
def test_labels_that_we_put_on_backports_cost_no_request_each(world, label):
    for name in "ab":
        world.on(new_file(world, name))
    for backport in world.backports():
        backport.label(label, by=BOT)
        backport.merge()

    job = audit(world)

    assert job.outputs["outstanding"] == "0"
    asked = [each.path for each in world.hub.requests if each.path.endswith("/comments")]
    assert all(path.endswith("/issues/comments") for path in asked)
