"""Tells authors that their pull request conflicts with its base, or which of its checks failed."""

import logging
from functools import partial
from urllib.parse import quote

from backport.failures import attempt, tries
from backport.formats.quoting import clip, code
from backport.github.client import GitHub
from backport.github.comments import converge, say_once
from backport.github.pulls import Pulls
from backport.model.errors import BackportError
from backport.model.events import CheckFailed
from backport.model.github import Comment, Mergeability, PullRequest, is_bot
from backport.model.markers import note
from backport.model.options import Config, Templates
from backport.pairs.links import source_of
from backport.text.backport import source_named_by

log = logging.getLogger(__name__)
LABEL = "needs-rebase"
MAX_CHANGES = 100
_GUIDE = (
    "https://docs.github.com/en/pull-requests/collaborating-with-pull-requests/"
    "working-with-forks/syncing-a-fork"
)
_PAUSES = (1.0, 2.0, 4.0)  # GitHub works out mergeability when it is first asked
_RESERVED_REQUESTS = 300  # for backports
_MAX_SEARCHED = 500
_MAX_LISTED = 50


def check_one(number: int, github: GitHub, config: Config) -> None:
    for _ in tries(*_PAUSES):
        pull = github.pulls.get(number)
        if pull.state != "open":
            return
        state = Mergeability(number, pull.author, pull.base, pull.head, pull.labels, pull.mergeable)
        if pull.mergeable is not None:
            if _label_is_out_of_date(state):
                _update(state, github, config)
            return


def check_all(base: str | None, github: GitHub, config: Config) -> None:
    stale = [pull for pull in _open_pulls(github, base) if _label_is_out_of_date(pull)]
    failure = None
    for index, pull in enumerate(stale):
        left = github.requests_left
        if index == MAX_CHANGES or (left is not None and left < _RESERVED_REQUESTS):
            log.info("Leaving %d pull requests for the next run.", len(stale) - index)
            break
        failure = attempt(partial(_update, pull, github, config)) or failure
    if isinstance(failure, BackportError):
        raise failure


def _open_pulls(github: GitHub, base: str | None) -> list[Mergeability]:
    found: dict[int, Mergeability] = {}
    cursors: list[str | None] = [None]
    for round_, _ in enumerate(tries(*_PAUSES)):
        undecided = []
        for cursor in cursors:  # the first round grows this list as it goes
            page, following = github.pulls.mergeability(base, cursor)
            found |= {pull.number: pull for pull in page}
            if any(pull.mergeable is None for pull in page):
                undecided.append(cursor)
            if following and round_ == 0:
                cursors.append(following)
        if not (cursors := undecided):
            break
    return list(found.values())


def _label_is_out_of_date(pull: Mergeability) -> bool:
    if pull.mergeable is None:  # GitHub has not worked it out yet
        return False
    has_conflicts = not pull.mergeable
    return has_conflicts != any(label.casefold() == LABEL for label in pull.labels)


def _update(pull: Mergeability, github: GitHub, config: Config) -> None:
    """The label changes last, so that the next run finishes what this one could not."""
    issues = github.issues
    if pull.mergeable:
        for comment in issues.our_comments(pull.number, note("conflict")):
            issues.edit_comment(comment, f"{note('conflict-over')}\nThe conflicts are resolved.")
        issues.remove_label(pull.number, LABEL)
        return
    author, templates = pull.author, config.templates
    if source_named_by(templates, pull.head, pull.base) or (is_bot(author) and config.follow_up):
        backport = github.pulls.get(pull.number)
        stamp = None if backport.from_fork else backport.stamp
        if config.follow_up and stamp and stamp.head == backport.head_sha:
            return  # we refresh it, or the source's report says why we could not
        author = responsible_for(backport, github.pulls, templates)
    text = (
        f"@{author}, this pull request conflicts with {code(pull.base)}. Please rebase it. "
        f"If you work in a fork, see [syncing a fork]({_GUIDE})."
    )
    say_once(issues, pull.number, "conflict", text)
    issues.add_labels(pull.number, [LABEL])


def responsible_for(pull: PullRequest, pulls: Pulls, templates: Templates) -> str:
    """Whom to mention: on a backport, the author of its source."""
    if not pull.from_fork and pull.stamp:
        return pull.stamp.author
    number = source_of(pull, templates)
    return ((pulls.find(number) if number else None) or pull).author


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
