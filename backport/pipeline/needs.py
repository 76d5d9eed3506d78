"""Turns what a conflict needs from commits into whole pull requests, in few requests."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import ParamSpec, TypeVar

from backport.config.labels import asks_in, label_for, readings, vetoing
from backport.git.repository import Repo
from backport.github.sides import Sides
from backport.model.commits import Change
from backport.model.hints import Hints, Origin
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Target
from backport.model.states import Arrival, State
from backport.picking import topic
from backport.pipeline.inquiry import Inquiry
from backport.pipeline.sources import Carried
from backport.prerequisites.trials import MAX_PREREQUISITES, is_enough

_MAX_LOOKUPS = 12  # of each kind
_SQUASHED = re.compile(r"\(#(\d{1,9})\)$")
P = ParamSpec("P")
T = TypeVar("T")


class Needs:
    """Call it within git's time limit."""

    def __init__(
        self, carried: Carried, inquiry: Inquiry, repo: Repo, github: Sides, config: Config
    ) -> None:
        self._source, self._landed = carried.source, carried.landed
        self._inquiry = inquiry
        self._repo = repo
        self._github = github
        self._options = config.targets
        self._merged_by = self._rationed(github.source.pulls.merged_by)
        self.pull = self._rationed(github.source.pulls.find)

    def _rationed(self, lookup: Callable[P, T | None]) -> Callable[..., T | None]:
        @cache
        def limited(*args: P.args, **kwargs: P.kwargs) -> T | None:
            self._repo.git.seconds_left()
            return lookup(*args, **kwargs) if limited.cache_info().currsize < _MAX_LOOKUPS else None

        return limited

    def in_pull_requests(self, hints: Hints, target: Target) -> Hints:
        def named(origin: Origin, base: str) -> Origin:
            if squashed := _SQUASHED.search(origin.commit.subject):
                return replace(origin, pull=int(squashed[1]))
            pull = self._merged_by(origin.commit.id, base)
            return replace(origin, pull=pull.number if pull else None)

        def lacking(origins: Sequence[Origin]) -> tuple[Origin, ...]:
            """A squashed backport may have lost every trace of its original that git could see."""
            every = (named(origin, self._source.lands_on) for origin in origins)
            return tuple(o for o in every if not self._may_have(o.pull, target.branch))

        suspects = hints.enough or [o for file in hints.files for o in file.missing[::-1]]
        enough = self._checked_whole(suspects, target.branch)
        if not enough and len(lacking(hints.enough)) == len(hints.enough):
            enough = hints.enough
        files = []
        for file in hints.files:
            own = (o if self._github.is_cross_repo else named(o, target.branch) for o in file.own)
            files.append(replace(file, missing=lacking(file.missing), own=tuple(own)))
        label = label_for(target.branch, self._options, target.labels)
        return replace(hints, files=tuple(files), enough=enough, label=label)

    def why_not_carry(self, pull: PullRequest, arrival: Arrival) -> str:
        """Empty if it may be carried along with another."""
        if self._source.repo.private and not self._github.target.repo.private:
            return "would go from a private repository to a public one, and nobody asked for that"
        if vetoing(pull.labels, self._options):
            return "has the skip label"
        if arrival.state in (State.SKIPPED, State.REVERTED):
            return f"was {arrival.state} on this branch"
        later = self._inquiry.later_commits(pull)
        if later.failure:
            raise later.failure
        if later.revert_of(self._inquiry.carried(pull, []).landed):
            return "has since been reverted"
        return "is too old to be checked for a later revert" if later.doubts else ""

    def _may_have(self, number: int | None, branch: str) -> bool:
        pull = self.pull(number) if number else None
        return pull is not None and self._inquiry.may_have(pull, branch)

    def _checked_whole(self, suspects: Sequence[Origin], branch: str) -> tuple[Origin, ...]:
        """A label backports a whole pull request, so that is what must be checked to be enough."""
        origins: dict[int | str, Origin] = {}
        for origin in suspects:
            pull = self._merged_by(origin.commit.id, self._source.lands_on)
            number = pull.number if pull and pull.number != self._source.number else None
            origins.setdefault(number or origin.commit.id, replace(origin, pull=number))
            if len(origins) > MAX_PREREQUISITES:
                return ()
        if not any(origin.pull for origin in origins.values()):
            return ()
        steps = [self._if_backported(origin, branch) for origin in origins.values()]
        changes = [change for _, own in steps for change in own]
        tip = self._inquiry.heads[branch]
        if all(own for _, own in steps) and is_enough(self._repo, changes, self._landed, tip):
            return tuple(origin for origin, _ in steps)
        return ()

    def _if_backported(self, origin: Origin, branch: str) -> tuple[Origin, Sequence[Change]]:
        """What the target would get if our advice were followed."""
        if origin.pull is None:
            return origin, [Change.of(origin.commit)]
        if (pull := self.pull(origin.pull)) is None:
            return origin, []
        arrival, tip = self._inquiry.about(pull, branch), self._inquiry.heads[branch]
        if arrival.state in (State.ARRIVED, State.PROBABLY_ARRIVED):
            return origin, []
        labelled = any(branch in readings(ask) for ask in asks_in(pull.labels, self._options))
        origin = replace(
            origin,
            asked=labelled and arrival.state is not State.CLOSED,
            skipped=bool(vetoing(pull.labels, self._options)),
            refusal=self.why_not_carry(pull, arrival),
        )
        if arrival.state is State.OPEN and arrival.backport:  # a person may have adapted it
            commits = self._repo.commits_between(self._repo.target, tip, arrival.backport.head_sha)
            whole = [topic.of_commits(self._repo, commits).whole] if commits else []
            return replace(origin, backport=arrival.backport.number), whole
        return origin, self._inquiry.carried(pull, [tip]).landed.changes
