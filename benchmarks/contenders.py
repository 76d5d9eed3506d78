"""Who does the job: our entry point, the peer's bundle, or plain git."""

import base64
import shlex

from tests.standin.runner import ENTRYPOINT, Job, pull_event
from tests.standin.server import TOKEN

_BASIC = base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()
_HEADER = shlex.quote(f"Authorization: Basic {_BASIC}")


def ours(hub, source, python, inputs=None):
    return Job(hub, pull_event(hub, source), inputs), (python, *ENTRYPOINT[1:])


def peer(hub, source, folder):
    """The git commands of a depth-1 checkout step, then the bundle."""
    event = pull_event(hub, source)
    event.payload["pull_request"]["merge_commit_sha"] = source.merge_commit
    job = Job(hub, event, action=folder / "action.yml")
    job.environment["INPUT_GITHUB_WORKSPACE"] = job.environment["GITHUB_WORKSPACE"]
    job.environment["GITHUB_RUN_ID"] = "1"
    script = f"""
        git init -q . && git remote add origin {hub.url}/{source.repo.name} &&
        git config gc.auto 0 && git config http.extraHeader {_HEADER} &&
        git fetch -q --no-tags --depth=1 origin +{source.merge_commit}:refs/remotes/origin/main &&
        git checkout -q -B main origin/main &&
        node {shlex.quote(str(folder / "dist/index.js"))}"""
    return job, ("sh", "-c", script)


def plain_git(hub, source):
    """Opens no pull request, so it makes no API call."""
    steps = [f"git clone -q -c http.extraHeader={_HEADER} {hub.url}/{source.repo.name} ."]
    steps += ["git config user.name bot", "git config user.email bot@example.com"]
    for target in targets_of(source):
        branch = f"backport-{source.number}-to-{target}"
        steps += [
            f"git switch -q -c {branch} origin/{target}",
            f"git cherry-pick -x {' '.join(picked_commits(source))}",
            f"git push -q origin {branch}",
        ]
    return Job(hub, pull_event(hub, source)), ("sh", "-c", " && ".join(steps))


def targets_of(source):
    return [label.removeprefix("backport ") for label in source.labels]


def picked_commits(source):
    return source.commits if len(source.landed) > 1 else source.landed
