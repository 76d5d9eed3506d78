"""The person's token for the configured server."""

import os
import re
import subprocess
from urllib.parse import urlsplit

from backport.model.github import Server, Token, is_run_by_github

_FOR_GITHUB = ("GH_TOKEN", "GITHUB_TOKEN")
_FOR_ENTERPRISE = ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
TOKEN_VARIABLES = _FOR_ENTERPRISE + _FOR_GITHUB
_WELL_FORMED = re.compile(r"[!-~]+")
_GH_SECONDS = 30


def find_token(server: Server) -> Token | None:
    for name in _variables_for(server):
        if _WELL_FORMED.fullmatch(value := os.environ.get(name, "").strip()):
            return Token(value, name, at_terminal=True)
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
    return Token(value, "gh auth token", at_terminal=True) if is_token else None


def _variables_for(server: Server) -> tuple[str, ...]:
    """As `gh` chooses, so that a token for github.com never reaches another machine."""
    if urlsplit(server.web).hostname in ("localhost", "127.0.0.1", "::1"):
        return TOKEN_VARIABLES
    return _FOR_GITHUB if is_run_by_github(server.web) else _FOR_ENTERPRISE
