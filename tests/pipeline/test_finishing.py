"""Labels, people, auto-merge and dry runs."""

import pytest

from tests.world import BOTH, DRIFT, FIX, report


def test_labels_milestone_and_people_are_copied(world):
    world.repo.milestones[3] = "Spring"
    world.repo.roles |= dict.fromkeys(["asked", "reviewed", "named", "core", "docs"], "write")
    source = world.merged(
        labels=["backport 1.x", "backport-failed", "bug", "in 2.x", "wip"],
        milestone=3,
        assignees=["maintainer"],
        reviewers=["asked"],
        teams=["docs"],
        reviewed_by=["reviewed", "contributor", "lint[bot]"],
    )
    flags = ["copy_milestone", "copy_assignees", "add_author_as_assignee", "copy_all_reviewers"]

    job = world.on(
        source,
        add_labels="is backport,\nauto",
        copy_labels_pattern="^(?<any>b|in)",
        add_reviewers="@named",
        add_team_reviewers="@acme/core",
        done_label="in ${target_branch}",
        **dict.fromkeys(flags, "True"),
    )

    backport = world.backport()
    assert backport.labels == ["is backport", "auto", "bug"]
    assert (backport.milestone, backport.assignees) == (3, ["maintainer", "contributor"])
    assert (backport.reviewers, backport.teams) == (
        ["named", "asked", "reviewed"],
        ["core", "docs"],
    )
    assert "in 1.x" in source.labels and not job.annotations("warning")


def test_refusals_are_warnings_and_one_bad_reviewer_costs_no_other(world):
    source = world.merged()

    job = world.on(
        source,
        add_reviewers="stranger maintainer",
        add_author_as_reviewer=True,
        add_labels="x" * 51,
    )

    assert world.backport().reviewers == ["maintainer", "contributor"]
    assert len(job.annotations("warning")) == 2
    assert "Could not request a review from `stranger`" in report(source)


@pytest.mark.parametrize(
    ("labeller", "base", "inputs", "expected"),
    [
        ("maintainer", "main", {}, "squash"),
        ("triager", "main", {}, None),
        ("labeller[bot]", "main", {}, None),
        ("maintainer", "2.x", {}, None),
        ("maintainer", "2.x", {"source_branches": "*.x"}, "squash"),
        ("triager", "main", {"target_branches": "1.x"}, "squash"),
    ],
)
def test_auto_merge_needs_a_writer_and_a_trusted_base(world, labeller, base, inputs, expected):
    source = world.repo.propose(FIX, base=base)
    source.label("backport 1.x", by=labeller)

    world.on(source.merge(), auto_merge_enabled=True, auto_merge_method="Squash", **inputs)

    assert world.backport().auto_merge == expected
    assert ("Auto-merge stays off" in report(source)) == (expected is None)


def test_a_writers_label_does_not_vouch_for_a_triagers(world):
    source = world.merged(labels=())
    source.label("backport 1.x", by="triager")

    world.label(source, "backport 2.x", auto_merge_enabled=True)

    assert [world.backport(base).auto_merge for base in ("1.x", "2.x")] == [None, "merge"]


@pytest.mark.parametrize(
    ("said", "fix"),
    [
        ("Pull request Auto merge is not allowed for this repository", "Allow auto-merge"),
        ("Pull request is in clean status", "nothing to wait for"),
        ("Protected branch rules not configured for this branch", "requires a check"),
    ],
)
def test_auto_merge_refusals_are_explained_and_tried_again(world, said, fix):
    world.repo.auto_merge_refusal = said
    source = world.merged()
    world.on(source, auto_merge_enabled=True)
    assert fix in report(source)

    world.repo.auto_merge_refusal = None
    world.on(source, auto_merge_enabled=True)
    assert world.backport().auto_merge and fix not in report(source)

    world.backport().auto_merge = None
    world.on(source, auto_merge_enabled=True)
    assert not world.backport().auto_merge


def test_a_dry_run_reports_to_the_summary_and_changes_nothing(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged(labels=BOTH)
    inputs = {"dry_run": True, "failed_label": "failed", "on_conflict": "draft", "expect": 1}

    jobs = [world.on(source, **inputs), world.say(source, "/backport", **inputs)]

    assert world.writes() == []
    for job in jobs:
        assert "dry run" in job.summary and "Applies cleanly" in job.summary
        assert "size = 2" in job.summary
