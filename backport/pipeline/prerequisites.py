"""Turns what a pick needs into whole pull requests, and chooses those to carry along."""

import logging
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import ParamSpec, TypeVar

from backport.config.labels import label_for, vetoing
from backport.failures import attempt
from backport.git.repo import Repo, size_of
from backport.landed import topic
from backport.model.commits import Change
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.hints import CarriedAlong, Hints, Lack, Origin
from backport.model.pairs import Standing, State, Target
from backport.model.picks import Conflict
from backport.pairs.gather import Carried, Gatherer
from backport.picking.merge import edits_of, prefetch, trees_of
from backport.prerequisites.search import SECONDS, find_hints
from backport.prerequisites.trials import MAX_PREREQUISITES, lacks_after

log = logging.getLogger(__name__)
_MAX_LOOKUPS = 12  # of each kind
_SQUASHED = re.compile(r"\(#(\d{1,9})\)$")
_THERE = (State.ARRIVED, State.PROBABLY_ARRIVED)
P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Chain:
    prerequisites: tuple[Carried, ...] = ()  # oldest first
    hints: Hints | None = None
    refusals: tuple[str, ...] = ()  # why some or all are not carried along, as sentences

    def refused(self, reason: str) -> "Chain":
        return Chain((), self.hints, (f"No prerequisite was carried, as {reason}.",))


def described(
    carried: Carried, conflicted: Collection[str], lacks: Sequence[Lack], repo: Repo
) -> CarriedAlong:
    whole = carried.landed.whole
    prefetch(repo, [whole], [])
    paths = (edit.path for edit in edits_of(repo.objects, whole))
    return CarriedAlong(
        number=carried.source.number,
        title=carried.source.title,
        size=size_of(repo, trees_of(repo.objects, whole)),
        settles=tuple(path for path in paths if path in conflicted),
        brings=tuple(dict.fromkeys(e.name for e in lacks if e.commit in carried.landed.ids)),
    )


