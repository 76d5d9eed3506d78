"""Tells of a repair that a branch lacks, on the backport that needs it and on the repair."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from backport.config.labels import label_for
from backport.failures import attempt
from backport.github.client import GitHub
from backport.github.comments import keep_saying
from backport.model.commits import Evidence
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.lists import Reason
from backport.model.markers import note
from backport.model.options import Config
from backport.model.pairs import Purpose, Standing, State, Visit
from backport.pairs.gather import Carried, Clients, Gatherer
from backport.pairs.links import is_backport
from backport.pairs.state import standing_of
from backport.pairs.statements import once_merged
from backport.pairs.targets import is_trusted_base
from backport.repairs.named import named_as_repaired
from backport.repairs.needed import Candidate, lacked_by, repairs_since
from backport.text import lists

_MAX_DESCRIPTIONS = 300
_MAX_TOLD = 10
_KEY = "repairs"


@dataclass(frozen=True)
class Lacked:
    warnings: tuple[str, ...] = ()
    holds_auto_merge: bool = False


class LaterRepairs:
    """For one merged source, on each of its targets."""

    def __init__(self, carried: Carried, gatherer: Gatherer) -> None:
        self._carried, self._source, self._gatherer = carried, carried.source, gatherer
        self._pulls = gatherer.github.source.pulls

    @cached_property
    def _candidates(self) -> list[Candidate]:
        source, gatherer = self._source, self._gatherer
        since = source.closed_at, source.lands_on, _MAX_DESCRIPTIONS
        described = partial(self._pulls.described_since, *since)
        tip = gatherer.tip_of_base(source)
        return repairs_since(gatherer.repo, source, self._carried.landed, tip, described)

    def lacked_on(self, standing: Standing) -> Lacked:
        found = attempt(partial(self._lacked_on, standing))
        if not isinstance(found, BackportError):
            return found
        if standing.facts.purpose is Purpose.FOLLOW_UP:  # nobody is waiting, and it is tried again
            raise found
        return Lacked((lists.not_checked(found),), holds_auto_merge=True)

    def _lacked_on(self, standing: Standing) -> Lacked:
        gatherer, facts, branch = self._gatherer, standing.facts, standing.facts.target.branch
        prefix = self._source.repo.name if gatherer.github.is_cross_repo else ""
        lacked = lacked_by(gatherer.repo, facts.tip, self._candidates)
        if facts.source_reverted_by:  # that has a warning of its own
            lacked = [each for each in lacked if each.reason is not Reason.REVERTS]
        warnings: dict[int | str, str] = {}
        holds = False
        for repair in sorted(lacked, key=lambda each: not each.is_certain)[:_MAX_TOLD]:
            pull = self._pulls.find(repair.number) if repair.number else None
            pull = pull or self._pulls.merged_by(repair.commit, self._source.lands_on)
            own = gatherer.about(pull, branch) if pull and pull.state == "merged" else None
            if own and not own.is_outstanding:
                continue
            label = label_for(branch, gatherer.config.targets, standing.wish.labels)
            warning = lists.lacked(repair, own, facts.target, label, prefix)
            warnings.setdefault(own.source.number if own else repair.commit, warning)
            holds = holds or repair.is_certain
        return Lacked(tuple(warnings.values()), holds)


def names_what_it_repairs(pull: PullRequest, config: Config) -> bool:
    """From the event's own text, so that it costs no request."""
    is_original = is_trusted_base(pull, config.targets) and not is_backport(pull, config.templates)
    return bool(config.chores.suggest_repairs and is_original and _named(pull))


def _named(pull: PullRequest) -> list[int | str]:
    named = named_as_repaired(f"{pull.title}\n\n{pull.body}", pull.repo.name)
    return [each.pull or each.commit for each in named if each.pull != pull.number][:_MAX_TOLD]


def suggest_repair(number: int, clients: Clients) -> None:
    """One comment, which a preview writes first and the merge brings up to date."""
    github, gatherer = clients.github.source, clients.gatherer()
    pull = github.pulls.get(number)  # a payload's labels are stale on a rerun
    if pull.state == "closed" or clients.github.is_status_only(pull.repo):
        return
    at_the_merge = once_merged(pull, clients.config) if pull.state == "open" else ()
    having = _having_a_backport(list(dict.fromkeys(_repaired(pull, github))), gatherer)
    branches = tuple({each.facts.target.branch for each in having})
    (asked,) = gatherer.asked([Visit(pull, branches=branches, said_now=at_the_merge)])
    unasked = {
        each.facts.target.branch
        for each in map(standing_of, gatherer.facts(asked.pairs, with_git=pull.state == "merged"))
        if each.state is State.MISSING and not (each.wish.requests or each.facts.failure)
    }
    options = clients.config.targets
    rows = [
        (each, label_for(each.facts.target.branch, options, each.source.labels))
        for each in having
        if each.facts.target.branch in unasked
    ]
    if rows:
        keep_saying(github.issues, number, _KEY, lists.unasked(rows, options.repository))
        return
    for answered in github.issues.ours_among(gatherer.conversation(pull).comments, note(_KEY)):
        github.issues.delete_comment(answered)


def _repaired(pull: PullRequest, github: GitHub) -> Iterator[PullRequest]:
    """A backport stands for its source."""
    for named in _named(pull):
        if isinstance(named, int):
            earlier = github.pulls.find(named)
        else:
            commit = github.commit(named)
            earlier = github.pulls.merged_by(commit.id, pull.lands_on) if commit else None
        if earlier and (stamp := earlier.stamp) and stamp.is_from(pull.repo.name, pull.repo.name):
            earlier = github.pulls.find(stamp.source_number)
        if earlier and earlier.state == "merged":
            yield earlier


def _having_a_backport(sources: list[PullRequest], gatherer: Gatherer) -> list[Standing]:
    visits = [
        Visit(source, branches=b) for source in sources for b in (None, gatherer.wishes.supported)
    ]
    pairs = {(f.source, f.target): f for asked in gatherer.asked(visits) for f in asked.pairs}

    def has_one(standing: Standing) -> bool:
        copy = standing.facts.finding.copy
        is_there = standing.state in (State.ARRIVED, State.PROBABLY_ARRIVED)
        is_inherited = copy is not None and copy.evidence is Evidence.IN_HISTORY
        return not is_inherited and (is_there or bool(standing.opened and standing.is_outstanding))

    return list(filter(has_one, map(standing_of, gatherer.facts(list(pairs.values())))))
