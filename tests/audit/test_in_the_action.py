"""The audit as a workflow runs it: the dashboard, its issue, the catch-up and the output."""

from dataclasses import replace

import pytest

from backport.events.catch_up import MAX_SOURCES
from backport.github.payloads import pull_request
from backport.model.github import Repository
from backport.model.outcomes import Audit, BranchAudit
from backport.model.pairs import Facts, Target
from backport.pairs.state import standing_of
from backport.text.dashboard import dashboard
from tests.audit.test_status import new_file
from tests.standin.runner import Event
from tests.world import BOTH, DRIFT, FIX, World, finished, meet, numbered, row


def audit(world, expect=0, event="schedule", **inputs):
    world.hub.requests.clear()
    return world.run(Event(event, world.repo, {}), expect, audit=True, **inputs)


@pytest.mark.parametrize("event", ["schedule", "workflow_dispatch"])
def test_the_summary_shows_what_is_outstanding(world, event):
    done = new_file(world, "a")
    world.on(done)
    world.backport().merge()
    source = world.merged(labels=BOTH, title="Fix | the @pool <b>")
    world.on(source)
    world.backport("2.x").merge()

    job = audit(world, event=event)

    backport = world.backports("1.x")[-1].number
    assert job.outputs["outstanding"] == "1" and world.writes() == []
    assert "| `1.x` | 1 | 1 arrived, 1 open |" in job.summary
    assert "| Pull request | `1.x` | `2.x` |" in job.summary
    title = f"#{source.number} `Fix \\| the @pool <b>`"
    assert f"| {title} | 👀 open #{backport} | ✅ arrived |" in job.summary
    assert f"#{done.number} " not in job.summary


def test_globs_choose_the_branches_and_pass_over_backports(world):
    world.on(world.merged(labels=BOTH))

    job = audit(world, audit_branches="- '*.x'\r\n- '!2.x'")

    assert job.outputs["outstanding"] == "1"
    assert "2.x" not in job.summary and "backport-41" not in job.summary


def test_other_events_are_not_audited_and_give_no_all_clear(world):
    job = world.on(world.merged(), audit=True)

    assert job.outputs["outstanding"] == "unknown" and world.backports()


def test_one_issue_is_kept_and_edited_only_when_it_changed(world):
    source = world.merged()
    audit(world, audit_issue="Dashboard")
    (issue,) = world.repo.issues.values()
    assert issue.title == "Dashboard" and f"#{source.number} Fix the pool" in issue.body
    forged = world.repo.open_issue("Dashboard", issue.body, "contributor")
    issue.title = "Renamed by a person"

    audit(world, audit_issue="Dashboard")
    assert world.writes() == []

    source.comment("/backport skip 1.x")
    issue.state = "closed"
    job = audit(world, audit_issue="Dashboard")
    assert "Nothing is outstanding" in issue.body and "Nothing" not in forged.body
    assert (issue.title, issue.state, len(world.repo.issues)) == (
        "Renamed by a person",
        "closed",
        2,
    )
    assert "has closed" in job.annotations("notice")[0]


def test_two_audits_at_once_leave_one_open_issue(world):
    met = meet(world.hub, "/issues")
    event = Event("schedule", world.repo, {})

    for job in [world.job(event, audit=True, audit_issue="Dashboard").fork() for _ in range(2)]:
        finished(job)

    assert met.is_set() and [i.state for i in world.repo.issues.values()] == ["open", "closed"]


def test_the_catch_up_does_what_no_event_did(world):
    needed, waiting = (world.merged({"notes.txt": numbered(30, l5=w)}) for w in ("one", "two"))
    world.on(needed)
    world.on(waiting, expect=1)
    world.everywhere({"CHANGELOG.md": "# Changes\n\n"})
    stale = world.merged({"CHANGELOG.md": "# Changes\n\n- Ours\n"})
    world.on(stale)
    first, refreshed = world.backports()
    first.merge()
    world.git.commit("1.x", {"CHANGELOG.md": "# Changes\n\n- Theirs\n"})
    dropped = new_file(world, "a")

    job = audit(world, catch_up=True)

    assert [pull.head for pull in world.backports()[2:]] == [
        f"backport-{source.number}-to-1.x" for source in (waiting, dropped)
    ]
    assert "- Theirs" in world.git.read(refreshed.head, "CHANGELOG.md")
    assert "is open" in row(waiting, "1.x") and "| `1.x` | 3 | 1 arrived, 3 open |" in job.summary
    audit(world, catch_up=True)
    assert world.writes() == []


