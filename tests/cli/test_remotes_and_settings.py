"""Finding the project, the fork, the token and the workflow's settings."""

import os

import pytest

from backport.git.own.remotes import repository_at
from backport.model.github import Server
from tests.cli.people import ADAPTED, BRANCH, WORKFLOW, Person, workflow
from tests.terminal import backport
from tests.world import DRIFT, World, row


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://hub.example/acme/app", "acme/app"),
        ("https://me:secret@HUB.example/acme/app.git/", "acme/app"),
        ("git@hub.example:acme/app.git", "acme/app"),
        ("ssh://git@ssh.hub.example:443/acme/app.git", "acme/app"),
        ("work:acme/app", "acme/app"),
        ("git@other.example:acme/app.git", ""),
        ("https://hub.example.other.example/acme/app", ""),
        ("/home/me/acme/app", ""),
    ],
)
def test_only_addresses_on_the_server_name_a_repository(url, name):
    server = Server.from_environment({"GITHUB_SERVER_URL": "https://hub.example"})

    assert repository_at(url, server) == name


@pytest.mark.parametrize("upstream", [True, False])
def test_a_contributor_pushes_to_their_fork(world, upstream):
    world.git.commit("1.x", DRIFT)
    me = Person(world, "contributor", upstream)
    source = world.merged()
    world.on(source, expect=1)

    me.run("pick", "41", expect=1)
    me.write(ADAPTED)
    me.run("continue")

    assert world.backport().fork == "contributor/app" and not world.git.tip(BRANCH)
    assert me.fork.git.read(BRANCH, "pool.ini") == ADAPTED["pool.ini"]
    world.on(world.backport(), "opened")
    assert "#42" in row(source, "1.x") and len(world.backports()) == 1


def test_a_contributor_cannot_finish_our_draft_and_opens_their_own(world):
    world.git.commit("1.x", DRIFT)
    world.on(world.merged(), expect=1, on_conflict="draft")
    me, marked = Person(world, "contributor"), world.git.tip(BRANCH)

    me.run("pick", "41", expect=1)
    me.write(ADAPTED)
    me.run("continue")

    _, theirs = world.backports()
    assert theirs.fork and "the draft #42" in theirs.body and world.git.tip(BRANCH) == marked


def test_someone_with_no_fork_hears_so_before_any_work(world):
    world.merged()
    me = Person(world)
    world.repo.roles["maintainer"] = "read"
    before = me.state()

    assert "no fork of yours" in me.run("pick", "41", expect=2)
    assert me.state() == before


def test_a_writer_can_choose_their_fork_by_its_remote(world):
    world.merged()
    me = Person(world, "contributor")
    world.repo.roles["contributor"] = "write"

    me.run("pick", "41", "--to", "1.x", "--remote", "origin")
    me.run("pick", "41", "--to", "2.x")

    assert [world.backport(base).fork for base in ("1.x", "2.x")] == ["contributor/app", None]


def test_an_ssh_remote_is_used_and_the_token_comes_from_gh(world, tmp_path):
    world.merged()
    me, tools = Person(world), tmp_path / "tools"
    tools.mkdir()
    scripts = {
        "gh": f'test "$*" = "auth token --hostname {world.hub.url[7:]}" && echo {me.token}',
        "local-ssh": f'cd {world.hub.folder} && exec sh -c "$(echo "$2" | sed s/.git//)"',
    }
    for name, script in scripts.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    me.git("remote", "set-url", "origin", "git@127.0.0.1:acme/app.git")
    me.git("config", "core.sshCommand", "local-ssh")
    me.git("config", "ssh.variant", "simple")
    world.hub.requests.clear()

    me.run("pick", "41", GH_TOKEN="", PATH=f"{tools}:{os.environ['PATH']}")

    assert world.backport() and not any(request.is_git for request in world.hub.requests)


def test_another_repository_is_reached_only_by_flag(world):
    other = World(world.hub, "acme/stable")
    world.git.commit("main", {WORKFLOW: workflow(target_repository="acme/stable")})
    world.merged()
    world.repo.private = True
    me, flag = Person(world), ("--target-repository", "acme/stable")

    assert "--allow-public-target" in me.run("pick", "41", *flag, expect=2)
    assert "Passed over `target_repository`" in me.run("pick", "41")
    assert world.backports() and not other.backports()
    me.run("pick", "41", *flag, "--allow-public-target", "--branch-name", "stable-41")

    assert "Backport of acme/app#41" in other.backport().body


