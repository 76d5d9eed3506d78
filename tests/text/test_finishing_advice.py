"""The ways to finish that a conflict's report offers."""

import re

import pytest

from backport.text.blocks import markdown
from backport.text.recipes import with_our_command
from tests.world import DRIFT, FIX, bash_blocks, report

BRANCH = "backport-41-to-1.x"


@pytest.fixture(params=["comment", "draft"])
def advice(world, request):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, expect=1, on_conflict=request.param)
    return report(source)


def test_our_command_comes_first_and_git_is_folded(advice):
    before, _, folded = advice.partition("<summary>With git alone</summary>")

    assert re.search(r"```\w+\n(.*)", before)[1] == "backport pick 41 --to 1.x"
    assert not bash_blocks(before) and len(bash_blocks(folded)) == 2
    assert f"`git push origin {BRANCH}`" in folded


def test_the_git_commands_use_a_named_branch_and_refuse_markers(world, advice):
    clone, pushed = world.clone(), world.git.tip(BRANCH)
    start, finish = bash_blocks(advice)
    world.paste(clone, start)

    refused = world.paste(clone, finish)
    assert refused.returncode == 1 and b"Remove these conflict markers" in refused.stdout
    assert world.git.tip(BRANCH) == pushed

    clone.write(FIX)
    assert world.paste(clone, finish).returncode == 0
    assert clone.git("branch", "--show-current") == BRANCH
    assert world.git.read(BRANCH, "pool.ini") == FIX["pool.ini"]


def test_the_git_commands_leave_a_branch_with_other_commits(world, advice):
    clone = world.clone()
    clone.branch(BRANCH, "origin/1.x")
    mine = clone.commit(BRANCH, {"mine": "1\n"})

    refused = world.paste(clone, bash_blocks(advice)[0])

    assert b"with other commits" in refused.stdout and clone.tip(BRANCH) == mine


def test_the_install_line_names_the_repository_that_the_action_came_from(monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "http://127.0.0.1")
    monkeypatch.setenv("GITHUB_ACTION_REF", "v1")
    monkeypatch.setenv("GITHUB_ACTION_REPOSITORY", "acme/backport")
    assert "`pipx install git+http://127.0.0.1/acme/backport@v1`" in markdown(with_our_command(""))

    monkeypatch.delenv("GITHUB_ACTION_REPOSITORY")
    assert "`pipx install .` in a clone" in markdown(with_our_command(""))
