"""The installed command does its main job outside the checkout. Needs the package index."""

import json
import subprocess
import sys

import pytest

from tests.cli.people import ADAPTED, WORKFLOW, Person, workflow
from tests.cli.test_batches import in_a_terminal, patch_release
from tests.standin.runner import ROOT
from tests.terminal import backport, on_github
from tests.world import DRIFT


def installed(folder, origin):
    url = f"git+{ROOT.as_uri()}"
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if origin == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, url], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    what = next(folder.glob("*.whl")) if origin == "wheel" else url
    subprocess.run([*pip, "--python", folder / "venv/bin/python", "install", what], check=True)
    assert not list((folder / "venv").glob("lib/*/site-packages/tests"))
    return (str(folder / "venv/bin/backport"),)


@pytest.fixture(scope="module", params=["wheel", "git"])
def command(request, tmp_path_factory):
    return installed(tmp_path_factory.mktemp("installed"), request.param)


@pytest.mark.parametrize("login", ["maintainer", "contributor"])
def test_the_installed_command_makes_a_patch_release(world, command, login):
    patch_release(world, Person(world, login, command=command), "squash")


def test_the_installed_command_shows_the_checklist(world, command):
    world.merged()
    terminal = in_a_terminal(Person(world, command=command), "pick")

    terminal.expect_exact("#41 Fix the pool")
    terminal.send("\r")
    terminal.expect_exact("/pull/42")

    assert terminal.wait() == 0 and world.backport()


def test_the_installed_command_backports(world, history, command):
    world.merged()

    code, _, _ = backport(history, "run", "acme/app#41", command=command, **on_github(world.hub))
    _, out, _ = backport(world.git, "try", "main", "--onto", "2.x", "--json", command=command)

    assert code == 0 and world.backport()
    assert json.loads(out)["status"] == "applied"

    world.git.commit("2.x", DRIFT)
    world.git.commit("main", {WORKFLOW: workflow(pull_title="Port ${pull_number}")})
    me = Person(world, "contributor", command=command)
    before = me.state()
    me.run("pick", "41", "--to", "2.x", expect=1)
    me.run("abort")
    assert me.state() == before

    assert "backport continue" in me.run("pick", "41", "--to", "2.x", expect=1)
    me.write(ADAPTED)
    me.run("continue")
    assert world.backport("2.x").fork == "contributor/app"
    assert world.backport("2.x").title == "Port 41"
