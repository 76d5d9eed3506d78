"""Keeps exactly one comment or issue for each marker, though GitHub has no conditional write."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from backport.formats.quoting import clip
from backport.github.issues import Issues
from backport.github.payloads import Json, login
from backport.github.transport import ApiError, Purpose, Transport, ignoring
from backport.model.github import MAX_BODY, Comment, is_bot
from backport.model.markers import DASHBOARD, hidden, note

_ROUNDS = 5
_READ = Purpose("look for the dashboard's issue", "issues: write")
_WRITE = Purpose("write the dashboard's issue", "issues: write")
_MAX_CLOSED = 300  # the listing also has every backport that we have closed or seen merged


@dataclass(frozen=True)
class Converged:
    created: bool = False
    edited: bool = False
    comments: tuple[Comment, ...] = ()  # everyone's, as they were after our last write


def converge(
    issues: Issues,
    number: int,
    marker: str,
    compose: Callable[[list[Comment]], str | None],
    known: Sequence[Comment] | None = None,
) -> Converged:
    """Writes, looks again, and repeats until one comment says what `compose` wants.

    `known` spares the first look: these are the marked comments.
    """
    done = Converged()
    ours = issues.our_comments(number, marker) if known is None else list(known)
    for _ in range(_ROUNDS):
        body = compose(ours)
        if body is None or [comment.body.strip() for comment in ours] == [body.strip()]:
            break
        if not ours:
            issues.comment(number, marker, body)
            done = replace(done, created=True)
        elif ours[0].body.strip() != body.strip():
            issues.edit_comment(ours[0], body)
            done = replace(done, edited=True)
        for duplicate in ours[1:]:
            issues.delete_comment(duplicate)
        done = replace(done, comments=tuple(issues.comments(number)))
        ours = issues.ours_among(done.comments, marker)
    return done


def say_once(issues: Issues, number: int, key: str, text: str) -> None:
    converge(issues, number, note(key), lambda ours: ours[0].body if ours else _body(key, text))


def keep_saying(issues: Issues, number: int, key: str, text: str, is_first: bool = False) -> None:
    """Edits what was said before, which notifies nobody."""
    body, said = _body(key, text), [] if is_first else issues.our_comments(number, note(key))
    if not said:
        converge(issues, number, note(key), lambda _: body, known=())
    elif said[0].body.strip() != body.strip():
        issues.edit_comment(said[0], body)


def _body(key: str, text: str) -> str:
    return clip(f"{note(key)}\n{text}", MAX_BODY, "\n\n(Shortened to fit.)")


class DashboardIssue:
    def __init__(self, transport: Transport, repo: str, issues: Issues) -> None:
        self._api = transport
        self._path = f"/repos/{repo}/issues"
        self._issues = issues

    def keep(self, title: str, text: str) -> tuple[int, bool]:
        """Its number, and whether it is open. One that a person has closed stays closed."""
        marker = hidden("dashboard", {"title": title})
        fields = {"title": title, "body": f"{marker}\n{text}"}
        if not (found := self._ours("open") or self._ours("closed")):
            made = self._create(fields)
            found = self._ours("open") or [made]  # another run may have made one too
        issue, *doubles = found
        for double in doubles if issue["state"] == "open" else ():
            self._edit(double, {"state": "closed"})
        body = issue["body"].replace("\r\n", "\n")
        if body.startswith(marker):
            del fields["title"]  # a person may have given it a better one
        if body.strip() != fields["body"].strip():
            self._edit(issue, fields)
        return issue["number"], issue["state"] == "open"

    def _create(self, fields: dict[str, str]) -> Json:
        try:
            return self._api.call("POST", self._path, _WRITE, fields, look=self._first_open)
        except ApiError as error:
            if error.status == 410:
                error.cause = "Could not open the dashboard: issues are turned off here."
                error.fix = "Turn them on under Settings → General, or empty `audit_issue`."
            raise

    def _edit(self, issue: Json, fields: dict[str, str]) -> None:
        self._api.call("PATCH", f"{self._path}/{issue['number']}", _WRITE, fields)

    def _first_open(self) -> Json:
        return next(iter(self._ours("open")), None)

    def _ours(self, state: str) -> list[Json]:
        """Oldest first."""
        listed = islice(self._made_by_us(state), _MAX_CLOSED if state == "closed" else None)
        marked = (each for each in listed if (each.get("body") or "").startswith(DASHBOARD))
        ours = [
            each
            for each in marked
            if not each.get("pull_request") and self._issues.is_us(login(each["user"]))
        ]
        return sorted(ours, key=lambda issue: issue["number"])

    def _made_by_us(self, state: str) -> Iterator[Json]:
        viewer = self._issues.viewer()
        # GraphQL may have named an App without its suffix.
        for creator in (viewer,) if is_bot(viewer) else (viewer, f"{viewer}[bot]"):
            query = {"creator": creator, "state": state, "sort": "updated", "direction": "desc"}
            with ignoring(422):  # there is no such account
                yield from self._api.pages(self._path, _READ, query)
