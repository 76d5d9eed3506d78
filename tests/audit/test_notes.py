"""`backport notes`."""

import json

import pytest

from tests.arrivals.scenes import BEFORE, merge_pull, picked, reverting
from tests.cli.people import Person
from tests.terminal import backport, on_github

ADA, BOT = "Ada <ada@example.com>", "robot[bot] <bot@example.com>"


@pytest.fixture
def git(history):
    history.commit("main", BEFORE, "Start")
    history.branch("1.x")
    history.git("tag", "v1")
    return history


def notes(git, *flags, span="v1..1.x", **env):
    status, out, err = backport(git, "notes", span, "--json", *flags, **env)
    assert status == 0, err
    return [(each["pull"], each["subject"], each["author"]) for each in json.loads(out)["changes"]]


@pytest.mark.parametrize(
    "message",
    [
        "[Backport 1.x] Fix it (#57)\n\n(cherry picked from commit {fix})",
        "[PR #41/{fix:.8} backport][1.x] Fix it (#57)",
        "Fix it, adapted (#41) (#57)",
        "Fix it (#7) (#41) (#57)\n\nBackport of #50\n\n(cherry picked from commit {fix})",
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
    git.commit("1.x", {"b": "b\n"}, "Mend `max_size` in __init__ (#42)", author=ADA)

    assert backport(git, "notes", "v1...1.x", "--markdown")[1].splitlines()[2:] == [
        r"- Ping `@everyone` \<img src=x\> (#41, by Ada)",
        r"- Mend \`max\_size\` in \_\_init\_\_ (#42, by Ada)",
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


def test_a_picked_merge_commit_is_credited_to_who_wrote_it_and_not_who_merged(git):
    git.branch("topic")
    git.commit("topic", {"a": "a\n"}, "First try", author=ADA)
    message = "Merge pull request #41 from ada/topic\n\nAdd a"
    git.merge("main", "topic", message=message)
    git.commit("1.x", {"a": "adapted\n"}, message, author="Merger <m@example.com>")

    assert notes(git) == [(41, "Add a", "Ada")]


def test_a_bots_name_does_not_hide_the_number_in_its_branch(git):
    merge_pull(git, "main", 41, "Add a", ({"a": "a\n"}, "A"))
    git.branch("topic", "1.x")
    git.commit("topic", {"a": "adapted\n"}, "Port it", author=BOT)
    subject = "Merge pull request #57 from acme-cherrypick-robot/cherry-pick-41-to-1.x"
    git.merge("1.x", "topic", message=f"{subject}\n\n[1.x] Add a")

    assert notes(git) == [(41, "Add a", "author")]


def test_a_copy_that_names_nothing_is_known_by_its_patch(git):
    git.commit("main", {"a": "a\n"}, "Add a (#41)", author=ADA)
    git.commit("1.x", {"a": "a\n"}, "[1.x] Typed in again (#57)")

    assert notes(git) == [(41, "Add a", "Ada")]


def test_on_the_trunk_an_issues_number_is_not_taken_for_an_original(git):
    git.commit("main", {"a": "a\n"}, "Stop the crash (#7) (#41)", author=ADA)

    assert notes(git, span="v1..main") == [(41, "Stop the crash", "Ada")]


def test_trailers_give_the_original_unless_it_is_of_another_repository(git):
    def landed(name, *trailers):
        git.commit("1.x", {name: "x\n"}, "\n".join((f"Add {name}", "", *trailers)), author=ADA)

    pulls = "https://github.com/acme/app/pull"
    landed("a", f"PR-URL: {pulls}/41")
    landed("b", f"PR-URL: {pulls}/42", f"Backport-PR-URL: {pulls}/50")
    landed("c", "PR-URL: https://github.com/acme/app-private/pull/3")

    assert [pull for pull, _, _ in notes(git)] == [41, 42, None]


def add(world, name, **fields):
    return world.merged({name: f"{name}1\n{name}2\n{name}3\n"}, title=f"Add {name}", **fields)


def numbers(world, *flags):
    found = notes(world.git, "--repo", "acme/app", *flags, **on_github(world.hub))
    return [pull for pull, _, _ in found]


@pytest.mark.parametrize("keeps_messages", [True, False])
def test_every_source_of_a_squashed_batch_is_listed(world, keeps_messages):
    git = world.git
    git.git("tag", "v1", "1.x")
    for name in "abc":
        add(world, name)
    bare = [git.commit("main", {name: "1\n"}, f"Mend {name}") for name in "de"]
    Person(world).run("pick", "41", "42", "43", *bare, "--to", "1.x", "--one-pr")
    batch, before = world.backport(), git.tip("1.x")
    messages = [f"* {git.message(commit)}" for commit in batch.commits] * keeps_messages
    git.switch(before)
    git.git("merge", "--squash", batch.head_sha)
    git.git("commit", "-m", "\n\n".join([f"Fixes for 1.4.1 (#{batch.number})", *messages]))
    batch.mark_merged(before, git.save("1.x"))

    assert numbers(world, *["--offline"] * keeps_messages) == [41, 42, 43, None, None]


def test_a_batch_without_cherry_pick_lines_credits_each_original(world):
    world.git.git("tag", "v1", "1.x")
    head = "automated-cherry-pick-of-#41-#42-upstream-1.x"
    world.git.branch(head, "1.x")
    for name in "ab":
        add(world, name, method="merge")
        world.git.commit(head, {name: "adapted\n"}, "Port it")
    title = "Automated cherry pick of #41 #42"
    world.repo.open(head, "1.x", author="maintainer", title=title).merge("merge")

    assert numbers(world) == numbers(world, "--offline") == [41, 42]


def test_what_the_earlier_release_had_as_a_backport_is_left_out_and_counted(git):
    shipped = git.commit("main", {"a": "a\n"}, "Add a (#41)")
    git.commit("main", {"b": "b\n"}, "Add b (#42)")
    git.commit("main", {"c": "c\n"}, "Add c (#43)")
    git.commit("1.x", {"a": "a\n"}, picked(shipped))
    git.commit("1.x", {"c": "adapted\n"}, "Add c (#43) (#58)")

    assert [pull for pull, _, _ in notes(git, span="1.x..main")] == [42, 43]
    assert backport(git, "notes", "1.x..main", "--markdown")[1].endswith(
        "\nLeft out: 1 change that `1.x` had too. `1.x` probably had #43 already.\n"
    )


CATEGORIES = """
changelog:
  exclude:
    labels: [Internal]
    authors: [robot]
  categories:
    - title: Nothing here
      labels: [breaking]
    - title: Fixes
      labels: [bug]
      exclude: {labels: [docs]}
    - title: Docs
      labels: docs
"""


def test_markdown_follows_the_release_file_by_the_originals_labels(world):
    world.git.git("tag", "v1", "1.x")
    world.git.commit("main", {".github/release.yml": CATEGORIES})
    for name, fields in {
        "a": {"labels": ["docs", "bug"]},
        "b": {"labels": ["Bug"], "author": "ada"},
        "c": {"labels": ["bug", "internal"]},
        "d": {"labels": ["bug"], "author": "robot[bot]"},
        "e": {"labels": []},
    }.items():
        source = add(world, name, **{"author": "bob"} | fields)
        world.git.commit("1.x", {name: "adapted\n"}, picked(source.merge_commit), author=BOT)
    command = ("notes", "v1..1.x", "--markdown", "--repo", "acme/app")

    assert backport(world.git, *command, **on_github(world.hub))[1].split("\n\n") == [
        "`1.x` has 3 changes since `v1`:",
        *("### Fixes", "- Add b (#42, by @ada)"),
        *("### Docs", "- Add a (#41, by @bob)"),
        *("### Other Changes", "- Add e (#45, by @bob)\n"),
    ]
    assert backport(world.git, *command)[1].count("\n- ") == 5

    world.git.commit("main", {".github/release.yml": "changelog: [oops]"})
    _, out, err = backport(world.git, *command, **on_github(world.hub))
    assert out.count("\n- ") == 5 and "not in GitHub's format" in err
