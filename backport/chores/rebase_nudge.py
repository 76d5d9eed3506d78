"""Asks authors to rebase when their pull request conflicts with its base."""

import logging
from functools import partial

from backport.github.client import GitHub
from backport.github.marked_comments import say_once
from backport.github.pulls_api import Pulls
from backport.model.errors import BackportError
from backport.model.markers import note
from backport.model.options import Config, Templates
from backport.model.pulls import Mergeability, PullRequest, is_bot
from backport.model.retries import tries
from backport.pairs.containment import attempt
from backport.pairs.links import source_of
from backport.text.backport_body import source_named_by
from backport.text.quoting import code

log = logging.getLogger(__name__)
LABEL = "needs-rebase"
MAX_CHANGES = 100
_GUIDE = (
    "https://docs.github.com/en/pull-requests/collaborating-with-pull-requests/"
    "working-with-forks/syncing-a-fork"
)
_PAUSES = (1.0, 2.0, 4.0)  # GitHub works out mergeability when it is first asked
_RESERVED_REQUESTS = 300  # for backports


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
