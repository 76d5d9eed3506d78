"""The Action's entry: reads the event, and loads the rest only if there is work."""

import json
import os
from pathlib import Path

from backport.errors import BackportError
from backport.events import parse_event
from backport.idle import is_idle
from backport.model.pulls import Repository
from backport.payloads import repository
from backport.runner import Runner


def main() -> int:
    runner = Runner()
    try:
        return _run(runner)
    except BackportError as error:
        runner.annotate("error", str(error))
        runner.set_outputs([], {}, ok=False)
        return 1


def _run(runner: Runner) -> int:
    try:
        name, repo_name = os.environ["GITHUB_EVENT_NAME"], os.environ["GITHUB_REPOSITORY"]
        payload = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
        described = repository(payload.get("repository") or {})
        repo = Repository(repo_name, described.private, described.default_branch)
        event = parse_event(name, payload, repo)
    except (KeyError, OSError, ValueError) as error:
        raise BackportError(
            f"Could not read the event ({type(error).__name__}: {error}).",
            "Run this as a workflow step, or use the `backport` command in a terminal.",
        ) from None
    if is_idle(event, os.environ):
        runner.log("Nothing to do for this event.")
        runner.set_outputs([], {}, ok=True)
        return 0
    from backport.job import run_job  # several times slower to import than Python is to start

    return run_job(runner, name, event, repo, (payload.get("sender") or {}).get("login", ""))
