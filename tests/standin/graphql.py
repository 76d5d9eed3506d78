"""The GraphQL operations that we send. Queries are recognised, not parsed."""

import re

from tests.standin.rest import Refusal
from tests.standin.shapes import account_type


def answer(hub, request):
    query, variables = request.json["query"], request.json["variables"]
    if "viewer" in query:
        return {"data": {"viewer": {"login": request.account.login}}}
    if "timelineItems" in query:
        _within_capacity(hub.repos[variables["ids"][0].partition("#")[0]], len(variables["ids"]))
        return {"data": {"nodes": [_labels_added(hub, node) for node in variables["ids"]]}}
    if "pullRequests" in query:
        return _open_pulls(hub.repos[f"{variables['owner']}/{variables['name']}"], variables)
    name, _, number = variables["pullRequestId"].partition("#")
    pull, operation = hub.repos[name].pulls[int(number)], re.search(r"\{\s*(\w+)\(", query)[1]
    if not {"contents", "pull-requests"} <= set(request.account.writes):
        error = {"type": "FORBIDDEN", "message": "Resource not accessible by integration"}
        return {"data": {operation: None}, "errors": [error]}
    if refusal := _refusal(pull, operation, variables):
        error = {"type": "UNPROCESSABLE", "message": refusal}
        return {"data": {operation: None}, "errors": [error]}
    if "AutoMerge" in operation:
        pull.set_auto_merge(variables.get("mergeMethod", "").lower() or None, request.account.login)
    else:
        pull.draft = operation == "convertPullRequestToDraft"
    return {"data": {operation: {"clientMutationId": None}}}


def _within_capacity(repo, size):
    if size > repo.graphql_capacity:
        raise Refusal(502, "Something went wrong while executing your query.")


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
    end = start + variables.get("first", 100)
    _within_capacity(repo, len(pulls[start:end]))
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
        for pull in pulls[start:end]
    ]
    info = {"hasNextPage": end < len(pulls), "endCursor": str(end)}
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
