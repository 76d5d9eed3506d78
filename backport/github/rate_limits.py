"""How long GitHub wants us to wait, before a write and after a refusal."""

import time

import requests

# How many go out at once, and the seconds between the rest.
_PULL_REQUESTS = (9, 1.0)  # "submitted too quickly" has been seen at the tenth
_ANY_CONTENT = (40, 1.5)  # the limit is 80 a minute


class Pace:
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


def wait_asked_by(reply: requests.Response, attempt: int) -> float | None:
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
