"""Runs the Action or the command in a fork of a process that has done its imports."""

import multiprocessing
import os
import runpy
import signal
import sys
import tempfile
import time

_SERVER = multiprocessing.get_context("forkserver")
_SERVER.set_forkserver_preload(["tests.standin.preload"])


def run_action(script):
    runpy.run_path(script, run_name="__main__")


def run_command(*args):
    import backport.cli

    sys.argv = ["backport", *args]
    sys.exit(backport.cli.main())


def _skip_pauses():
    """A pause of a tenth of a second or more only moves this process's clock on."""
    sleep, monotonic, skipped = time.sleep, time.monotonic, []
    time.sleep = lambda seconds: sleep(seconds) if seconds < 0.1 else skipped.append(seconds)
    time.monotonic = lambda: monotonic() + sum(skipped)


def _run(program, folder, environment, outputs, pauses):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    time.tzset()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for descriptor, file in enumerate(outputs, 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND), descriptor)
    if not pauses:
        _skip_pauses()
    program()


class Forked:
    """As much of `subprocess.Popen` as the tests need. Both outputs may go to one file."""

    def __init__(self, program, folder, environment, outputs, pauses=True):
        self._outputs = outputs
        arguments = (program, folder, environment, outputs, pauses)
        self._process = _SERVER.Process(target=_run, args=arguments, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def communicate(self, timeout):
        self._process.join(timeout)
        self.returncode = self._process.exitcode
        return [file.read_bytes() for file in self._outputs]
