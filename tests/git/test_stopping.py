"""A cancelled job leaves nothing running, and nothing on the disk."""

import signal
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.standin.runner import ROOT
from tests.terminal import COMMAND, on_github
from tests.world import make_signing_key


def working_in(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if str((process / "cwd").readlink()).startswith(str(folder)):
                found.append(process.name)
    return found


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="finds processes through /proc")
@pytest.mark.parametrize(
    ("stop", "in_terminal"),
    [(signal.SIGTERM, False), (signal.SIGINT, False), (signal.SIGTERM, True)],
)
def test_a_signal_during_the_push_stops_git_and_removes_the_key(world, tmp_path, stop, in_terminal):
    pushing, over = threading.Event(), threading.Event()

    def hold_the_push(request):
        if request.query.get("service") == "git-receive-pack":
            pushing.set()
            over.wait(60)

    world.hub.intercept = hold_the_push
    job = world.job(world.event(world.merged()), signing_key=make_signing_key(tmp_path)[0])
    temporary = job.folder / "tmp"
    if in_terminal:
        job.environment |= on_github(world.hub) | {"PYTHONPATH": str(ROOT)}
        job.start((*COMMAND, "run", "acme/app#41"))
    else:
        job.start()
    assert pushing.wait(60) and working_in(temporary) and list(temporary.iterdir())

    job.process.send_signal(stop)
    job.wait()
    for _ in range(50):  # a killed process takes a moment to go
        time.sleep(0.1 if working_in(temporary) else 0)
    left = working_in(temporary)
    over.set()

    assert (job.status, left, list(temporary.iterdir())) == (128 + stop, [], [])
    assert "Traceback" not in job.log
