import os
import shutil
import signal
import tempfile

import pytest

from tests.standin.chat import ChatService
from tests.standin.history import History
from tests.standin.server import Hub
from tests.world import World

# A shell's background job ignores Ctrl-C, and the processes that we interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure():
    """Git's many small files are cheaper in memory, if there is room and hooks may run there."""
    memory = "/dev/shm"
    if "TMPDIR" in os.environ or not os.access(memory, os.W_OK):
        return
    if shutil.disk_usage(memory).free > 4e9 and not os.statvfs(memory).f_flag & os.ST_NOEXEC:
        os.environ["TMPDIR"] = tempfile.tempdir = memory


@pytest.fixture
def hub(tmp_path):
    with Hub(tmp_path) as hub:
        yield hub
    if os.environ.get("OCTOKIT"):
        from tests.contract import check_exchanges

        check_exchanges(hub.requests)


@pytest.fixture
def world(hub):
    return World(hub)


@pytest.fixture
def history(tmp_path):
    return History(tmp_path / "history")


@pytest.fixture
def chat():
    with ChatService() as service:
        yield service
