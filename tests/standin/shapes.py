"""State as GitHub's JSON, with every field that its REST description requires."""

import zlib

TIME = "2026-01-01T00:00:00Z"
_USER_LINKS = "avatar events followers following gists html organizations received_events repos"
_REPO_LINKS = """archive assignees blobs branches clone collaborators comments commits compare
contents contributors deployments downloads events forks git git_commits git_refs git_tags hooks
issue_comment issue_events issues keys labels languages merges milestones notifications pulls
releases ssh stargazers statuses subscribers subscription svn tags teams trees"""
_REPO_COUNTS = """forks forks_count network_count open_issues open_issues_count size
stargazers_count subscribers_count watchers watchers_count"""
_REPO_FLAGS = """archived disabled fork has_discussions has_downloads has_issues has_pages
has_projects has_wiki"""


def fields(names, value):
    return dict.fromkeys(names.split(), value)


def account_type(login):
    return "Bot" if login.endswith("[bot]") or login == "Copilot" else "User"


class Shapes:
    def __init__(self, url):
        self.url = url

    def thing(self, name, links=""):
        urls = {f"{link}_url": f"{self.url}/{link}" for link in links.split()}
        return {"id": zlib.crc32(name.encode()), "node_id": name, "url": self.url, **urls}

    def user(self, login):
        return self.thing(login, f"{_USER_LINKS} starred subscriptions") | {
            "login": login,
            "type": account_type(login),
            "gravatar_id": "",
            "site_admin": False,
        }

    def repo(self, name, private=False):
        return {
            **self.thing(name, _REPO_LINKS),
            **fields(_REPO_COUNTS, 0),
            **fields(_REPO_FLAGS, False),
            **fields("description homepage language license mirror_url", None),
            **fields("created_at pushed_at updated_at", TIME),
            "name": name.split("/")[1],
            "full_name": name,
            "html_url": f"{self.url}/{name}",
            "owner": self.user(name.split("/")[0]),
            "private": private,
            "default_branch": "main",
        }

    def label(self, name):
        nulls = fields("archived_at archived_by", None) | {"description": ""}
        return self.thing(name) | nulls | {"name": name, "color": "ededed", "default": False}

    def team(self, slug):
        named = {"name": slug, "slug": slug, "permission": "push", "type": "organization"}
        return (
            self.thing(slug, "members html repositories")
            | named
            | fields("description parent", None)
        )

    def milestone(self, repo, number):
        return number and {
            **self.thing(str(number), "labels html"),
            **fields("creator description due_on closed_at", None),
            **fields("open_issues closed_issues", 0),
            **fields("created_at updated_at", TIME),
            "number": number,
            "title": repo.milestones[number],
            "state": "open",
        }

    def issue(self, pull):
        return {
            **self.thing(f"{pull.repo.name}#{pull.number}", "comments events labels repository"),
            "number": pull.number,
            "html_url": f"{self.url}/{pull.repo.name}/pull/{pull.number}",
            "title": pull.title,
            "body": pull.body or None,
            "state": pull.state,
            "locked": pull.locked,
            "user": self.user(pull.author),
            "author_association": pull.repo.association(pull.author),
            "labels": [self.label(name) for name in pull.labels],
            "assignee": None,
            "assignees": [self.user(login) for login in pull.assignees],
            "milestone": self.milestone(pull.repo, pull.milestone),
            "comments": len(pull.comments),
            "created_at": pull.created_at,
            "updated_at": pull.updated_at,
            "closed_at": pull.closed_at,
        }

    def listed_pull(self, pull):
        def side(name, ref, sha):
            repo = self.repo(name, pull.repo.private)
            label = f"{name.split('/')[0]}:{ref}"
            return {"label": label, "ref": ref, "sha": sha, "repo": repo, "user": repo["owner"]}

        links = "commits diff issue patch review_comment review_comments statuses"
        return {
            **self.thing("", links),
            **self.issue(pull),
            "_links": fields(
                "comments commits statuses html issue review_comments review_comment self",
                {"href": self.url},
            ),
            "head": side(pull.fork or pull.repo.name, pull.head, pull.head_sha),
            "base": side(pull.repo.name, pull.base, pull.base_sha),
            **self.stack(pull),
            "draft": pull.draft,
            # While it is open, this is a test merge that no branch has.
            "merge_commit_sha": pull.merge_commit or "f" * 40,
            "merged_at": pull.merge_commit and pull.closed_at,
            "requested_reviewers": [self.user(login) for login in pull.reviewers],
            "requested_teams": [self.team(slug) for slug in pull.teams],
            "auto_merge": pull.auto_merge
            and {"enabled_by": self.user(pull.auto_merge_by or pull.author)}
            | {"merge_method": pull.auto_merge}
            | fields("commit_title commit_message", ""),
        }

    def stack(self, pull):
        if not pull.stack:
            return {}
        bottom = pull.stack[0]
        place = {"size": len(pull.stack), "position": pull.stack.index(pull) + 1}
        base = {"ref": bottom.base, "sha": bottom.base_sha}
        return {"stack": {"id": bottom.number, "number": bottom.number, "base": base, **place}}

    def pull(self, pull, mergeable=None):
        return {
            **self.listed_pull(pull),
            **fields("additions changed_files deletions review_comments", 0),
            "commits": len(pull.commits),
            "merged": bool(pull.merge_commit),
            "merged_by": pull.merge_commit and self.user("maintainer"),
            "mergeable": mergeable,
            "mergeable_state": "unknown",
            "maintainer_can_modify": False,
        }

    def comment(self, comment, pull):
        return {
            **self.thing("comment", "html issue"),
            "issue_url": f"{self.url}/api/v3/repos/{pull.repo.name}/issues/{pull.number}",
            "created_at": comment.created_at,
            "updated_at": comment.updated_at,
            "id": comment.id,
            "user": self.user(comment.author),
            "author_association": pull.repo.association(comment.author),
            "body": comment.body,
        }

    def event(self, kind, name, actor, time):
        subject = {"label": {"name": name, "color": "ededed"}} if name else {}
        return {
            **self.thing(kind),
            **fields("commit_id commit_url performed_via_github_app", None),
            "event": kind,
            **({"milestone": {"title": name}} if kind == "milestoned" else subject),
            "actor": self.user(actor),
            "created_at": time,
        }

    def review(self, login):
        return {
            **self.thing("review", "html pull_request"),
            "_links": fields("html pull_request", {"href": self.url}),
            "user": self.user(login),
            "body": "",
            "state": "APPROVED",
            "commit_id": None,
            "author_association": "NONE",
        }

    def file(self, path):
        counts = fields("additions changes deletions", 0)
        named = {"filename": path, "status": "modified", "sha": None}
        return self.thing(path, "blob contents raw") | counts | named

    def commits(self, git, ids):
        if not ids:
            return []
        log = ("log", "--no-walk=unsorted", "-z", "--format=%H %T %P%n%B", "--stdin")
        records = git.git(*log, stdin="\n".join(ids).encode()).split("\0")[:-1]
        return [self._commit(*record.partition("\n")[::2]) for record in records]

    def _commit(self, ids, message):
        sha, tree, *parents = ids.split()
        people = fields("author committer", None)
        tree = {"sha": tree, "url": self.url}
        return {
            **self.thing(sha, "html comments"),
            **people,
            "sha": sha,
            "parents": [{"sha": parent, "url": self.url} for parent in parents],
            "commit": {"url": self.url, "message": message, "comment_count": 0, "tree": tree}
            | people,
        }
