"""Runs the entry point in a fork of a process that has done its imports, which halves a run."""

import multiprocessing
import os
import runpy

_SERVER = multiprocessing.get_context("forkserver")
_SLOW_IMPORTS = (
    "action.job",
    "action.routing",
    "action.announcing",
    "action.auditing",
    "config.settings",
)
_SERVER.set_forkserver_preload(
    ["__main__", "pytest", *(f"backport.{name}" for name in _SLOW_IMPORTS), __name__]
)


def _run(script, folder, environment):
    os.setsid()
    os.chdir(folder / "workspace")
    os.environ.clear()
    os.environ.update(environment)
    log = os.open(folder / "log", os.O_WRONLY | os.O_CREAT)
    os.dup2(log, 1)
    os.dup2(log, 2)
    runpy.run_path(script, run_name="__main__")


class Forked:
    """As much of `subprocess.Popen` as a job needs."""

    def __init__(self, script, folder, environment):
        self._log = folder / "log"
        self._process = _SERVER.Process(
            target=_run, args=(script, folder, environment), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid

    def communicate(self, timeout):
        self._process.join(timeout)
        self.returncode = self._process.exitcode
        return self._log.read_bytes(), None
