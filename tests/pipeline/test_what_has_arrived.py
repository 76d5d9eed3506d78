"""The main job knows what a branch has, whoever put it there."""

import pytest

from benchmarks.scenes import Stream
from tests.arrivals.scenes import reverting
from tests.standin.state import Account
from tests.world import BOTH, DRIFT, FIX, POOL, numbered, picked, report, row

ADAPTED = {"pool.ini": POOL.replace("size = 4", "size = 5")}
LABELS = {"failed_label": "failed ${target_branch}", "done_label": "in ${target_branch}"}


def conflicted(world, labels=("backport 1.x",), **inputs):
    world.git.commit("1.x", DRIFT)
    source = world.merged(labels=labels)
    world.on(source, expect=1, **inputs)
    return source


def test_a_copy_in_another_place_is_not_made_twice(world):
    source = world.merged({"notes.txt": numbered(30, l5="line 5\ncharge()")})
    copy = world.git.commit(
        "1.x", {"notes.txt": numbered(30, l8="line 8\ncharge()")}, picked(source)
    )

    job = world.on(source, auto_merge_enabled=True)

    assert not world.backports() and job.outputs["was_successful"] == "true"
    assert "Arrived" in row(source, "1.x") and copy[:10] in row(source, "1.x")


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
@pytest.mark.parametrize("fork", [None, "someone/app"])
def test_someones_adapted_backport_arrives_when_it_merges(world, method, fork):
    source = conflicted(world, **LABELS)
    port = world.by_hand(ADAPTED, picked(source), fork=fork, author="someone")

    world.landed(port, method, **LABELS)

    assert row(source, "1.x").startswith("✅ Arrived.")
    assert source.labels == ["backport 1.x", "in 1.x"]
    world.on(source, on_conflict="draft", **LABELS)
    assert not world.backports()


@pytest.mark.parametrize(
    "fields",
    [
        {"head": "mergify/bp/1.x/pr-41", "author": "mergify[bot]"},
        {"fork": "contributor/app", "author": "contributor"},
        {"fork": "maintainer/app"},
    ],
)
def test_anothers_open_pull_request_is_the_backport_and_is_only_reported(world, fields):
    source = world.merged(labels=())
    port = world.by_hand(FIX, picked(source), **fields)

    world.label(source, "backport 1.x", add_labels="ported", auto_merge_enabled=True)

    assert row(source, "1.x") == "✅ #42 is open." and not world.backports()
    assert (port.labels, port.auto_merge) == ([], None)


def test_a_strangers_open_pull_request_is_named_and_holds_nothing_up(world):
    source = world.merged()
    world.by_hand(FIX, picked(source), fork="stranger/app", author="stranger")

    assert world.on(source).outputs["created_pull_numbers"] == "43"
    assert "#42 seems to carry this change too" in report(source)

    world.say(source, "/backport skip 1.x")
    assert "#42" not in report(source)


def test_a_marker_in_a_strangers_description_is_no_certain_evidence(world):
    source = world.merged(labels=BOTH)
    world.say(source, "/backport 2.x")
    body = world.backport("2.x").body.replace("2.x", "1.x")
    world.by_hand(DRIFT, "Tune", body=body, fork="stranger/app", author="stranger").merge()

    world.on(source, expect=1)

    assert "Probably arrived" in row(source, "1.x")


def test_a_likely_copy_and_a_conflict_fail_with_no_draft_until_a_writer_confirms(world):
    source = conflicted(world)
    world.by_hand(ADAPTED, "Tune", title="Backport of #41").merge()

    world.on(source, expect=1, on_conflict="draft", **LABELS)
    assert "Probably arrived as" in row(source, "1.x") and not world.backports()
    assert "`/backport done 1.x`" in report(source) and "failed 1.x" in source.labels

    world.say(source, "/backport done 1.x #42", **LABELS)
    assert "Arrived" in row(source, "1.x") and source.labels == ["backport 1.x", "in 1.x"]
    world.on(source)


def test_our_own_report_does_not_make_a_likely_copy_certain(world):
    source = conflicted(world)
    world.landed(world.by_hand(ADAPTED, "Tune", title="Backport of #41"))

    world.on(source, expect=1)

    assert "Probably arrived as" in row(source, "1.x")


def test_a_likely_copy_and_a_clean_pick_open_with_a_warning(world):
    source = world.merged()
    world.git.commit("1.x", {"other": "x\n"}, "Backport of #41")

    world.on(source, auto_merge_enabled=True)

    assert "probably arrived" in world.backport().body and not world.backport().auto_merge


