"""Reverts cancel an arrival, and reverts of reverts restore it."""

import pytest

from backport.model.commits import Copy, Evidence, Finding
from tests.arrivals.scenes import (
    ADAPTED,
    BEFORE,
    EDITED,
    FIXED,
    ask,
    merge_pull,
    picked,
    reverting,
    start,
    told,
)
from tests.world import numbered

AGAIN = {"app.py": numbered(30, l5="charge(card, again=True)")}


@pytest.mark.parametrize(
    "message",
    [
        "Undo\n\nThis reverts commit {copy}.",
        "Undo\n\nThis reverts commit {fix}.",
        "Undo (#58)\n\nReverts acme/app#57",
        'Revert "[1.x] Fix the charge (#57)" (#58)',
        'Revert "[1.x] Fix the charge"',
    ],
)
def test_a_revert_cancels_however_it_names_the_copy(history, message):
    fix = start(history)
    copy = history.commit("1.x", ADAPTED, picked(fix, "[1.x] Fix the charge (#57)"))
    revert = history.commit("1.x", EDITED, message.format(copy=copy, fix=fix))

    assert ask(history, fix) == Finding(reverted_by=revert)


def test_a_revert_of_another_commit_with_the_same_title_cancels_nothing(history):
    fix = start(history)
    history.commit("1.x", ADAPTED, picked(fix, "Fix a typo"))
    other = history.commit("1.x", {"other": "x\n"}, "Fix a typo")
    history.commit("1.x", {"other": None}, reverting(other, 'Revert "Fix a typo"'))

    assert ask(history, fix).arrived


@pytest.mark.parametrize("named", ["commit", "merge", "number"])
def test_reverts_of_reverts_alternate_when_merged_by_merge_commits(history, named):
    fix = start(history)
    history.branch("3.x")
    last, number = (fix, fix), 41
    for turn, files in enumerate([EDITED, ADAPTED, EDITED, AGAIN]):
        message = reverting(last[named == "merge"])
        if named == "number":
            message = f"Undo\n\nReverts acme/app#{number}"
        number = 50 + turn
        last = merge_pull(history, "3.x", number, "Turn it round", (files, message))
        finding = ask(history, fix, branch="3.x")
        assert (finding.arrived, finding.reverted_by) == (
            (True, None) if turn % 2 else (False, last[0])
        )


def test_reverting_the_merge_that_brought_a_copy_cancels_it(history):
    fix = start(history)
    _, merge = merge_pull(history, "1.x", 57, "Fixes", (ADAPTED, picked(fix)))
    revert = history.commit("1.x", EDITED, reverting(merge))

    assert ask(history, fix) == Finding(reverted_by=revert)


def test_a_new_copy_after_a_revert_stands(history):
    fix = start(history)
    first = history.commit("1.x", ADAPTED, picked(fix))
    history.commit("1.x", BEFORE, reverting(first))
    second = history.commit("1.x", AGAIN, "Once more (backport #41)")

    assert told(ask(history, fix)) == (second, "claimed", False)


@pytest.mark.parametrize("besides", [{}, {"other.py": "x\n"}])
def test_a_back_out_by_hand_cancels(history, besides):
    fix = start(history)
    history.commit("1.x", ADAPTED, picked(fix))
    history.commit("1.x", {"app.py": ADAPTED["app.py"] + "more\n"})
    back_out = history.commit("1.x", {"app.py": BEFORE["app.py"] + "more\n"} | besides, "Calm")
    history.commit("1.x", {"app.py": BEFORE["app.py"] + "more still\n"})

    assert ask(history, fix) == Finding(reverted_by=back_out)


def test_a_back_out_by_hand_still_counts_after_the_line_changes_again(history):
    fix = start(history)
    history.commit("1.x", ADAPTED, picked(fix))
    back_out = history.commit("1.x", BEFORE, "Calm")
    history.commit("1.x", EDITED)

    assert ask(history, fix) == Finding(reverted_by=back_out)


