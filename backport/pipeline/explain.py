"""Adds what is missing to each conflict. Any failure here only leaves the hint out."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import ParamSpec, TypeVar

from backport.config.labels import asks_in, label_for, readings
from backport.model.commits import Change, Landed
from backport.model.errors import BackportError
from backport.model.hints import Hints, Origin
from backport.model.picks import Conflicted, Marked, Resolved
from backport.model.pulls import PullRequest
from backport.picking import topic
from backport.pipeline.containment import attempt
from backport.pipeline.pick import Carried
from backport.pipeline.sides import Context
from backport.pipeline.sources import branch_for, landed_of
from backport.pipeline.survey import find_backport
from backport.pipeline.targets import is_skipped
from backport.prerequisites.search import SECONDS, find_hints
from backport.prerequisites.trials import MAX_PREREQUISITES, is_enough

log = logging.getLogger(__name__)
_MAX_LOOKUPS = 12  # of each kind
_SQUASHED = re.compile(r"\(#(\d{1,9})\)$")
P = ParamSpec("P")
T = TypeVar("T")


def with_hints(ctx: Context, source: PullRequest, carried: Sequence[Carried]) -> list[Carried]:
    found = {}
    with ctx.repo.git.within(SECONDS):
        for index, each in enumerate(carried):
            pick = each.outcome.pick
            if each.landed and isinstance(pick, Conflicted | Marked | Resolved):
                log.debug("Looking for what %s lacks.", each.outcome.target.branch)
                hints = attempt(
                    partial(find_hints, ctx.repo, each.landed, pick.conflict, each.onto)
                )
                if isinstance(hints, BackportError):
                    log.info("No hint for %s: %s", each.outcome.target.branch, hints.cause)
                else:
                    found[index] = hints, each.landed
        # Afterwards, as fetching a pull request can cut the history that the search reads.
        namer = _Namer(ctx, source)
        result = list(carried)
        for index, (hints, landed) in found.items():
            each = carried[index]
            named = attempt(partial(namer.in_pull_requests, hints, each, landed))
            outcome = replace(each.outcome, hints=named if isinstance(named, Hints) else hints)
            result[index] = replace(each, outcome=outcome)
    return result


class _Namer:
    """Turns hints about commits into hints about pull requests, in few requests."""

    def __init__(self, ctx: Context, source: PullRequest) -> None:
        self._ctx = ctx
        self._source = source
        self._merged_by = self._rationed(ctx.github.pulls.merged_by)
        self._pull = self._rationed(ctx.github.pulls.find)
        self._backport = cache(self._find_backport)

    def _rationed(self, lookup: Callable[P, T | None]) -> Callable[..., T | None]:
        @cache
        def limited(*args: P.args, **kwargs: P.kwargs) -> T | None:
            self._ctx.repo.git.seconds_left()
            return lookup(*args, **kwargs) if limited.cache_info().currsize < _MAX_LOOKUPS else None

        return limited

    def _find_backport(self, number: int | None, branch: str) -> PullRequest | None:
        if (pull := self._pull(number) if number else None) is None:
            return None
        name = branch_for(self._ctx, pull, branch)
        return find_backport(self._ctx.target_github.pulls, pull, branch, name)

    def in_pull_requests(self, hints: Hints, carried: Carried, landed: Landed) -> Hints:
        target = carried.outcome.target

        def named(origin: Origin, base: str) -> Origin:
            if squashed := _SQUASHED.search(origin.commit.subject):
                return replace(origin, pull=int(squashed[1]))
            pull = self._merged_by(origin.commit.id, base)
            return replace(origin, pull=pull.number if pull else None)

        def lacking(origins: Sequence[Origin]) -> tuple[Origin, ...]:
            """A squashed backport may have lost the line that names its original."""
            every = (named(origin, self._source.base) for origin in origins)
            pairs = ((origin, self._backport(origin.pull, target.branch)) for origin in every)
            return tuple(o for o, backport in pairs if not backport or backport.state != "merged")

        suspects = hints.enough or [o for file in hints.files for o in file.missing[::-1]]
        enough = self._checked_whole(suspects, carried, landed) or hints.enough
        files = []
        for file in hints.files:
            own = (o if self._ctx.is_cross_repo else named(o, target.branch) for o in file.own)
            files.append(replace(file, missing=lacking(file.missing), own=tuple(own)))
        known = [ask.label for ask in target.asks if ask.label]
        label = label_for(target.branch, self._ctx.options.targets, known)
        return replace(hints, files=tuple(files), enough=enough, label=label)

    def _checked_whole(
        self, suspects: Sequence[Origin], carried: Carried, landed: Landed
    ) -> tuple[Origin, ...]:
        """A label backports a whole pull request, so that is what must be checked to be enough."""
        origins: dict[int | str, Origin] = {}
        for origin in suspects:
            pull = self._merged_by(origin.commit.id, self._source.base)
            number = pull.number if pull and pull.number != self._source.number else None
            origins.setdefault(number or origin.commit.id, replace(origin, pull=number))
            if len(origins) > MAX_PREREQUISITES:
                return ()
        if not any(origin.pull for origin in origins.values()):
            return ()
        arrivals = [self._arrival(origin, carried) for origin in origins.values()]
        changes = [change for _, own in arrivals for change in own]
        if all(own for _, own in arrivals) and is_enough(
            self._ctx.repo, changes, landed, carried.onto
        ):
            return tuple(origin for origin, _ in arrivals)
        return ()

    def _arrival(self, origin: Origin, carried: Carried) -> tuple[Origin, Sequence[Change]]:
        """What the target would get if our advice were followed."""
        ctx, branch = self._ctx, carried.outcome.target.branch
        if origin.pull is None:
            return origin, [Change.of(origin.commit)]
        pull, backport = self._pull(origin.pull), self._backport(origin.pull, branch)
        if pull is None or (backport and backport.state == "merged"):
            return origin, []
        if backport and backport.state == "open":  # a person may have adapted it
            commits = ctx.repo.commits_between(ctx.repo.target, carried.onto, backport.head_sha)
            whole = [topic.of_commits(ctx.repo, commits).whole] if commits else []
            return replace(origin, backport=backport.number), whole
        options = ctx.options.targets
        asked = any(branch in readings(ask) for ask in asks_in(pull.labels, options))
        origin = replace(origin, asked=asked, skipped=is_skipped(pull, options))
        return origin, landed_of(ctx, pull, [carried.onto]).changes
