"""What the gatherer reads from GitHub. An audit reads the same things, in bulk."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Protocol

from backport.arrivals.search import fetch_recent
from backport.formats.quoting import count
from backport.git.repo import Repo
from backport.github.client import GitHub, Sides
from backport.github.issues import Issues
from backport.github.pulls import Pulls
from backport.github.transport import PAGE
from backport.landed.select import PullLookups, proposed, select
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.model.github import Comment, PullRequest, is_bot
from backport.model.markers import REPORT
from backport.model.options import PickOptions
from backport.model.pairs import Rows
from backport.text.report import rows_in

log = logging.getLogger(__name__)
MAX_LISTED = 500
MAX_PAGES = 500  # half of what the default token may ask for in an hour
_MANY = 10  # sources, whose comments are then read together


@dataclass(frozen=True)
class Conversation:
    """A source's comments: our report, our notes, and what people have said."""

    comments: tuple[Comment, ...] = ()
    rows: Rows = field(default_factory=dict)
    reports: tuple[Comment, ...] = ()
    failure: BackportError | None = None  # why the comments could not be read


@dataclass(frozen=True)
class Listing:
    pulls: tuple[PullRequest, ...] = ()
    gaps: tuple[str, ...] = ()
    since: int | None = None  # the time back to which the branch's history is at hand anyway


class Reader(Protocol):
    def conversation(self, source: PullRequest) -> Conversation: ...

    def pulls_into(self, branch: str, sources: dict[PullRequest, Sequence[str]]) -> Listing:
        """At least those that could be backports. Each source has its backport's branch names."""

    def landed(self, source: PullRequest, tips: Sequence[str]) -> Landed:
        """`tips` are the targets', which may be fetched along with it."""

    def has_left_its_base(self, source: PullRequest) -> bool: ...


def read_conversation(number: int, issues: Issues) -> Conversation:
    try:
        comments = issues.comments(number)
        reports = issues.ours_among(comments, REPORT)
    except BackportError as error:
        return Conversation(failure=error)
    return Conversation(tuple(comments), rows_in(reports), tuple(reports))


def read_conversations(github: GitHub, since: str, before: str = "9999") -> dict[int, Conversation]:
    """Only our reports and what may be commands, by pull request.

    The reports may be another token's, so their authors count as us for the rest of the run.
    """
    commands: dict[int, list[Comment]] = defaultdict(list)
    conversations: dict[int, Conversation] = defaultdict(Conversation)
    listed = github.issues.comments_since(since, MAX_PAGES)
    for seen, comment in enumerate(takewhile(lambda each: each.time < before, listed), 1):
        is_marked = comment.body.startswith(REPORT)
        if is_marked and (is_bot(comment.author) or github.is_us_or_a_writer(comment.author)):
            github.issues.also_ours.add(comment.author)
            rows = {key: replace(row, details="") for key, row in rows_in([comment]).items()}
            conversations[comment.number] = Conversation(
                rows=conversations[comment.number].rows | rows
            )
        elif "/backport" in comment.body.lower():
            commands[comment.number].append(comment)
        if seen % PAGE == 0:
            log.debug("Read %s.", count(seen, "comment"))
    for number, comments in commands.items():
        conversations[number] = replace(conversations[number], comments=tuple(comments))
    return dict(conversations)


def landed_of(
    pull: PullRequest, tips: Sequence[str], repo: Repo, pulls: Pulls, options: PickOptions
) -> Landed:
    if pull.state == "open":
        return proposed(repo, pull, tips)
    lookups = PullLookups(
        commits=lambda: list(pulls.commits(pull.number)),
        merged_by=lambda commit: pulls.merged_by(commit, pull.lands_on),
    )
    return select(repo, pull, lookups, options, tips)


class OneByOne:
    """Reads what a few sources need, and proves which commits each of them landed."""

    def __init__(
        self, heads: Collection[str], repo: Repo, github: Sides, options: PickOptions
    ) -> None:
        self._heads = heads
        self._repo = repo
        self._github = github
        self._options = options
        self._listed: dict[str, tuple[str, list[PullRequest]]] = {}
        self._ahead: dict[int, Conversation] = {}

    def read_ahead(self, sources: Collection[PullRequest]) -> None:
        if len(sources) > _MANY:
            every = read_conversations(self._github.source, min(s.created_at for s in sources))
            self._ahead = {each.number: every.get(each.number, Conversation()) for each in sources}

    def conversation(self, source: PullRequest) -> Conversation:
        return self._ahead.get(source.number) or read_conversation(
            source.number, self._github.source.issues
        )

    def landed(self, source: PullRequest, tips: Sequence[str]) -> Landed:
        landed = landed_of(source, tips, self._repo, self._github.source.pulls, self._options)
        fetch_recent(self._repo, landed, tips)
        return landed

    def has_left_its_base(self, source: PullRequest) -> bool:
        """Telling takes the base's whole history since, and a request overrides it anyway."""
        return False

    def pulls_into(self, branch: str, sources: dict[PullRequest, Sequence[str]]) -> Listing:
        # A preview only asks whether the change would apply.
        merged = {source: names for source, names in sources.items() if source.state == "merged"}
        if not merged:
            return Listing()
        listed = self._since(min(source.created_at for source in merged), branch)
        is_cut_short = len(listed) >= MAX_LISTED
        # A person may have changed our backport's base, which takes it off this listing.
        elsewhere = []
        for source, (name, *remembered) in merged.items():
            elsewhere += [name] if name in self._heads or is_cut_short else []
            elsewhere += [*remembered, *self._former_names(source, branch)]
        found = {pull.number: pull for pull in listed}
        for name in dict.fromkeys(elsewhere):
            if not any(pull.head == name and pull.state != "closed" for pull in listed):
                found |= {p.number: p for p in self._github.target.pulls.from_branch(name)}
        gap = f"Only the branch's last {MAX_LISTED} pull requests were searched for a backport."
        return Listing(tuple(found.values()), (gap,) if is_cut_short else ())

    def _since(self, time: str, branch: str) -> list[PullRequest]:
        """Prerequisites and siblings ask about the same branches."""
        if branch not in self._listed or time < self._listed[branch][0]:
            pulls = self._github.target.pulls
            self._listed[branch] = time, pulls.updated_since(time, branch, MAX_LISTED)
        return [pull for pull in self._listed[branch][1] if pull.updated_at >= time]

    def _former_names(self, source: PullRequest, branch: str) -> list[str]:
        """Branches that may be the backport's, under another title or template."""
        number = re.compile(rf"(?<![\d.]){source.number}(?![\d.])")
        names = (name for name in self._heads if branch in name and name != branch)
        return [name for name in names if number.search(name)][:3]
