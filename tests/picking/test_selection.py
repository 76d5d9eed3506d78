"""Which commits are carried, for every way of merging."""

import pytest

from benchmarks.scenes import Stream
from tests.world import FIX, bash_blocks, numbered, report, row

METHODS = ["squash", "merge", "rebase", "fast-forward"]
A, B, C = ({name: f"{name}\n"} for name in "abc")


def carried(world):
    return world.git.commits("1.x", world.backport().head)


def added_files(world):
    return world.git.git("diff", "--name-only", "1.x", world.backport().head).split()


@pytest.mark.parametrize("method", METHODS)
def test_each_commit_names_its_original_on_the_base(world, method):
    source = world.merged(A, {}, B, method=method)
    world.git.commit("main", C)

    world.on(source)

    originals = [c for c in source.landed if world.git.git("show", "--format=", "--stat", "-c", c)]
    originals = originals[:1] if method == "squash" else originals[:2]
    lines = [world.git.message(commit).splitlines()[-1] for commit in carried(world)]
    assert lines == [f"(cherry picked from commit {commit})" for commit in originals]
    assert added_files(world) == ["a", "b"]


@pytest.mark.parametrize("method", METHODS)
def test_merges_of_the_base_into_the_topic_are_left_out(world, method):
    source = world.repo.propose(A, labels=["backport 1.x"])
    for number in range(3):
        world.git.commit("main", {f"neighbour{number}": "n\n"})
    world.git.merge(source.head, "main")
    world.git.commit(source.head, B)
    source.sync()

    world.on(source.merge(method))

    assert added_files(world) == ["a", "b"]
    assert len(carried(world)) == (1 if method == "squash" else 2)


def test_a_fast_forward_with_a_stale_base_uses_the_listed_commits(world):
    source = world.repo.propose(A, labels=["backport 1.x"])
    stale = source.base_sha
    world.git.commit("main", C)
    world.git.merge(source.head, "main")
    source.sync()
    source.base_sha = stale

    world.on(source.merge("fast-forward"))

    assert added_files(world) == ["a"]


@pytest.mark.parametrize("method", ["rebase", "merge", "squash"])
def test_a_neighbours_commit_is_not_carried_when_ours_was_dropped(world, method):
    source = world.repo.propose(A, B, labels=["backport 1.x"])
    world.git.commit("main", A, "The same edit, by a neighbour")
    world.git.commit("main", C, "Another neighbour")

    world.on(source.merge(method))

    assert added_files(world) == ["b"]
    assert "already on its base branch" in report(source)


def test_a_stacked_pull_request_does_not_carry_the_one_below_it(world):
    below = world.repo.propose(A)
    world.git.branch("above", below.head)
    world.git.commit("above", B, "Build on it")
    source = world.repo.open("above", labels=["backport 1.x"])
    below.merge("rebase")

    world.on(source.merge("rebase"))

    assert added_files(world) == ["b"]


def test_a_rebase_that_rewrote_a_message_loses_nothing(world):
    source = world.repo.propose(A, B, labels=["backport 1.x"])
    before = world.git.tip("main")
    world.git.commit("main", A, "Reworded on the way")
    world.git.git("cherry-pick", source.head_sha)

    world.on(source.mark_merged(before, world.git.save("main")))

    assert added_files(world) == ["a", "b"]
    assert "net change" in report(source)


@pytest.mark.parametrize("method", ["merge", "rebase", "fast-forward"])
def test_no_commit_is_lost_past_the_listing_limit(world, method):
    with Stream(world.git) as stream:
        stream.commit("long", "Step", [("0", "0\n")], start="main^0")
        for number in range(1, 260):
            stream.commit("long", "Step", [(str(number), "x\n")])
    source = world.repo.open("long", labels=["backport 1.x"]).merge(method)
    source.commits = source.commits[:250]  # even the count is not trusted

    world.on(source)

    assert len(carried(world)) == len(added_files(world)) == 260
    assert sum(request.is_git for request in world.hub.requests) < 30


