"""Workflows written for korthout/backport-action, with `compatibility: korthout` added."""

import pytest

from tests.standin.runner import Event, push_event
from tests.world import BOTH, DRIFT, FIX, POOL, row

KORTHOUT = {"compatibility": "korthout"}
DRAFTS = '{"conflict_resolution": "draft_commit_conflicts"}'


@pytest.mark.parametrize("labels", [(), ("bug",), ("backport-1.x",), ("Backport 1.x",)])
def test_no_output_is_set_when_there_is_no_target(world, labels):
    job = world.on(world.merged(labels=labels), **KORTHOUT)

    assert job.outputs == {} and world.writes() == []


def test_no_output_is_set_for_a_pull_request_that_is_not_merged(world):
    source = world.repo.propose(FIX, labels=BOTH)
    jobs = [world.on(source, "opened", **KORTHOUT)]
    source.close()
    jobs.append(world.on(source, **KORTHOUT))
    jobs.append(world.on(source, source_pr_number=41, **KORTHOUT))
    jobs.append(
        world.run(Event("workflow_dispatch", world.repo, {}), source_pr_number=41, **KORTHOUT)
    )

    assert [job.outputs for job in jobs] == [{}] * 4 and world.writes() == []


def test_a_later_step_gets_each_new_backport_once(world):
    source = world.merged(labels=BOTH)

    first, again = world.on(source, **KORTHOUT), world.on(source, **KORTHOUT)

    assert first.outputs == {
        "created_pull_numbers": "42 43",
        "was_successful": "true",
        "was_successful_by_target": "1.x=true\n2.x=true\n",
    }
    assert list(again.outputs.values()) == ["", "true", ""]
    assert world.backport().body.startswith("# Description\nBackport of #41 to `1.x`.")


def test_a_conflict_or_a_missing_branch_exits_0_and_shows_in_the_outputs(world):
    world.git.commit("1.x", DRIFT)

    job = world.on(world.merged(labels=(*BOTH, "backport 9.x")), expect=0, **KORTHOUT)

    assert job.outputs["was_successful"] == "false"
    assert job.outputs["created_pull_numbers"] == str(world.backport("2.x").number)
    assert sorted(job.outputs["was_successful_by_target"].split()) == [
        "1.x=false",
        "2.x=true",
        "9.x=false",
    ]


def test_a_merge_commit_in_the_pull_request_is_refused_without_failing_the_job(world):
    source = world.repo.propose(FIX, labels=["backport 1.x"])
    world.git.commit("main", {"neighbour": "1\n"})
    world.git.merge(source.head, "main")
    source.sync()

    job = world.on(source.merge("merge"), expect=0, **KORTHOUT)

    assert "merge commits" in row(source, "1.x") and job.outputs["was_successful"] == "false"


def test_a_conflict_draft_is_a_success_beside_the_clean_backports(world):
    world.git.commit("1.x", DRIFT)

    job = world.on(world.merged(labels=BOTH), experimental=DRAFTS, **KORTHOUT)

    assert [pull.draft for pull in world.backports()] == [True, False]
    assert (job.outputs["was_successful"], job.outputs["created_pull_numbers"]) == ("true", "42 43")


@pytest.mark.parametrize(
    ("name", "action", "label"),
    [
        ("pull_request_target", "labeled", "needs-port"),
        ("pull_request", "labeled", "needs-port"),
        ("pull_request_target", "unlabeled", "hold"),
        ("pull_request_target", "edited", None),
    ],
)
def test_any_event_on_a_merged_pull_request_acts(world, name, action, label):
    event = world.event(world.merged(labels=["needs-port"]), action, label, name)

    world.run(event, target_branches="1.x")
    assert world.writes() == []
    job = world.run(event, target_branches="1.x", **KORTHOUT)

    assert job.outputs["created_pull_numbers"] == str(world.backport().number)


@pytest.mark.parametrize("body", ["/backport", "/backport please", "@robot port this"])
def test_a_writers_comment_that_the_workflow_lets_through_acts(world, body):
    job = world.say(world.merged(), body, target_branches="2.x", **KORTHOUT)

    assert job.outputs["created_pull_numbers"] == "42 43"


def test_target_branches_applies_from_any_base(world):
    world.on(world.merged(labels=(), base="1.x"), target_branches="main", **KORTHOUT)

    assert world.git.read(world.backport("main").head, "pool.ini") == FIX["pool.ini"]


def test_a_label_that_the_workflow_maps_itself_is_not_read(world):
    world.git.branch("Stable")
    source = world.merged(labels=["Backport to Stable", "backport-2.x", "backport-skip"])

    job = world.on(source, target_branches="1.x", **KORTHOUT)

    assert job.outputs["was_successful_by_target"] == "1.x=true\n"
    assert [pull.base for pull in world.backports()] == ["1.x"] and not job.annotations("error")


def test_nothing_is_retried_or_refreshed_when_a_branch_moves(world):
    world.git.commit("2.x", DRIFT)
    source = world.merged(labels=BOTH)
    world.on(source, **KORTHOUT)
    head = world.backport().head_sha
    neighbour = {"pool.ini": POOL.replace("size = 4", "size = 4\nlegacy = yes")}
    events = []
    for branch, files in (("1.x", neighbour), ("2.x", {"pool.ini": POOL})):
        before = world.git.tip(branch)
        world.git.commit(branch, files)
        events.append(push_event(world.repo, before, branch))

    for event in events:
        assert world.run(event, **KORTHOUT).outputs == {}
    assert [pull.head_sha for pull in world.backports()] == [head]

    for event in events:
        world.run(event)
    assert world.backport("1.x").head_sha != head and "is open" in row(source, "2.x")


@pytest.mark.parametrize("body", ["/backport", "@robot port this"])
@pytest.mark.parametrize("who", ["contributor", "triager"])
def test_only_writers_may_ask_by_comment(world, body, who):
    job = world.say(world.merged(), body, by=who, target_branches="2.x", **KORTHOUT)

    assert world.writes() == [] and "lacks write permission" in job.log


@pytest.mark.parametrize(
    ("by", "base", "action", "merges_itself"),
    [
        ("maintainer", "main", "labeled", True),
        ("triager", "main", "labeled", False),
        ("contributor", "main", "edited", False),
        ("maintainer", "2.x", "closed", False),
    ],
)
def test_auto_merge_still_needs_a_writer_and_a_trusted_base(world, by, base, action, merges_itself):
    source = world.merged(labels=(), base=base)
    event = world.event(source, action, "needs-port" if action == "labeled" else None, by=by)

    world.run(event, target_branches="1.x", auto_merge_enabled=True, **KORTHOUT)

    assert bool(world.backport().auto_merge) is merges_itself


def test_private_code_is_still_not_published(world):
    world.repo.private = True
    public = world.hub.add_repo("acme/open")
    public.git.commit("1.x", {"pool.ini": POOL}, "Import")

    job = world.on(
        world.merged(), expect=None, experimental='{"downstream_repo": "open"}', **KORTHOUT
    )

    assert list(public.git.branches()) == ["1.x"] and not public.pulls
    assert "allow_public_target" in job.log and job.outputs["was_successful"] == "false"
