"""Requests, with their retries, rate limits and pages."""

import logging
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests

from backport import __version__
from backport.failures import within_deadline
from backport.formats.quoting import code
from backport.github.payloads import Json
from backport.model.errors import BackportError
from backport.model.github import Server, Token, untrusted_certificate

log = logging.getLogger(__name__)
API_VERSION = "2022-11-28"
TIMEOUT_SECONDS = (10, 30)  # to connect, and to hear anything
DEADLINE_SECONDS = 60  # for the whole answer
MAX_WAIT_SECONDS = 300
_MAX_WAITS = 3
_PAUSES = (0.5, 1.0, 4.0)
_MAX_REDIRECTS = 3
_TOO_HEAVY = re.compile(r"resource.limits|timeout|timed out|in time", re.IGNORECASE)
_MAX_PAGES = 100
PAGE = 100
_BULK_SIZES = (PAGE, 25, 5, 1)
# How many creations go out at once, and the seconds between the rest.
_PULL_REQUESTS = (9, 1.0)  # "submitted too quickly" has been seen at the tenth
_ANY_CONTENT = (40, 1.5)  # the limit is 80 a minute


@dataclass(eq=False)
class ApiError(BackportError):
    status: int = 0
    said: str = ""  # GitHub's own words, for telling refusals apart


class Locked(ApiError):
    """The conversation is locked, so nothing that we have to say can be said there."""


@contextmanager
def ignoring(*statuses: int) -> Iterator[None]:
    """Like `suppress`, for the refusals that have one of these statuses."""
    try:
        yield
    except ApiError as error:
        if error.status not in statuses:
            raise


@dataclass(frozen=True)
class Purpose:
    """Why a call is made, for its error message."""

    doing: str
    permission: str


