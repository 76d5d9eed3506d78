"""Plays the Actions runner: makes events, and runs the real entry point on them."""

import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import yaml

from tests.standin.forked import Forked, run_action
from tests.standin.server import TOKEN
from tests.standin.state import Repo, now

ROOT = Path(__file__).parents[2]
ENTRYPOINT = (sys.executable, "-I", str(ROOT / "entrypoint.py"))


@dataclass
class Event:
    name: str
    repo: Repo
    payload: dict
    sender: str = "maintainer"


def pull_event(hub, pull, action="closed", label=None, name="pull_request_target", by="maintainer"):
    payload = {"action": action, "number": pull.number, "pull_request": hub.shapes.pull(pull)}
    del payload["pull_request"]["merge_commit_sha"]  # newer payloads may lack it
    return Event(name, pull.repo, payload | ({"label": {"name": label}} if label else {}), by)


def push_event(repo, before, branch="main"):
    after = repo.git.tip(branch)
    commits = [
        {"id": c, "message": repo.git.message(c)} for c in repo.git.commits(before, after)[:20]
    ]
    payload = {"ref": f"refs/heads/{branch}", "before": before, "after": after, "commits": commits}
    return Event("push", repo, payload | {"head_commit": {"id": after, "timestamp": now()}})


def comment_event(hub, pull, body, by="maintainer"):
    comment = hub.shapes.comment(pull.comment(body, by), pull)
    issue = hub.shapes.issue(pull) | {"pull_request": {"url": hub.url}}
    return Event(
        "issue_comment", pull.repo, {"action": "created", "issue": issue, "comment": comment}, by
    )


@cache
def declared_inputs(action=ROOT / "action.yml"):
    inputs = yaml.safe_load(action.read_text())["inputs"]
    return {name: about.get("default", "") for name, about in inputs.items()}


class Job:
    """One run, in a folder of its own. Inputs that are not given get action.yml's defaults."""

    def __init__(self, hub, event, inputs=None, action=ROOT / "action.yml"):
        self.folder = Path(tempfile.mkdtemp(dir=hub.folder, prefix="job-"))
        for name in ("workspace", "home", "tmp"):
            (self.folder / name).mkdir()
        for name in ("output", "summary"):
            (self.folder / name).touch()
        described = {
            "repository": hub.shapes.repo(event.repo.name, event.repo.private),
            "sender": hub.shapes.user(event.sender),
        }
        (self.folder / "event.json").write_text(json.dumps(event.payload | described))
        values = declared_inputs(action) | {"github_token": TOKEN} | (inputs or {})
        assert values.keys() == declared_inputs(action).keys(), "an input is not declared"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder / "home"),
            "TMPDIR": str(self.folder / "tmp"),
            "GITHUB_SERVER_URL": hub.url,
            "GITHUB_API_URL": f"{hub.url}/api/v3",
            "GITHUB_GRAPHQL_URL": f"{hub.url}/api/graphql",
            "GITHUB_REPOSITORY": event.repo.name,
            "GITHUB_EVENT_NAME": event.name,
            "GITHUB_EVENT_PATH": str(self.folder / "event.json"),
            "GITHUB_WORKSPACE": str(self.folder / "workspace"),
            "GITHUB_OUTPUT": str(self.folder / "output"),
            "GITHUB_STEP_SUMMARY": str(self.folder / "summary"),
        }
        for name, value in values.items():
            text = str(value).lower() if isinstance(value, bool) else str(value)
            self.environment[f"INPUT_{name.upper()}"] = text

    def start(self, command=ENTRYPOINT):
        self.process = subprocess.Popen(
            command,
            cwd=self.folder / "workspace",
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        return self

    def fork(self, pauses=True):
        """Without `pauses` it retries at once, which suits a run that waits for no other."""
        program, log = partial(run_action, ENTRYPOINT[-1]), self.folder / "log"
        workspace = self.folder / "workspace"
        self.process = Forked(program, workspace, self.environment, (log, log), pauses)
        return self

    def wait(self):
        self.log = self.process.communicate(timeout=600)[0].decode()
        self.status = self.process.returncode
        self.summary = (self.folder / "summary").read_text()
        written = (self.folder / "output").read_text()
        found = re.findall(r"(?ms)^(\w+)<<(\S+)\n(.*?)\n\2$", written)
        self.outputs = {name: value for name, _, value in found}
        return self

    def annotations(self, level):
        return re.findall(rf"(?m)^::{level}::(.*)$", self.log)
