"""The REST endpoints, with GitHub's limits and refusals."""

import re
from urllib.parse import unquote, urlencode

from tests.standin.shapes import TIME
from tests.standin.state import BOT, Comment, now

ROUTES = []


class Refusal(Exception):
    def __init__(self, status, message, *errors):
        self.status = status
        self.body = {"message": message, "documentation_url": "https://docs.github.com/rest"}
        if errors:
            self.body["errors"] = [
                {"resource": "PullRequest", "code": "custom", **e} for e in errors
            ]


def invalid(message):
    return Refusal(422, "Validation Failed", {"message": message})


def route(method, template, status=200):
    """Templates are spelled as in GitHub's REST description."""

    def register(handler):
        full = f"/repos/{{owner}}/{{repo}}{template}"
        pattern = re.sub(r"\{\w+\}", "([^/]+)", full.replace("{basehead}", "(.+)"))
        pattern = pattern.replace("/issues/([^/]+)", r"/issues/(\d+)")
        ROUTES.append((method, re.compile(pattern), full, status, handler))
        return handler

    return register


def answer(hub, request):
    """The status and the JSON."""
    path = request.path.removeprefix("/api/v3")
    if path == "/user":
        request.template = path
        raise Refusal(403, "Resource not accessible by integration")
    for method, pattern, template, status, handler in ROUTES:
        if method == request.method and (match := pattern.fullmatch(path)):
            request.template = template
            owner, name, *args = map(unquote, match.groups())
            if (repo := hub.visible_repo(f"{owner}/{name}", request.account)) is None:
                break
            if method != "GET" and "pull-requests" not in request.account.writes:
                raise Refusal(403, "Resource not accessible by integration")
            is_for_writers = method != "GET" and handler not in (create_pull, create_comment)
            if handler is edit_pull and (pull := repo.pulls.get(int(args[0]))):
                is_for_writers = pull.author != request.account.login
            if is_for_writers and not request.account.may_write_to(repo):
                raise Refusal(403, "Must have push access to the repository.")
            return status, handler(Call(hub, repo, request), *args)
    raise Refusal(404, "Not Found")


class Call:
    def __init__(self, hub, repo, request):
        self.hub, self.repo, self.request = hub, repo, request
        self.shapes, self.git = hub.shapes, repo.git
        self.json, self.query, self.login = request.json, request.query, request.account.login

    def pull(self, number):
        if int(number) not in self.repo.pulls:
            raise Refusal(404, "Not Found")
        return self.repo.pulls[int(number)]

    def comment(self, comment_id):
        for pull in self.repo.pulls.values():
            for comment in pull.comments:
                if comment.id == int(comment_id):
                    return pull, comment
        raise Refusal(404, "Not Found")

    def page(self, items):
        size, page = min(int(self.query.get("per_page", 30)), 100), int(self.query.get("page", 1))
        if page * size < len(items):
            url = f"{self.hub.url}{self.request.path}?{urlencode(self.query | {'page': page + 1})}"
            self.request.reply_headers["Link"] = f'<{url}>; rel="next"'
        return items[(page - 1) * size : page * size]

    def text(self, field, limit):
        if len(self.json.get(field) or "") > limit:
            raise invalid(f"{field} is too long (maximum is {limit} characters)")
        return self.json.get(field) or ""


@route("GET", "")
def get_repo(call):
    repo, account = call.repo, call.request.account
    described = call.shapes.repo(repo.name, repo.private)
    described["has_issues"] = repo.has_issues
    if repo.parent:
        described |= {"fork": True, "parent": call.shapes.repo(repo.parent.name, repo.private)}
    if account.personal:
        rights = {"admin": False, "pull": True, "push": account.may_write_to(repo)}
        described["permissions"] = rights
        described |= repo.switches if rights["push"] else {}
    return described


@route("GET", "/actions/permissions/workflow")
def get_workflow_permissions(call):
    if call.repo.roles.get(call.login) != "admin":
        raise Refusal(403, "Must have admin rights to Repository.")
    allowed = call.repo.actions_may_open_pulls
    return {"default_workflow_permissions": "read", "can_approve_pull_request_reviews": allowed}


