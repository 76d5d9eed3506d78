"""Targets that come from a milestone, or from a glob in `target_branches`."""

import pytest

from tests.standin.runner import Event
from tests.world import DRIFT, FIX, row

MILESTONES = {"label_map": r"milestone: v(\d+)\..* -> $1.x"}


def opened(world):
    return sorted(pull.base for pull in world.backports())


def test_a_milestone_is_previewed_and_then_backported(world):
    source = world.repo.propose(FIX)
    source.set_milestone("v1.4.2")

    world.on(source, "milestoned", **MILESTONES)
    assert "Would apply" in row(source, "1.x")
    world.landed(source, auto_merge_enabled=True, **MILESTONES)

    assert opened(world) == ["1.x"] and world.backport().auto_merge


def test_a_triagers_milestone_after_the_merge_opens_a_backport_that_waits_for_a_person(world):
    source = world.merged(labels=())
    source.set_milestone("v2.0", by="triager")

    world.run(
        world.event(source, "milestoned", by="triager"), auto_merge_enabled=True, **MILESTONES
    )

    assert opened(world) == ["2.x"] and not world.backport("2.x").auto_merge


def test_a_copied_milestone_starts_no_further_backport(world):
    inputs = {"label_map": "milestone: Spring -> 1.x 2.x", "copy_milestone": True}
    source = world.merged(labels=())
    source.set_milestone("Spring")
    world.on(source, **inputs)

    world.landed(world.backport("1.x"), **inputs)

    assert world.backport("1.x").milestone and opened(world) == ["1.x", "2.x"]


def test_a_corrected_milestone_takes_its_error_along(world):
    source = world.merged(labels=())
    source.set_milestone("v9.0")
    inputs = MILESTONES | {"failed_label": "backport-failed"}
    world.on(source, expect=1, **inputs)
    assert "no branch named `9.x`" in row(source, "9.x") and "milestone" in row(source, "9.x")

    source.set_milestone("v1.0")
    world.on(source, "milestoned", **inputs)

    assert opened(world) == ["1.x"] and source.labels == []
    assert not any("9.x" in comment.body for comment in source.comments)


@pytest.mark.parametrize(
    ("globs", "expected"),
    [
        ("release/*", ["release/1", "release/2"]),
        ("- '*.x'\n- '!1.*'\n- release/[2-9]", ["2.x", "release/2"]),
        ("release/*, !release/1", ["release/2"]),
    ],
)
def test_a_glob_names_the_branches_that_it_matches(world, globs, expected):
    for number in "12":
        world.git.branch(f"release/{number}", f"{number}.x")
    source = world.merged(labels=())

    world.on(source, target_branches=globs)
    world.on(source, target_branches=globs)

    assert opened(world) == expected


def test_a_dispatch_takes_globs_and_a_label_beats_an_exclusion(world):
    world.merged(labels=["backport 1.x"])
    typed = {"source_pr_number": "41", "target_branches": "*.x !1.x"}

    world.run(Event("workflow_dispatch", world.repo, {"inputs": typed}))

    assert opened(world) == ["1.x", "2.x"]


def test_an_excluded_branch_is_not_asked_for_when_it_moves(world):
    source = world.merged(labels=())
    world.on(source, target_branches="*.x !1.x")

    world.say(source, "/backport done 2.x", target_branches="*.x !1.x")
    world.say(source, "/backport", target_branches="*.x !1.x")
    world.pushed("1.x", {"new": "1\n"}, target_branches="*.x !1.x")

    assert opened(world) == ["2.x"]


def test_a_glob_that_matches_nothing_is_reported(world):
    source = world.merged(labels=())

    world.on(source, expect=1, target_branches="old/*")

    assert "No branch of `acme/app` matches `old/*`" in row(source, "old/*")


def test_the_description_can_list_the_commits(world):
    source = world.merged(FIX, {"new": "1\n"}, method="rebase")

    world.on(source, pull_description="${commits}")

    rows = [f"- {oid[:10]} `Step {n} of topic-0`" for n, oid in enumerate(source.landed, 1)]
    assert world.backport().body.startswith("\n".join(rows))


def test_target_branches_applies_to_the_upper_one_of_a_squashed_stack(world):
    lower = world.repo.propose({"lower": "1\n"})
    _, upper = world.repo.stack(lower, world.repo.propose({"upper": "1\n"}, base=lower.head))
    world.repo.merge_stack(upper)

    world.on(upper, target_branches="1.x")

    assert world.git.git("diff", "--name-only", "1.x", world.backport().head) == "upper"


def test_an_excluded_branchs_failure_goes_with_its_label(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    inputs = {"target_branches": "*.x !1.x", "failed_label": "failed"}
    world.on(source, expect=1, **inputs)

    world.unlabel(source, "backport 1.x", **inputs)

    assert source.labels == []


def test_a_late_event_does_not_ask_for_a_milestone_that_was_corrected(world):
    source = world.merged(labels=())
    source.set_milestone("v1.0")
    late = world.event(source, "milestoned")
    source.set_milestone("v2.0")

    world.run(late, **MILESTONES)

    assert opened(world) == ["2.x"]


def test_moving_to_the_next_milestone_overrules_neither_a_skip_nor_a_closing(world):
    inputs = {"label_map": "milestone: .* -> 1.x 2.x", "auto_merge_enabled": True}
    source = world.merged(labels=())
    source.comment("/backport skip 1.x")
    source.set_milestone("Spring")
    world.on(source, **inputs)
    world.backport("2.x").close()
    source.set_milestone("Summer")

    world.on(source, "milestoned", **inputs)

    assert opened(world) == ["2.x"]


def test_a_milestones_backport_that_fails_gets_the_failed_label(world):
    source = world.merged(labels=())
    source.set_milestone("v1.0")
    world.git.hook("pre-receive", "exit 1")

    world.on(source, expect=1, failed_label="failed", **MILESTONES)

    assert source.labels == ["failed"]