@pytest.mark.parametrize("method", ["merge", "fast-forward"])
def test_an_edit_inside_a_sync_merge_is_carried_as_the_net_change(world, method):
    source = world.repo.propose(labels=["backport 1.x"])
    world.git.commit(source.head, A, author="second <second@example.com>")
    world.git.commit("main", C)
    world.git.merge(source.head, "main", files=B)
    source.sync()

    world.on(source.merge(method))

    assert added_files(world) == ["a", "b"]
    assert "net change" in report(source) and "net change" in world.backport().body
    message = world.git.message(world.backport().head)
    assert "Co-authored-by: second <second@example.com>" in message
    assert f"(cherry picked from commit {source.merge_commit})" in message


def test_an_edit_inside_the_merge_commit_itself_is_carried(world):
    source = world.repo.propose(A, labels=["backport 1.x"])
    before = world.git.tip("main")

    world.on(source.mark_merged(before, world.git.merge("main", source.head, files=B)))

    assert added_files(world) == ["a", "b"]


@pytest.mark.parametrize("method", ["merge", "fast-forward"])
def test_the_commands_for_a_net_change_stop_at_its_conflict(world, method):
    source = world.repo.propose(FIX, labels=["backport 1.x"])
    world.git.commit("main", C)
    world.git.merge(source.head, "main", files=B)
    source.sync()
    world.git.commit("1.x", {"b": "other\n"})
    clone = world.clone()
    world.on(source.merge(method), expect=1)
    reproduce, finish = bash_blocks(report(source))

    world.paste(clone, reproduce)
    assert clone.git("diff", "--name-only", "--diff-filter=U") == "b"
    clone.write(B)
    assert world.paste(clone, finish).returncode == 0

    assert source.merge_commit in world.git.message("backport-41-to-1.x")


def test_an_octopus_merge_carries_only_this_pull_request(world):
    source, sibling = world.repo.propose(A, labels=["backport 1.x"]), world.repo.propose(B)
    before = world.git.commit("main", C)
    world.git.git("merge", "-m", "Merge a batch", source.head, sibling.head)

    world.on(source.mark_merged(before, world.git.save("main")))

    assert added_files(world) == ["a"]


def test_a_head_that_reached_the_base_inside_another_merge(world):
    source = world.repo.propose(A, labels=["backport 1.x"])
    before = world.git.tip("main")
    world.git.branch("rollup", source.head)
    world.git.commit("rollup", B)

    world.on(source.mark_merged(before, world.git.merge("main", "rollup")))

    assert added_files(world) == ["a"]


def test_a_merge_that_cannot_be_proved_is_refused(world):
    source = world.repo.propose(A, labels=["backport 1.x"])
    before = world.git.tip("main")

    world.on(source.mark_merged(before, world.git.commit("main", B, "Unrelated")), expect=1)

    assert "Could not prove" in row(source, "1.x")
    assert not world.backports()


def test_commits_that_the_target_has_are_passed_over(world):
    first = {"notes.txt": numbered(30, l3="fixed")}
    world.git.commit("1.x", first)

    world.on(world.merged(first, B, method="rebase"))

    assert len(carried(world)) == 1


def test_explicit_choices_of_commits_are_honoured(world):
    source = world.repo.propose(A, labels=["backport 1.x"])
    world.git.commit("main", C)
    world.git.merge(source.head, "main")
    world.git.commit(source.head, B)
    source.sync()
    source.merge("squash")

    world.on(source, expect=1, cherry_picking="pull_request_head", merge_commits="fail")
    assert "`merge_commits` is `fail`" in row(source, "1.x")

    world.on(source, cherry_picking="pull_request_head", merge_commits="Skip")
    assert source.head_sha in world.git.message(world.backport().head)
    assert len(carried(world)) == 2


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
def test_a_merge_that_changed_nothing_is_not_taken_for_present(world, method):
    source = world.repo.propose(A, labels=["backport 1.x"])
    world.git.commit("main", A, "The same fix, by a neighbour")
    world.git.commit("main", C)

    world.on(source.merge(method))

    assert added_files(world) == ["a"]


def test_several_commits_that_a_tool_reworded_are_all_carried(world):
    source = world.repo.propose(A, B, labels=["backport 1.x"])
    before = world.git.tip("main")
    world.git.commit("main", A, "One (#41)")

    world.on(source.mark_merged(before, world.git.commit("main", B, "Two (#41)")))

    assert added_files(world) == ["a", "b"] and len(carried(world)) == 2


