"""Reads pull requests and comments for an audit, a hundred to a request."""

import logging
from collections import defaultdict
from dataclasses import replace
from itertools import takewhile

from backport.github.client import GitHub
from backport.model.errors import BackportError
from backport.model.markers import REPORT
from backport.model.pulls import Comment, PullRequest, is_bot
from backport.pipeline.conversation import Conversation
from backport.text.quoting import count
from backport.text.report_comment import sections_in

log = logging.getLogger(__name__)
MAX_PAGES = 500  # half of what the default token may ask for in an hour
_PAGE = 100


class RecentPulls:
    """A repository's pull requests, read back only as far as anyone asks.

    It lists rather than searches, since GitHub's search lags and stops at 1,000 results.
    """

    def __init__(self, github: GitHub) -> None:
        self._pulls = github.pulls
        self._unread = github.pulls.newest_first(MAX_PAGES)
        self._read: dict[int, PullRequest] = {}
        self._reached: str | None = None
        self._failure: BackportError | None = None

    def newest_time(self) -> str | None:
        self._read_back_to("9999")
        return max((pull.updated_at for pull in self._read.values()), default=None)

    def updated_since(self, time: str) -> list[PullRequest]:
        before = len(self._read)
        self._read_back_to(time)
        if len(self._read) > max(before, _PAGE):
            self._read_those_that_moved()
        return [pull for pull in self._read.values() if pull.updated_at >= time]

    def _read_back_to(self, time: str) -> None:
        if self._failure:  # the listing cannot go on from where it broke
            raise self._failure
        while self._reached is None or self._reached >= time:
            try:
                pull = next(self._unread, None)
            except BackportError as error:
                self._failure = error
                raise
            if pull is None:
                return
            self._read.setdefault(pull.number, pull)
            self._reached = pull.updated_at
            if len(self._read) % _PAGE == 0:
                log.debug("Read %s.", count(len(self._read), "pull request"))

    def _read_those_that_moved(self) -> None:
        """One that is updated while we turn the pages moves to the front, behind our back."""
        start = max(pull.updated_at for pull in self._read.values())
        listed = self._pulls.newest_first(MAX_PAGES)
        self._read |= {p.number: p for p in takewhile(lambda p: p.updated_at >= start, listed)}


def read_conversations(github: GitHub, since: str) -> dict[int, Conversation]:
    """Only our reports and what may be commands, by pull request.

    The reports may be another token's, so their authors count as us for the rest of the run.
    """
    commands: dict[int, list[Comment]] = defaultdict(list)
    conversations: dict[int, Conversation] = defaultdict(Conversation)
    for seen, comment in enumerate(github.issues.comments_since(since, MAX_PAGES), 1):
        is_marked = comment.body.startswith(REPORT)
        if is_marked and (is_bot(comment.author) or github.is_us_or_a_writer(comment.author)):
            github.issues.also_ours.add(comment.author)
            rows = {key: replace(row, details="") for key, row in sections_in([comment]).items()}
            earlier = conversations[comment.number].sections
            conversations[comment.number] = Conversation(sections=rows | earlier, has_report=True)
        elif "/backport" in comment.body.lower():
            commands[comment.number].append(comment)
        if seen % _PAGE == 0:
            log.debug("Read %s.", count(seen, "comment"))
    for number, comments in commands.items():
        conversations[number] = replace(conversations[number], comments=tuple(comments))
    return dict(conversations)
