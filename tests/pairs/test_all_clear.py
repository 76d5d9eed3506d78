"""An all-clear means that we looked everywhere and found nothing."""

import pytest

from tests.audit.test_in_the_action import audit
from tests.audit.test_status import new_file
from tests.cli.people import WORKFLOW, Person, workflow
from tests.pairs.scenes import outstanding, undoing
from tests.standin.runner import Event
from tests.terminal import backport, on_github
from tests.world import BOTH, DRIFT, FIX, POOL, picked, row

GATE = {"audit": True, "audit_branches": "1.x"}


def test_a_labelled_fix_from_before_the_cut_that_the_branch_reverted_is_listed(world):
    source = world.merged(labels=())
    world.git.branch("3.x")
    world.git.commit("main", {"later": "x\n"})
    world.git.commit("3.x", {"pool.ini": POOL}, undoing(source.merge_commit))
    world.label(source, "backport 3.x")
    assert "is open" in row(source, "3.x")  # asked for, opened, and not merged

    assert outstanding(world, "3.x") == "1"


def test_status_with_no_branch_covers_one_that_only_a_command_asked_for(world):
    world.git.commit("1.x", DRIFT)
    world.say(world.merged(labels=()), "/backport 1.x", expect=1)

    args = ("status", "--repo", "acme/app", "--check")
    code, out, _ = backport(world.git, *args, **on_github(world.hub))

    assert (code, audit(world).outputs["outstanding"]) == (1, "1"), out


@pytest.mark.parametrize("words", ["done 1.x, 2.x in progress", "skip 1.x, 2.x only"])
def test_a_remark_about_another_branch_does_not_clear_it(world, words):
    world.git.commit("2.x", DRIFT)
    source = world.merged(labels=BOTH)
    source.comment(f"/backport {words}")

    assert outstanding(world, "2.x") == "1"


def test_a_fix_that_was_labelled_long_before_the_cut_is_listed_once_it_is_reverted(world):
    source, kept = (new_file(world, name, labels=["backport 3.x"]) for name in "ab")
    source.updated_at = kept.updated_at = "2020-01-01T00:00:00Z"
    world.git.branch("3.x")
    world.git.commit("main", {"later": "x\n"})
    assert outstanding(world, "3.x") == "0"

    world.git.commit("3.x", {"a": None}, undoing(source.merge_commit))

    assert outstanding(world, "3.x") == "1"


TAG = {"ref": "refs/tags/v1.1", "before": "0" * 40, "after": "1" * 40, "created": True}


@pytest.mark.parametrize(("name", "payload"), [("push", TAG), ("release", {"action": "created"})])
def test_a_tag_and_a_release_are_audited_with_the_projects_labels(world, name, payload):
    world.git.commit("main", {WORKFLOW: workflow(label_map="'ship -> 1.x'")})
    world.merged(labels=["ship"])

    job = world.run(Event(name, world.repo, payload), **GATE)

    assert job.outputs["outstanding"] == "1" and world.writes() == []


def test_settings_that_cannot_be_read_give_no_all_clear_and_no_catch_up(world):
    world.git.commit("main", {WORKFLOW: workflow(label_map="${{ vars.MAP }}")})
    world.merged()

    job = audit(world, expect=1, audit_branches="1.x", catch_up=True)

    assert job.outputs["outstanding"] == "unknown" and world.writes() == []
    assert "backport.yml" in job.annotations("error")[0]


def test_the_output_is_set_whatever_goes_wrong(world):
    idle = world.on(world.repo.propose(FIX), "edited", **GATE)
    refused = audit(world, expect=1, on_conflict="guess")
    with_no_branch = audit(world)

    for job in (idle, refused, with_no_branch):
        assert job.outputs["outstanding"] == "unknown"
    assert "set `supported_branches`" in with_no_branch.summary


@pytest.mark.parametrize("how", ["its label is gone", "from a commit", "only its commit says so"])
def test_every_open_backport_is_outstanding_until_it_closes(world, how):
    if how == "its label is gone":
        world.on(source := world.merged())
        world.unlabel(source, "backport 1.x")
    elif how == "from a commit":
        commit = world.git.commit("main", FIX)
        Person(world).run("pick", commit, "--to", "1.x")
    else:
        commit = world.git.commit("main", FIX)
        world.by_hand(FIX, f"Tune\n\n(cherry picked from commit {commit})")
    opened = max(world.repo.pulls.values(), key=lambda pull: pull.number)
    world.by_hand({"VERSION": "1.1\n"}, "Bump", head="bump", title="Prepare the release")
    assert outstanding(world) == "1"

    opened.close()

    assert outstanding(world) == "0"


def test_an_open_backport_to_a_renamed_file_counts_although_it_names_its_source(world):
    world.git.commit("1.x", {"pool.ini": None, "pool.cfg": POOL})
    source = world.merged(labels=())
    world.by_hand({"pool.cfg": FIX["pool.ini"]}, picked(source), title="[1.x] Backport #41")
    assert outstanding(world) == "1"

    world.label(source, "backport 1.x")

    assert not world.backports()


def test_a_catch_up_that_cannot_read_the_comments_clears_nothing(world):
    world.git.commit("1.x", DRIFT)
    world.merged(labels=()).comment("/backport 1.x")
    refusal = (403, {"message": "Forbidden"}, {})
    world.hub.intercept = lambda request: refusal if "41/comments" in request.path else None

    assert outstanding(world, catch_up=True) == "1"


def test_a_draft_that_merged_with_its_markers_has_not_arrived_until_they_go(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, expect=1, on_conflict="draft")

    world.landed(world.backport(), expect=1)
    assert "Probably arrived" in row(source, "1.x") and outstanding(world) == "1"

    world.git.commit("1.x", FIX, "Settle it")
    assert outstanding(world) == "0"
