"""Runs git as the person would: with their settings, hooks, keys and credential helpers."""

import logging
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import git

from backport.git.process import GitError, Result, git_said
from backport.model.github import Server, Token

log = logging.getLogger(__name__)
_TOKEN_VARIABLE = "BACKPORT_GIT_PASSWORD"
_TOKEN_HELPER = (
    f'!f() {{ test "$1" != get || printf "username=x-access-token\\npassword=%s\\n" '
    f'"${_TOKEN_VARIABLE}"; }}; f'
)


class OwnGit:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._login: tuple[Server, Token] | None = None

    def run(
        self,
        *args: str,
        stdin: bytes = b"",
        environment: Mapping[str, str] | None = None,
        check: bool = True,
    ) -> Result:
        """There is no time limit, as a hook or a passphrase takes as long as it takes."""
        # Started where the person is, git will not remove that folder when it switches branches.
        runner: Any = git.Git()
        # GitPython would set both to `C`, and hooks would inherit that. Empty counts as unset.
        locale = {name: os.environ.get(name, "") for name in ("LC_ALL", "LANGUAGE")}
        handle = runner.execute(
            ["git", "-C", str(self.folder), *args],
            istream=subprocess.PIPE,
            as_process=True,
            env={**locale, **(environment or {})},
        )
        stdout, stderr = handle.proc.communicate(stdin)
        complaint = stderr.decode(errors="replace").strip()
        if self._login:
            complaint = self._login[1].redact(complaint)
        result = Result(handle.proc.returncode, stdout, complaint)
        if check and result.status:
            name = next(word for word in args if not word.startswith("-") and "=" not in word)
            raise GitError(f"`git {name}` failed.", detail=git_said(complaint or result.text))
        return result

    def setting(self, key: str) -> str:
        return self.look_up("config", "--get", key)

    def look_up(self, *args: str) -> str:
        """For a command that exits with 1 if it finds nothing. A failure must not pass for that."""
        found = self.run(*args, check=False)
        if found.status > 1:
            raise GitError(f"`git {args[0]}` failed.", detail=git_said(found.stderr))
        return found.text

    def offer_token(self, server: Server, token: Token) -> None:
        """Lets git answer that server with the token, if the person has no helper for it."""
        # With a helper, git would also have it store our token.
        if not self.run(
            "config", "--get-urlmatch", "credential.helper", server.web, check=False
        ).text:
            self._login = server, token

    def online(self, doing: str, *args: str, stdin: bytes = b"") -> Result:
        """A command that reaches a remote, and so may ask for a password."""
        log.debug("%s", doing, extra={"may_prompt": True})
        if self._login is None:
            return self.run(*args, stdin=stdin, check=False)
        server, token = self._login
        helper = f"credential.{server.web}.helper={_TOKEN_HELPER}"
        secret = {_TOKEN_VARIABLE: token.value}
        return self.run("-c", helper, *args, stdin=stdin, environment=secret, check=False)

    def words(self, *args: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return [word for word in os.fsdecode(self.run(*args).stdout).split("\0") if word]
