"""What the stand-in remembers, and what people do to it."""

import itertools
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tests.standin.history import History

BOT = "github-actions[bot]"
_ticks = itertools.count(1_767_225_600)
_ids = itertools.count(1000)


def now():
    return datetime.fromtimestamp(next(_ticks), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass
class Account:
    login: str
    writes: tuple = ("contents", "pull-requests", "issues")
    repos: tuple | None = None  # the private ones that it can see; None for all
    personal: bool = False  # a person's token, which can do no more than their role allows

    def may_write_to(self, repo):
        return not self.personal or repo.roles.get(self.login) in ("admin", "maintain", "write")


@dataclass
class Comment:
    author: str
    body: str
    id: int = field(default_factory=_ids.__next__)
    created_at: str = field(default_factory=now)
    updated_at: str = field(default_factory=now)
    reactions: set = field(default_factory=set)


@dataclass(eq=False)
class Issue:
    repo: "Repo"
    number: int
    title: str
    body: str
    author: str
    state: str = "open"
    created_at: str = field(default_factory=now)
    updated_at: str = field(default_factory=now)
    labels = assignees = comments = ()
    milestone = closed_at = None
    locked = False


@dataclass(eq=False)
class Pull:
    repo: "Repo"
    number: int
    head: str
    base: str
    title: str
    body: str = ""
    author: str = "contributor"
    fork: str | None = None
    head_repo: "Repo | None" = None  # a real fork; `fork` alone only gives one a name
    draft: bool = False
    state: str = "open"
    labels: list = field(default_factory=list)
    events: list = field(default_factory=list)
    comments: list = field(default_factory=list)
    assignees: list = field(default_factory=list)
    reviewers: list = field(default_factory=list)
    teams: list = field(default_factory=list)
    reviewed_by: list = field(default_factory=list)
    milestone: int | None = None
    auto_merge: str | None = None
    auto_merge_by: str | None = None
    locked: bool = False
    mergeable: list = field(default_factory=lambda: [True])  # answers in turn; the last stays
    head_sha: str = ""
    base_sha: str = ""
    commits: list = field(default_factory=list)
    merge_commit: str | None = None
    landed: list = field(default_factory=list)
    before_merge: str | None = None
    stack: list = field(default_factory=list, repr=False)  # its pull requests, from the bottom
    closed_at: str | None = None
    created_at: str = field(default_factory=now)
    updated_at: str = field(default_factory=now)

    def sync(self):
        """What GitHub does when the head is pushed."""
        git = self.repo.git
        ref = f"refs/heads/{self.head}"
        if self.head_repo:
            git.git("fetch", "-q", str(self.head_repo.git.path), ref)
            ref = "FETCH_HEAD"
        self.head_sha, self.base_sha = git.tip(ref), git.tip(self.base)
        self.commits = git.commits(self.base_sha, self.head_sha)
        git.git("update-ref", f"refs/pull/{self.number}/head", self.head_sha)

    def label(self, *names, by="maintainer"):
        for name in names:
            if name not in self.labels:
                self.labels.append(name)
                self.events.append(("labeled", name, by, now()))
        self.updated_at = now()

    def unlabel(self, name, by="maintainer"):
        self.labels.remove(name)
        self.events.append(("unlabeled", name, by, now()))
        self.updated_at = now()

    def comment(self, body, by="maintainer"):
        self.comments.append(Comment(by, body))
        return self.comments[-1]

    def set_milestone(self, title, by="maintainer"):
        self.milestone = len(self.repo.milestones) + 1
        self.repo.milestones[self.milestone] = title
        self.events.append(("milestoned", title, by, now()))
        self.updated_at = now()

    def set_auto_merge(self, method, by="maintainer"):
        """Turns it on with "merge", "squash" or "rebase", and off with None."""
        self.auto_merge, self.auto_merge_by = method, method and by
        kind = f"auto_{method}_enabled" if method else "auto_merge_disabled"
        self.events.append((kind, None, by, now()))
        self.updated_at = now()

    def close(self):
        self.state = "closed"
        self.closed_at = self.updated_at = now()

    def ask_mergeable(self):
        return self.mergeable.pop(0) if len(self.mergeable) > 1 else self.mergeable[0]

    def merge(self, method="squash"):
        git = self.repo.git
        before = git.tip(self.base)
        git.switch(before)
        if method == "squash":
            git.git("merge", "--squash", self.head_sha)
            git.git("commit", "--allow-empty", "-m", f"{self.title} (#{self.number})")
        elif method == "merge":
            message = f"Merge pull request #{self.number} from {self.head}\n\n{self.title}"
            git.git("merge", "--no-ff", "-m", message, self.head_sha)
        elif method == "rebase":
            git.git("rebase", "--force-rebase", "--no-keep-empty", before, self.head_sha)
        else:
            git.git("merge", "--ff-only", self.head_sha)
        return self.mark_merged(before, git.save(self.base))

    def mark_merged(self, before, commit):
        self.close()
        self.before_merge, self.merge_commit = before, commit
        self.landed = self.repo.git.commits(before, commit)
        self.repo.git.git("update-ref", "-d", f"refs/heads/{self.head}")
        return self


@dataclass(eq=False)
class Repo:
    name: str
    git: History
    private: bool = False
    parent: "Repo | None" = None
    pulls: dict = field(default_factory=dict)
    issues: dict = field(default_factory=dict)
    labels: list = field(default_factory=list)
    milestones: dict = field(default_factory=dict)
    roles: dict = field(
        default_factory=lambda: {"maintainer": "write", "contributor": "read", "triager": "triage"}
    )
    switches: dict = field(default_factory=lambda: {"allow_auto_merge": True})
    actions_may_open_pulls: bool = True
    offers_drafts: bool = True
    has_issues: bool = True
    listed_comments: int = 30_000  # where the listing of all comments ends
    graphql_capacity: int = 100  # a query about more pull requests than this times out
    auto_merge_refusal: str | None = None
    unstable_answers: int = 0  # how many tries at auto-merge find the pull request "unstable"
    too_quick_answers: int = 0  # how many new pull requests are "submitted too quickly"
    lookup_lag: int = 0  # how many look-ups of a commit's pull requests come back empty

    def open(self, head, base="main", title="Fix the pool", labels=(), **fields):
        number = self._next_number()
        pull = self.pulls[number] = Pull(self, number, head, base, title, **fields)
        pull.sync()
        pull.label(*labels)
        return pull

    def association(self, login):
        """Anyone may read, so only a higher role makes a collaborator."""
        if login == self.name.split("/")[0]:
            return "OWNER"
        return "NONE" if self.roles.get(login, "read") == "read" else "COLLABORATOR"

    def open_issue(self, title, body, author):
        number = self._next_number()
        self.issues[number] = Issue(self, number, title, body, author)
        return self.issues[number]

    def _next_number(self):
        return max([40, *self.pulls, *self.issues]) + 1

    def propose(self, *changes, base="main", **fields):
        """Opens a pull request with one commit for each dict of files."""
        head = f"topic-{len(self.pulls)}"
        self.git.branch(head, base)
        for index, files in enumerate(changes, 1):
            self.git.commit(head, files, f"Step {index} of {head}")
        return self.open(head, base, **fields)

    def stack(self, *pulls):
        """Links pull requests, from the bottom. Each one's base is the head of the one below."""
        for pull in pulls:
            pull.stack = list(pulls)
        return pulls

    def merge_stack(self, top, method="squash"):
        """Merges `top` and all below it. Each keeps its base, as GitHub seems to leave it."""
        git, trunk = self.git, top.stack[0].base
        group = top.stack[: top.stack.index(top) + 1]
        before = git.tip(trunk)
        if method == "merge":  # one merge commit for the whole group
            commit = git.merge(trunk, top.head_sha, message=f"Merge pull request #{top.number}")
            for pull in group:
                pull.mark_merged(before, commit).landed = [*pull.commits, commit]
            return
        for pull in group:
            start = git.tip(trunk)
            git.git("rebase", "--force-rebase", "--onto", start, pull.base_sha, pull.head_sha)
            if method == "squash":
                git.git("reset", "--soft", start)
                git.git("commit", "--allow-empty", "-m", f"{pull.title} (#{pull.number})")
            pull.mark_merged(start, git.save(trunk)).before_merge = before

    def after_push(self):
        branches = self.git.branches()
        for pull in (self.parent or self).pulls.values():
            if (pull.head_repo or pull.repo) is not self:
                continue
            if pull.state == "open" and branches.get(pull.head, pull.head_sha) != pull.head_sha:
                pull.sync()
