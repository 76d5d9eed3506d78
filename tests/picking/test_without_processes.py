"""What is merged and written without starting git is exactly what git would make."""

import os
import random
import subprocess
from dataclasses import replace

import pytest

from backport.git.objects import plain_commit
from backport.model.commits import Change, Identity, Landed
from backport.model.options import PickOptions
from backport.model.picks import Applied, Marked
from backport.picking.replay import pick
from benchmarks.scenes import Stream
from tests.picking.local import forked, opened, started_commands
from tests.standin.history import History
from tests.world import numbered

# Git sorts a folder as if its name ended in a slash, which these names are on either side of.
NAMES = ["a", "a.b", "a0", "a-"]
COMMITTER = Identity("bot", "bot@example.com")


def random_path(rng):
    return "/".join(rng.choices(NAMES, k=rng.choice([1, 2, 2, 3, 3])))


def put(files, path, text):
    """A file replaces a folder of its name, and the other way round."""
    for other in list(files):
        if f"{other}/".startswith(f"{path}/") or path.startswith(f"{other}/"):
            del files[other]
    files[path] = text


def mutated(rng, files):
    files = dict(files)
    for _ in range(rng.randint(1, 2)):
        path = rng.choice(sorted(files))
        folder = path.rpartition("/")[0]
        action = rng.choice(["edit", "add", "add beside", "delete", "move", "move folder"])
        if action == "edit":
            files[path] += f"{rng.random()}\n"
        elif action == "delete" and len(files) > 1:
            del files[path]
        elif action == "move":
            put(files, random_path(rng), files.pop(path))
        elif action == "move folder" and folder:
            new = f"moved{rng.randrange(2)}"
            for inside in [name for name in files if name.startswith(f"{folder}/")]:
                if inside in files:
                    put(files, new + inside.removeprefix(folder), files.pop(inside))
        else:
            beside = f"{folder}/new{rng.randrange(2)}".lstrip("/")
            put(files, random_path(rng) if action == "add" else beside, f"{rng.random()}\n")
    return files


@pytest.mark.parametrize("seed", range(4))
def test_separate_edits_merge_as_in_plain_cherry_pick(history, seed):
    rng, cases = random.Random(seed), range(60)
    with Stream(history) as stream:
        for case in cases:
            base = {}
            for _ in range(12):
                put(base, random_path(rng), f"{rng.random()}\n" * 9)
            stream.commit(f"base{case}", "Start", base.items())
            for side in ("ours", "theirs"):
                files = mutated(rng, base)
                edits = [*((path, None) for path in base), *files.items()]
                stream.commit(f"{side}{case}", side, edits, start=f"base{case}")
    commits, merged = history.branches(), 0

    with opened(history) as repo:
        for case in cases:
            sides = [commits[f"{side}{case}"] for side in ("base", "ours", "theirs")]
            if tree := repo.objects.merge_if_apart(*map(repo.objects.tree, sides)):
                assert tree == history.cherry_picked(*sides[1:]), case
                merged += 1

    assert 10 < merged < len(cases)
    history.git("fsck", "--strict")


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_edited_trees_are_those_that_git_writes(tmp_path, object_format):
    subprocess.run(["git", "init", "-q", f"--object-format={object_format}", tmp_path], check=True)
    history = History(tmp_path)
    first = history.commit("main", {"a.b": "1\n", "a0": "2\n", "gone/x/y": "3\n", "dir/f": "4\n"})
    edits = {"gone/x/y": None, "dir/f": None, "dir": b"now a file\n", "a/new": b"5\n", "a0": b"6\n"}

    with opened(history) as repo:
        tree = repo.objects.with_contents(history.tree(first), edits)

    assert history.read(tree, "a/new") == "5\n"
    assert tree == history.tree(history.commit("main", edits))


@pytest.mark.parametrize(
    ("name", "date", "message", "is_plain"),
    [
        ("Ünï Code", "1700000000 +0530", "Fix é\n\n# Body\r\n", True),
        ("a.b", "1 -0800", "no line break at the end", True),
        ("Name Jr.", "1700000000 +0100", "Fix\n", False),
        (' "quoted" ', "1700000000 +0100", "Fix\n", False),
        ("", "1700000000 +0100", "Fix\n", False),
        ("name", "1700000000 -0000", "Fix\n", False),
        ("name", "1700000000 +0100", os.fsdecode(b"caf\xe9\n"), False),
        ("name", "1700000000 +0100", "\uffff\n", False),
    ],
)
def test_commits_are_those_that_git_writes(history, name, date, message, is_plain):
    parent = history.commit("main", {"a": "1\n"})
    tree = history.tree(parent)

    with opened(history) as repo:
        like = replace(repo.objects.commit(parent), author=Identity(name, "a@x"), date=date)
        ours = repo.objects.write_commit(tree, parent, like, message, COMMITTER, "")

    environment = {
        "GIT_AUTHOR_NAME": name or "a@x",
        "GIT_AUTHOR_EMAIL": "a@x",
        "GIT_AUTHOR_DATE": f"@{date}",
        "GIT_COMMITTER_NAME": COMMITTER.name,
        "GIT_COMMITTER_EMAIL": COMMITTER.email,
        "GIT_COMMITTER_DATE": history.git("log", "-1", "--date=raw", "--format=%cd", ours),
    }
    command = ("commit-tree", "-p", parent, tree)
    assert ours == history.git(*command, stdin=os.fsencode(message), env=environment)
    assert bool(plain_commit(tree, parent, like, message, COMMITTER)) == is_plain


def test_many_commits_take_no_process_each(history):
    onto = forked(history, {"src/f": numbered(9)}, {"src/own": "x\n"})
    with Stream(history) as stream:
        for step in range(40):
            files = [("src/f", numbered(9, l1=str(step))), (f"src/new/{step}", "x\n")]
            stream.commit("topic", "Step", files, start=None if step else "main^0")
    ids = history.commits("main", "topic")

    with opened(history) as repo, started_commands() as commands:
        changes = tuple(Change.of(repo.objects.commit(oid)) for oid in ids)
        whole = Change(changes[0].base, ids[-1], changes[-1].commit)
        picked = pick(repo, Landed(changes, whole), onto, PickOptions())

    assert isinstance(picked, Applied) and len(commands) < 10
    assert history.tree(picked.head) == history.cherry_picked(onto, *ids)


def test_many_conflicted_files_take_no_process_each(history):
    def files(text):
        return {f"d{n % 7}/f{n}": f"{n} {text}\n" for n in range(40)}

    onto = forked(history, files("old"), files("own"))
    commit = history.commit("main", files("new"))

    with opened(history) as repo, started_commands() as commands:
        landed = Landed.of(repo.objects.commit(commit))
        picked = pick(repo, landed, onto, PickOptions(commit_markers=True))

    assert isinstance(picked, Marked) and len(picked.files) == 40 and len(commands) < 15