def test_a_mere_mention_is_nothing(world):
    source = world.merged()
    world.by_hand({"other": "x\n"}, "Follow-up to #41", title="Follow-up to #41").merge()

    world.on(source, auto_merge_enabled=True)

    assert world.backport().auto_merge


def test_a_backport_of_a_backport_updates_the_original_and_has_one_prefix(world):
    world.git.commit("2.x", DRIFT)
    source = conflicted(world, labels=BOTH)
    title = "[Backport 2.x] Fix the pool"
    port = world.by_hand(ADAPTED, picked(source), "2.x", title=title, labels=["backport 1.x"])

    world.landed(port, follow_up=False)
    assert world.backport().title == "[Backport 1.x] Fix the pool"
    world.landed(world.backport())

    assert "Arrived" in row(source, "1.x") and "Arrived" in row(port, "1.x")


def test_a_hand_made_resolution_is_tried_on_the_other_branches_when_it_merges(world):
    world.git.commit("2.x", DRIFT)
    source = conflicted(world, labels=BOTH)

    job = world.landed(world.by_hand(ADAPTED, picked(source), "2.x"))

    draft = world.backport("1.x")
    assert draft.draft and "from #42" in draft.body and job.outputs["created_pull_numbers"] == ""
    assert world.git.read(draft.head, "pool.ini") == ADAPTED["pool.ini"]


def test_the_labels_follow_a_backport_from_open_to_closed_to_merged(world):
    inputs = LABELS | {"pending_label": "pending ${target_branch}"}
    source = world.merged()
    world.on(source, **inputs)
    backport = world.backport()
    assert source.labels[1:] == ["pending 1.x"]

    backport.close()
    world.on(backport, **inputs)
    assert "closed without merging" in row(source, "1.x") and source.labels[1:] == []

    backport.state = "open"
    world.on(backport, "reopened", **inputs)
    world.landed(backport, **inputs)
    assert source.labels[1:] == ["in 1.x"]


@pytest.mark.parametrize("how", ["pull request", "push"])
def test_a_reverted_backport_is_reported_and_a_command_redoes_it(world, how):
    source = world.merged()
    world.on(source, **LABELS)
    first = world.backport()
    world.landed(first, **LABELS)
    message = f"Take it back\n\nThis reverts commit {first.merge_commit}."

    if how == "push":
        world.pushed("1.x", {"pool.ini": POOL}, message, **LABELS)
    else:
        world.landed(world.by_hand({"pool.ini": POOL}, message, title="Undo"), "merge", **LABELS)
    assert "Reverted" in row(source, "1.x") and source.labels == ["backport 1.x"]
    world.on(source)
    assert world.backports() == [first]

    world.say(source, "/backport 1.x")
    assert [pull.state for pull in world.backports()] == ["closed", "open"]


def test_a_branch_that_reverted_by_a_merge_commit_and_moved_on_conflicts(world):
    source = world.merged(labels=["backport 3.x"])
    world.git.branch("3.x")
    message = f"Undo\n\nThis reverts commit {source.merge_commit}."
    world.by_hand({"pool.ini": POOL}, message, "3.x").merge("merge")
    world.git.commit("3.x", DRIFT)

    world.on(source, expect=1)

    assert "Conflicted" in row(source, "3.x")


def test_a_failed_look_up_for_a_revert_holds_auto_merge_until_it_works(world):
    source = world.merged()
    with Stream(world.git) as stream:
        for step in range(5):
            stream.commit("later", f"Step {step}", [("n", f"{step}\n")], None if step else "main")
    world.git.branch("main", "later")

    def refuse_mains_history(request):
        is_deeper = request.is_git and b"deepen 64" in request.body
        return (403, {"message": "No"}, {}) if is_deeper else None

    world.hub.intercept = refuse_mains_history

    world.on(source, auto_merge_enabled=True)
    assert not world.backport().auto_merge and "has since been reverted" in report(source)

    world.hub.intercept = lambda request: None
    world.on(source, auto_merge_enabled=True)
    assert world.backport().auto_merge and "Could not check" not in report(source)


def test_a_revert_on_main_is_found_hundreds_of_commits_later(world):
    source = world.merged(labels=())
    with Stream(world.git) as stream:
        for step in range(250):
            stream.commit("later", f"Step {step}", [("n", f"{step}\n")], None if step else "main")
    world.git.branch("main", "later")
    undo = world.git.commit("main", {"pool.ini": POOL}, reverting(source.merge_commit))

    world.label(source, "backport 1.x", auto_merge_enabled=True)

    assert f"has since reverted this change, in {undo[:10]}" in report(source)
    assert not world.backport().auto_merge


