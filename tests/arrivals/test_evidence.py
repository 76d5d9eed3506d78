"""What shows that a branch has a change, and what does not."""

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
    start,
    told,
)
from tests.world import numbered


@pytest.mark.parametrize(
    ("message", "evidence", "certain"),
    [
        ("Fix\n\n(cherry picked from commit {fix})", "named", True),
        ("Fix\n\ncommit {fix} upstream.", "named", True),
        ("Fix\n\n[ Upstream commit {fix:.12} ]", "named", True),
        ("Fixes (#57)\n\n* Fix\n\n(cherry picked from commit {fix})\n\n* Tidy", "named", True),
        ("Fix the charge (#41) (#57)", "claimed", False),
        ("[1.x] Fix the charge (#41)", "claimed", False),
        ("Fix\n\nThis is a backport of {fix:.9}.", "claimed", False),
        ("Fix\n\nA follow-up to #41 and {fix}.", None, None),
    ],
)
def test_an_adapted_copy_is_known_by_its_message(history, message, evidence, certain):
    fix = start(history)
    copy = history.commit("1.x", ADAPTED, message.format(fix=fix))

    assert told(ask(history, fix)) == (evidence and (copy, evidence, certain))


def test_a_copy_at_another_line_is_found_although_the_pick_is_clean(history):
    start(history)
    fix = history.commit("main", {"app.py": numbered(30, l5="charge(card)", l15="line 15\nlog()")})
    copy = history.commit("1.x", {"app.py": numbered(30, l18="line 18\nlog()")}, picked(fix))

    assert told(ask(history, fix)) == (copy, "named", True)


def test_the_same_line_elsewhere_is_no_copy_unless_it_says_so(history):
    start(history)
    fix = history.commit("main", {"app.py": numbered(30, l5="charge(card)", l15="line 15\nlog()")})
    history.commit("1.x", {"app.py": numbered(30, l18="line 18\nlog()")}, "Log more")

    assert ask(history, fix) == Finding()


def test_an_equal_patch_counts_after_its_lines_have_changed_again(history):
    fix = start(history)
    copy = history.commit("1.x", FIXED, "Same idea")
    history.commit("1.x", ADAPTED)

    assert told(ask(history, fix)) == (copy, "equal-patch", True)


def test_an_equal_patch_to_a_twin_of_the_code_is_only_likely(history):
    block, fixed = numbered(9), numbered(9, l5="fixed")
    history.commit("main", {"app.py": f"a\n{block}b\n{block}"})
    history.branch("1.x")
    fix = history.commit("main", {"app.py": f"a\n{fixed}b\n{block}"}, "Fix a")
    history.commit("1.x", {"app.py": f"a\n{block}b\n{fixed}"}, "Fix b")

    assert not ask(history, fix).arrived


def test_the_same_author_date_and_subject_are_likely(history):
    start(history)
    fix = history.commit("main", {"new.py": "new\n"}, "Add it")
    history.commit("1.x", {"new.py": "other\n"})
    history.git("commit", "-q", "--amend", "-C", fix)
    copy = history.save("1.x")

    assert told(ask(history, fix)) == (copy, "same-authorship", False)


@pytest.mark.parametrize(("line", "likely"), [("charge(card)", True), ("refund()", False)])
def test_the_same_subject_is_likely_only_with_much_of_the_change(history, line, likely):
    fix = start(history)
    files = {"app.py": numbered(30, l5=line, l6="adapted")}
    copy = history.commit("1.x", files, "[1.x] Fix the charge (#57)")

    assert told(ask(history, fix)) == ((copy, "same-subject", False) if likely else None)


def test_a_change_inside_a_larger_commit_changes_nothing(history):
    fix = start(history)
    tip = history.commit("1.x", FIXED | {"other.py": "more\n"}, "Many things")

    assert told(ask(history, fix)) == (tip, "changes-nothing", True)


@pytest.mark.parametrize("files", [{"other.py": "x\n"}, {"app.py": numbered(30, l25="tidy")}, {}])
def test_a_commit_that_names_the_change_but_has_none_of_it_is_only_likely(history, files):
    fix = start(history)
    copy = history.commit("1.x", files, picked(fix))

    assert told(ask(history, fix)) == (copy, "named", False)


def test_a_backport_of_a_backport_leads_to_the_original(history):
    fix = start(history)
    history.branch("2.x", "1.x")
    sibling = history.commit("2.x", ADAPTED, picked(fix))
    copy = history.commit("1.x", ADAPTED, picked(sibling, "Once more"))

    assert told(ask(history, fix)) == (copy, "named", True)


def test_a_backport_is_on_the_branch_that_it_came_from(history):
    fix = start(history)
    copy = history.commit("1.x", {"app.py": numbered(30, l4="old", l5="charge(card)")}, picked(fix))
    history.commit("main", EDITED)

    assert ask(history, copy, branch="main").copy.commit == fix


