"""The installed command does its main job outside the checkout. Needs the package index."""

import json
import subprocess
import sys

import pytest

from tests.cli.people import ADAPTED, WORKFLOW, Person, workflow
from tests.standin.runner import ROOT
from tests.terminal import backport, on_github
from tests.world import DRIFT


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_command_backports(world, history, tmp_path, origin):
    url = f"git+{ROOT.as_uri()}"
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if origin == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, url], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    what = next(tmp_path.glob("*.whl")) if origin == "wheel" else url
    subprocess.run([*pip, "--python", tmp_path / "venv/bin/python", "install", what], check=True)
    command = (str(tmp_path / "venv/bin/backport"),)
    world.merged()

    code, _, _ = backport(history, "run", "acme/app#41", command=command, **on_github(world.hub))
    _, out, _ = backport(world.git, "try", "main", "--onto", "2.x", "--json", command=command)

    assert code == 0 and world.backport()
    assert json.loads(out)["status"] == "applied"
    assert not list((tmp_path / "venv").glob("lib/*/site-packages/tests"))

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
