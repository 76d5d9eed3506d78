"""Lists, fetches from and pushes to one repository on the server, and explains its refusals."""

import logging
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from backport.failures import tries
from backport.formats.quoting import code, count
from backport.git.history import History
from backport.git.process import Git, GitError, Result, git_said
from backport.model.errors import BackportError, TransientError
from backport.model.github import APP_TOKEN_GUIDE, Server, Token, untrusted_certificate

_REJECTED = re.compile(r"Authentication failed|could not read Username|error: 401")
_DENIED = re.compile(r"error: 403|Permission to \S+ denied|access to repository not granted")
_NOT_FOUND = re.compile(r"[Rr]epository (?:'\S+' )?not found|error: 30\d")
_UNTRUSTED = re.compile(
    r"certificate verification failed|SSL certificate problem|certificate subject name"
    r"|error (?:setting|adding) (?:certificate|trust anchors)|Problem with the SSL CA cert"
)
_RACE = re.compile(
    r"stale info|cannot lock ref|failed to (?:update|lock)|already exists|incorrect old value"
    r"|due to timeout|Internal Server Error"
)
log = logging.getLogger(__name__)
_PAUSES = (0.5, 2.0)
_MAX_TIPS = 500  # each is an argument, and the first that we fetched have the most history
_FETCH = ("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-maintenance")
_PUSH_STATUS = re.compile(r"^(.)\t\w+:refs/heads/([^\t]+)\t(.*)$", re.MULTILINE)


def fetch_error(repo: str, token: Token, stderr: str) -> BackportError:
    """A `GitError` when trying again may help."""
    doing = f"fetch from {code(repo)}"
    return _access_error(doing, token, "contents: read", stderr) or GitError(
        f"Could not {doing}.", "Rerun the job.", detail=git_said(stderr)
    )


def push_error(repo: str, branch: str, token: Token, status: str, stderr: str) -> BackportError:
    doing = f"push {code(branch)} to {code(repo)}"
    said = f"{status}\n{re.sub(r'error: failed to push some refs.*', '', stderr)}"
    detail = git_said(said)
    if re.search(r"create or update workflow .* without .?workflow", said):
        return BackportError(
            f"Could not {doing}: it changes a workflow file, which this token may not do.",
            f"Set {code(token.name)} to an App token with `workflows: write`, or a personal token "
            "with the `workflow` scope. The default token cannot be given that permission.",
            APP_TOKEN_GUIDE,
            detail,
        )
    if re.search(r"workflow can be created or updated due to timeout", said):
        return TransientError(
            f"Could not {doing}: GitHub ran out of time checking whether it changes a workflow.",
            f"Rerun the job. If that does not help, set {code(token.name)} to an App token with "
            "`workflows: write`, or a personal token with the `workflow` scope.",
            APP_TOKEN_GUIDE,
            detail,
        )
    # This comes as a ruleset's refusal, GH013, too.
    if re.search(r"(?i)push protection|cannot contain secrets|GH009", said):
        unblock = re.search(r"https://[\w./:-]+/unblock-secret/[\w-]+", said)
        return BackportError(
            f"Could not {doing}: push protection found a secret in the change.",
            "If it is not a real secret, allow it at the address that GitHub gives, then rerun the "
            "job. If it is real, revoke it and backport by hand without it.",
            detail=f"{detail} To allow it: {code(unblock[0])}." if unblock else detail,
        )
    if re.search(r"GH013|repository rule violations", said):
        return BackportError(
            f"Could not {doing}: a ruleset forbids it.",
            "Under Settings → Rules → Rulesets, exclude backport branches or let the token's "
            "account bypass the rule. If it asks for signed commits, set `signing_key`.",
            detail=detail,
        )
    if re.search(r"GH006|protected branch", said):
        return BackportError(
            f"Could not {doing}: branch protection covers that name.",
            "Narrow the rule under Settings → Branches, or choose another `branch_name`.",
            detail=detail,
        )
    if "remote rejected" in status and not _RACE.search(said):
        return BackportError(
            f"Could not {doing}: the server refused it.",
            "Remove the server's objection, then rerun the job.",
            detail=detail,
        )
    return _access_error(doing, token, "contents: write", stderr) or TransientError(
        f"Could not {doing}.", "Rerun the job.", detail=detail
    )


def _access_error(doing: str, token: Token, permission: str, stderr: str) -> BackportError | None:
    if _UNTRUSTED.search(stderr):
        return untrusted_certificate(doing)
    if _REJECTED.search(stderr):
        return token.rejected(doing)
    if _DENIED.search(stderr):
        return token.denied(doing, permission)
    if _NOT_FOUND.search(stderr):
        return BackportError(
            f"Could not {doing}: it does not exist, has moved, or is hidden from the token.",
            f"Check the name, and that {code(token.name)} has `{permission}` there.",
        )
    return None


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
