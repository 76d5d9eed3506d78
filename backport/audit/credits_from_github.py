"""Adds to the lists what only GitHub knows, a hundred pull requests to a request."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from backport.arrivals.branch import Branch, authored_at
from backport.audit.credits import as_it_says
from backport.audit.listings import InBulk
from backport.formats.claims import claims_of_pull
from backport.formats.quoting import count
from backport.github.pulls import Pulls
from backport.model.github import PullRequest
from backport.model.lists import Credit
from backport.model.markers import BATCH, read_stamp
from backport.model.pairs import Standing, Visit
from backport.pairs.gather import Clients
from backport.pairs.state import api_time, standing_of

log = logging.getLogger(__name__)
MAX_LISTED = 3000
MAX_ASKED_FOR = 100  # originals that the listing does not show, each of which costs a request
_MAX_HOPS = 3


def with_pull_requests(
    credits: Mapping[int, Sequence[Credit]], branch: Branch, pulls: Pulls
) -> tuple[dict[int, list[Credit]], list[PullRequest]]:
    """Better credits for each position in the branch, and the merged pull requests that it read."""
    if not credits:
        return {}, []
    log.debug("Reading pull requests.")
    objects = branch.repo.objects
    origins = {each.origin for its in credits.values() for each in its if each.origin}
    origins -= objects.missing(origins)
    commits = (*(branch.commits[position] for position in credits), *map(objects.commit, origins))
    merged = _Merged(pulls, min(map(authored_at, commits)))

    def improved(credit: Credit, position: int) -> list[Credit]:
        if credit.pull:
            pull = merged.numbered(credit.pull)
        elif credit.origin in origins - {credit.commit}:
            pull = merged.that_brought(str(credit.origin))
        else:
            places = (position, *branch.merges_of(position))
            pull = merged.landed_as([branch.commits[at].id for at in places])
        originals = merged.originals(pull) if pull else []
        if credit.is_backport and [each.merge_commit for each in originals] == [credit.commit]:
            return [credit]  # that is only the backport's own pull request
        if pull and not credit.is_backport and (bare := bare_commits(pull, credit)):
            return [*(_credited(credit, each) for each in originals if each != pull), *bare]
        return [_credited(credit, each) for each in originals] or [credit]

    def bare_commits(pull: PullRequest, credit: Credit) -> list[Credit]:
        """Our batch's marker has only its pull requests, and a squash may keep no message."""
        if BATCH not in pull.body:
            return []
        ids = {oid for oid in claims_of_pull("", pull.body).commits if len(oid) == len(branch.tip)}
        known = map(objects.commit, ids - origins - objects.missing(ids))
        in_order = sorted(known, key=lambda commit: (commit.time, commit.id))
        return [replace(as_it_says(each, None), commit=credit.commit) for each in in_order]

    better = {
        position: [new for credit in its for new in improved(credit, position)]
        for position, its in credits.items()
    }
    if merged.passed_over:
        unread = count(len(merged.passed_over), "older pull request")
        log.warning("The titles and authors of %s are as git has them, with no labels.", unread)
    return better, merged.listed


def standings_on(
    branch: str, pulls: Sequence[PullRequest], clients: Clients
) -> dict[int | None, Standing]:
    """By GitHub's word alone, as the caller has already asked git."""
    if not pulls or branch not in clients.heads():
        return {}
    log.debug("Reading backports and comments.")
    reader = InBulk(clients.heads(), clients.workspace.repo, clients.github)
    reader.read_back_to(min(pull.closed_at for pull in pulls))
    gatherer = clients.gatherer(reader=reader)
    asked = gatherer.asked([Visit(pull, branches=(branch,)) for pull in pulls])
    found = gatherer.facts([facts for each in asked for facts in each.pairs], with_git=False)
    for failure in filter(None, (facts.failure for facts in found)):
        raise failure
    return {facts.source.number: standing_of(facts) for facts in found}


def _credited(credit: Credit, pull: PullRequest) -> Credit:
    credit = replace(credit, pull=pull.number, subject=pull.title, labels=pull.labels)
    return replace(credit, author=pull.author, author_is_login=True)


class _Merged:
    def __init__(self, pulls: Pulls, since: int) -> None:
        self._pulls = pulls
        time = api_time(since)
        newest_first = pulls.search(state="closed", sort="updated", direction="desc")
        listed = takewhile(lambda pull: pull.updated_at >= time, islice(newest_first, MAX_LISTED))
        self.listed = [pull for pull in listed if pull.state == "merged"]
        self._known: dict[int | str, PullRequest | None] = {
            key: pull for pull in self.listed for key in (pull.number, str(pull.merge_commit))
        }
        self._asked = 0
        self.passed_over: set[int | str] = set()

    def landed_as(self, commits: Sequence[str]) -> PullRequest | None:
        return next(filter(None, map(self._known.get, commits)), None)

    def numbered(self, number: int) -> PullRequest | None:
        if self._may_ask(number):
            pull = self._pulls.find(number)
            self._known[number] = pull if pull and pull.state == "merged" else None
        return self._known.get(number)

    def that_brought(self, commit: str) -> PullRequest | None:
        """A rebase leaves no number, and a listing shows only a pull request's last commit."""
        if self._may_ask(commit):
            merged = (pull for pull in self._pulls.with_commit(commit) if pull.state == "merged")
            self._known[commit] = min(merged, key=lambda pull: pull.closed_at, default=None)
        return self._known.get(commit)

    def _may_ask(self, key: int | str) -> bool:
        if key in self._known:
            return False
        if self._asked >= MAX_ASKED_FOR:
            self.passed_over.add(key)
            return False
        self._asked += 1
        return True

    def originals(self, pull: PullRequest, hops: int = _MAX_HOPS) -> list[PullRequest]:
        """What it is the backport of, or else itself."""
        if not hops or pull.lands_on == pull.repo.default_branch:
            return [pull]
        claims = claims_of_pull(pull.title, pull.body, pull.head)
        numbers = sorted({n for _, n in claims.pulls if claims.names_pull(n, pull.repo.name)})
        if (stamp := read_stamp(pull.body)) and stamp.is_from(pull.repo.name, pull.repo.name):
            numbers = [*stamp.also, stamp.source_number]
        # A title may end in an issue's number, or in that of an earlier try on the same branch.
        earlier = [each for each in map(self.numbered, numbers) if each and each.base != pull.base]
        found = (first for each in earlier for first in self.originals(each, hops - 1))
        return list(dict.fromkeys(found)) or [pull]
