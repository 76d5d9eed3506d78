"""Finds the pull requests that a push merged."""

import logging
import re
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile

from backport.formats.quoting import limited
from backport.github.client import GitHub
from backport.github.transport import ApiError
from backport.model.errors import BackportError
from backport.model.events import PushEvent
from backport.model.github import PullRequest

log = logging.getLogger(__name__)
LOOKUP_SECONDS = 10
_FIRST_PAUSE = 0.5
_MAYBE_CUT = 20  # some servers list no more commits than this in the payload
_MAX_PUSHED = 10_000
_MAX_CLOSED = 1000
_MAX_NAMED = 20
_NAMES_PULL = re.compile(r"Merge pull request #(\d+)|.*\(#(\d+)\)$", re.MULTILINE)


def merged_in(
    github: GitHub, push: PushEvent, patient: bool
) -> tuple[list[PullRequest], list[BackportError]]:
    """In the order they landed, and an error for any that a commit names and GitHub never gave.

    Unless `patient`, we wait only for those that commits name.
    """
    commits = list(push.commits)
    if not 0 < len(commits) < _MAYBE_CUT:
        with suppress(ApiError):  # after a forced push, the old tip may be gone
            commits += github.commits_after(push.before, push.after, _MAX_PUSHED)
    order = {commit.id: index for index, commit in enumerate(commits)} | {push.after: len(commits)}
    matches = ((_NAMES_PULL.match(commit.message), commit.id) for commit in commits)
    naming = {int(match[1] or match[2]): commit for match, commit in matches if match}
    expected = set(naming)
    found: dict[int, PullRequest] = {}
    deadline, pause = time.monotonic() + LOOKUP_SECONDS, _FIRST_PAUSE
    while True:
        seen = github.pulls.with_commit(push.after)
        # Once the look-up has come back empty, a listing may know better.
        if len(order) > 1 or (not seen and (pause > _FIRST_PAUSE or not patient)):
            seen += _lately_closed(github, push)
        found |= {
            p.number: p for p in seen if p.lands_on == push.branch and p.merge_commit in order
        }
        for number in sorted(expected - {pull.number for pull in seen})[:_MAX_NAMED]:
            # The listing leaves out a stacked pull request, whose base is the branch below it.
            pull = github.pulls.find(number)
            seen += [pull] if pull else []
            if pull and pull.lands_on == push.branch and pull.merge_commit in order:
                found[number] = pull
            elif pull is None or pull.state != "open":
                expected.discard(number)
        # GitHub links commits to pull requests a moment after the push.
        has_tip = any(pull.merge_commit == push.after for pull in found.values())
        elsewhere = {pull.number for pull in seen if pull.state == "merged"}
        left = deadline - time.monotonic()
        if ((has_tip or not patient) and expected <= {*found, *elsewhere}) or left <= 0:
            if not found:
                log.info("GitHub knows of no pull request that this push merged.")
            unfound = {number: naming[number] for number in sorted(expected - {*found, *elsewhere})}
            merged = sorted(found.values(), key=lambda pull: order[pull.merge_commit or ""])
            return merged, [_unfound(unfound)] if unfound else []
        time.sleep(min(pause, left))
        pause *= 2


def _unfound(commits: dict[int, str]) -> BackportError:
    names = ", ".join(limited([f"{oid[:10]} (#{n})" for n, oid in commits.items()], 50, "commit"))
    return BackportError(
        f"Within {LOOKUP_SECONDS} s, GitHub did not confirm which pull requests merged {names}.",
        "Rerun the job, or comment `/backport` on those that need one.",
    )


def _lately_closed(github: GitHub, push: PushEvent) -> list[PullRequest]:
    """One listing, in place of a look-up for each commit."""
    since = ""
    if push.time:
        start = datetime.fromisoformat(push.time).astimezone(UTC) - timedelta(hours=1)
        since = start.strftime("%Y-%m-%dT%H:%M:%SZ")
    closed = github.pulls.search(state="closed", base=push.branch, sort="updated", direction="desc")
    first_page = list(islice(closed, 100))
    if len(first_page) < 100 or first_page[-1].updated_at < since:
        return first_page
    recent = takewhile(lambda pull: pull.updated_at >= since, closed)
    return [*first_page, *islice(recent, _MAX_CLOSED)]
