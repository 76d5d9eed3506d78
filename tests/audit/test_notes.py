"""`backport notes`."""

import json

import pytest

from tests.arrivals.scenes import BEFORE, merge_pull, picked, reverting
from tests.terminal import backport, on_github

ADA, BOT = "Ada <ada@example.com>", "robot[bot] <bot@example.com>"


@pytest.fixture
def git(history):
    history.commit("main", BEFORE, "Start")
    history.branch("1.x")
    history.git("tag", "v1")
    return history


def notes(git, *flags, **env):
    status, out, err = backport(git, "notes", "v1..1.x", "--json", *flags, **env)
    assert status == 0, err
    return [(each["pull"], each["subject"], each["author"]) for each in json.loads(out)["changes"]]


@pytest.mark.parametrize(
    "message",
    [
        "[Backport 1.x] Fix it (#57)\n\n(cherry picked from commit {fix})",
        "[PR #41/{fix:.8} backport][1.x] Fix it (#57)",
        "Fix it, adapted (#41) (#57)",
    ],
)
def test_a_backport_is_credited_to_its_original(git, message):
    fix = git.commit("main", {"a": "a\n"}, "Fix it (#41)", author=ADA)
    copy = git.commit("1.x", {"a": "a\n"}, message.format(fix=fix), author=BOT)

    assert json.loads(backport(git, "notes", "v1..1.x", "--json")[1]) == {
        "changes": [{"commit": copy, "subject": "Fix it", "pull": 41, "author": "Ada"}]
    }


def test_pull_requests_merged_by_merge_commits_are_given_once_each(git):
    *own, _ = merge_pull(git, "main", 41, "Add both", ({"a": "a\n"}, "A"), ({"b": "b\n"}, "B"))
    picks = ({"a": "a\n"}, picked(own[0], "A")), ({"b": "b\n"}, picked(own[1], "B"))
    merge_pull(git, "1.x", 57, "[1.x] Several fixes", *picks)
    merge_pull(git, "1.x", 58, "Only here", ({"c": "c\n"}, "C"))
    git.commit("1.x", {"VERSION": "1.1\n"}, "Release", author=ADA)

    assert notes(git) == [
        (41, "Add both", "author"),
        (58, "Only here", "author"),
        (None, "Release", "Ada"),
    ]


def test_a_merge_without_a_title_leaves_the_commits_subject(git):
    fix, _ = merge_pull(git, "main", 41, "", ({"a": "a\n"}, "Add a"))
    git.commit("1.x", {"a": "a\n"}, picked(fix))

    assert notes(git) == [(41, "Add a", "author")]


def test_a_backports_own_number_is_not_given_as_the_originals(git):
    fix = git.commit("main", {"a": "a\n"}, "Pushed directly", author=ADA)
    git.commit("1.x", {"a": "a\n"}, picked(fix, "Pushed directly (#57)"), author=BOT)

    assert notes(git) == [(None, "Pushed directly", "Ada")]


def test_reverted_pairs_are_left_out(git):
    earlier = git.commit("1.x", {"old": "x\n"}, "Released before")
    git.git("tag", "-f", "v1")
    gone, back = (git.commit("1.x", {name: "x\n"}, f"Add {name}") for name in ("gone", "back"))
    git.commit("1.x", {"gone": None}, reverting(gone))
    revert = git.commit("1.x", {"back": None}, reverting(back))
    git.commit("1.x", {"back": "x\n"}, reverting(revert))
    git.commit("1.x", {"quiet": "x\n"}, "Try something")
    git.commit("1.x", {"quiet": None}, "Better not")
    git.commit("1.x", {"old": None}, reverting(earlier, "Take the old one out"))

    assert [subject for _, subject, _ in notes(git)] == ["Add back", "Take the old one out"]


def test_other_peoples_text_stays_text_in_markdown(git):
    git.commit("1.x", {"a": "a\n"}, "Ping @everyone <img src=x> (#41)", author=ADA)
    git.commit("1.x", {"b": "b\n"}, "Plain words (#42)", author=ADA)

    assert backport(git, "notes", "v1...1.x", "--markdown")[1].splitlines()[2:] == [
        "- `Ping @everyone <img src=x>` (#41, by Ada)",
        "- Plain words (#42, by Ada)",
    ]


def test_a_range_needs_two_ends(git):
    status, _, err = backport(git, "notes", "1.x")

    assert status == 2 and "is not a range" in err


def by_hand(world, count):
    """Backports of which git knows nothing: only their descriptions name the originals."""
    world.git.git("tag", "v1", "1.x")
    sources = []
    for n in range(count):
        source = world.merged({f"f{n}": "x\n"}, title=f"Fix {n}", method="rebase")
        body = f"Backport of #{source.number}"
        world.merged({f"f{n}": "y\n"}, base="1.x", title="By hand", body=body, labels=())
        sources.append(source)
    return sources


def test_a_token_brings_what_only_github_knows_in_bulk(world):
    sources = by_hand(world, 4)
    flags = ("--repo", "acme/app")

    found = notes(world.git, *flags, **on_github(world.hub))

    assert found == [(source.number, source.title, source.author) for source in sources]
    assert sum("/pulls" in str(request) for request in world.hub.requests) == 1
    asked = len(world.hub.requests)
    assert notes(world.git, *flags, "--offline", **on_github(world.hub))[0][1] == "By hand"
    assert len(world.hub.requests) == asked


def test_a_refusal_from_github_leaves_what_git_knows(world):
    by_hand(world, 1)
    env = on_github(world.hub) | {"GH_TOKEN": "expired"}

    status, out, err = backport(world.git, "notes", "v1..1.x", "--repo", "acme/app", **env)

    assert status == 0 and "By hand" in out and "as git has them" in err