class Transport:
    def __init__(self, server: Server, token: Token) -> None:
        self._server = server
        self._token = token
        self.remaining: int | None = None
        self._pace = _Pace()
        self._bulk_sizes: dict[str, list[int]] = {}  # those not yet found too large, by query
        self._read_ahead: dict[str, requests.Response] = {}
        self._is_reading_ahead = False
        self._session = requests.Session()
        self._session.verify = server.certificates or True
        self._session.auth = self._authorize  # as a header, `.netrc` would override it
        self._session.headers.update(
            {
                "Accept": "application/vnd.github+json",
                "User-Agent": f"backport/{__version__}",
                "X-GitHub-Api-Version": API_VERSION,
            }
        )

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token.value}"
        return request

    @contextmanager
    def reading_ahead(self) -> Iterator[None]:
        """What is read meanwhile also answers the next same request, unless we write first."""
        self._is_reading_ahead = True
        try:
            yield
        finally:
            self._is_reading_ahead = False

    def call(
        self,
        method: str,
        path: str,
        purpose: Purpose,
        body: Json = None,
        *,
        look: Callable[[], Json] | None = None,
    ) -> Json:
        """For a write that must not happen twice, `look` finds what a lost reply told of."""
        if method == "POST":
            self._pace.before_creating(path)
        reply = self._send(method, self._server.api + path, purpose, body, look=look)
        return self._decoded(reply, purpose) if isinstance(reply, requests.Response) else reply

    def pages(
        self,
        path: str,
        purpose: Purpose,
        query: Mapping[str, str] | None = None,
        key: str = "",
        max_pages: int = _MAX_PAGES,
    ) -> Iterator[Json]:
        """Each item of a listing. Pages are fetched as they are reached."""
        url = self._server.api + path
        params: Mapping[str, str] | None = {**(query or {}), "per_page": str(PAGE), "page": "1"}
        for _ in range(max_pages):
            reply = self._send("GET", url, purpose, params=params)
            page = self._decoded(reply, purpose)
            yield from page[key] if key else page
            if "next" not in reply.links:
                return
            url, params = urljoin(url, reply.links["next"]["url"]), None
        raise ApiError(f"Could not {purpose.doing}: the list is over {max_pages} pages long.")

    def graphql(
        self, query: str, variables: Json, purpose: Purpose, pauses: tuple[float, ...] = _PAUSES
    ) -> Json:
        body = {"query": query, "variables": variables}
        reply = self._send("POST", self._server.graphql, purpose, body, pauses=pauses)
        answer = self._decoded(reply, purpose)
        if answer.get("errors"):
            raise self._refusal(reply, purpose)
        return answer["data"]

    def in_bulk(self, query: str, variables_for: Callable[[int], Json], purpose: Purpose) -> Json:
        """Asks about a page of things, and about fewer from then on if GitHub gives up on it."""
        sizes = self._bulk_sizes.setdefault(query, list(_BULK_SIZES))
        while len(sizes) > 1:
            try:
                return self.graphql(query, variables_for(sizes[0]), purpose, pauses=_PAUSES[:1])
            except ApiError as error:
                if error.status < 500 and not _TOO_HEAVY.search(error.said):
                    raise
                del sizes[0]
        return self.graphql(query, variables_for(sizes[0]), purpose)

    def _send(
        self,
        method: str,
        url: str,
        purpose: Purpose,
        body: Json = None,
        params: Mapping[str, str] | None = None,
        look: Callable[[], Json] | None = None,
        pauses: tuple[float, ...] = _PAUSES,
    ) -> Any:
        asked = f"{url} {params}"
        if method != "GET" and url != self._server.graphql:
            self._read_ahead.clear()
        elif asked in self._read_ahead:
            return self._read_ahead.pop(asked)
        send = partial(self._follow, method, url, body, params)
        for pause in (*pauses, None):
            status = 0
            try:
                reply = self._within_limits(send, purpose)
            except TimeoutError:
                if look and (found := look()):
                    return found
                problem = f"GitHub did not answer in full within {DEADLINE_SECONDS} s"
                break
            except requests.RequestException as error:
                if "CERTIFICATE_VERIFY_FAILED" in str(error) or "[X509" in str(error):
                    untrusted = untrusted_certificate(purpose.doing)
                    raise ApiError(untrusted.cause, untrusted.fix) from None
                problem = f"GitHub did not answer ({type(error).__name__})"
            except OSError as error:  # `requests` found no file of certificates
                cause = f"Could not {purpose.doing}: {code(str(error))}."
                raise ApiError(cause, "Correct or unset `REQUESTS_CA_BUNDLE`.") from None
            else:
                if (status := reply.status_code) < 300:
                    if self._is_reading_ahead:
                        self._read_ahead[asked] = reply
                    return reply
                if status < 500:
                    raise self._refusal(reply, purpose)
                problem = f"GitHub answered {status}"
            time.sleep(pause or 0)
            if look and (found := look()):
                return found
        raise ApiError(f"Could not {purpose.doing}: {problem}.", "Rerun the job.", status=status)

    def _follow(
        self, method: str, url: str, body: Json, params: Mapping[str, str] | None
    ) -> requests.Response:
        """Follows redirects itself: `requests` would turn a write into a read."""
        allowed = {urlsplit(known)[:2] for known in (self._server.api, self._server.graphql)}
        for _ in range(_MAX_REDIRECTS + 1):
            if urlsplit(url)[:2] not in allowed:
                raise ApiError(
                    f"GitHub sent us on to {code(urlsplit(url).netloc)}, which gets no token.",
                    "Check `GITHUB_API_URL`.",
                )
            reply = self._session.request(
                method, url, params, json=body, timeout=TIMEOUT_SECONDS, allow_redirects=False
            )
            if (remaining := reply.headers.get("x-ratelimit-remaining", "")).isdigit():
                self.remaining = int(remaining)
            if not reply.is_redirect:
                break
            url, params = urljoin(url, reply.headers["location"]), None
        return reply

    def _within_limits(
        self, send: Callable[[], requests.Response], purpose: Purpose
    ) -> requests.Response:
        """Waits as long as a rate limit asks, a few times."""
        waits = 0
        answer = partial(within_deadline, DEADLINE_SECONDS, send)
        while (seconds := _wait_asked_by(reply := answer(), waits)) is not None:
            if waits == _MAX_WAITS or seconds > MAX_WAIT_SECONDS:
                raise ApiError(
                    f"Could not {purpose.doing}: the token has hit GitHub's rate limit.",
                    f"Rerun the job in {int(seconds // 60) + 1} min.",
                )
            log.info("Waiting %.0f s for GitHub's rate limit.", seconds)
            time.sleep(seconds)
            waits += 1
        return reply

    def _decoded(self, reply: requests.Response, purpose: Purpose) -> Json:
        try:
            return reply.json() if reply.content else None
        except ValueError:
            cause = f"Could not {purpose.doing}: the answer is not JSON."
            raise ApiError(cause, "Check `GITHUB_API_URL`, then rerun the job.") from None

    def _refusal(self, reply: requests.Response, purpose: Purpose) -> ApiError:
        status, said = reply.status_code, self._token.redact(_complaint(reply))
        if status == 401:
            error = self._token.rejected(purpose.doing)
        elif "is locked" in said:
            cause = f"Could not {purpose.doing}: its conversation is locked."
            return Locked(cause, "Unlock it, then rerun the job.", status=status, said=said)
        elif "Must have push access" in said:
            cause = f"Could not {purpose.doing}: that takes an account that can push there."
            error = BackportError(cause, f"Check whose token `{self._token.name}` is.")
        elif "not accessible by" in said or "Must have" in said:
            error = self._token.denied(purpose.doing, purpose.permission)
        else:
            error = BackportError(
                f"Could not {purpose.doing}.", detail=f"GitHub said: {code(said)}."
            )
            if status in (403, 404):
                error.fix = f"Check that the token has `{purpose.permission}` there."
        return ApiError(error.cause, error.fix, error.link, error.detail, status, said)