@pytest.mark.parametrize("reverted", [False, True])
def test_a_branch_cut_after_the_merge_has_the_change_unless_it_reverted_it(world, reverted):
    source = world.merged(A, labels=["backport 3.x"])
    world.git.branch("3.x")
    undo = f"\n\nThis reverts commit {source.merge_commit}." * reverted
    for step in range(4):
        world.git.commit("3.x", {"a": f"changed {step}\n"}, f"Rework{undo}")

    world.on(source, expect=int(reverted))

    assert ("Conflicted" if reverted else "Already present") in row(source, "3.x")


def test_a_change_that_would_apply_again_to_a_later_branch_is_not_made_twice(world):
    source = world.merged({"notes.txt": "new\n" + numbered(30)}, labels=["backport 3.x"])
    world.git.branch("3.x")
    world.git.commit("3.x", {"notes.txt": numbered(30) + "new\n"})

    world.on(source, auto_merge_enabled=True)

    assert "Arrived" in row(source, "3.x") and not world.backports()


@pytest.mark.parametrize("last_message", [None, "Reworded on the way"])
def test_a_rebase_that_brings_back_what_a_sync_merge_threw_away(world, last_message):
    world.everywhere({"f": "0\n"})
    source = world.repo.propose({"f": "1\n"}, {"f": "2\n"}, {"g": "g\n"}, labels=["backport 1.x"])
    world.git.commit("1.x", {"f": "1\n"})
    world.git.commit("main", {"f": "1\n"}, "The first step, by a neighbour")
    world.git.merge(source.head, "main", files={"f": "1\n"})
    source.sync()
    source.merge("rebase")
    if last_message:
        world.git.git("commit", "--amend", "-m", last_message)
        source.mark_merged(source.before_merge, world.git.save("main"))

    world.on(source, expect=1 if last_message else 0)

    if last_message:
        assert "Could not prove" in row(source, "1.x") and not world.backports()
    else:
        assert added_files(world) == ["f", "g"]


def test_a_tool_that_names_the_pull_request_only_in_its_last_commit_loses_nothing(world):
    source = world.repo.propose(A, B, labels=["backport 1.x"])
    before = world.git.tip("main")
    world.git.commit("main", A, "One")

    world.on(source.mark_merged(before, world.git.commit("main", B, "Two (#41)")))

    assert added_files(world) == ["a", "b"]


def test_a_tool_that_lands_more_commits_than_it_was_given_loses_nothing(world):
    source = world.repo.propose(A, labels=["backport 1.x"])
    before = world.git.tip("main")
    world.git.commit("main", A, "The fix (#41)")
    world.git.commit("main", B, "Format (#41)")

    world.on(source.mark_merged(before, world.git.commit("main", C, "Add the news (#41)")))

    assert added_files(world) == ["a", "b", "c"]


def test_a_net_change_credits_everyone_that_its_commits_did(world):
    source = world.repo.propose(labels=["backport 1.x"])
    pair = "Co-authored-by: Pair <pair@example.com>"
    world.git.commit(source.head, A, f"One\n\n{pair}\nco-authored-by: Lower <lower@example.com>")
    world.git.commit(source.head, {"a": "again\n"}, f"Two\n\n{pair}")
    world.git.commit("main", C)
    world.git.merge(source.head, "main", files=B)
    source.sync()

    world.on(source.merge("merge"))

    credits = "--format=%(trailers:key=Co-authored-by,valueonly)"
    assert world.git.git("log", "-1", credits, world.backport().head).splitlines() == [
        "Pair <pair@example.com>",
        "Lower <lower@example.com>",
    ]


def test_commits_that_conflict_only_one_by_one_keep_their_co_authors(world):
    world.git.commit("1.x", {"notes.txt": numbered(30, l3="own")})
    source = world.repo.propose(labels=["backport 1.x"])
    credit = "Co-authored-by: Pair <pair@example.com>"
    world.git.commit(source.head, {"notes.txt": numbered(30, l3="tried")}, f"Try\n\n{credit}")
    world.git.commit(source.head, {"notes.txt": numbered(30)} | A, "Do it another way")
    source.sync()

    world.on(source.merge("rebase"))

    assert credit in world.git.git("log", "-1", "--format=%(trailers)", world.backport().head)