class Needs:
    """What one source needs on its targets, in few requests."""

    def __init__(self, carried: Carried, gatherer: Gatherer) -> None:
        self._source, self._landed = carried.source, carried.landed
        self._gatherer, self._repo = gatherer, gatherer.repo
        self._github, self._options = gatherer.github, gatherer.config.targets
        self._merged_by = self._rationed(self._github.source.pulls.merged_by)
        self.pull = self._rationed(self._github.source.pulls.find)

    def _rationed(self, lookup: Callable[P, T | None]) -> Callable[..., T | None]:
        @cache
        def limited(*args: P.args, **kwargs: P.kwargs) -> T | None:
            self._repo.git.seconds_left()
            return lookup(*args, **kwargs) if limited.cache_info().currsize < _MAX_LOOKUPS else None

        return limited

    def explain(self, conflicts: Mapping[Standing, Conflict | None]) -> dict[Target, Hints]:
        """None stands for a clean pick that lacks a name.

        Git is asked for every target first, so that slow look-ups leave none without a hint.
        """
        found = {}
        with self._repo.git.within(SECONDS):
            for standing, conflict in conflicts.items():
                target, tip = standing.facts.target, standing.facts.tip
                log.debug("Looking for what %s lacks.", target.branch)
                hints = attempt(partial(find_hints, self._repo, self._landed, conflict, tip))
                if isinstance(hints, BackportError):
                    log.info("No hint for %s: %s", target.branch, hints.cause)
                else:
                    found[target] = hints
            for standing in (each for each in conflicts if each.facts.target in found):
                target, labels = standing.facts.target, standing.wish.labels
                named = attempt(
                    partial(self.in_pull_requests, found[target], target.branch, labels)
                )
                found |= {} if isinstance(named, BackportError) else {target: named}
        return found

    def chain(self, conflict: Conflict | None, branch: str, labels: Sequence[str] = ()) -> Chain:
        tip = self._gatherer.heads[branch]
        with self._repo.git.within(SECONDS):
            found = find_hints(self._repo, self._landed, conflict, tip)
            hints = self.in_pull_requests(found, branch, labels)
        if not hints.chain:
            aim = "settles the conflict" if conflict else "brings the lacking names"
            return Chain(hints=hints).refused(
                f"no set of up to {MAX_PREREQUISITES} whole pull requests was found that {aim}"
            )
        if refused := [origin for origin in hints.enough if origin.refusal]:
            reasons = (f"No prerequisite was carried, as #{o.pull} {o.refusal}." for o in refused)
            return Chain((), hints, tuple(reasons))
        pulls = filter(None, map(self.pull, hints.chain))
        return Chain(tuple(self._gatherer.carried(pull, [tip]) for pull in pulls), hints)

    def still_to_carry(self, numbers: Sequence[int], branch: str) -> Chain:
        """Of the prerequisites in an open backport, those that a refresh should keep."""
        kept, refusals = [], []
        for pull in filter(None, map(self.pull, numbers)):
            standing = self._gatherer.about(pull, branch)
            if standing.state is State.ARRIVED:
                continue
            if refusal := self._why_not_carry(standing):
                refusals.append(f"A refresh has to leave out #{pull.number}, which {refusal}.")
            else:
                kept.append(self._gatherer.carried(pull))
        return Chain(tuple(kept), refusals=tuple(refusals))

    def in_pull_requests(self, hints: Hints, branch: str, labels: Sequence[str] = ()) -> Hints:
        """`labels` are those that ask for the source on the branch."""

        def named(origin: Origin, base: str) -> Origin:
            if squashed := _SQUASHED.search(origin.commit.subject):
                return replace(origin, pull=int(squashed[1]))
            pull = self._merged_by(origin.commit.id, base)
            return replace(origin, pull=pull.number if pull else None)

        def lacking(origins: Sequence[Origin]) -> tuple[Origin, ...]:
            """A squashed backport may have lost every trace of its original that git could see."""
            every = (named(origin, self._source.lands_on) for origin in origins)
            return tuple(o for o in every if not self._may_have(o.pull, branch))

        enough = self._checked_whole(hints, branch)
        if not enough and len(lacking(hints.enough)) == len(hints.enough):
            enough = hints.enough
        files = []
        for file in hints.files:
            own = (o if self._github.is_cross_repo else named(o, branch) for o in file.own)
            files.append(replace(file, missing=lacking(file.missing), own=tuple(own)))
        label = label_for(branch, self._options, labels)
        return replace(hints, files=tuple(files), enough=enough, label=label)

    def _why_not_carry(self, standing: Standing) -> str:
        """Empty if it may be carried along with another."""
        if self._source.repo.private and not self._github.target.repo.private:
            return "would go from a private repository to a public one, and nobody asked for that"
        if vetoing(standing.source.labels, self._options):
            return "has the skip label"
        if standing.state in (State.SKIPPED, State.REVERTED):
            return f"was {standing.state} on this branch"
        if standing.facts.source_reverted_by:
            return "has since been reverted"
        return "could not be checked for a later revert or copy" if standing.facts.gaps else ""

    def _may_have(self, number: int | None, branch: str) -> bool:
        pull = self.pull(number) if number else None
        return (
            pull is not None and self._gatherer.about(pull, branch, with_git=False).state in _THERE
        )

    def _checked_whole(self, hints: Hints, branch: str) -> tuple[Origin, ...]:
        """A label backports a whole pull request, so that is what must be checked to be enough."""
        origins: dict[int | str, Origin] = {}
        for origin in hints.enough or [o for file in hints.files for o in file.missing[::-1]]:
            pull = self._merged_by(origin.commit.id, self._source.lands_on)
            number = pull.number if pull and pull.number != self._source.number else None
            origins.setdefault(number or origin.commit.id, replace(origin, pull=number))
            if len(origins) > MAX_PREREQUISITES:
                return ()
        if not any(origin.pull for origin in origins.values()):
            return ()
        steps = [self._if_backported(origin, branch) for origin in origins.values()]
        changes = [change for _, own in steps for change in own]
        tip = self._gatherer.heads[branch]
        is_whole = all(own for _, own in steps)
        lacks = lacks_after(self._repo, changes, self._landed, tip) if is_whole else None
        if lacks is None or (lacks and hints.are_about_names):
            return ()
        return tuple(origin for origin, _ in steps)

    def _if_backported(self, origin: Origin, branch: str) -> tuple[Origin, Sequence[Change]]:
        """What the target would get if our advice were followed."""
        if origin.pull is None:
            return origin, [Change.of(origin.commit)]
        pull: PullRequest | None = self.pull(origin.pull)
        if pull is None or (standing := self._gatherer.about(pull, branch)).state in _THERE:
            return origin, []
        origin = replace(
            origin,
            asked=bool(standing.wish.requests) and standing.state is not State.CLOSED,
            skipped=bool(vetoing(pull.labels, self._options)),
            refusal=self._why_not_carry(standing),
        )
        if standing.opened and standing.is_outstanding:  # a person may have adapted it
            backport, repo = standing.opened.pull, self._repo
            commits = repo.commits_between(repo.target, standing.facts.tip, backport.head_sha)
            whole = [topic.of_commits(repo, commits).whole] if commits else []
            return replace(origin, backport=backport.number), whole
        return origin, self._gatherer.carried(pull).landed.changes
