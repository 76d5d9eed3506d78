"""Reads the JSON that webhooks and the REST API have in common."""

from typing import Any, Literal

from backport.model.pulls import PullRequest, Repository, is_bot

Json = Any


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
