"""The workflows that run scripts of their own, played step by step against the stand-in."""

import os
import re
import shlex

import pytest
import yaml

from tests.cli.people import WORKFLOW, workflow
from tests.standin.runner import ROOT, Event
from tests.standin.server import TOKEN
from tests.terminal import COMMAND


def play(world, path, ref="main", tools=(), **inputs):
    """As the runner would, but for `if:`, which `tests/workflows_check.py` evaluates."""
    described = yaml.load((ROOT / path).read_text(), yaml.BaseLoader)
    (job,) = described["jobs"].values()
    known = {f"inputs.{name}": text for name, text in inputs.items()}
    known |= {"github.token": TOKEN, "github.run_id": "7", "github.run_attempt": "1"}

    def filled(block):
        def value(expression):
            return known.get(expression[1], "")

        return {name: re.sub(r"\$\{\{ (.*?) \}\}", value, text) for name, text in block.items()}

    hub, clone, log, failed = world.hub, world.clone(), "", False
    clone.git("switch", ref)
    clone.git("remote", "set-url", "origin", f"{hub.url}/{world.repo.name}.git")
    (folder := hub.folder / "runner").mkdir()
    for name, script in dict(tools).items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    env = filled(described.get("env", {}))
    known |= {f"env.{name}": text for name, text in env.items()}
    env |= {
        "PATH": f"{folder}:{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT),
        "RUNNER_TEMP": str(folder),
        "GITHUB_OUTPUT": str(folder / "output"),
        "GITHUB_REPOSITORY": world.repo.name,
        "GITHUB_SERVER_URL": hub.url,
        "GITHUB_API_URL": f"{hub.url}/api/v3",
        "GH_ENTERPRISE_TOKEN": TOKEN,  # the stand-in is not github.com
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": "http.extraHeader",
        "GIT_CONFIG_VALUE_0": f"Authorization: Bearer {TOKEN}",
    }
    for step in job["steps"]:
        if step.get("if") != "always()" and (failed or "if" in step):
            continue
        if "run" in step:
            (folder / "output").write_text("")
            script = step["run"].replace(" scripts/", f" {ROOT}/scripts/")
            done = clone.run("bash", "-ec", script, env=env | filled(step.get("env", {})))
            log, failed = log + done.stderr.decode(), failed or done.returncode != 0
            outputs = dict(re.findall(r"(\w+)=(.*)", (folder / "output").read_text()))
        elif "checkout" not in step["uses"]:
            event = Event("workflow_dispatch", world.repo, {"inputs": inputs})
            outputs = world.run(event, **filled(step["with"])).outputs
        else:
            continue
        known |= {f"steps.{step.get('id')}.outputs.{name}": text for name, text in outputs.items()}
    return failed, log, known


@pytest.fixture
def trial(world):
    world.git.commit("main", {".github/workflows/ci.yml": "on: push\n"})
    world.git.commit("main", {".github/workflows/ci.yml": "on: pull_request\n"})
    world.git.branch("trial-7-10/old")
    bystander, branches = world.repo.propose({"a": "a\n"}), world.git.branches()

    yield lambda **inputs: play(world, ".github/workflows/live-trial.yml", **inputs)[:2]

    assert world.git.branches() == branches
    assert [pull for pull in world.repo.pulls.values() if pull.state == "open"] == [bystander]


def test_the_live_trial_passes_and_leaves_nothing(world, trial):
    failed, log = trial()

    assert not failed and "Confirmed: the default token may push" in log, log
    assert "Confirmed: the report says that it arrived" in log


def test_the_live_trial_fails_and_cleans_up_if_the_backports_push_is_refused(world, trial):
    refusal = "refusing to allow a GitHub App to create or update workflow without permission"
    world.git.hook("update", f'case "$1" in */backport-*) echo "{refusal}"; exit 1;; esac')

    failed, log = trial(old_branch="1.x")

    assert failed and "It is not so that the default token may push" in log, log


def test_the_gate_releases_what_it_audited_with_the_originals_in_its_notes(world):
    world.git.commit("main", {WORKFLOW: workflow()})
    world.git.git("tag", "v1.0.0", "1.x")
    world.on(world.merged())
    world.backport().merge()
    tools = {
        "pipx": "true",
        "backport": f'exec {shlex.join(COMMAND)} "$@"',
        "gh": 'echo "$@" >&2; cat "$RUNNER_TEMP/notes.md" >&2',
    }
    inputs = {"branch": "1.x", "tag": "v1.0.1", "latest": "false"}

    failed, log, known = play(world, "examples/release-gate.yml", "1.x", tools, **inputs)

    counts = [known[f"steps.audit.outputs.{name}"] for name in ("outstanding", "suggested")]
    assert not failed and counts == ["0", "0"], log
    assert f"release create v1.0.1 --target {world.git.tip('1.x')} --latest=false" in log
    assert "#41" in log and "contributor" in log and "[bot]" not in log