@pytest.mark.parametrize("claim", ["One", "One (backport #41)"])
def test_part_of_a_pull_request_is_not_the_whole(history, claim):
    first = start(history)
    second = history.commit("main", {"second.py": "two\n"}, "Two")
    history.commit("1.x", ADAPTED, picked(first, claim))
    assert ask(history, first, second) == Finding()

    history.commit("1.x", {"second.py": "two, adapted\n"}, picked(second))
    assert ask(history, first, second).arrived


def test_the_last_commit_of_a_rebase_does_not_stand_for_the_first(history):
    first = start(history)
    second = history.commit("main", {"second.py": "two\n"}, "Two")
    history.commit("1.x", {"second.py": "two\n"}, picked(second))

    assert ask(history, first, second) == Finding()


def test_picks_of_all_the_commits_that_were_squashed_are_the_whole(history):
    start(history)
    history.branch("topic")
    own = [history.commit("topic", {name: f"{name} new\n"}) for name in "ab"]
    squash = history.commit("main", {"a": "a new\n", "b": "b new\n"}, "Both")
    history.commit("1.x", {"a": "a new, adapted\n"}, picked(own[0]))
    assert ask(history, squash, originals=own) == Finding()

    history.commit("1.x", {"b": "b new, adapted\n"}, picked(own[1]))
    assert ask(history, squash, originals=own).arrived


def test_a_branch_cut_later_has_the_change_in_its_history(history):
    fix = start(history)
    history.branch("3.x")
    history.commit("3.x", EDITED)

    assert told(ask(history, fix, branch="3.x")) == (fix, "in-history", True)


@pytest.mark.parametrize("files", [BEFORE, EDITED])
def test_a_merge_that_discards_the_change_does_not_bring_it(history, files):
    fix = start(history)
    history.commit("1.x", files)
    history.git("merge", "-q", "-s", "ours", "main")
    history.save("1.x")

    assert ask(history, fix) == Finding()


def test_a_merge_that_settles_the_lines_its_own_way_is_not_certain(history):
    fix = start(history)
    history.commit("main", {"app.py": numbered(30, l5="charge(card)", l25="more")})
    history.commit("1.x", EDITED)
    history.git("merge", "-q", "-X", "ours", "main")
    history.save("1.x")

    assert not ask(history, fix).arrived


def test_a_merge_commit_tells_of_the_backport_by_its_branch(history):
    fix = start(history)
    _, merge = merge_pull(history, "1.x", 57, "Fix", (ADAPTED, "Fix"), head="mergify/bp/1.x/pr-41")

    assert ask(history, fix).copy == Copy(merge, Evidence.CLAIMED, False, 57)


def test_neither_line_endings_nor_an_empty_change_are_present_for_nothing(history):
    history.commit("main", {"a.txt": b"one\r\ntwo\r\n"})
    history.branch("1.x")
    history.commit("1.x", {"a.txt": b"one\r\ntwo\r\nthree\r\n"})
    endings = history.commit("main", {"a.txt": b"one\ntwo\n"}, "Endings")
    empty = history.commit("main", {}, "Empty")

    assert ask(history, endings) == ask(history, empty) == Finding()


def test_a_vouched_copy_counts_only_on_the_branch_and_with_some_of_the_change(history):
    fix = start(history)
    history.branch("gone", "1.x")
    elsewhere = history.commit("gone", ADAPTED)
    unrelated = history.commit("1.x", {"other.py": "x\n"})
    squashed = history.commit("1.x", ADAPTED, "By hand (#57)")

    def vouch(commit, evidence=Evidence.BACKPORT, certain=False):
        return told(ask(history, fix, vouched=[Copy(commit, evidence, certain, 57)]))

    assert vouch(elsewhere) is None
    assert vouch(unrelated) == (unrelated, "backport", False)
    assert vouch(unrelated, Evidence.WRITER, True) == (unrelated, "writer", True)
    assert vouch(squashed, Evidence.CLAIMED) == (squashed, "claimed", False)
    assert vouch(squashed) == (squashed, "backport", True)


def test_a_pick_of_a_merge_commit_names_it(history):
    start(history)
    _, merge = merge_pull(history, "main", 42, "Add b", ({"b": "b = 1\n"}, "B"))
    copy = history.commit("1.x", {"b": "b = 2\n"}, picked(merge, history.message(merge)))

    assert told(ask(history, merge)) == (copy, "named", True)


def test_a_pick_that_kept_only_the_tests_is_only_likely(history):
    start(history)
    tests = {"tests/test_b.py": "check(b)\n"}
    fix = history.commit("main", {"app.py": numbered(30, l5="charge(card)", l20="b")} | tests)
    copy = history.commit("1.x", tests, picked(fix))
    assert told(ask(history, fix)) == (copy, "named", False)

    history.commit("1.x", {"app.py": numbered(30, l20="b"), "tests/test_b.py": "check(b, c)\n"})
    assert told(ask(history, fix)) == (copy, "named", True)