@route("GET", "/labels")
def list_labels(call):
    return [call.shapes.label(name) for name in call.page(call.repo.labels)]


@route("GET", "/milestones")
def list_milestones(call):
    return [call.shapes.milestone(call.repo, n) for n in call.page(list(call.repo.milestones))]


@route("GET", "/collaborators/{username}/permission")
def get_permission(call, login):
    if not call.request.account.may_write_to(call.repo):
        raise Refusal(403, "Must have push access to view collaborator permission.")
    role = call.repo.roles.get(login, "none")
    permission = {"triage": "read", "maintain": "write"}.get(role, role)
    user = call.shapes.user(login) | {"role_name": role}
    return {"permission": permission, "role_name": role, "user": user}


@route("GET", "/pulls")
def list_pulls(call):
    query = call.query
    owner, _, head = query.get("head", "").rpartition(":")
    pulls = [
        pull
        for pull in reversed(call.repo.pulls.values())
        if query.get("state", "open") in ("all", pull.state)
        and query.get("base", pull.base) == pull.base
        # A head with no owner is ignored.
        and (not owner or (owner, head) == ((pull.fork or pull.repo.name).split("/")[0], pull.head))
    ]
    if query.get("sort") == "updated":
        pulls.sort(key=lambda pull: pull.updated_at, reverse=query.get("direction") == "desc")
    return [call.shapes.listed_pull(pull) for pull in call.page(pulls)]


@route("POST", "/pulls", 201)
def create_pull(call):
    if call.repo.too_quick_answers:
        call.repo.too_quick_answers -= 1
        raise invalid("was submitted too quickly")
    repo, (owner, _, head), base = call.repo, call.json["head"].rpartition(":"), call.json["base"]
    forks = (each for each in call.hub.repos.values() if each.parent is repo)
    if repo.name.startswith(f"{owner}/"):  # the owner alone names the repository itself
        forks = (each for each in forks if each.name == call.json.get("head_repo"))
    fork = next((each for each in forks if each.name.startswith(f"{owner}/")), None)
    if call.login == BOT and not repo.actions_may_open_pulls:
        raise Refusal(403, "GitHub Actions is not permitted to create or approve pull requests.")
    for field, branch, holder in (("base", base, repo), ("head", head, fork or repo)):
        if not holder.git.tip(f"refs/heads/{branch}"):
            raise Refusal(422, "Validation Failed", {"field": field, "code": "invalid"})
    same = (head, base, "open", fork and fork.name)
    if any((p.head, p.base, p.state, p.fork) == same for p in repo.pulls.values()):
        raise invalid(
            f"A pull request already exists for {owner or repo.name.split('/')[0]}:{head}."
        )
    if not fork and not call.git.commits(f"refs/heads/{base}", f"refs/heads/{head}"):
        raise invalid(f"No commits between {base} and {head}")
    if (draft := bool(call.json.get("draft"))) and not repo.offers_drafts:
        raise invalid("Draft pull requests are not supported in this repository.")
    title, body = call.text("title", 256), call.text("body", 65536)
    fields = {"body": body, "author": call.login, "draft": draft}
    if fork:
        fields |= {"fork": fork.name, "head_repo": fork}
    return call.shapes.pull(repo.open(head, base, title, **fields))


@route("GET", "/pulls/{pull_number}")
def get_pull(call, number):
    pull = call.pull(number)
    return call.shapes.pull(pull, pull.ask_mergeable() if pull.state == "open" else None)


@route("PATCH", "/pulls/{pull_number}")
def edit_pull(call, number):
    pull = call.pull(number)
    for field, limit in (("title", 256), ("body", 65536)):
        if field in call.json:
            setattr(pull, field, call.text(field, limit))
    if call.json.get("state") == "closed":
        pull.close()
    pull.updated_at = now()
    return call.shapes.pull(pull)


