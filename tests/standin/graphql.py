"""The GraphQL operations that we send. Queries are recognised, not parsed."""

import re

from tests.standin.shapes import account_type


def answer(hub, request):
    query, variables = request.json["query"], request.json["variables"]
    if "viewer" in query:
        return {"data": {"viewer": {"login": request.account.login}}}
    if "timelineItems" in query:
        return {"data": {"nodes": [_labels_added(hub, node) for node in variables["ids"]]}}
    if "pullRequests" in query:
        return _open_pulls(hub.repos[f"{variables['owner']}/{variables['name']}"], variables)
    name, _, number = variables["pullRequestId"].partition("#")
    pull, operation = hub.repos[name].pulls[int(number)], re.search(r"\{\s*(\w+)\(", query)[1]
    if refusal := _refusal(pull, operation, variables):
        error = {"type": "UNPROCESSABLE", "message": refusal}
        return {"data": {operation: None}, "errors": [error]}
    if "AutoMerge" in operation:
        pull.auto_merge = variables.get("mergeMethod", "").lower() or None
    else:
        pull.draft = operation == "convertPullRequestToDraft"
    return {"data": {operation: {"clientMutationId": None}}}


def _refusal(pull, operation, variables):
    if operation == "convertPullRequestToDraft" and not pull.repo.offers_drafts:
        return "Draft pull requests are not supported in this repository."
    if operation != "enablePullRequestAutoMerge":
        return None
    if variables.get("expectedHeadOid", pull.head_sha) != pull.head_sha:
        return "Head branch was modified. Review and try the merge again."
    if pull.repo.unstable_answers:
        pull.repo.unstable_answers -= 1
        return "Pull request is in unstable status"
    return "Pull request is a draft" if pull.draft else pull.repo.auto_merge_refusal


def _open_pulls(repo, variables):
    pulls = [
        pull
        for pull in repo.pulls.values()
        if pull.state == "open" and variables["base"] in (None, pull.base)
    ]
    start = int(variables["after"] or 0)
    states = {True: "MERGEABLE", False: "CONFLICTING", None: "UNKNOWN"}
    nodes = [
        {
            "number": pull.number,
            "mergeable": states[pull.ask_mergeable()],
            "baseRefName": pull.base,
            "headRefName": pull.head,
            "author": _actor(pull.author),
            "labels": {"nodes": [{"name": name} for name in pull.labels]},
        }
        for pull in pulls[start : start + 100]
    ]
    info = {"hasNextPage": start + 100 < len(pulls), "endCursor": str(start + 100)}
    return {"data": {"repository": {"pullRequests": {"pageInfo": info, "nodes": nodes}}}}


def _labels_added(hub, node):
    name, _, number = node.partition("#")
    nodes = [
        {
            "__typename": "LabeledEvent",
            "createdAt": at,
            "actor": _actor(by),
            "label": {"name": label},
        }
        for kind, label, by, at in hub.repos[name].pulls[int(number)].events
        if kind == "labeled"
    ]
    return {"__typename": "PullRequest", "timelineItems": {"nodes": nodes[-100:]}}


def _actor(login):
    return {"__typename": account_type(login), "login": login.removesuffix("[bot]")}