def test_it_leaves_alone_what_people_ended_and_what_main_reverted(world):
    closed, skipped, reverted = (new_file(world, name) for name in "abc")
    world.on(closed)
    world.backport().close()
    skipped.comment("/backport skip 1.x")
    world.git.commit("main", {"c": None}, f"Undo\n\nThis reverts commit {reverted.merge_commit}.")

    job = audit(world, catch_up=True)

    assert len(world.writes()) == 1 and "closed without merging" in row(closed, "1.x")
    assert job.outputs["outstanding"] == "2"
    assert "missing (since reverted on `main`)" in job.summary


def test_a_conflict_is_told_once_and_tried_again_when_its_file_changes(world):
    before = world.git.read("1.x", "pool.ini")
    world.git.commit("1.x", DRIFT)
    source = world.merged(FIX)

    job = audit(world, catch_up=True)
    assert "❌ conflicted" in job.summary and len(source.comments) == 2
    audit(world, catch_up=True)
    assert not any(f"/{source.number}" in request.path for request in world.hub.requests)

    world.git.commit("1.x", {"pool.ini": before})
    audit(world, catch_up=True)
    assert world.backport() and len(source.comments) == 2


def test_a_dry_run_lists_the_oldest_up_to_the_limit(world):
    sources = [new_file(world, f"file{n}") for n in range(MAX_SOURCES + 1)]

    job = audit(world, catch_up=True, dry_run=True, audit_issue="Dashboard")

    *would, stopped = job.annotations("notice")
    assert would == [f"The catch-up would try #{s.number} on `1.x`." for s in sources[:-1]]
    assert "The next run goes on with the other 1." in stopped and world.writes() == []


def test_a_fault_at_any_request_gives_no_all_clear(world):
    world.on(world.merged(method="rebase"))
    world.backport().merge()
    new_file(world, "a").comment("/backport skip 1.x")
    assert audit(world).outputs["outstanding"] == "0"
    count = len(world.hub.requests)

    refusal = (401, {"message": "Bad credentials"}, {})
    for first in range(count):
        world.hub.intercept = lambda _, n=first: refusal if len(world.hub.requests) > n else None
        job = audit(world, expect=1, fail_on_error=False)

        assert job.outputs["outstanding"] == "unknown", first
        assert "could not see everything" in job.summary and job.annotations("error")


def test_a_private_target_shows_only_the_status(world):
    private = World(world.hub, "acme/secret", private=True)
    private.git.branch("hush.x")
    source = new_file(world, "a")
    copy = private.git.commit("1.x", {"a": "other\n"}, f"Backport of acme/app#{source.number}")

    job = audit(world, target_repository="acme/secret", audit_branches="*.x", audit_issue="Board")

    (issue,) = world.repo.issues.values()
    for text in (job.summary, issue.body):
        assert "| ❔ probably-arrived |" in text
    assert not any(word in job.log + job.summary + issue.body for word in (copy[:7], "hush"))


def test_a_long_dashboard_is_cut_to_fit_and_says_so():
    source = pull_request({"number": 1, "title": "Fix"}, Repository("acme/app"))
    many = tuple(
        standing_of(Facts(replace(source, number=n), Target("acme/app", "1.x")))
        for n in range(1, 2001)
    )

    text = dashboard(Audit((BranchAudit("1.x", "2026-01-01", many),)), 60_000)

    assert 50_000 < len(text) <= 60_000 and "2,000 backports are outstanding" in text
    assert text.endswith("`backport status` lists them all.")
