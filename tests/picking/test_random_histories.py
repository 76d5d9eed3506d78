"""Seeded histories: whatever the merge method and the neighbours, we agree with plain git."""

import random

import pytest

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
        assert "Conflicts" in row(source, "1.x") and not world.backports()
