"""Runs the `backport` command as a person would."""

import sys

from tests.standin.runner import ROOT
from tests.standin.server import TOKEN

COMMAND = (sys.executable, "-c", "import sys, backport.cli; sys.exit(backport.cli.main())")


def backport(history, *args, command=COMMAND, **env):
    done = history.run(*command, *args, env={"PYTHONPATH": str(ROOT) * (command == COMMAND)} | env)
    assert b"Traceback" not in done.stderr, done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def on_github(hub):
    return {"GH_TOKEN": TOKEN, "GITHUB_SERVER_URL": hub.url}
