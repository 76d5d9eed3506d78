"""When we are told to stop, git stops too, and the temporary folder with the signing key goes."""

import os
import shutil
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

# A signal is for the whole process, so these are too.
_processes: WeakSet[Any] = WeakSet()
_folders: set[Path] = set()
_starting = threading.RLock()


def start_stoppable(start: Callable[[], Any]) -> Any:
    """`start` gives GitPython's handle of a process that leads its own group."""
    with _starting:
        handle = start()
        _processes.add(handle.proc)
        return handle


@contextmanager
def removed_on_stop(folder: Path) -> Iterator[None]:
    _folders.add(folder)
    try:
        yield
    finally:
        _folders.discard(folder)


@contextmanager
def stopping_on(*signals: signal.Signals, leave: Callable[[int], object]) -> Iterator[None]:
    """`leave` gets the exit code, and must end the process at once.

    An exception would not do: unwinding waits for threads, which may be waiting for a server.
    """

    def stop(number: int, _frame: object) -> None:
        _starting.acquire()  # never released, so that no other thread starts git again
        for process in list(_processes):
            if process.returncode is None:
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
                    os.waitpid(process.pid, 0)
        for folder in list(_folders):
            shutil.rmtree(folder, ignore_errors=True)
        leave(128 + number)

    # What our parent had us ignore, as `nohup` does, stays ignored.
    heeded = [number for number in signals if signal.getsignal(number) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