@route("GET", "/pulls/{pull_number}/merge", 204)
def is_merged(call, number):
    if not call.pull(number).merge_commit:
        raise Refusal(404, "Not Found")


@route("PUT", "/pulls/{pull_number}/merge")
def merge_pull(call, number):
    pull = call.pull(number).merge(call.json["merge_method"])
    return {"sha": pull.merge_commit, "merged": True, "message": "Pull Request successfully merged"}


@route("GET", "/pulls/{pull_number}/commits")
def list_commits(call, number):
    return call.shapes.commits(call.git, call.page(call.pull(number).commits[:250]))


@route("GET", "/pulls/{pull_number}/files")
def list_files(call, number):
    pull = call.pull(number)
    paths = call.git.git("diff", "--name-only", "-z", f"{pull.base_sha}...{pull.head_sha}")
    return [call.shapes.file(path) for path in call.page(paths.split("\0")[:-1][:3000])]


@route("GET", "/pulls/{pull_number}/reviews")
def list_reviews(call, number):
    return [call.shapes.review(login) for login in call.page(call.pull(number).reviewed_by)]


@route("POST", "/pulls/{pull_number}/requested_reviewers", 201)
def request_reviews(call, number):
    pull, users, teams = call.pull(number), call.json["reviewers"], call.json["team_reviewers"]
    if pull.author in users:
        raise Refusal(422, "Review cannot be requested from pull request author.")
    if any(name not in call.repo.roles for name in users + teams):
        raise Refusal(422, "Reviews may only be requested from collaborators.")
    pull.reviewers += [name for name in users if name not in pull.reviewers]
    pull.teams += [name for name in teams if name not in pull.teams]
    return call.shapes.listed_pull(pull)


@route("GET", "/commits/{ref}")
def get_commit(call, ref):
    if not (sha := call.git.tip(f"{ref}^{{commit}}")):
        raise Refusal(422, f"No commit found for SHA: {ref}")
    return call.shapes.commits(call.git, [sha])[0]


@route("GET", "/commits/{commit_sha}/pulls")
def pulls_of_commit(call, name):
    if not (sha := call.git.tip(f"{name}^{{commit}}")):
        raise Refusal(422, f"No commit found for SHA: {name}")
    if call.repo.lookup_lag:
        call.repo.lookup_lag -= 1
        return []
    return [
        call.shapes.listed_pull(pull)
        for pull in call.repo.pulls.values()
        if sha in pull.landed or (pull.state == "open" and not pull.fork and sha in pull.commits)
    ]


@route("GET", "/compare/{basehead}")
def compare(call, span):
    base, head = (call.git.tip(f"{name}^{{commit}}") for name in span.split("..."))
    if not (base and head):
        raise Refusal(404, "Not Found")
    ids = call.git.commits(base, head)
    first, *commits = call.shapes.commits(call.git, [base, *call.page(ids)])
    return {
        **call.shapes.thing(span, "html permalink diff patch"),
        **dict.fromkeys(("base_commit", "merge_base_commit"), first),
        **dict.fromkeys(("ahead_by", "total_commits"), len(ids)),
        "behind_by": 0,
        "status": "ahead",
        "commits": commits,
    }


@route("GET", "/issues")
def list_issues(call):
    """Pull requests are issues too."""
    query, repo = call.query, call.repo
    every = [
        each
        for each in (*repo.issues.values(), *repo.pulls.values())
        if query.get("state", "open") in ("all", each.state)
        and query.get("creator", each.author) == each.author
    ]
    every.sort(key=lambda each: each.updated_at, reverse=True)
    links = dict.fromkeys(("url", "html_url", "diff_url", "patch_url"), call.hub.url)
    return [
        call.shapes.issue(each) | ({"pull_request": links} if each.number in repo.pulls else {})
        for each in call.page(every)
    ]


