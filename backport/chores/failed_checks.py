"""Tells authors which checks failed, in one comment per head commit."""

from urllib.parse import quote

from backport.chores.rebase_nudge import responsible_for
from backport.github.client import GitHub
from backport.github.marked_comments import converge
from backport.model.events import CheckFailed
from backport.model.markers import note
from backport.model.options import Templates
from backport.model.pulls import Comment, PullRequest
from backport.text.quoting import clip, code

_MAX_SEARCHED = 500
_MAX_LISTED = 50


def on_failed_check(check: CheckFailed, github: GitHub, templates: Templates) -> None:
    for pull in _pulls_at(check, github):
        _tell(pull, check, responsible_for(pull, github.pulls, templates), github)


def _pulls_at(check: CheckFailed, github: GitHub) -> list[PullRequest]:
    pulls = github.pulls
    found = [pull for number in check.pulls if (pull := pulls.find(number))]
    # For a fork, the payload lists none of this repository's pull requests.
    if not any(pull.head_sha == check.commit for pull in found):
        if check.head:
            found = list(pulls.search(state="open", head=check.head))
        else:
            found = pulls.with_commit(check.commit) or pulls.open_at(check.commit, _MAX_SEARCHED)
    return [pull for pull in found if pull.state == "open" and pull.head_sha == check.commit]


def _tell(pull: PullRequest, check: CheckFailed, author: str, github: GitHub) -> None:
    name = f"- {code(check.name, 100)}"
    url = clip(quote(check.url, safe="/:?=&%#+"), 1000)
    line = f"{name} ([details]({url}))" if url.startswith(("https://", "http://")) else name
    marker = note(f"checks-{check.commit}")

    def compose(comments: list[Comment]) -> str:
        listed = (row for each in comments for row in each.body.split("\n") if row.startswith("- "))
        rows = {row.partition(" ([details](")[0]: row for row in (line, *listed)}
        heading = f"@{author}, these checks failed on {check.commit[:10]}:"
        return "\n".join([marker, heading, "", *sorted(rows.values())[:_MAX_LISTED]])

    converge(github.issues, pull.number, marker, compose)
