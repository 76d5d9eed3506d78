"""The steps of `.github/workflows/live-trial.yml`: `prepare`, `opened`, `arrived` and `clean`.

Every branch that it makes is in the folder that `$TRIAL` names. It leaves the checkout as it is,
since the runner builds the Action from there.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

FILE = "live-trial.txt"
FIX = "The fix.\n"
WORKFLOWS = ".github/workflows"
IDENTITY = ("-c", "user.name=Live trial", "-c", "user.email=live-trial@example.invalid")


class TrialError(Exception):
    pass


def git(*args: str, stdin: str = "") -> str:
    done = subprocess.run(["git", *IDENTITY, *args], input=stdin, capture_output=True, text=True)
    if done.returncode:
        raise TrialError(f"`git {args[0]}` failed: {done.stderr.strip()}")
    return done.stdout.strip()


def api(method: str, path: str, body: dict[str, str] | None = None) -> Any:
    url = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}{path}"
    headers = {"Authorization": f"Bearer {os.environ['GH_TOKEN']}"}
    data = json.dumps(body).encode() if body else None
    try:
        with urlopen(Request(url, data, headers, method=method), timeout=60) as reply:
            return json.load(reply)
    except HTTPError as error:
        raise TrialError(f"{method} {path} got {error.code}: {error.read().decode()}") from None


def branch(name: str) -> str:
    return f"{os.environ['TRIAL']}/{name}"


def commit_with(parent: str, text: str) -> str:
    blob = git("hash-object", "-w", "--stdin", stdin=text)
    tree = git("mktree", stdin=f"{git('ls-tree', parent)}\n100644 blob {blob}\t{FILE}\n")
    return git("commit-tree", tree, "-p", parent, "-m", f"Add {FILE}")


def push(**commits: str) -> None:
    git("push", "origin", *(f"{id_}:refs/heads/{branch(name)}" for name, id_ in commits.items()))


def merge(number: str) -> None:
    allowed = api("GET", "")
    methods = (name for name in ("squash", "rebase") if allowed.get(f"allow_{name}_merge", True))
    body = {"merge_method": next(methods, "merge")}
    for pause in (2, 5, 15, None):  # GitHub may not know yet that a new pull request can merge
        try:
            api("PUT", f"/pulls/{number}/merge", body)
            return
        except TrialError:
            if pause is None:
                raise
            time.sleep(pause)


def row(source: str, target: str) -> str:
    """The source's report, as far as it is about this target."""
    bodies = [comment["body"] for comment in api("GET", f"/issues/{source}/comments")]
    reports = [body for body in bodies if body.startswith("<!-- backport:report")]
    if len(reports) != 1:
        raise TrialError(f"#{source} has {len(reports)} reports, and should have one.")
    found = re.search(rf"(?m)^\| `{re.escape(branch(target))}` \| (.*) \|$", reports[0])
    return found[1] if found else ""


def expect(holds: bool, claim: str, seen: str = "") -> None:
    if not holds:
        raise TrialError(f"It is not so that {claim}. {seen}")
    print(f"Confirmed: {claim}.", file=sys.stderr)


def prepare(old_branch: str) -> None:
    if old_branch:
        old = git("rev-parse", "--verify", f"refs/remotes/origin/{old_branch}")
    else:
        old = git("log", "-1", "--first-parent", "--format=%P", "--", WORKFLOWS).partition(" ")[0]
    advice = "Push a branch with other workflow files yourself, and give it as `old_branch`."
    if not old or not git("diff", "--name-only", old, "HEAD", "--", WORKFLOWS):
        raise TrialError(f"No commit with other workflow files was found. {advice}")
    try:
        push(old=old)
    except TrialError as error:
        raise TrialError(
            f"The token may not start a branch at a commit with other workflow files. {error} "
            + ("So it could not push a backport there either." if old_branch else advice)
        ) from None
    head = git("rev-parse", "HEAD")
    push(source=head, fix=commit_with(head, FIX), clash=commit_with(head, "Something else.\n"))
    fields = {"title": "Live trial", "head": branch("fix"), "base": branch("source")}
    number = api("POST", "/pulls", fields)["number"]
    merge(number)
    print(f"source={number}")


def opened(source: str, created: str) -> None:
    claim = "the default token may push a backport whose workflow files differ from this branch's"
    expect(created.isdigit(), claim, f"The report says: {row(source, 'old')}")
    pull = api("GET", f"/pulls/{created}")
    git("fetch", "origin", pull["head"]["ref"])
    changed = git("diff", "--name-only", pull["base"]["sha"], "FETCH_HEAD")
    is_whole = changed == FILE and git("show", f"FETCH_HEAD:{FILE}") == FIX.strip()
    expect(is_whole, "the backport holds the fix and nothing else", changed)
    expect("Conflicted" in (said := row(source, "clash")), "the report shows the conflict", said)
    merge(created)


def arrived(source: str, created: str) -> None:
    expect(not created, "asking again opens nothing", f"It opened #{created}.")
    expect("Arrived" in (said := row(source, "old")), "the report says that it arrived", said)


def clean() -> None:
    """Deleting a pull request's base closes it on GitHub, so the branches go whatever happens."""
    ours = re.compile(rf"(?:backport-\d+-to-)?{re.escape(branch(''))}\w+")
    listed = git("ls-remote", "--heads", "origin").splitlines()
    names = [name for line in listed if ours.fullmatch(name := line.partition("refs/heads/")[2])]
    try:
        for pull in api("GET", "/pulls?state=open&per_page=100"):
            if pull["base"]["ref"] in names:
                api("PATCH", f"/pulls/{pull['number']}", {"state": "closed"})
    finally:
        if names:
            git("push", "origin", *(f":refs/heads/{name}" for name in names))


STEPS: dict[str, Callable[..., None]] = {
    step.__name__: step for step in (prepare, opened, arrived, clean)
}

if __name__ == "__main__":
    try:
        STEPS[sys.argv[1]](*sys.argv[2:])
    except TrialError as failure:
        sys.exit(f"::error::{' '.join(str(failure).split())}")
