"""Improves credits with what only GitHub knows, a hundred pull requests to a request."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice, takewhile

from backport.arrivals.branch import Branch, authored_at
from backport.github.pulls_api import Pulls
from backport.model.pulls import PullRequest
from backport.model.release_lists import Credit
from backport.text.backport_claims import claims_of_pull
from backport.text.quoting import count

log = logging.getLogger(__name__)
MAX_LISTED = 3000
MAX_ASKED_FOR = 20  # originals that are older than the listing, each of which costs a request
_MAX_HOPS = 3


def with_pull_requests(credits: Sequence[Credit], release: Branch, pulls: Pulls) -> list[Credit]:
    if not credits:
        return []
    log.debug("Reading pull requests.")
    known = _Merged(pulls, min(map(authored_at, release.commits)))
    improved = []
    for credit in credits:
        merges = release.merges_of(release.position[credit.commit])
        landed_as = [credit.commit, *(release.commits[merge].id for merge in merges)]
        if pull := known.original(credit, landed_as):
            credit = replace(
                credit,
                pull=pull.number,
                subject=pull.title,
                author=pull.author,
                author_is_login=True,
            )
        improved.append(credit)
    if known.passed_over:
        unread = count(len(known.passed_over), "older pull request")
        log.warning("The titles and authors of %s are as git has them.", unread)
    return improved


class _Merged:
    def __init__(self, pulls: Pulls, since: int) -> None:
        self._pulls = pulls
        time = datetime.fromtimestamp(since, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        newest_first = pulls.search(state="closed", sort="updated", direction="desc")
        listed = takewhile(lambda pull: pull.updated_at >= time, islice(newest_first, MAX_LISTED))
        merged = [pull for pull in listed if pull.state == "merged"]
        self._by_number: dict[int, PullRequest | None] = {pull.number: pull for pull in merged}
        self._by_commit = {pull.merge_commit: pull for pull in merged}
        self._asked = 0
        self.passed_over: set[int] = set()

    def original(self, credit: Credit, landed_as: Sequence[str]) -> PullRequest | None:
        pull = self._numbered(credit.pull) if credit.pull else self._by_commit.get(credit.origin)
        if pull is None and credit.pull is None:
            pull = next(filter(None, map(self._by_commit.get, landed_as)), None)
        traced = pull is not None and (not credit.is_backport or pull.merge_commit not in landed_as)
        for _ in range(_MAX_HOPS):
            if pull is None:
                break
            claims = claims_of_pull(pull.title, pull.body, pull.head)
            numbers = {n for _, n in claims.pulls if claims.names_pull(n, pull.repo.name)}
            earlier = self._numbered(numbers.pop()) if len(numbers) == 1 else None
            # A title may end in an issue's number, or in that of an earlier try on the same branch.
            if earlier is None or earlier.base == pull.base:
                break
            pull, traced = earlier, True
        return pull if traced else None

    def _numbered(self, number: int) -> PullRequest | None:
        if number not in self._by_number:
            if self._asked >= MAX_ASKED_FOR:
                self.passed_over.add(number)
                return None
            self._asked += 1
            pull = self._pulls.find(number)
            self._by_number[number] = pull if pull and pull.state == "merged" else None
        return self._by_number[number]