def test_a_back_out_that_leaves_the_tests_cancels(history):
    start(history)
    extra = {"tests/test_b.py": "check\n", "CHANGES/41.bugfix": "Fixed\n"}
    fix = history.commit("main", {"app.py": numbered(30, l5="charge(card)", l20="b")} | extra)
    copy = history.commit("1.x", {"app.py": numbered(30, l20="b")} | extra, picked(fix))
    history.commit("1.x", {"CHANGES/41.bugfix": None}, "Release")
    assert told(ask(history, fix)) == (copy, "named", True)

    back_out = history.commit("1.x", BEFORE, "Calm")
    assert ask(history, fix) == Finding(reverted_by=back_out)


def test_a_rebased_backport_is_reverted_by_its_number(history):
    fix = start(history)
    copy = history.commit("1.x", ADAPTED, "By hand")
    revert = history.commit("1.x", EDITED, "Undo\n\nReverts acme/app#57")

    vouched = [Copy(copy, Evidence.BACKPORT, True, 57)]
    assert ask(history, fix, vouched=vouched) == Finding(reverted_by=revert)


def test_reverting_one_commit_of_several_cancels_the_whole(history):
    first = start(history)
    second = history.commit("main", {"second.py": "two\n"}, "Two")
    commits = (ADAPTED, picked(first, "One")), ({"second.py": "two\n"}, picked(second, "Two"))
    copy, _, merge = merge_pull(history, "1.x", 57, "Both", *commits)
    revert = history.commit("1.x", EDITED, reverting(copy))

    vouched = [Copy(merge, Evidence.BACKPORT, True, 57)]
    assert ask(history, first, second, vouched=vouched) == Finding(reverted_by=revert)


def test_a_change_made_again_is_not_its_own_reverted_copy(history):
    fix = start(history)
    copy = history.commit("1.x", FIXED, picked(fix))
    history.commit("1.x", BEFORE, reverting(copy))
    revert = history.commit("main", BEFORE, reverting(fix))
    again = history.commit("main", FIXED, reverting(revert, 'Reapply "Fix the charge"'))

    assert ask(history, again) == Finding()


def test_a_squashed_commit_that_was_reverted_is_not_made_up_for_by_the_next(history):
    start(history)
    history.branch("topic")
    own = [history.commit("topic", {name: f"{name} new\n"}, f"Add {name}") for name in "ab"]
    squash = history.commit("main", {"a": "a new\n", "b": "b new\n"}, "Both")
    copy = history.commit("1.x", {"a": "a new\n"}, picked(own[0], "Add a"))
    revert = history.commit("1.x", {"a": None}, reverting(copy))
    history.commit("1.x", {"b": "b new\n"}, picked(own[1], "Add b"))

    assert ask(history, squash, originals=own) == Finding(reverted_by=revert)


def test_an_edit_inside_an_added_block_is_no_back_out(history):
    def with_block(*lines):
        return {"app.py": numbered(30, l10="\n".join(["", *lines, ""]) if lines else "")}

    history.commit("main", with_block())
    history.branch("1.x")
    fix = history.commit("main", with_block("if user:", "    become(root)", "    check()"))
    history.commit("1.x", with_block("if user:", "    become(root)", "    check()"), picked(fix))
    history.commit("1.x", with_block("if owner:", "    become(root)", "    check()"), "Rename")
    assert ask(history, fix).arrived

    back_out = history.commit("1.x", with_block(), "Calm")
    assert ask(history, fix) == Finding(reverted_by=back_out)


def test_a_merge_that_takes_its_sides_files_drops_nothing(history):
    fix = start(history)
    history.branch("topic", "1.x")
    copy = history.commit("topic", ADAPTED, picked(fix))
    history.commit("topic", EDITED, "Build on it")
    history.merge("1.x", "topic")

    assert told(ask(history, fix)) == (copy, "named", True)


def test_a_back_out_by_hand_cancels_one_change_of_several_that_were_squashed(history):
    fix = start(history)
    batch = {"app.py": numbered(30, l5="charge(card)", l20="refund(card)"), "log.py": "log()\n"}
    history.commit("1.x", batch, picked(fix, "Several fixes"))
    history.commit("1.x", {"log.py": "log(more)\n"})
    assert ask(history, fix).arrived

    undo = history.commit("1.x", {"app.py": numbered(30, l20="refund(card)")}, "Stop charging")

    assert ask(history, fix) == Finding(reverted_by=undo)
