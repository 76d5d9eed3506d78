"""Saying what is missing."""

import pytest

from tests.world import numbered, report


def change(**lines):
    return {"notes.txt": numbered(30, **lines)}


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
def test_the_pull_request_that_wrote_the_lines_is_named_and_checked(world, method):
    world.merged(change(l5="first"), {"helper": "x\n"}, labels=(), method=method)
    world.merged(change(l5="first", l20="elsewhere"), labels=(), method=method)
    source = world.merged(change(l5="second", l20="elsewhere"))

    world.on(source, expect=1)

    assert "these lines were written by #41, which `1.x` lacks" in report(source)
    assert "Checked: this applies once #41 is backported." in report(source)
    assert "Add the label `backport 1.x` to #41" in report(source)
    assert "#42" not in report(source)


def test_the_advice_works(world):
    needed = world.merged(change(l5="first"), labels=())
    source = world.merged(change(l5="second"))
    world.label(needed, "backport 1.x")

    world.on(source, expect=1)
    assert "Merge #43 (the open backport of #41)." in report(source)

    world.repo.pulls[43].merge()
    assert world.on(source).outputs["created_pull_numbers"] == "44"


@pytest.mark.parametrize(("needed", "checked"), [(3, True), (4, False)])
def test_up_to_three_are_tried_oldest_first(world, needed, checked):
    for step in range(needed):
        world.merged(change(l5=f"step {step}"), labels=())
    source = world.merged(change(l5="last"))

    world.on(source, expect=1)

    assert "written by" in report(source)
    assert ("applies once #41, #42, #43 are backported, in that order" in report(source)) == checked
    assert ("Checked" in report(source)) == checked


def test_one_that_is_already_backported_is_not_named(world):
    world.on(world.merged(change(l5="first")))
    world.backport().merge("rebase")
    world.merged(change(l5="second"), labels=())
    source = world.merged(change(l5="third"))

    world.on(source, expect=1)

    assert "written by #43, which" in report(source) and "#41" not in report(source)


def test_a_pull_request_is_promised_only_if_all_of_it_applies(world):
    world.git.commit("1.x", {"other": "ours\n"})
    world.merged(change(l5="first"), {"other": "theirs\n"}, labels=(), method="rebase")
    source = world.merged(change(l5="second"))

    world.on(source, expect=1)

    assert "written by #41" in report(source) and "once #41" not in report(source)
    assert f"applies once {world.repo.pulls[41].landed[0][:10]}" in report(source)


def test_the_targets_own_change_is_named(world):
    own = world.git.commit("1.x", change(l5="tuned"), "Tune it")
    world.git.commit("1.x", change(l5="tuned", l20="far"), "Unrelated")
    source = world.merged(change(l5="fixed"))

    world.on(source, expect=1)

    assert f"`1.x` made its own change to it in {own[:10]} (`Tune it`)." in report(source)
    assert "written by" not in report(source) and "Checked" not in report(source)


def test_the_change_that_added_a_missing_file_is_named(world):
    world.merged({"new.txt": numbered(9)}, labels=())
    source = world.merged({"new.txt": numbered(9, l5="fixed")})

    world.on(source, expect=1)

    assert "applies once #41 is backported" in report(source)


def test_no_label_is_suggested_that_our_rules_would_not_read(world):
    world.merged(change(l5="first"), labels=())
    source = world.merged(change(l5="second"), labels=())

    world.on(source, expect=1, label_pattern="", target_branches="1.x")

    assert "Backport #41 to `1.x`." in report(source) and "Add the label" not in report(source)


def test_a_failed_search_only_leaves_out_the_hint(world):
    world.merged(change(l5="first"), labels=())
    source = world.merged(change(l5="second"))
    world.hub.intercept = lambda request: (403, b"", {}) if b"deepen 1000" in request.body else None

    world.on(source, expect=1)

    assert "git fetch" in report(source) and "#41" not in report(source)


def test_a_long_history_is_fetched_in_batches(world):
    for step in range(25):
        world.git.commit("main", change(l5=f"step {step}") | {f"file{step}": "x\n"})
    source = world.merged(change(l5="last"))

    world.on(source, expect=1)

    assert "written by" in report(source)
    assert sum(request.is_git for request in world.hub.requests) <= 14
    assert sum(not request.is_git for request in world.hub.requests) <= 20


def test_a_writer_that_needs_a_change_to_another_file_is_found_with_it(world):
    world.merged({"other": "first\n"}, labels=())
    world.merged(change(l5="first") | {"other": "second\n"}, labels=())
    source = world.merged(change(l5="second"))

    world.on(source, expect=1)

    assert "applies once #41, #42 are backported" in report(source)


@pytest.mark.parametrize(("line", "is_enough"), [("first", True), ("adapted", False)])
def test_an_open_backport_is_checked_as_a_person_left_it(world, line, is_enough):
    world.on(world.merged(change(l5="first")))
    world.git.commit(world.backport().head, change(l5=line, l20="by hand"))
    world.backport().sync()
    source = world.merged(change(l5="second"))

    world.on(source, expect=1)

    assert "written by #41" in report(source)
    assert ("applies once #41" in report(source)) == is_enough
    assert ("#42" in report(source)) == is_enough


def test_one_backported_by_a_bare_squash_is_not_called_missing(world):
    world.on(world.merged(change(l5="first")))
    world.backport().merge("squash")
    world.git.commit("1.x", change(l5="tuned"))
    source = world.merged(change(l5="second"))

    world.on(source, expect=1)

    assert "made its own change" in report(source) and "written by" not in report(source)


def test_the_advice_fits_the_labels_that_the_pull_request_has(world):
    world.merged(change(l5="first"), labels=["backport-skip"])
    source = world.merged(change(l5="second"))

    world.on(source, expect=1)

    assert "Remove the skip label from #41 and add `backport 1.x`" in report(source)


def test_a_file_that_a_rule_settles_gets_its_prerequisite_too(world):
    world.git.commit("main", {"other": numbered(30)})
    world.git.commit("1.x", {"other": numbered(30)})
    world.merged({"other": numbered(30, l5="neighbour")}, labels=())
    world.merged(change(l5="first"), labels=())
    source = world.merged(change(l5="second") | {"other": numbered(30, l5="neighbour", l6="fix")})

    world.on(source, expect=1)

    assert "A resolution is proposed for 1 other file" in report(source)
    assert "applies once #41, #42 are backported" in report(source)
    assert "written by #42" in report(source) and "written by #41" not in report(source)
