"""Reads GitHub's JSON, from the API and from events, into our records."""

from typing import Any, Literal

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
from backport.model.github import LoggedCommit, PullRequest, Repository, is_bot

Json = Any
_FAILED = ("failure", "error", "timed_out", "startup_failure")


def login(user: Json) -> str:
    """GraphQL leaves `[bot]` off a bot's name, so the account's type decides."""
    user = user or {}
    name = str(user.get("login") or "ghost")
    is_app = "Bot" in (user.get("type"), user.get("__typename"))
    return f"{name}[bot]" if is_app and not is_bot(name) else name


def insiders(*written: Json) -> set[str]:
    """The authors of these comments or pull requests who own the project or belong to it."""
    inside = ("OWNER", "MEMBER", "COLLABORATOR")
    return {login(each.get("user")) for each in written if each.get("author_association") in inside}


def repository(data: Json) -> Repository:
    return Repository(
        data.get("full_name", ""), bool(data.get("private")), data.get("default_branch", "")
    )


def logged_commit(data: Json) -> LoggedCommit:
    return LoggedCommit(data["sha"], data["commit"]["message"])


def pull_request(data: Json, known: Repository) -> PullRequest:
    """`known` is the repository it belongs to, in case the JSON says less of it."""
    head, base = data.get("head") or {}, data.get("base") or {}
    described = base.get("repo") or {}
    repo = Repository(
        described.get("full_name") or known.name,
        described.get("private", known.private),
        described.get("default_branch") or known.default_branch,
    )
    auto_merge = data.get("auto_merge")
    state: Literal["open", "closed", "merged"] = (
        "closed" if data.get("state") == "closed" else "open"
    )
    if data.get("merged") or data.get("merged_at"):
        state = "merged"
    return PullRequest(
        repo=repo,
        number=data["number"],
        node_id=data.get("node_id", ""),
        url=data.get("html_url", ""),
        title=data.get("title") or "",
        body=data.get("body") or "",
        author=login(data.get("user")),
        state=state,
        draft=bool(data.get("draft")),
        labels=tuple(label["name"] for label in data.get("labels") or ()),
        base=base.get("ref", ""),
        base_sha=base.get("sha", ""),
        head=head.get("ref", ""),
        head_sha=head.get("sha", ""),
        from_fork=not repo.is_named((head.get("repo") or {}).get("full_name", "")),
        merge_commit=data.get("merge_commit_sha") if state == "merged" else None,
        commit_count=data.get("commits"),
        mergeable=data.get("mergeable"),
        auto_merge=bool(auto_merge),
        assignees=tuple(login(user) for user in data.get("assignees") or () if user),
        reviewers=tuple(
            login(u) for u in data.get("requested_reviewers") or () if "login" in (u or ())
        ),
        teams=tuple(team["slug"] for team in data.get("requested_teams") or () if "slug" in team),
        milestone=(data.get("milestone") or {}).get("number"),
        updated_at=data.get("updated_at") or "",
        closed_at=data.get("closed_at") or "",
        created_at=data.get("created_at") or "",
        merged_by=login(data["merged_by"]) if data.get("merged_by") else None,
        milestone_title=(data.get("milestone") or {}).get("title", ""),
        stack_base=((data.get("stack") or {}).get("base") or {}).get("ref"),
    )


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
