"""An event's name and payload, as a typed event."""

from backport.github.payloads import Json, login, pull_request
from backport.model.events import (
    CheckFailed,
    CommentEvent,
    Dispatch,
    Event,
    Ignored,
    Other,
    PullEvent,
    PushEvent,
    Release,
    Schedule,
)
from backport.model.pulls import LoggedCommit, Repository

_FAILED = ("failure", "error", "timed_out", "startup_failure")


def parse_event(name: str, payload: Json, repo: Repository) -> Event:
    match name:
        case "pull_request" | "pull_request_target":
            label = (payload.get("label") or {}).get("name")
            return PullEvent(payload["action"], pull_request(payload["pull_request"], repo), label)
        case "push":
            return _push(payload)
        case "issue_comment":
            return _comment(payload)
        case "workflow_run" | "check_run":
            return _check(payload, payload[name])
        case "status" if payload["state"] in _FAILED:
            url = payload.get("target_url") or ""
            return CheckFailed(payload["context"], url, payload["sha"], (), None)
        case "workflow_dispatch":
            inputs = payload.get("inputs") or {}
            return Dispatch({key: str(value) for key, value in inputs.items() if value})
        case "schedule":
            return Schedule()
        case "release":
            return Release()
    return Other()


def _push(payload: Json) -> Event:
    ref, before, after = payload["ref"], payload["before"], payload["after"]
    if ref.startswith("refs/tags/") and after.strip("0"):
        return Release(is_tag_push=True)
    created_or_deleted = payload.get("created") or payload.get("deleted")
    if created_or_deleted or not (before.strip("0") and after.strip("0")):
        return Ignored()
    if not ref.startswith("refs/heads/"):
        return Ignored()
    listed = payload.get("commits") or ()
    commits = tuple(LoggedCommit(commit["id"], commit.get("message", "")) for commit in listed)
    time = (payload.get("head_commit") or {}).get("timestamp", "")
    return PushEvent(ref.removeprefix("refs/heads/"), before, after, commits, time)


def _comment(payload: Json) -> Event:
    issue, comment = payload["issue"], payload["comment"]
    if payload["action"] != "created" or issue.get("pull_request") is None:
        return Ignored()
    author, body = login(comment.get("user")), comment.get("body") or ""
    return CommentEvent(issue["number"], comment["id"], author, body, comment.get("created_at", ""))


def _check(payload: Json, run: Json) -> Event:
    if payload.get("action") != "completed" or run.get("conclusion") not in _FAILED:
        return Other()
    owner = (run.get("head_repository") or {}).get("full_name", "").partition("/")[0]
    head = f"{owner}:{run['head_branch']}" if owner and run.get("head_branch") else None
    pulls = tuple(pull["number"] for pull in run.get("pull_requests") or () if pull)
    url = run.get("html_url") or run.get("details_url") or ""
    return CheckFailed(run.get("name") or "a check", url, run["head_sha"], pulls, head)
