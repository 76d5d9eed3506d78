"""The Action's entry: reads the event, and loads the rest only if there is work."""

import gc
import json
import os
import sys

from backport.action.idle import is_like_korthout, is_on, why_idle
from backport.action.runner import Runner


def main() -> int:
    runner = Runner()
    if is_on("audit", os.environ):
        # To a workflow's `if`, an output that was never set equals 0. An audit replaces these.
        runner.write_outputs({"outstanding": "unknown", "suggested": "unknown"})
    try:
        name, repo = os.environ["GITHUB_EVENT_NAME"], os.environ["GITHUB_REPOSITORY"]
        with open(os.environ["GITHUB_EVENT_PATH"], "rb") as file:
            payload = json.load(file)
    except (KeyError, OSError, ValueError) as error:
        return runner.fail(
            f"Could not read the event ({type(error).__name__}: {error}). "
            "Run this as a workflow step, or use the `backport` command in a terminal."
        )
    if reason := why_idle(name, payload, os.environ):
        runner.log(f"Nothing to do for this event, as {reason}.")
        if not is_like_korthout(os.environ):
            runner.set_outputs([], {}, ok=True)
        return 0
    # Imports make many objects and little garbage, so the job collects only once they are done.
    gc.disable()
    # A thread that waits for git or GitHub should not wait again for the imports to pause.
    sys.setswitchinterval(0.0005)
    import signal

    from backport.action.job import run_job
    from backport.git.stopping import stopping_on

    # The runner cancels a job with SIGINT, and then SIGTERM.
    with stopping_on(signal.SIGINT, signal.SIGTERM, signal.SIGHUP, leave=os._exit):
        return run_job(runner, name, payload, repo)
