"""Finds, among all the pull requests into a branch, those that speak of one source."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from backport.arrivals.pull_evidence import IsTrusted, Link, link_of
from backport.model.commits import Landed
from backport.model.markers import read_stamp
from backport.model.pulls import PullRequest
from backport.text.backport_claims import claims_of_pull
from backport.text.revert_claims import Name, id_names


class PullIndex:
    def __init__(self, pulls: Iterable[PullRequest], branch: str, is_trusted: IsTrusted) -> None:
        self._is_trusted = is_trusted
        self._by_name: dict[Name, list[PullRequest]] = defaultdict(list)
        self._by_head: dict[str, list[PullRequest]] = defaultdict(list)
        self.by_number: dict[int, PullRequest] = {}
        self.unmarked: list[PullRequest] = []
        for pull in pulls:
            self.by_number[pull.number] = pull
            stamp = read_stamp(pull.body)
            # A person may have changed our backport's base.
            if pull.base != branch and not (stamp and stamp.target == branch):
                continue
            claims = claims_of_pull(pull.title, "" if stamp else pull.body, pull.head)
            names = id_names(claims.commits) | {number for _, number in claims.pulls}
            if stamp:
                names |= {stamp.source_number, *stamp.also, *stamp.originals}
                names |= id_names(stamp.copies)
            else:
                self.unmarked.append(pull)
            for name in names:
                self._by_name[name].append(pull)
            self._by_head[pull.head].append(pull)

    def links(
        self, source: PullRequest, landed: Landed, branch_names: Collection[str]
    ) -> dict[PullRequest, Link]:
        names = {source.number, *id_names(landed.ids)}
        pulls = [pull for name in names for pull in self._by_name.get(name, ())]
        pulls += [pull for name in branch_names for pull in self._by_head.get(name, ())]
        links = {p: link_of(p, source, landed, branch_names, self._is_trusted) for p in set(pulls)}
        return {pull: link for pull, link in links.items() if link}