def test_the_workflow_on_the_default_branch_gives_only_the_shared_settings(world, chat):
    me = Person(world)
    settings = workflow(
        label_map="'ship -> 1.10'",
        branch_name="bp/${target_branch}/${pull_number}",
        pull_title="${pull_title} for ${target_branch}",
        pull_description="${{ vars.TEXT }}",
        add_labels="ported",
        conflict_paths="'VERSION -> keep-target'",
        git_committer_name="robot",
        auto_merge_enabled="true",
        resolver_url=chat.url,
        resolver_model="small",
    )
    world.git.commit("main", {WORKFLOW: settings, ".github/workflows/ci.yml": "on: push\n"})
    world.git.branch("1.10", "1.x")
    world.git.commit("1.10", DRIFT)
    world.merged(ADAPTED | {"VERSION": "later\n"}, labels=["ship"])

    assert "Passed over `pull_description`" in me.run("pick", "41", expect=1)
    assert (me.read("VERSION"), chat.calls) == ("1.x\n", [])
    me.write(ADAPTED)
    me.run("continue")

    made = world.backport("1.10")
    assert (made.head, made.title, made.labels) == (
        "bp/1.10/41",
        "Fix the pool for 1.10",
        ["ported"],
    )
    assert "was **left out**" in made.body and not made.auto_merge
    assert world.git.git("log", "-1", "--format=%cn", made.head) == "maintainer"


def test_one_of_several_workflows_is_chosen_and_flags_win(world):
    files = {f".github/workflows/{name}.yml": workflow(branch_name=name) for name in ("a", "b")}
    world.git.commit("main", files)
    world.merged(labels=())
    me = Person(world)

    def branch(*flags):
        return me.targets("pick", "41", "--to", "1.x", "--dry-run", *flags)[0]["branch"]

    assert "--workflow FILE" in me.run("pick", "41", expect=2)
    assert branch("--workflow", "b.yml") == "b"
    assert branch("--workflow", ".github/workflows/a.yml", "--branch-name", "mine") == "mine"
    me.run("run", "acme/app#41", "--to", "1.x", "--workflow", "a.yml")
    me.run("run", "acme/app#41", "--to", "2.x")
    assert [world.backport(base).head for base in ("1.x", "2.x")] == ["a", "backport-41-to-2.x"]


@pytest.mark.parametrize(
    "words", [("pick", "41"), ("run", "acme/app#41", "--workflow", "backport")]
)
def test_without_to_the_workflows_target_branches_apply(world, words):
    world.git.commit("main", {WORKFLOW: workflow(target_branches="'*.x !1.x'")})
    world.merged(labels=())

    assert [each["target"] for each in Person(world).targets(*words, "--dry-run")] == ["2.x"]


@pytest.mark.parametrize(
    ("login", "remote"), [("contributor", "upstream"), ("maintainer", "origin")]
)
def test_a_remote_whose_push_address_is_disabled_is_never_pushed_to(world, login, remote):
    world.merged()
    me = Person(world, login)
    world.repo.roles[login] = "write"
    me.git("remote", "set-url", "--push", remote, "no_push")

    me.run("pick", "41", expect=0 if me.fork else 2)

    assert not world.git.tip(BRANCH) and (not me.fork or me.fork.git.tip(BRANCH))


def test_a_fork_in_the_same_organisation_is_named_in_head_repo(world):
    world.merged()
    me, hub = Person(world, "contributor"), world.hub
    me.fork.name = "acme/app-staging"
    hub.repos[me.fork.name] = hub.repos.pop("contributor/app")
    me.git("remote", "set-url", "origin", f"{hub.url}/{me.fork.name}.git")

    me.run("pick", "41")

    (asked,) = (r.json for r in hub.requests if r.is_write and r.path.endswith("/pulls"))
    assert asked["head_repo"] == "acme/app-staging"


def test_the_server_is_asked_for_branches_alone(world, tmp_path):
    world.merged()

    Person(world).run("pick", "41", "--dry-run", GIT_TRACE_PACKET=tmp_path / "packets")

    packets = (tmp_path / "packets").read_text(errors="replace")
    assert "refs/heads/1.x" in packets and "refs/pull/" not in packets


def test_a_git_that_is_too_old_is_named(history, tmp_path):
    (tmp_path / "git").write_text("#!/bin/sh\necho git version 2.34.1\n")
    (tmp_path / "git").chmod(0o755)

    said = backport(history, "pick", "41", PATH=f"{tmp_path}:{os.environ['PATH']}")

    assert said == (2, "", "backport: This needs git 2.38 or later, and yours is 2.34.\n")