def _complaint(reply: requests.Response) -> str:
    try:
        answer = dict(reply.json())
    except (ValueError, TypeError):
        return f"{reply.status_code} {reply.reason}"
    parts = [answer.get("message")]
    for item in answer.get("errors") or ():
        if isinstance(item, dict):
            item = (
                item.get("message")
                or item.get("type")
                or f"{item.get('field')} is {item.get('code')}"
            )
        parts.append(item)
    return ": ".join(str(part) for part in parts if part)


class _Pace:
    """Spaces out creations, once there have been many."""

    def __init__(self) -> None:
        self._made = dict.fromkeys((_PULL_REQUESTS, _ANY_CONTENT), 0)
        self._last = dict.fromkeys(self._made, 0.0)

    def before_creating(self, path: str) -> None:
        kinds = (_PULL_REQUESTS, _ANY_CONTENT) if path.endswith("/pulls") else (_ANY_CONTENT,)
        for kind in kinds:
            unpaced, gap = kind
            if self._made[kind] >= unpaced:
                time.sleep(max(self._last[kind] + gap - time.monotonic(), 0))
            self._made[kind] += 1
            self._last[kind] = time.monotonic()


def _wait_asked_by(reply: requests.Response, attempt: int) -> float | None:
    """Seconds, or None if the reply is not about a limit."""
    status, headers = reply.status_code, reply.headers
    too_quick = status in (403, 422) and b"submitted too quickly" in reply.content
    certain = status == 429 or too_quick or _is_graphql_limit(reply)
    if not (certain or status == 403):
        return None
    if (seconds := headers.get("retry-after", "")).isdigit():
        return int(seconds)
    spent = headers.get("x-ratelimit-remaining") == "0"
    if spent and (reset := headers.get("x-ratelimit-reset", "")).isdigit():
        return max(int(reset) - time.time(), 0) + 1
    if too_quick:
        return 5 * 3.0**attempt  # just over a minute in all
    return 60.0 * 2**attempt if certain or b"rate limit" in reply.content else None


def _is_graphql_limit(reply: requests.Response) -> bool:
    """GraphQL reports its limit with a 200. A label or a title may hold the same word."""
    if b'"RATE_LIMIT' not in reply.content:
        return False
    try:
        types = [error.get("type") for error in reply.json()["errors"]]
    except (ValueError, TypeError, KeyError, AttributeError):
        return False
    return "RATE_LIMITED" in types or "RATE_LIMIT" in types
