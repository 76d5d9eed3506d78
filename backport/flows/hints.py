"""Adds what is missing to each conflict. Any failure here only leaves the hint out."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from backport.delivery.survey import find_backport
from backport.errors import BackportError
from backport.flows.carry import Carried, branch_for, landed_of
from backport.flows.containment import attempt
from backport.flows.context import Context
from backport.labels import label_for
from backport.model.commits import Change, Landed
from backport.model.picks import Conflicted, Hints, Marked, Origin, Resolved
from backport.model.pulls import PullRequest
from backport.picking.prerequisites import MAX_PREREQUISITES, SECONDS, find_hints, is_enough

log = logging.getLogger(__name__)
_MAX_LOOKUPS = 12
_SQUASHED = re.compile(r"\(#(\d{1,9})\)$")
Lookup = Callable[[str, str], PullRequest | None]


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
        lookup = _limited_lookup(ctx)
        result = list(carried)
        for index, (hints, landed) in found.items():
            each = carried[index]
            named = attempt(partial(_as_pull_requests, ctx, source, each, landed, hints, lookup))
            outcome = replace(each.outcome, hints=named if isinstance(named, Hints) else hints)
            result[index] = replace(each, outcome=outcome)
    return result


def _limited_lookup(ctx: Context) -> Lookup:
    @cache
    def lookup(commit: str, base: str) -> PullRequest | None:
        ctx.repo.git.seconds_left()
        spent = lookup.cache_info().currsize >= _MAX_LOOKUPS
        return None if spent else ctx.github.pulls.merged_by(commit, base)

    return lookup


def _as_pull_requests(
    ctx: Context,
    source: PullRequest,
    carried: Carried,
    landed: Landed,
    hints: Hints,
    lookup: Lookup,
) -> Hints:
    target = carried.outcome.target

    def named(origin: Origin, base: str) -> Origin:
        if squashed := _SQUASHED.search(origin.commit.subject):
            return replace(origin, pull=int(squashed[1]))
        pull = lookup(origin.commit.id, base)
        return replace(origin, pull=pull.number if pull else None)

    suspects = hints.enough or [origin for file in hints.files for origin in file.missing[::-1]]
    enough = _whole_pull_requests(ctx, source, carried, landed, suspects, lookup) or hints.enough
    files = tuple(
        replace(
            file,
            missing=tuple(named(origin, source.base) for origin in file.missing),
            own=file.own if ctx.is_cross_repo else tuple(named(o, target.branch) for o in file.own),
        )
        for file in hints.files
    )
    known = [ask.label for ask in target.asks if ask.label]
    label = label_for(target.branch, ctx.options.targets, known)
    return replace(hints, files=files, enough=enough, label=label)


def _whole_pull_requests(
    ctx: Context,
    source: PullRequest,
    carried: Carried,
    landed: Landed,
    suspects: Sequence[Origin],
    lookup: Lookup,
) -> tuple[Origin, ...]:
    """A label backports a whole pull request, so that is what must be checked to be enough."""
    origins: dict[int | str, Origin] = {}
    for origin in suspects:
        pull = lookup(origin.commit.id, source.base)
        number = pull.number if pull and pull.number != source.number else None
        origins.setdefault(number or origin.commit.id, replace(origin, pull=number))
        if len(origins) > MAX_PREREQUISITES:
            return ()
    if not any(origin.pull for origin in origins.values()):
        return ()
    changes: list[Change] = []
    checked = []
    branch = carried.outcome.target.branch
    for origin in origins.values():
        whole = Landed.of(origin.commit)
        if origin.pull:
            pull = ctx.github.pulls.get(origin.pull)
            whole = landed_of(ctx, pull, [carried.onto])
            name = branch_for(ctx, pull, branch)
            backport = find_backport(ctx.target_github.pulls, pull, branch, name)
            if backport and backport.state == "merged":
                return ()
            if backport and backport.state == "open":
                origin = replace(origin, backport=backport.number)
        changes += whole.changes
        checked.append(origin)
    return tuple(checked) if is_enough(ctx.repo, changes, landed, carried.onto) else ()
