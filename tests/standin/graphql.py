"""The GraphQL operations that we send. Queries are recognised, not parsed."""


def answer(hub, request):
    query, variables = request.json["query"], request.json["variables"]
    if "viewer" in query:
        return {"data": {"viewer": {"login": request.account.login}}}
    if "pullRequests" in query:
        return _open_pulls(hub.repos[f"{variables['owner']}/{variables['name']}"], variables)
    name, _, number = variables["pullRequestId"].partition("#")
    repo, enabling = hub.repos[name], "enablePullRequestAutoMerge" in query
    operation = f"{'enable' if enabling else 'disable'}PullRequestAutoMerge"
    if enabling and repo.auto_merge_refusal:
        error = {"type": "UNPROCESSABLE", "message": repo.auto_merge_refusal}
        return {"data": {operation: None}, "errors": [error]}
    repo.pulls[int(number)].auto_merge = variables["mergeMethod"].lower() if enabling else None
    return {"data": {operation: {"clientMutationId": None}}}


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
            "author": {"login": pull.author},
            "labels": {"nodes": [{"name": name} for name in pull.labels]},
        }
        for pull in pulls[start : start + 100]
    ]
    info = {"hasNextPage": start + 100 < len(pulls), "endCursor": str(start + 100)}
    return {"data": {"repository": {"pullRequests": {"pageInfo": info, "nodes": nodes}}}}
