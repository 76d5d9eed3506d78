"""Proposed resolutions and handed-over drafts, end to end."""

import pytest

from tests.world import DRIFT, FIX, bash_blocks, numbered, report, row

BRANCH = "backport-41-to-1.x"


def touching(world, *more, **fields):
    world.git.commit("1.x", {"notes.txt": numbered(30, l2="target")})
    return world.merged({"notes.txt": numbered(30, l3="fixed")}, *more, **fields)


def test_a_resolution_opens_as_a_disclosed_draft_and_is_a_success(world):
    source = touching(world)

    job = world.on(source, auto_merge_enabled=True)

    backport = world.backport()
    assert world.git.read(BRANCH, "notes.txt") == numbered(30, l2="target", l3="fixed")
    assert backport.draft and not backport.auto_merge
    assert job.outputs["was_successful"] == "true"
    for text in (backport.body, report(source)):
        assert "`notes.txt`: The two branches changed neighbouring lines" in text
        assert "for 1.x @@\n  1  line 1\n  2  target\n- 3  line 3\n+ 3  fixed\n" in text
    world.git.commit("1.x", {"later": "x\n"})
    world.hub.requests.clear()
    world.on(source, auto_merge_enabled=True)
    assert "both edits were kept" in report(source) and len(world.backports()) == 1


def test_a_changelog_gets_only_the_new_entry(world):
    log = "# Changelog\n\n## Unreleased\n\n{}\n## 1.0\n\n- First release\n"
    world.everywhere({"CHANGELOG.md": log.format("- Shared\n")})
    world.git.commit("main", {"CHANGELOG.md": log.format("- Shared\n- A new feature\n")})

    world.on(world.merged({"CHANGELOG.md": log.format("- Shared\n- A new feature\n- The fix\n")}))

    assert world.git.read(BRANCH, "CHANGELOG.md") == log.format("- Shared\n- The fix\n")


@pytest.mark.parametrize(
    "inputs", [{"resolve_conflicts": False}, {"experimental": '{"conflict_resolution": "fail"}'}]
)
def test_resolving_can_be_turned_off(world, inputs):
    world.on(touching(world), expect=1, **inputs)

    assert not world.backports()


def test_a_conflict_left_in_a_later_commit_names_the_commit_that_blocks(world):
    world.git.commit("1.x", DRIFT)
    source = touching(world, FIX, method="rebase")

    world.on(source, expect=1)

    assert f"Commit {source.landed[1][:10]}" in report(source)
    assert "`pool.ini`" in report(source) and "cherry-pick --continue" in report(source)
    assert not world.backports()


@pytest.mark.parametrize(
    "inputs",
    [
        {"on_conflict": "Draft"},
        {"experimental": '{"conflict_resolution": "draft_commit_conflicts"}'},
    ],
)
def test_a_draft_holds_the_markers_and_the_remaining_commits(world, inputs):
    world.git.commit("1.x", DRIFT)
    source = world.merged(FIX, {"later": "x\n"}, method="rebase")
    inputs |= {"auto_merge_enabled": True}

    job = world.on(source, expect=1, **inputs)

    draft = world.backport()
    assert draft.draft and draft.labels == ["backport-conflict"] and not draft.auto_merge
    assert "<<<<<<< the target\nsize = 2\n|||||||" in world.git.read(BRANCH, "pool.ini")
    assert world.git.read(BRANCH, "later") == "x\n"
    assert "`pool.ini`" in draft.body and job.outputs["created_pull_numbers"] == "42"
    world.hub.requests.clear()
    world.on(source, expect=1, **inputs)
    assert world.writes() == []

    clone = world.clone()
    check_out, finish = bash_blocks(draft.body)
    assert world.paste(clone, check_out).returncode == 0
    clone.write({"later": "not the conflict\n"})
    assert world.paste(clone, finish.partition("fi &&")[2]).returncode == 0  # without the guard
    world.on(source, expect=1, **inputs)
    clone.write(FIX)
    world.paste(clone, finish)
    world.on(source, **inputs)
    assert world.git.tip(BRANCH) == clone.tip("HEAD")
    assert row(source, "1.x") == "✅ #42 is open." and not draft.auto_merge


def test_a_draft_can_hold_a_conflict_that_has_no_markers(world):
    world.git.commit("1.x", {"pool.ini": b"\0old"})

    world.on(world.merged({"pool.ini": b"\0new"}), expect=1, on_conflict="draft")

    assert "cannot be merged by lines" in world.backport().body


def test_without_drafts_the_title_carries_the_warning(world):
    world.repo.offers_drafts = False
    world.git.commit("2.x", {"notes.txt": numbered(30, l3="other")})

    world.on(
        touching(world, labels=["backport 1.x", "backport 2.x"]), expect=1, on_conflict="draft"
    )

    assert world.backport("1.x").title.startswith("[Review the conflict resolution] [Backport 1.x]")
    assert world.backport("2.x").title.startswith("[Has conflicts] [Backport 2.x]")
