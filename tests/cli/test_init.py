"""`backport init` writes a workflow that works, and `--check` says what would not."""

import json

import pytest
import yaml

from backport.cli.init import propose_supported, workflow_text
from backport.cli.project import Project
from backport.cli.setup_checks import check_setup
from backport.config.workflows import read_settings
from backport.model.github import Repository, Server
from tests.cli.people import WORKFLOW, Person
from tests.standin.runner import ROOT, Event
from tests.terminal import backport

ACTION = ("--action", "acme/backport@v1")
MINIMAL = (ROOT / "examples/minimal.yml").read_text().replace("OWNER", "acme")
YEAR = 366 * 24 * 3600


def problems(text):
    project = Project(Server("", "", ""), Repository("acme/app"), None, None, (), None)
    found = read_settings({WORKFLOW: text.replace("OWNER", "acme").encode()})
    return check_setup(found, project, ["main", "1.x", "2.x"]).problems


def with_input(line, text=MINIMAL):
    return f"{text}          {line}\n"


def test_the_command_writes_the_workflow_that_the_readme_shows():
    assert (ROOT / "backport/cli/workflow.yml").read_text().replace("OWNER", "acme") == MINIMAL


@pytest.mark.parametrize(
    ("branches", "proposed"),
    [
        ("1.x 2.x backport-41-to-1.x fix-123 123 dependabot/npm/a-1.2", "[0-9]+.x"),
        ("release/v3.9 release/v3.10 stable release-notes", "release/v[0-9]+.[0-9]+ stable"),
        ("7-1-stable 8-0-stable", "[0-9]+-[0-9]+-stable"),
        ("3.9:old 3.10 3.11", "3.10 3.11"),
        ("v1:old topic", ""),
    ],
)
def test_the_supported_branches_are_proposed_from_names_and_dates(branches, proposed):
    dates = {n.removesuffix(":old"): YEAR if ":" in n else 2 * YEAR for n in branches.split()}

    assert propose_supported(dates | {"main": 2 * YEAR}, "main") == proposed.split()


def test_a_default_branch_with_a_version_is_not_proposed():
    assert propose_supported({"11.x": 1, "12.x": 1}, "12.x") == ["11.x"]


def test_a_version_stays_text():
    workflow = yaml.safe_load(workflow_text("a/b@v1", "4.0", ["3.10"]))

    assert workflow[True]["push"]["branches"] == ["4.0", "3.10"]
    assert workflow["jobs"]["backport"]["steps"][0]["with"]["supported_branches"] == "3.10"


def test_what_init_writes_backports_and_audits_and_is_never_overwritten(world):
    world.repo.labels.append("Backport-2.x")
    me = Person(world)

    said = me.run("init", *ACTION)

    assert "'backport 1.x'" in said and "2.x'" not in said and "pull_request_target" in said
    text = me.read(WORKFLOW)
    (step,) = yaml.safe_load(text)["jobs"]["backport"]["steps"]
    assert step["uses"] == "acme/backport@v1" and world.writes() == []
    assert "Nothing was found" in me.run("init", "--check")
    assert "exists already" in me.run("init", "--action", "a/b@v2", expect=2)
    assert me.read(WORKFLOW) == text

    world.git.commit("main", {WORKFLOW: text})
    world.on(world.merged(), **step["with"])
    job = world.run(Event("schedule", world.repo, {}), **step["with"])
    assert world.backport() and job.outputs["outstanding"] == "1"


def test_init_needs_no_token_and_keeps_a_file_that_is_not_ours(world):
    clone = world.clone()

    assert backport(clone, "init", "--action", "acme")[0] == 2
    clone.write({WORKFLOW: "name: Mine\n"})
    assert backport(clone, "init", *ACTION)[0] == 2
    assert (clone.path / WORKFLOW).read_text() == "name: Mine\n"
    (clone.path / WORKFLOW).unlink()
    (clone.path / WORKFLOW).with_name(".#ci.yml").symlink_to("an editor's lock")
    code, out, _ = backport(clone, "init", "--json")

    answer = json.loads(out)
    assert (code, answer["supported_branches"]) == (0, ["[0-9]+.x"])
    assert answer["labels"] == ["backport 1.x", "backport 2.x"]
    assert "placeholder" in answer["problems"][0]


def test_the_check_reads_the_repositorys_labels_and_settings_and_changes_nothing(world):
    world.git.commit("main", {WORKFLOW: with_input("auto_merge_enabled: true")})
    world.repo.labels += ["backport 1.x", "backport 9.x", "backport-failed", "backport-auto-merge"]
    world.repo.actions_may_open_pulls = False
    world.repo.switches["allow_auto_merge"] = False
    me = Person(world)
    before = me.state()

    as_a_writer = json.loads(me.run("init", "--check", "--json", expect=1))
    world.repo.roles["maintainer"] = "admin"
    label, pulls, auto_merge = json.loads(me.run("init", "--check", "--json", expect=1))["problems"]

    assert (
        "`backport 9.x`" in label and "create and approve" in pulls and "auto-merge" in auto_merge
    )
    assert as_a_writer["problems"] == [label, auto_merge]
    assert "create and approve" in as_a_writer["notes"][0]
    assert me.state() == before and world.writes() == []


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*.yml")), ids=lambda path: path.name)
def test_the_examples_pass_the_check(example):
    assert problems(example.read_text()) == []


OLD_IF = (
    "    if: contains(toJSON(github.event.pull_request.labels.*.name), 'backport')\n    x: >-\n"
)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("on: push\n", "Run `backport init`"),
        (MINIMAL.replace("      issues: write\n", ""), "`audit_issue` needs `issues: write`"),
        (MINIMAL.replace("contents: write", "contents: read"), "needs `contents: write`"),
        (MINIMAL.replace(", closed]", "]").replace("push:", "create:"), "type `closed`"),
        (MINIMAL.replace("schedule:", "a:").replace("workflow_dispatch:", "b:"), "`schedule`"),
        (with_input("welcome_comment: Hi").replace("[opened, ", "["), "type `opened`"),
        (with_input("label_map: 'milestone: 1 -> 1.x'").replace(" milestoned,", ""), "milestoned"),
        (with_input("nudge_failed_checks: true"), "`workflow_run`"),
        (with_input("label_map: lts -> 1.x").replace("    if: >-\n", OLD_IF), "`if:`"),
        (with_input("label_map: lts -> 0.x"), "`label_map` names `0.x`"),
        (with_input("supported_branches: release/*"), "names `release/*`"),
        (with_input("default_labels: backport 3.x"), "`backport 3.x` names `3.x`"),
        (with_input("on_conflict: ask"), "must be `comment` or `draft`"),
        (with_input("pull_title: '{{ title }}'"), "Write `${pull_title}`"),
        (with_input("labelmap: x"), "`labelmap`"),
    ],
    ids=lambda value: value[:30] if len(value) < 60 else "",
)
def test_the_check_names_what_will_not_work(text, words):
    (problem,) = problems(text)

    assert words in problem


def test_another_token_needs_no_permissions_in_the_workflow():
    text = MINIMAL.replace(": write", ": none")

    assert len(problems(text)) == 3
    assert problems(with_input("github_token: ${{ secrets.APP }}", text)) == []
