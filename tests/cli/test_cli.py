"""The `backport` command."""

import json

import pytest

from tests.standin.state import Account
from tests.terminal import backport, on_github
from tests.world import DRIFT, FIX, bash_blocks, numbered, row


def files_of(history):
    every = (path for path in history.path.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in every if "objects" not in path.parts}


@pytest.mark.parametrize(
    ("on_target", "status", "code"),
    [
        ({}, "applied", 0),
        ({"notes.txt": numbered(30, l3="fixed")}, "present", 0),
        ({"notes.txt": numbered(30, l2="target")}, "resolved", 0),
        ({"notes.txt": numbered(30, l3="target")}, "conflicted", 1),
    ],
)
def test_try_answers_in_json_and_changes_only_objects(world, on_target, status, code):
    world.git.commit("1.x", on_target)
    fix = world.git.commit("main", {"notes.txt": numbered(30, l3="fixed")})
    world.git.write({"notes.txt": "unsaved work\n"})
    before = files_of(world.git)

    exit_code, out, _ = backport(world.git, "try", fix[:8], "--onto", "1.x", "--json")

    answer = json.loads(out)
    assert (exit_code, answer["status"]) == (code, status)
    assert list(answer) == [
        "status",
        "head",
        "conflicts",
        "prerequisites",
        "copy",
        "lacks",
        "repairs",
    ]
    assert answer["conflicts"] == ["notes.txt"] * (status in ("resolved", "conflicted"))
    assert bool(answer["head"]) == (status in ("applied", "resolved"))
    if answer["head"]:
        assert world.git.tip(f"{answer['head']}^") == world.git.tip("1.x")
        assert "fixed" in world.git.read(answer["head"], "notes.txt")
    assert files_of(world.git) == before


def test_try_finds_prerequisites_in_a_bare_clone_with_no_head(world):
    ids = [world.git.commit("main", {"notes.txt": numbered(30, l3=word)}) for word in "abc"]
    world.git.git("clone", "--bare", ".", "bare.git")
    world.git.git("-C", "bare.git", "symbolic-ref", "HEAD", "refs/heads/none")
    world.git.path /= "bare.git"

    _, out, _ = backport(world.git, "try", "main", "--onto", "1.x", "--json")

    assert json.loads(out)["prerequisites"] == ids[:2]


def test_try_prints_the_report_with_commands_that_work(world):
    world.git.commit("1.x", DRIFT)
    world.git.commit("main", FIX)
    clone = world.clone()

    code, out, progress = backport(clone, "try", "origin/main", "--onto", "1.x")

    assert code == 1 and "size = 2" in out and not bash_blocks(out) and "Looking for" in progress
    world.paste(clone, out.split("own clone:")[1].split("Fix the files")[0])
    assert clone.git("diff", "--name-only", "--diff-filter=U") == "pool.ini"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("try", "nothing", "--onto", "1.x"), "no commit or branch named `nothing`"),
        (("try", "main", "--onto=--all"), "no commit or branch named `--all`"),
        (("run", "https://example.com/acme/app/pull/41"), "GITHUB_SERVER_URL"),
        (("run", "acme/app#7"), "no pull request #7"),
        (("run", "acme/app#41"), "has no backport label"),
    ],
)
def test_an_error_exits_2_with_one_line(world, args, words):
    world.merged(labels=())

    code, out, err = backport(world.git, *args, "--json", **on_github(world.hub))

    assert code == 2 and words in err and len(err.splitlines()) == 1
    assert words in json.loads(out)["error"]


def test_run_needs_a_token(world):
    code, _, err = backport(world.git, "run", "acme/app#41", GITHUB_SERVER_URL=world.hub.url)

    assert code == 2 and "GH_TOKEN" in err


def test_run_does_the_main_job(world):
    world.git.commit("2.x", DRIFT)
    world.merged(labels=())
    url, env = f"{world.hub.url}/acme/app/pull/41/files", on_github(world.hub)

    code, out, _ = backport(world.git, "run", url, "--to", "1.x", "--dry-run", **env)
    assert (code, world.writes()) == (0, []) and "Applies cleanly" in out

    code, out, _ = backport(world.git, "run", "acme/app#41", "--to", "1.x, 2.x", "--json", **env)
    opened, conflicted = json.loads(out)["targets"]
    assert (code, opened["status"], opened["pull_number"]) == (1, "open", world.backport().number)
    assert (conflicted["status"], conflicted["conflicts"]) == ("conflicted", ["pool.ini"])


def test_help_and_version(history):
    assert "try" in backport(history, "--help")[1]
    assert backport(history, "--version")[1].startswith("backport 1.")


def test_run_updates_the_actions_report(world):
    source = world.merged()
    world.on(source)
    world.hub.tokens["personal"] = Account("maintainer")
    env = on_github(world.hub) | {"GH_TOKEN": "personal"}

    backport(world.git, "run", "--to", "2.x", "acme/app#41", **env)

    assert "is open" in row(source, "2.x") and len(source.comments) == 1