@route("POST", "/issues", 201)
def create_issue(call):
    if not call.repo.has_issues:
        raise Refusal(410, "Issues has been disabled in this repository.")
    if "issues" not in call.request.account.writes:
        raise Refusal(403, "Resource not accessible by integration")
    issue = call.repo.open_issue(call.text("title", 256), call.text("body", 65536), call.login)
    return call.shapes.issue(issue)


@route("PATCH", "/issues/{issue_number}")
def edit_issue(call, number):
    if issue := call.repo.issues.get(int(number)):
        for field, limit in (("title", 256), ("body", 65536), ("state", 6)):
            if field in call.json:
                setattr(issue, field, call.text(field, limit))
        issue.updated_at = now()
        return call.shapes.issue(issue)
    call.pull(number).milestone = call.json["milestone"]
    return call.shapes.issue(call.pull(number))


@route("POST", "/issues/{issue_number}/assignees", 201)
def assign(call, number):
    pull = call.pull(number)
    pull.assignees += [
        n for n in call.json["assignees"] if n in call.repo.roles and n not in pull.assignees
    ]
    return call.shapes.issue(pull)


@route("GET", "/issues/{issue_number}/events")
def list_events(call, number):
    return [call.shapes.event(*event) for event in call.page(call.pull(number).events)]


@route("POST", "/issues/{issue_number}/labels")
def add_labels(call, number):
    if any(len(name) > 50 for name in call.json["labels"]):
        raise Refusal(422, "Validation Failed", {"field": "name", "code": "invalid"})
    known = {*call.repo.labels, *(e[1] for pull in call.repo.pulls.values() for e in pull.events)}
    if "issues" not in call.request.account.writes and not known.issuperset(call.json["labels"]):
        raise Refusal(403, "You do not have permission to create labels on this repository.")
    call.pull(number).label(*call.json["labels"], by=call.login)
    return [call.shapes.label(name) for name in call.pull(number).labels]


@route("DELETE", "/issues/{issue_number}/labels/{name}")
def remove_label(call, number, name):
    if name not in call.pull(number).labels:
        raise Refusal(404, "Label does not exist")
    call.pull(number).unlabel(name, by=call.login)
    return [call.shapes.label(name) for name in call.pull(number).labels]


@route("GET", "/issues/{issue_number}/comments")
def list_comments(call, number):
    pull = call.pull(number)
    return [call.shapes.comment(comment, pull) for comment in call.page(pull.comments)]


@route("GET", "/issues/comments")
def list_all_comments(call):
    since, order = call.query.get("since", ""), f"{call.query.get('sort', 'created')}_at"
    every = [(comment, pull) for pull in call.repo.pulls.values() for comment in pull.comments]
    every = [each for each in every if each[0].updated_at >= since]
    every.sort(
        key=lambda each: getattr(each[0], order), reverse=call.query.get("direction") == "desc"
    )
    return [call.shapes.comment(*each) for each in call.page(every[: call.repo.listed_comments])]


@route("POST", "/issues/{issue_number}/comments", 201)
def create_comment(call, number):
    account = call.request.account
    if call.pull(number).locked and not (account.personal and account.may_write_to(call.repo)):
        raise Refusal(403, "Unable to create comment because issue is locked.")
    comment = Comment(call.login, call.text("body", 65536))
    call.pull(number).comments.append(comment)
    return call.shapes.comment(comment, call.pull(number))


@route("PATCH", "/issues/comments/{comment_id}")
def edit_comment(call, comment_id):
    pull, comment = call.comment(comment_id)
    comment.body, comment.updated_at = call.text("body", 65536), now()
    return call.shapes.comment(comment, pull)


@route("DELETE", "/issues/comments/{comment_id}", 204)
def delete_comment(call, comment_id):
    pull, comment = call.comment(comment_id)
    pull.comments.remove(comment)


@route("POST", "/issues/comments/{comment_id}/reactions", 201)
def react(call, comment_id):
    content = call.json["content"]
    call.comment(comment_id)[1].reactions.add(content)
    user = call.shapes.user(call.login)
    return call.shapes.thing("reaction") | {"content": content, "user": user, "created_at": TIME}
