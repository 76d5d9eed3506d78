"""Which stories start each shipped and generated workflow, by GitHub's own parser and evaluator.

Needs Node.js, and their packages in the folder `$OCTOKIT`. They do not match an event against
`on:`, so `is_triggered` does that.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest
import yaml

from backport.cli.init import propose_supported, workflow_text
from backport.formats.patterns import matches
from tests.standin.runner import ROOT

APP = "acme-backports[bot]"
REPORT = "<!-- backport:report v1 -->"
OURS = 'Backport of #41.\n\n<!-- backport:pull v1 {"source": "acme/app#41"} -->'


def account(login):
    return {"login": login, "type": "Bot" if login.endswith("[bot]") else "User"}


def pull(action, label=None, state="open", by="maintainer", author="contributor", **fields):
    described = {
        "state": "open" if state == "open" else "closed",
        "merged": state == "merged",
        "user": account(author),
        "body": None,
        "base": {"ref": "main"},
        "labels": [{"name": label}] if label and action != "unlabeled" else [],
    }
    event = {"action": action, "pull_request": described | fields, "sender": account(by)}
    is_about_it = action.endswith("labeled")
    return "pull_request_target", event | ({"label": {"name": label}} if is_about_it else {})


def backport(action, by, label=None, state="open", author=APP):
    return pull(action, label, state, by, author, body=OURS, base={"ref": "1.x"})


def comment(body, by="maintainer", on_a_pull=True):
    issue = {"pull_request": {"url": "x"}} if on_a_pull else {"number": 1}
    event = {"action": "created", "comment": {"body": body}, "issue": issue}
    return "issue_comment", event | {"sender": account(by)}


def push(ref, by="maintainer"):
    return "push", {"ref": f"refs/{ref}", "sender": account(by)}


COMMANDS = {
    "a command": comment("/backport 1.x"),
    "a command in capitals, after a remark": comment("Thanks!\r\n/Backport done 1.x"),
    "a command below a quote of our report": comment(f"> {REPORT}\n\n/backport skip 1.x"),
}
PUSHES = {
    "a merge or a plain revert on the default branch": push("heads/main"),
    "a push to a release branch": push("heads/1.x"),
    "a backport that merges by itself": push("heads/2.x", APP),
}
PULLS = {
    "a new pull request, for default labels or a welcome": pull("opened"),
    "a bot's new pull request": pull("opened", by="dependabot[bot]", author="dependabot[bot]"),
    "a preview for a built-in label": pull("labeled", "Needs Backport to 1.x"),
    "a preview after a push, for a mapped label": pull("synchronize", "ship"),
    "a preview for a milestone": pull("milestoned"),
    "a preview for a label that was removed": pull("unlabeled", "backport 1.x"),
    "a merge with a built-in label": pull("closed", "backport 1.x", "merged"),
    "a merge with a mapped label": pull("closed", "ship", "merged"),
    "a merge with no label, such as a repair or a revert": pull("closed", state="merged"),
    "a late built-in label": pull("labeled", "backport 1.x", "merged"),
    "a late mapped label": pull("labeled", "v2.4.0", "merged"),
    "a late label from a bot": pull("labeled", "ship", "merged", by="labeler[bot]"),
    "a late skip label of the project's own": pull("labeled", "hold", "merged"),
    "a mapped label that is removed late": pull("unlabeled", "ship", "merged"),
    "a late milestone": pull("milestoned", state="merged"),
    "a milestone that is removed late": pull("demilestoned", state="merged"),
    "a backport opened by hand": pull("opened", base={"ref": "1.x"}),
    "a backport opened from a terminal": backport("opened", "ann", author="ann"),
    "a person's push to our backport": backport("synchronize", "maintainer"),
    "another bot's push to our backport": backport("synchronize", "autofix[bot]"),
    "a push by the person whose token we use": backport("synchronize", "ann", author="ann"),
    "our backport merges by itself": backport("closed", APP, state="merged"),
    "our backport is closed": backport("closed", "maintainer", state="closed"),
    "our backport is reopened": backport("reopened", "maintainer"),
}
AUDITS = {"the schedule": ("schedule", {}), "a dispatch": ("workflow_dispatch", {})}
CHECKS = {
    "a failed workflow": (
        "workflow_run",
        {"action": "completed", "workflow_run": {"conclusion": "failure"}},
    ),
    "a failed check": (
        "check_run",
        {"action": "completed", "check_run": {"conclusion": "failure"}},
    ),
    "a failed status": ("status", {"state": "failure"}),
}
NOISE = {
    "our report": comment(f"{REPORT}\nComment `/backport skip 1.x`.", APP),
    "our note, under a personal token": comment("<!-- backport:note v1 a -->\n`/backport`", "ann"),
    "a command on an issue": comment("/backport 1.x", on_a_pull=False),
    "a comment with no command": comment("Should we backport this?"),
    "our push of a backport": push("heads/backport-41-to-1.x", APP),
    "our opening of it": backport("opened", APP),
    "our label on it": backport("labeled", APP, "backport"),
    "our refresh of it": backport("synchronize", APP),
    "an unrelated label on an open pull request": pull("labeled", "bug"),
    "its removal": pull("unlabeled", "bug"),
    "an unrelated label beside a request": pull(
        "labeled", "bug", labels=[{"name": "backport 1.x"}]
    ),
    "a push to a topic branch": push("heads/topic"),
    "a tag": push("tags/1.x"),
    "a check that passed": (
        "check_run",
        {"action": "completed", "check_run": {"conclusion": "success"}},
    ),
    "a status that is pending": ("status", {"state": "pending"}),
}
STORIES = COMMANDS | PUSHES | PULLS | AUDITS | CHECKS | NOISE
USUAL = {*COMMANDS, *PUSHES, *PULLS, *AUDITS}
PROMISES = {
    "minimal.yml": USUAL,
    "everything.yml": {*USUAL, *CHECKS},
    "push-only.yml": {*COMMANDS, *PUSHES},
    "audit.yml": {*AUDITS},
    "release-gate.yml": {"a dispatch"},
}


@pytest.fixture(scope="module")
def evaluate(tmp_path_factory):
    """The parser imports JSON in a way that Node.js refuses, so it is bundled first."""
    modules, bundle = Path(os.environ["OCTOKIT"], "node_modules"), tmp_path_factory.mktemp("js")
    bundling = [modules / ".bin/esbuild", ROOT / "tests/evaluate_workflows.mjs", "--bundle"]
    bundling += ["--format=esm", "--external:node:fs", f"--outfile={bundle}/main.mjs"]
    subprocess.run(bundling, env=os.environ | {"NODE_PATH": str(modules)}, check=True)

    def run(workflow, contexts, step=None):
        asked = [{"workflow": workflow, "step": step, "contexts": each} for each in contexts]
        command = ["node", bundle / "main.mjs"]
        return json.loads(subprocess.check_output(command, input=json.dumps(asked), text=True))

    return run


def is_triggered(workflow, name, event):
    triggers = yaml.load(workflow, yaml.BaseLoader)["on"]
    if name not in triggers:
        return False
    if name == "push":
        _, kind, branch = event["ref"].split("/", 2)
        return kind == "heads" and matches(triggers[name]["branches"], branch)
    return "action" not in event or event["action"] in triggers[name]["types"]


def started(evaluate, workflow, stories):
    repository = {"repository": {"default_branch": "main"}}
    events = [{"event_name": name, "event": event | repository} for name, event in stories.values()]
    passed = evaluate(workflow, [{"github": event} for event in events])
    return {
        story
        for story, passes in zip(stories, passed, strict=True)
        if passes and is_triggered(workflow, *stories[story])
    }


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.yml")), ids=lambda path: path.name)
def test_an_example_starts_for_what_it_promises_and_nothing_else(evaluate, path):
    assert started(evaluate, path.read_text(), STORIES) == PROMISES[path.name]


@pytest.mark.parametrize(
    ("default", "releases"),
    [
        ("main", ["1.x", "2.x"]),
        ("master", ["release/v3.9", "release/v3.10", "stable"]),
        ("4.0", ["3.10"]),
        ("c++", []),
    ],
)
def test_so_does_a_generated_workflow(evaluate, default, releases):
    supported = propose_supported(dict.fromkeys([default, *releases], 1), default)
    pushes = {name: push(f"heads/{name}") for name in (default, *releases)}
    stories = {name: story for name, story in STORIES.items() if name not in PUSHES} | pushes
    stories |= {f"ours for {name}": push(f"heads/backport-41-to-{name}", APP) for name in releases}

    workflow = workflow_text("acme/backport@v1", default, supported)

    assert started(evaluate, workflow, stories) == USUAL - {*PUSHES} | {*pushes}


def test_the_gate_refuses_on_either_count(evaluate):
    refuses = {
        ("0", "0", False): False,
        ("2", "0", False): True,
        ("0", "1", False): True,
        ("0", "1", True): False,
        ("1", "1", True): True,
        ("unknown", "unknown", True): True,
    }
    contexts = [
        {
            "steps": {"audit": {"outputs": {"outstanding": outstanding, "suggested": suggested}}},
            "inputs": {"despite_suggestions": despite},
        }
        for outstanding, suggested, despite in refuses
    ]
    gate = (ROOT / "examples/release-gate.yml").read_text()

    assert evaluate(gate, contexts, step=1) == list(refuses.values())


def test_the_owners_trial_starts_only_by_hand(evaluate):
    trial = (ROOT / ".github/workflows/live-trial.yml").read_text()

    assert started(evaluate, trial, STORIES) == {"a dispatch"}
