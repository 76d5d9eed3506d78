"""What each audited branch may need, though nobody has asked for it or it has not merged."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from backport.arrivals.branch import Branch
from backport.audit.cuts import find_cuts
from backport.audit.listings import InBulk
from backport.audit.scope import Scope
from backport.config.labels import vetoing
from backport.failures import attempt
from backport.formats.patterns import in_version_order
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.lists import Reason, Suggestion
from backport.model.pairs import Standing, State, Via, Visit
from backport.pairs.gather import Gatherer
from backport.pairs.state import api_time, is_listed, wish_of
from backport.pairs.statements import by_labels
from backport.repairs.needed import Holding, needed_on
from backport.repairs.search import Links

log = logging.getLogger(__name__)
_MAX_LOOKED_UP = 20  # commits with no known pull request, each of which costs a request


class Suggester:
    def __init__(
        self,
        trunk: str,
        supported: Sequence[str],
        scopes: Sequence[Scope],
        standings: Sequence[Standing],
        reader: InBulk,
        gatherer: Gatherer,
    ) -> None:
        self._trunk, self._reader, self._gatherer = trunk, reader, gatherer
        self._repo, self._default = gatherer.repo, gatherer.github.source.repo.default_branch
        self._supported = supported
        self._cuts = {scope.branch: scope.cut for scope in scopes}
        self._pulls = {pull.number: pull for pull in reader.listed()}
        self._standings: dict[str, list[Standing]] = defaultdict(list)
        for each in standings:
            self._standings[each.facts.target.branch].append(each)
        self._holding = cache(self._read_holding)
        self._links = cache(
            lambda cut: Links(Branch(self._repo, trunk, cut.commits), self._pulls.values())
        )
        self._looked_up: dict[str, PullRequest | None] = {}

    def on(self, scope: Scope) -> tuple[Suggestion, ...] | None:
        """The weightiest first. None if they could not be worked out, which is no gap."""
        found = attempt(lambda: [*self._merged(scope), *self._not_merged(scope.branch)])
        if isinstance(found, BackportError):
            log.warning("What a branch may need could not be worked out. %s", found.cause)
            return None
        ranked = sorted(found, key=lambda each: list(Reason).index(each.reason))
        once: dict[int | str, Suggestion] = {}
        for each in ranked:
            once.setdefault(each.number or each.commit, each)
        return tuple(once.values())

    def _merged(self, scope: Scope) -> Iterator[Suggestion]:
        if scope.tip == self._trunk:
            return
        answered = {
            each.source.number
            for each in self._standings[scope.branch]
            if is_listed(each) or each.state is not State.MISSING
        }
        options = self._gatherer.config.targets
        answered |= {n for n, pull in self._pulls.items() if vetoing(pull.labels, options)}
        links = self._links(scope.cut)
        later = [
            at for at in self._in_range(links.source, scope) if links.pull_of(at) not in answered
        ]
        older = {
            name: self._holding(name)
            for name in self._supported
            if name != self._default and in_version_order(name) < in_version_order(scope.branch)
        }
        for each in needed_on(self._holding(scope.branch), links, later, older):
            pull = self._pulls.get(each.number) if each.number else self._pull_of(each.commit)
            if pull is None:
                yield each
            elif pull.number not in answered:
                commit = pull.merge_commit or each.commit
                yield replace(each, number=pull.number, commit=commit, title=pull.title)

    def _in_range(self, trunk: Branch, scope: Scope) -> list[int]:
        if not scope.is_narrowed:
            return list(range(len(trunk.commits)))
        inside = self._repo.history.parents_in([trunk.tip], scope.outside)
        commits = enumerate(trunk.commits)
        return [at for at, c in commits if c.id in inside and api_time(c.time) >= scope.earliest]

    def _read_holding(self, name: str) -> Holding:
        tip = self._gatherer.heads[name]
        cut = self._cuts.get(name) or find_cuts(self._repo, self._trunk, {name: tip})[name]
        there = (State.ARRIVED, State.PROBABLY_ARRIVED)
        landed = (s.facts.landed for s in self._standings[name] if s.state in there)
        known = {oid for each in landed if each for oid in each.ids}
        return Holding(Branch(self._repo, tip, cut.commits), known)

    def _pull_of(self, commit: str) -> PullRequest | None:
        """A rebase leaves no number on a pull request's earlier commits."""
        if commit not in self._looked_up and len(self._looked_up) < _MAX_LOOKED_UP:
            self._looked_up[commit] = self._reader.merged_by(commit)
        return self._looked_up.get(commit)

    def _not_merged(self, branch: str) -> Iterator[Suggestion]:
        options = self._gatherer.config.targets
        opened = (p for p in self._pulls.values() if p.state == "open" and by_labels(p, options))
        for asked in self._gatherer.asked([Visit(pull) for pull in opened]):
            for wish in (wish_of(each) for each in asked.pairs if each.target.branch == branch):
                if not wish.verdict and any(each.via is not Via.SETTING for each in wish.requests):
                    pull = asked.source
                    yield Suggestion(pull.number, pull.head_sha, pull.title, Reason.NOT_MERGED)
