"""Lists, fetches from and pushes to one repository on the server."""

import logging
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from backport.git.history import History
from backport.git.process import Git, GitError, Result
from backport.git.refusals import fetch_error, push_error
from backport.model.access import Server, Token
from backport.model.errors import BackportError
from backport.model.retries import tries
from backport.text.quoting import count

log = logging.getLogger(__name__)
_PAUSES = (0.5, 2.0)
_MAX_TIPS = 500  # each is an argument, and the first that we fetched have the most history
_FETCH = ("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-maintenance")
_PUSH_STATUS = re.compile(r"^(.)\t\w+:refs/heads/([^\t]+)\t(.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Push:
    branch: str
    head: str
    replaces: str | None  # the lease: what the branch must hold now, None for no branch


class Remote:
    def __init__(
        self, git: Git, history: History, name: str, server: Server, repo: str, token: Token
    ) -> None:
        self._git = git
        self._history = history
        self._name = name
        self.repository = repo
        self._token = token
        self._depths: dict[str, int] = {}
        git.redactors.append(token.redact)
        url = server.git_url(repo)
        self._connection = {
            f"remote.{name}.url": url,
            f"http.{url}.extraHeader": f"Authorization: Basic {token.basic}",
            "http.followRedirects": "false",  # git would take the token along
            "http.lowSpeedLimit": "1",
            "http.lowSpeedTime": "60",
            "protocol.version": "2",
        }
        if server.certificates:
            self._connection["http.sslCAInfo"] = server.certificates
        # Only commands given these settings can download an object that they find missing.
        self.promisor = self._connection | {
            f"remote.{name}.promisor": "true",
            f"remote.{name}.partialCloneFilter": "blob:none",
            "core.fsync": "none",
        }

    def heads(self) -> dict[str, str]:
        listing = self._read("ls-remote", "--heads", self._name).text
        return {name: oid for oid, name in re.findall(r"(\w+)\trefs/heads/([^\n]+)", listing)}

    def tags(self) -> dict[str, str]:
        """Each with its commit, which for an annotated tag is listed second."""
        listing = self._read("ls-remote", "--tags", self._name).text
        return {name: oid for oid, name in re.findall(r"(\w+)\trefs/tags/([^\n^]+)", listing)}

    def fetch_commits(self, ids: Collection[str], depth: int) -> None:
        """Commits and trees, `depth` generations back, without file contents."""
        wanted = [oid for oid in dict.fromkeys(ids) if self._depths.get(oid, 0) < depth]
        if wanted:
            log.debug("Fetching history from %s.", self.repository)
            self._fetch(wanted, f"--depth={depth}", have=list(self._depths)[:_MAX_TIPS])
            self._depths |= dict.fromkeys(wanted, depth)
            self._history.mend_edge()

    def fetch_blobs(self, ids: Collection[str]) -> None:
        if ids:
            log.debug("Fetching %s from %s.", count(len(ids), "file"), self.repository)
            self._fetch(sorted(ids))

    def _fetch(self, ids: Sequence[str], *options: str, have: Sequence[str] = ()) -> None:
        tips = [f"--negotiation-tip={oid}" for oid in have]
        args = (*_FETCH, "--filter=blob:none", "--stdin", *options, *tips, self._name)
        self._read(*args, stdin="\n".join(ids).encode(), negotiate=bool(have))

    def _read(self, *args: str, stdin: bytes = b"", negotiate: bool = False) -> Result:
        config = self.promisor | {"fetch.negotiationAlgorithm": "skipping" if negotiate else "noop"}
        for _ in tries(*_PAUSES):
            # A fetch that we killed for taking too long leaves its lock behind.
            if args[0] == "fetch":
                (self._git.folder / "shallow.lock").unlink(missing_ok=True)
            result = self._git.run(*args, stdin=stdin, config=config, check=False)
            if result.status == 0:
                return result
            error = fetch_error(self.repository, self._token, result.stderr)
            if not isinstance(error, GitError):
                break
        raise error

    def push(self, pushes: Sequence[Push]) -> dict[str, BackportError]:
        """Pushes all at once, and returns why each branch that failed did so."""
        if not pushes:
            return {}
        log.debug("Pushing to %s.", self.repository)
        leases = [f"--force-with-lease=refs/heads/{p.branch}:{p.replaces or ''}" for p in pushes]
        refspecs = [f"{push.head}:refs/heads/{push.branch}" for push in pushes]
        # A thin pack would need file contents that we never downloaded, as delta bases.
        args = ("push", "--porcelain", "--no-thin", *leases, self._name, *refspecs)
        try:
            result = self._git.run(*args, config=self._connection, check=False)
        except GitError as timeout:
            result = Result(1, b"", timeout.cause)
        statuses = {branch: (flag, why) for flag, branch, why in _PUSH_STATUS.findall(result.text)}
        failures = {}
        for push in pushes:
            flag, why = statuses.get(push.branch, ("!", ""))
            if flag == "!":
                failures[push] = why
        if len(failures) > 1 and any("remote rejected" in why for why in failures.values()):
            # A server may decline the whole push over one branch, and says why only once.
            return {name: error for push in failures for name, error in self.push([push]).items()}
        return {
            push.branch: push_error(self.repository, push.branch, self._token, why, result.stderr)
            for push, why in failures.items()
        }
