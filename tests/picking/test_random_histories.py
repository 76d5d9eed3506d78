"""Seeded histories: whatever the merge method and the neighbours, we agree with plain git."""

import random

import pytest

from tests.picking.local import selected
from tests.world import row

LINES = 40


def edit(rng, zone, author):
    """Each author keeps to their own lines, so that most histories merge."""

    def change(git):
        files = sorted(git.path.glob("*/*.txt"))
        file = rng.choice(files)
        action = rng.choice(["edit"] * 5 + ["add", "rename"])
        if action == "add":
            git.write(
                {f"{file.parent.name}/{author}{rng.randrange(10**6)}.new": f"{rng.random()}\n"}
            )
        elif action == "rename" and file.name.startswith(author):
            git.git("mv", str(file), str(file.with_name(f"{author}{rng.randrange(10**6)}.txt")))
        else:
            lines = file.read_text().splitlines(keepends=True)
            lines[rng.choice(zone)] = f"{author} {rng.random()}\n"
            file.write_text("".join(lines))

    return change


@pytest.mark.parametrize("seed", range(32))
def test_our_trees_are_those_of_plain_cherry_pick(world, seed):
    rng, git = random.Random(seed), world.git
    method = ["squash", "merge", "rebase", "fast-forward"][seed % 4]
    names = [f"{folder}/{owner}.txt" for folder in "ab" for owner in ("topic", "main", "target")]
    world.everywhere({name: "".join(f"{name} {n}\n" for n in range(LINES)) for name in names})

    def neighbours():
        for _ in range(rng.randrange(3)):
            git.commit("main", edit(rng, range(30, LINES), "main"), "Fix")

    for _ in range(rng.randrange(6)):
        git.commit("1.x", edit(rng, range(8, 20), "target"))
    neighbours()
    git.branch("topic")
    own = []
    for _ in range(rng.randint(1, 5)):
        own.append(git.commit("topic", edit(rng, range(10), "topic"), "Fix"))
        if rng.random() < 0.3:
            git.commit("main", edit(rng, range(30, LINES), "main"), "Fix")
            git.merge("topic", "main")
    source = world.repo.open("topic", labels=["backport 1.x"])
    if method != "fast-forward":
        neighbours()
    source.merge(method)
    neighbours()
    expected = git.cherry_picked("1.x", *(source.landed if method in ("squash", "rebase") else own))

    world.on(source, expect=0 if expected else 1, resolve_conflicts=False)

    if expected:
        assert git.tree(world.backport().head) == expected
    else:
        assert "Conflicted" in row(source, "1.x") and not world.backports()


@pytest.mark.parametrize("seed", range(60))
def test_what_is_selected_is_what_the_pull_request_landed(world, seed):
    """Neighbours land the topic's own edits, sync merges take either side, and tools reword.

    Files hold one line, so a change is right if it takes each file from the value that the base
    had before the merge to the value that it has after.
    """
    rng, git = random.Random(seed), world.git
    git.commit("main", dict.fromkeys("fgh", "0\n"))
    edits = [{rng.choice("ffgh"): f"{step}\n"} for step in range(1, rng.randint(3, 5))]
    source = world.repo.propose(*edits, {"own": "own\n"})
    for files in edits[: rng.randrange(3)]:
        git.commit("main", files, "A neighbour")
    git.commit("main", {"neighbour": "n\n"}, "Another neighbour")
    side = rng.choice(["main", source.head])
    git.merge(source.head, "main", files={name: git.read(side, name) for name in "fgh"})
    source.sync()
    method = rng.choice(["squash", "merge", "fast-forward", "rebase", "rebase", "rebase"])
    if method == "rebase" and git.run("git", "rebase", "main", source.head_sha).returncode:
        git.git("rebase", "--abort")
        method = "squash"  # GitHub does not offer a rebase that conflicts
    source.merge(method)
    reworded = method == "rebase" and rng.random() < 0.3
    if reworded:
        git.git("commit", "--amend", "-m", "Reworded")
        source.mark_merged(source.before_merge, git.save("main"))

    landed = selected(world, source)

    if landed is None:
        assert reworded, "only a history that hides which commits landed may be refused"
    else:
        result = {name: git.read(source.before_merge, name) for name in [*"fgh", "own"]}
        for change in landed.changes:
            for name in git.git("diff", "--name-only", change.base, change.tip).split():
                assert name in result, "a neighbour's file is carried"
                result[name] = git.read(change.tip, name)
        assert result == {name: git.read("main", name) for name in result}


@pytest.mark.parametrize("seed", range(18))
def test_each_pull_request_of_a_stack_gives_its_own_change(world, seed):
    rng, git = random.Random(seed), world.git
    pulls = []
    for level in range(rng.randint(2, 4)):
        # Each builds on the line that the one below wrote.
        edits = [
            {f"{level}-{n}": "x\n", "line": f"{level} {n}\n"} for n in range(rng.randint(1, 3))
        ]
        pulls.append(world.repo.propose(*edits, base=pulls[-1].head if pulls else "main"))
    world.repo.stack(*pulls)
    if rng.random() < 0.5:
        git.commit("main", {"neighbour": "n\n"})
    group = pulls[: rng.randint(2, len(pulls))]
    world.repo.merge_stack(group[-1], ["merge", "squash", "rebase"][seed % 3])

    for pull in group:
        landed = selected(world, pull, listed=rng.random() < 0.5, from_head=rng.random() < 0.2)

        own = git.git("diff", pull.base_sha, pull.head_sha)
        assert git.git("diff", landed.whole.base, landed.whole.tip) == own
        assert git.git("diff", landed.changes[0].base, landed.changes[-1].tip) == own
