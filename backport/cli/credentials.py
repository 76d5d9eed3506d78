"""The person's token for the configured server."""

import os
import re
import subprocess
from urllib.parse import urlsplit

from backport.model.access import Server, Token
from backport.model.errors import BackportError

_WELL_FORMED = re.compile(r"[!-~]+")
_GH_SECONDS = 30


def find_token(server: Server) -> Token | None:
    for name in ("GH_TOKEN", "GITHUB_TOKEN"):
        if _WELL_FORMED.fullmatch(value := os.environ.get(name, "").strip()):
            return Token(value, name)
    # Without the host, gh would give the token of whichever server is its default.
    command = ("gh", "auth", "token", "--hostname", urlsplit(server.web).netloc)
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_GH_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    value = done.stdout.decode(errors="replace").strip()
    is_token = done.returncode == 0 and _WELL_FORMED.fullmatch(value)
    return Token(value, "gh auth token") if is_token else None


def no_token() -> BackportError:
    return BackportError(
        "There is no token.", "Set `GH_TOKEN` or `GITHUB_TOKEN`, or run `gh auth login`."
    )
