"""Comments, labels, assignees and milestones: what pull requests share with issues."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from urllib.parse import quote

from backport.formats.quoting import codes
from backport.github.payloads import Json, insiders, login
from backport.github.transport import PAGE, ApiError, Purpose, Transport, ignoring
from backport.model.github import DEFAULT_TOKEN_LOGIN, Comment, LabelEvent, PullRequest

_READ_COMMENTS = Purpose("read comments", "pull-requests: read")
_READ_HISTORY = Purpose("read label history", "pull-requests: read")
_WRITE = "pull-requests: write"
_FEW = 3  # label histories that are not worth a GraphQL query
_LISTING_END = 30_000  # GitHub lists no more of a repository's comments than this
_LABELS_ADDED = """
query($ids: [ID!]!) {
  nodes(ids: $ids) {
    __typename
    ... on PullRequest {
      timelineItems(itemTypes: [LABELED_EVENT], last: 100) {
        nodes {
          __typename
          ... on LabeledEvent { createdAt actor { __typename login } label { name } }
        }
      }
    }
  }
}"""


class Issues:
    def __init__(self, transport: Transport, repo: str, insiders: set[str]) -> None:
        self._api = transport
        self._path = f"/repos/{repo}/issues"
        self._insiders = insiders
        self._login: str | None = None
        self.also_ours = {DEFAULT_TOKEN_LOGIN}  # other accounts whose reports we keep up to date

    def our_comments(self, number: int, marker: str) -> list[Comment]:
        """Oldest first."""
        return self.ours_among(self.comments(number), marker)

    def ours_among(self, comments: Iterable[Comment], marker: str) -> list[Comment]:
        """Anyone can paste the marker, so the author must be the token's account."""
        marked = (comment for comment in comments if comment.body.startswith(marker))
        return [c for c in marked if c.author in self.also_ours or self.is_us(c.author)]

    def comments(self, number: int) -> list[Comment]:
        listed = self._api.pages(f"{self._path}/{number}/comments", _READ_COMMENTS)
        return sorted(map(self._comment, listed), key=lambda comment: comment.id)

    def latest_comments(self, limit: int) -> list[Comment]:
        """Those in the whole repository that were written or edited last."""
        query = {"sort": "updated", "direction": "desc"}
        listed = self._api.pages(f"{self._path}/comments", _READ_COMMENTS, query)
        return [self._comment(data) for data in islice(listed, limit)]

    def comments_since(self, time: str, max_pages: int) -> Iterator[Comment]:
        """Those in the whole repository that were written or edited since then, oldest first."""
        seen: set[int] = set()
        while len(seen) < max_pages * PAGE:
            query = {"sort": "created", "direction": "asc", "since": time}
            listed = self._api.pages(f"{self._path}/comments", _READ_COMMENTS, query, "", max_pages)
            count, reached = 0, time
            for comment in map(self._comment, islice(listed, _LISTING_END)):
                count, reached = count + 1, max(reached, comment.time)
                if comment.id not in seen:
                    seen.add(comment.id)
                    yield comment
            # A listing that was cut off looks like one whose last page happens to be full.
            if count % PAGE or (reached == time and count < _LISTING_END):
                return
            if reached == time:
                break
            time = reached
        raise ApiError(f"Could not read comments: there are over {len(seen):,} to read.")

    def _comment(self, data: Json) -> Comment:
        self._insiders |= insiders(data)
        number = data.get("issue_url", "").rpartition("/")[2]
        return Comment(
            id=data["id"],
            author=login(data.get("user")),
            body=(data.get("body") or "").replace("\r\n", "\n"),
            time=data.get("created_at", ""),
            number=int(number) if number.isdigit() else 0,
        )

    def is_us(self, user: str) -> bool:
        viewer = self.viewer()
        return user in (viewer, f"{viewer}[bot]")

    def viewer(self) -> str:
        purpose = Purpose("ask whose token this is", "metadata: read")
        if self._login is None:
            try:  # REST will not tell an App's token
                answer = self._api.graphql("query { viewer { login } }", {}, purpose)
                self._login = login(answer["viewer"])
            except ApiError:
                with ignoring(403):
                    self._login = login(self._api.call("GET", "/user", purpose))
        return self._login or DEFAULT_TOKEN_LOGIN

    def comment(self, number: int, marker: str, body: str) -> None:
        path, purpose = f"{self._path}/{number}/comments", Purpose(f"comment on #{number}", _WRITE)
        look = partial(self.our_comments, number, marker)
        made = self._api.call("POST", path, purpose, {"body": body}, look=look)
        if isinstance(made, dict):
            self._login = login(made["user"])

    def edit_comment(self, comment: Comment, body: str) -> None:
        path = f"{self._path}/comments/{comment.id}"
        self._unless_gone("PATCH", path, Purpose("edit our comment", _WRITE), {"body": body})

    def delete_comment(self, comment: Comment) -> None:
        path = f"{self._path}/comments/{comment.id}"
        self._unless_gone("DELETE", path, Purpose("delete our comment", _WRITE))

    def acknowledge(self, comment_id: int) -> None:
        path = f"{self._path}/comments/{comment_id}/reactions"
        self._api.call("POST", path, Purpose("react to the comment", _WRITE), {"content": "+1"})

    def add_labels(self, number: int, labels: Sequence[str]) -> None:
        purpose = Purpose(f"label #{number}", _WRITE)
        path = f"{self._path}/{number}/labels"
        try:
            self._api.call("POST", path, purpose, {"labels": list(labels)})
        except ApiError as error:
            creating = (
                "A label that does not exist yet needs `issues: write`. Grant that, or create "
                f"{codes(labels)} in the repository."
            )
            if "permission to create labels" in error.said:
                error.fix = creating
            elif error.status == 403:  # GitHub does not always say which permission it missed
                error.fix = f"{error.fix} {creating}"
            raise

    def remove_label(self, number: int, label: str) -> None:
        path = f"{self._path}/{number}/labels/{quote(label, safe='')}"
        self._unless_gone("DELETE", path, Purpose(f"remove a label from #{number}", _WRITE))

    def label_events(self, number: int) -> list[LabelEvent]:
        """Oldest first."""
        return [
            self._label_event(event, event["event"] == "labeled", event["created_at"])
            for event in self._events(number)
            if event["event"] in ("labeled", "unlabeled")
        ]

    def label_histories(self, pulls: Sequence[PullRequest]) -> dict[int, list[LabelEvent]]:
        """At least the additions, for each."""
        found = self._labels_added(pulls) if len(pulls) > _FEW else {}
        return found | {
            p.number: self.label_events(p.number) for p in pulls if p.number not in found
        }

    def _labels_added(self, pulls: Sequence[PullRequest]) -> dict[int, list[LabelEvent]]:
        """The last hundred additions to each, leaving out any that GitHub did not give whole."""
        events, left = {}, list(pulls)

        def next_batch(size: int) -> Json:
            return {"ids": [pull.node_id for pull in left[:size]]}

        while left:
            for node in self._api.in_bulk(_LABELS_ADDED, next_batch, _READ_HISTORY)["nodes"]:
                number, timeline = left.pop(0).number, (node or {}).get("timelineItems")
                if timeline and all(items := timeline["nodes"]):
                    events[number] = [self._label_event(i, True, i["createdAt"]) for i in items]
        return events

    def _label_event(self, data: Json, added: bool, time: str) -> LabelEvent:
        self._insiders.add(actor := login(data["actor"]))  # nobody else can label
        return LabelEvent(data["label"]["name"], actor, added, time)

    def milestone_setter(self, number: int) -> str | None:
        actors = [login(e["actor"]) for e in self._events(number) if e["event"] == "milestoned"]
        return actors[-1] if actors else None

    def _events(self, number: int) -> Iterator[Json]:
        return self._api.pages(f"{self._path}/{number}/events", _READ_HISTORY)

    def assign(self, number: int, users: Sequence[str]) -> None:
        path, purpose = f"{self._path}/{number}/assignees", Purpose(f"assign #{number}", _WRITE)
        self._api.call("POST", path, purpose, {"assignees": list(users)})

    def set_milestone(self, number: int, milestone: int) -> None:
        purpose = Purpose(f"set the milestone of #{number}", _WRITE)
        self._api.call("PATCH", f"{self._path}/{number}", purpose, {"milestone": milestone})

    def _unless_gone(self, method: str, path: str, purpose: Purpose, body: Json = None) -> None:
        with ignoring(404):  # another run, or our own lost request, got there first
            self._api.call(method, path, purpose, body)
