"""A conflict in one file does not excuse the others from the comparison."""

import pytest

from tests.world import DRIFT, FIX, numbered, report

LOG = "# Log\n\n## Unreleased\n\n- a\n"


@pytest.mark.parametrize("is_settled", [True, False])
def test_a_draft_names_what_git_did_to_the_files_that_did_not_conflict(world, is_settled):
    world.everywhere({".gitattributes": "NEWS merge=union\n", "NEWS": "- old\n", "CHANGES.md": LOG})
    world.git.commit("main", {"NEWS": "- old\n- feature\n", "CHANGES.md": f"{LOG}- b\n"})
    world.git.commit("1.x", {"notes.txt": None, "old.txt": numbered(30)} | DRIFT)
    change = {"NEWS": "- old\n- feature\n- fix\n", "notes.txt": numbered(30, l3="fix")}
    source = world.merged(change | {"CHANGES.md": f"{LOG}- b\n- c\n"} | ({} if is_settled else FIX))

    world.on(source, on_conflict="draft", expect=None)

    for text in (report(source), world.backport().body):
        assert "In `NEWS`, the backport adds 1 line (`- feature`)" in text
        assert "`notes.txt` was made in `old.txt`" in text
        assert text.count("⚠️ In ") == 1


def test_a_line_that_the_source_only_indents_is_not_its_own(world):
    world.everywhere({".gitattributes": "NEWS merge=union\n", "NEWS": "- old\n"})
    world.git.commit("main", {"NEWS": "- old\n- feature\n"})
    source = world.merged(FIX | {"NEWS": "- old\n  - feature\n"})

    world.on(source, auto_merge_enabled=True)

    assert "adds 1 line (`- feature`)" in report(source) and not world.backport().auto_merge


def test_a_deletion_that_a_union_merge_swallows_has_not_arrived(world):
    world.everywhere({".gitattributes": "NEWS merge=union\n", "NEWS": "a\nwrong\n"})
    world.git.commit("1.x", {"NEWS": "a\nwrong\nown\n"})
    source = world.merged({"NEWS": "a\n"})

    world.on(source)

    backport = world.backport()
    assert backport.draft and world.git.read(backport.head, "NEWS") == "a\nown\n"


def test_an_entry_that_a_union_file_has_among_others_has_arrived(world):
    world.everywhere({".gitattributes": "NEWS merge=union\n", "NEWS": "a\n"})
    world.git.commit("1.x", {"NEWS": "a\nown\nfix\n"})
    source = world.merged({"NEWS": "a\nfix\n"})

    world.on(source)

    assert "Already present" in report(source)
