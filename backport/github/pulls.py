"""Reads, opens and changes pull requests."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, takewhile
from urllib.parse import urlencode

from backport.failures import tries
from backport.github.payloads import Json, insiders, login, pull_request
from backport.github.transport import ApiError, Purpose, Transport, ignoring
from backport.model.errors import BackportError
from backport.model.github import Description, Mergeability, PullRequest, Repository

_READ = Purpose("read pull requests", "pull-requests: read")
_WRITE = "pull-requests: write"
_ENABLE_AUTO_MERGE = """
mutation(
  $pullRequestId: ID!, $mergeMethod: PullRequestMergeMethod!, $expectedHeadOid: GitObjectID
) {
  enablePullRequestAutoMerge(
    input: {
      pullRequestId: $pullRequestId, mergeMethod: $mergeMethod, expectedHeadOid: $expectedHeadOid
    }
  ) { clientMutationId }
}"""
_SWITCH = """
mutation($pullRequestId: ID!) {
  %s(input: {pullRequestId: $pullRequestId}) { clientMutationId }
}"""
_SHORT_PAGE = 20
_UNSTABLE_PAUSES = (1.0, 2.0)  # a new pull request is "unstable" until its checks are queued
_MERGEABILITY = """
query($owner: String!, $name: String!, $base: String, $first: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequests(states: OPEN, baseRefName: $base, first: $first, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes {
        number mergeable baseRefName headRefName
        author { __typename login }
        labels(first: 100) { nodes { name } }
      }
    }
  }
}"""


class Pulls:
    def __init__(self, transport: Transport, repo: Repository, insiders: set[str]) -> None:
        self._api = transport
        self._repo = repo
        self._path = f"/repos/{repo.name}/pulls"
        self._described: dict[str, tuple[str, list[PullRequest]]] = {}
        self._insiders = insiders

    def _pull(self, data: Json) -> PullRequest:
        self._insiders |= insiders(data)
        return pull_request(data, self._repo)

    def get(self, number: int) -> PullRequest:
        purpose = replace(_READ, doing=f"read pull request #{number}")
        return self._pull(self._api.call("GET", f"{self._path}/{number}", purpose))

    def find(self, number: int) -> PullRequest | None:
        """None if the number is an issue's, or nothing's."""
        with ignoring(404):
            return self.get(number)
        return None

    def search(self, **query: str) -> Iterator[PullRequest]:
        return map(self._pull, self._api.pages(self._path, _READ, query))

    def newest_first(self, max_pages: int) -> Iterator[PullRequest]:
        """All of them, by when they were last updated."""
        query = {"state": "all", "sort": "updated", "direction": "desc"}
        return map(self._pull, self._api.pages(self._path, _READ, query, max_pages=max_pages))

    def latest(self, **query: str) -> list[PullRequest]:
        """One short page of those updated last. GitHub takes seconds to write a long one."""
        query |= {"sort": "updated", "direction": "desc", "per_page": str(_SHORT_PAGE)}
        listed = self._api.call("GET", f"{self._path}?{urlencode(query)}", _READ)
        return list(map(self._pull, listed))

    def updated_since(self, time: str, base: str, limit: int) -> list[PullRequest]:
        """Those into `base`, in any state, newest first."""
        listed: Iterable[PullRequest] = (first := self.latest(state="all", base=base))
        if len(first) >= _SHORT_PAGE and first[-1].updated_at >= time:
            listed = self.search(state="all", base=base, sort="updated", direction="desc")
        return list(islice(takewhile(lambda pull: pull.updated_at >= time, listed), limit))

    def described_since(self, time: str, base: str, limit: int) -> list[PullRequest]:
        """The same, for their words alone, which one listing tells well enough for a whole run."""
        if base not in self._described or time < self._described[base][0]:
            self._described[base] = time, self.updated_since(time, base, limit)
        return [pull for pull in self._described[base][1] if pull.updated_at >= time]

    def from_branch(self, branch: str) -> list[PullRequest]:
        """Never a fork's."""
        listed = self.search(state="all", head=f"{self._repo.name.partition('/')[0]}:{branch}")
        return [pull for pull in listed if pull.head == branch and not pull.from_fork]

    def with_commit(self, commit: str) -> list[PullRequest]:
        with ignoring(404, 422):  # no such commit
            listed = self._api.pages(f"/repos/{self._repo.name}/commits/{commit}/pulls", _READ)
            return [p for p in map(self._pull, listed) if p.repo.is_named(self._repo.name)]
        return []

    def merged_by(self, commit: str, base: str) -> PullRequest | None:
        merged = [pull for pull in self.with_commit(commit) if pull.state == "merged"]
        # The earliest is the one that brought the commit; later ones may only have contained it.
        merged.sort(key=lambda pull: (pull.merge_commit != commit, pull.closed_at, pull.number))
        return next((pull for pull in merged if pull.lands_on == base), None)

    def commits(self, number: int) -> dict[str, str]:
        """Ids and messages, of 250 at most."""
        listed = self._api.pages(f"{self._path}/{number}/commits", _READ)
        return {data["sha"]: data["commit"]["message"] for data in listed}

    def paths(self, number: int) -> Iterator[str]:
        for file in self._api.pages(f"{self._path}/{number}/files", _READ):
            yield from filter(None, (file["filename"], file.get("previous_filename")))

    def past_reviewers(self, number: int) -> list[str]:
        reviews = self._api.pages(f"{self._path}/{number}/reviews", _READ)
        return [login(review["user"]) for review in reviews if review.get("user")]

    def create(
        self, head: str, base: str, description: Description, draft: bool, head_repo: str = ""
    ) -> tuple[PullRequest, bool]:
        """The open pull request, and whether this call made it.

        For a fork, `head` is `owner:branch` and `head_repo` is its `owner/name`.
        """

        def look() -> PullRequest | None:
            return next(
                (p for p in self.from_branch(head) if (p.base, p.state) == (base, "open")), None
            )

        title, body = description.title, description.body
        fields = {"head": head, "base": base, "title": title, "body": body, "draft": draft}
        if head_repo:  # the owner alone does not tell two of its repositories apart
            fields["head_repo"] = head_repo
        purpose = Purpose("open the pull request", _WRITE)
        try:
            made = self._api.call("POST", self._path, purpose, fields, look=look)
        except ApiError as error:
            if "already exists" in error.said and (existing := look()):
                return existing, False
            if draft and "draft" in error.said.lower():
                warning = replace(description, title=description.warning_title)
                return self.create(head, base, warning, draft=False, head_repo=head_repo)
            if "not permitted to create" in error.said:
                raise BackportError(
                    "The branch is pushed, but the repository forbids Actions to open pull "
                    "requests.",
                    "Under Settings → Actions → General, turn on “Allow GitHub Actions to create "
                    "and approve pull requests” (the organization may have to first). Then rerun "
                    "the job.",
                ) from None
            raise
        return made if isinstance(made, PullRequest) else self._pull(made), True

    def request_reviews(self, number: int, users: list[str], teams: list[str]) -> None:
        fields = {"reviewers": users, "team_reviewers": teams}
        purpose = Purpose("request a review", _WRITE)
        self._api.call("POST", f"{self._path}/{number}/requested_reviewers", purpose, fields)

    def enable_auto_merge(self, pull: PullRequest, method: str) -> None:
        variables = {"pullRequestId": pull.node_id, "mergeMethod": method.upper()}
        variables["expectedHeadOid"] = pull.head_sha  # refused if someone has pushed since
        purpose = Purpose("enable auto-merge", "contents: write")
        for is_last in tries(*_UNSTABLE_PAUSES):
            try:
                self._api.graphql(_ENABLE_AUTO_MERGE, variables, purpose)
                return
            except ApiError as error:
                if is_last or "unstable status" not in error.said:
                    raise

    def disable_auto_merge(self, pull: PullRequest) -> None:
        self._switch("disablePullRequestAutoMerge", pull, f"turn off auto-merge on #{pull.number}")

    def set_draft(self, pull: PullRequest, draft: bool) -> None:
        operation = "convertPullRequestToDraft" if draft else "markPullRequestReadyForReview"
        self._switch(operation, pull, f"mark #{pull.number} as {'a draft' if draft else 'ready'}")

    def _switch(self, operation: str, pull: PullRequest, doing: str) -> None:
        purpose = Purpose(doing, "contents: write")  # `pull-requests: write` alone is refused
        self._api.graphql(_SWITCH % operation, {"pullRequestId": pull.node_id}, purpose)

    def edit(self, number: int, **fields: str) -> PullRequest:
        purpose = Purpose(f"edit #{number}", _WRITE)
        return self._pull(self._api.call("PATCH", f"{self._path}/{number}", purpose, fields))

    def open_at(self, commit: str, limit: int) -> list[PullRequest]:
        """Those whose head is this commit, among the most recently updated."""
        recent = islice(self.search(state="open", sort="updated", direction="desc"), limit)
        return list(islice((pull for pull in recent if pull.head_sha == commit), 1))

    def mergeability(
        self, base: str | None, cursor: str | None
    ) -> tuple[list[Mergeability], str | None]:
        """One page of open pull requests, and the cursor of the next."""
        owner, name = self._repo.name.split("/")
        variables = {"owner": owner, "name": name, "base": base, "after": cursor}
        answer = self._api.in_bulk(_MERGEABILITY, lambda size: variables | {"first": size}, _READ)
        page = answer["repository"]["pullRequests"]
        more = page["pageInfo"]["endCursor"] if page["pageInfo"]["hasNextPage"] else None
        return [_mergeability(node) for node in page["nodes"] if node], more


def _mergeability(node: Json) -> Mergeability:
    return Mergeability(
        node["number"],
        login(node["author"]),
        node["baseRefName"],
        node["headRefName"],
        tuple(label["name"] for label in node["labels"]["nodes"]),
        {"MERGEABLE": True, "CONFLICTING": False}.get(node["mergeable"]),
    )
