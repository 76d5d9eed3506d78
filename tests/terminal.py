"""Runs the `backport` command as a person would."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.standin.forked import Forked, run_command
from tests.standin.runner import ROOT
from tests.standin.server import TOKEN

COMMAND = (sys.executable, "-c", "import sys, backport.cli; sys.exit(backport.cli.main())")
# Python and GitPython read these as they start, so a fork would not heed them.
_READ_AT_START = ("PATH", "PYTHON", "LC_", "LANG", "GIT_PYTHON")


def backport(history, *args, command=COMMAND, **env):
    """The exit code, standard output and standard error."""
    if command == COMMAND and not any(name.startswith(_READ_AT_START) for name in env):
        code, out, err = _in_a_fork(history, args, env)
    else:
        env = {"PYTHONPATH": str(ROOT) * (command == COMMAND)} | env
        done = history.run(*command, *args, env=env)
        code, out, err = done.returncode, done.stdout, done.stderr
    assert b"Traceback" not in err, err
    return code, out.decode(), err.decode()


def _in_a_fork(history, args, env):
    with tempfile.TemporaryDirectory() as folder:
        environment = history.environment({"TMPDIR": tempfile.gettempdir()} | env)
        environment = {name: str(value) for name, value in environment.items()}
        outputs = (Path(folder, "out"), Path(folder, "err"))
        program = partial(run_command, *map(str, args))
        process = Forked(program, history.path, environment, outputs, pauses=False)
        out, err = process.communicate(timeout=600)
        return process.returncode, out, err


def on_github(hub):
    return {"GH_TOKEN": TOKEN, "GITHUB_SERVER_URL": hub.url}