def test_a_changelog_line_that_has_arrived_is_never_asked_for(world):
    world.everywhere({"NEWS": "News\n"})
    world.on(world.merged({"NEWS": "News\n- first\n"}))
    second = world.merged({"NEWS": "News\n- first\n- second\n"})
    world.on(second, expect=1, resolve_conflicts=False)
    assert "#41" in report(second)
    world.backport().merge()

    world.say(second, "/backport", resolve_conflicts=False)

    assert "is open" in row(second, "1.x") and "#41" not in report(second)


def test_deleting_the_report_loses_no_choice_and_no_request(world):
    world.git.branch("3.x", "2.x")
    source = world.merged()
    world.on(source, auto_merge_enabled=True)
    world.say(source, "/backport 3.x")
    world.backport().auto_merge = None
    del source.comments[0]

    world.label(source, "backport 2.x", auto_merge_enabled=True)

    assert not world.backport().auto_merge and world.backport("2.x").auto_merge
    assert "is open" in row(source, "3.x")


def test_a_removed_label_takes_its_failure_along(world):
    source = conflicted(world, labels=BOTH, **LABELS)

    world.unlabel(source, "backport 1.x", **LABELS)

    assert "1.x" not in report(source) and source.labels == ["backport 2.x", "in 2.x"]


def test_skip_holds_until_a_writer_names_the_branch_again(world):
    source = conflicted(world, **LABELS)
    world.git.commit("1.x", {"pool.ini": POOL})

    world.say(source, "/backport skip 1.x too risky", **LABELS)
    assert row(source, "1.x") == "⏭️ Skipped by `maintainer`: `too risky`."
    assert source.labels == ["backport 1.x"]
    world.on(source)
    world.say(source, "/backport")
    source.unlabel("backport 1.x")
    world.label(source, "backport 1.x", by="triager")
    assert not world.backports()

    source.unlabel("backport 1.x")
    world.label(source, "backport 1.x")
    assert world.backport()


def test_skip_stops_an_open_backport_from_merging_itself(world):
    source = world.merged()
    world.on(source, auto_merge_enabled=True)

    world.say(source, "/backport skip 1.x", auto_merge_enabled=True)

    assert not world.backport().auto_merge and "#42 is still open" in report(source)


def test_a_copy_that_arrives_stops_our_open_backport_from_merging_itself(world):
    source = world.merged({"notes.txt": numbered(30, l5="line 5\ncharge()")})
    world.on(source, auto_merge_enabled=True)

    world.pushed("1.x", {"notes.txt": numbered(30, l8="line 8\ncharge()")}, picked(source))

    assert not world.backport().auto_merge and "#42 is still open" in report(source)


@pytest.mark.parametrize(
    ("comment", "by"),
    [("/backport done 1.x", "contributor"), ("/backport done 1.x #99", "maintainer")],
)
def test_done_counts_only_from_a_writer_and_only_if_it_points_to_something(world, comment, by):
    source = conflicted(world)
    source.comment(comment, by=by)

    world.on(source, expect=1)

    assert "Conflicted" in row(source, "1.x")


def test_a_hint_never_asks_for_what_a_writer_says_has_arrived(world):
    world.merged({"notes.txt": numbered(30, l5="first")}, labels=()).comment("/backport done 1.x")
    source = world.merged({"notes.txt": numbered(30, l5="second")})

    world.on(source, expect=1)

    assert "#41" not in report(source) and "Checked" not in report(source)


def test_a_private_target_shows_no_evidence(world):
    private = world.hub.add_repo("corp/copy", private=True)
    source = world.merged()
    private.git.clock = world.git.clock
    private.git.commit("1.x", DRIFT)
    copy = private.git.commit("1.x", ADAPTED, picked(source))
    world.hub.tokens["theirs"] = Account("sync[bot]")

    job = world.on(source, target_repository="corp/copy", target_token="theirs")

    assert (
        "Arrived" in row(source, "1.x") and copy[:7] not in report(source) + job.log + job.summary
    )


@pytest.mark.parametrize("method", ["rebase", "squash"])
def test_the_revert_of_a_backport_that_only_its_commits_name_is_followed(world, method):
    source = conflicted(world)
    port = world.by_hand(ADAPTED, picked(source))
    world.landed(port, method)

    world.pushed("1.x", DRIFT, f"Undo\n\nThis reverts commit {port.merge_commit}.")

    assert "Reverted" in row(source, "1.x")


def test_an_open_backport_that_only_its_commits_tie_to_the_source_is_reported(world):
    source = conflicted(world)
    port = world.by_hand(ADAPTED, picked(source), title="Backport the fix")

    world.on(port, "opened")

    assert f"#{port.number} is open" in row(source, "1.x")
