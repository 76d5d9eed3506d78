"""Turns what the server told git into a cause and a fix."""

import re

from backport.git.process import GitError, git_said
from backport.model.access import APP_TOKEN_GUIDE, Token, untrusted_certificate
from backport.model.errors import BackportError, TransientError
from backport.text.quoting import code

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
