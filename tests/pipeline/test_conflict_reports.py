"""What a conflict's report says, and that its commands work."""

import pytest

from tests.world import DRIFT, FIX, POOL, bash_blocks, numbered, report, row


def conflicted_paths(clone):
    return clone.git("diff", "--name-only", "--diff-filter=U").split("\n")


def test_the_commands_work_in_a_stale_clone_of_a_fork(world):
    clone = world.clone()
    clone.git("remote", "set-url", "origin", str(world.hub.folder / "a-fork"))
    world.git.commit("1.x", DRIFT | {"has": "it\n"})
    source = world.repo.propose({"first": "1\n"}, {"has": "it\n"}, labels=["backport 1.x"])
    world.git.commit(source.head, FIX, "Grow the pool\n\n#7 asked for it\n; and so on")
    world.git.commit(source.head, {}, "Empty")
    world.git.commit(source.head, {"last": "1\n"})
    source.sync()
    world.on(source.merge("merge"), expect=1)
    reproduce, finish = bash_blocks(report(source))

    assert world.paste(clone, reproduce).returncode == 1
    assert conflicted_paths(clone) == ["pool.ini"]
    assert clone.tip("CHERRY_PICK_HEAD") == source.commits[2]
    clone.write({"pool.ini": POOL.replace("size = 4", "size = 5")})
    assert world.paste(clone, finish).returncode == 0

    branch = "backport-41-to-1.x"
    messages = [world.git.message(commit) for commit in world.git.commits("1.x", branch)]
    assert len(messages) == 3 and all("cherry picked from commit" in m for m in messages)
    assert "#7 asked for it\n; and so on" in messages[1] and "Conflicts" not in messages[1]
    world.on(source)
    assert "size = 5" in world.git.read(world.backport().head, "pool.ini")
    assert row(source, "1.x") == "✅ #42 is open."


def test_the_commands_for_a_long_pull_request_stay_short(world):
    world.git.commit("1.x", DRIFT)
    steps = [{f"file{n}": "x\n"} for n in range(44)]
    source = world.merged(*steps[:20], FIX, *steps[20:], method="rebase")
    clone = world.clone()
    world.on(source, expect=1)
    reproduce, finish = bash_blocks(report(source))

    world.paste(clone, reproduce)
    clone.write(FIX)
    world.paste(clone, finish)

    assert len(reproduce) < 600
    assert len(world.git.commits("1.x", "backport-41-to-1.x")) == 45


@pytest.mark.parametrize(
    ("on_target", "change", "words"),
    [
        (DRIFT, FIX, "`pool.ini`: No resolution is proposed: both sides changed"),
        (
            {"pool.ini": None},
            FIX,
            "`pool.ini`: The change edits this file, but it does not exist on `1.x`",
        ),
        (
            {"pool.ini": "rewritten\n"},
            {"pool.ini": None},
            "`pool.ini`: The change deletes this file, but it was edited",
        ),
        ({"new": "a\n"}, {"new": "b\n"}, "`new`: The change adds this file, but `1.x` has another"),
        ({"pool.ini": b"\0a"}, {"pool.ini": b"\0b"}, "`pool.ini`: It differs on `1.x`, and cannot"),
        ({"new/inner": "a\n"}, {"new": "b\n"}, "`new`: The change and `1.x` disagree on whether"),
        (
            {"notes.txt": None, "x": numbered(30)},
            {"notes.txt": None, "y": numbered(30)},
            "`notes.txt`: The change and `1.x` put this file in different places",
        ),
    ],
)
def test_each_kind_of_conflict_is_named_in_plain_words(world, on_target, change, words):
    world.git.commit("1.x", on_target)
    source = world.merged(change)

    world.on(source, expect=1)

    assert words in report(source)
    assert source.merge_commit[:10] in report(source)


def test_both_sides_are_quoted_even_around_lines_that_look_like_markers(world):
    world.everywhere({"doc.rst": "Title\n"})
    world.git.commit("1.x", {"doc.rst": "Old one\n=======\n"})
    source = world.merged({"doc.rst": "New one\n=======\n>>>>>>> x\n"})

    world.on(source, expect=1)

    assert "- 1  Title\n" in report(source) and "+ 1  New one\n" in report(source)
    assert "+ 3  >>>>>>> x\n" in report(source) and "! 1  Old one\n" in report(source)


def test_no_pull_request_is_opened_from_a_branch_pushed_with_its_markers(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, expect=1)
    clone = world.clone()
    reproduce, finish = bash_blocks(report(source))
    world.paste(clone, reproduce)
    clone.git("add", "pool.ini")
    world.paste(clone, finish.partition("fi &&")[2])  # without the guard

    world.on(source, expect=1)

    assert "left alone" in row(source, "1.x") and not world.backports()


def test_the_commands_survive_an_abort_an_emptied_commit_and_a_second_conflict(world):
    world.git.commit("1.x", DRIFT | {"notes.txt": None})
    source = world.merged({"a": "x\n"}, {"notes.txt": numbered(31)}, FIX, method="rebase")
    world.on(source, expect=1)
    clone = world.clone()
    reproduce, finish = bash_blocks(report(source))
    world.paste(clone, reproduce)
    clone.git("cherry-pick", "--abort")

    world.paste(clone, reproduce)
    clone.write({"notes.txt": None})
    assert world.paste(clone, finish).returncode == 1 and not world.git.tip("backport-41-to-1.x")
    clone.write({"pool.ini": POOL.replace("4", "5")})
    assert world.paste(clone, finish).returncode == 0

    assert world.on(source).outputs["created_pull_numbers"] == "42"
