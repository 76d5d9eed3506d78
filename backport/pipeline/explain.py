"""Step 6: what each conflict is missing. Any failure here only leaves the hint out."""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import ParamSpec, TypeVar

from backport.config.labels import asks_in, label_for, readings
from backport.git.repository import Repo
from backport.github.sides import Sides
from backport.model.commits import Change
from backport.model.errors import BackportError
from backport.model.hints import Hints, Origin
from backport.model.options import Config
from backport.model.picks import Conflicted, Marked, Resolved
from backport.model.pulls import PullRequest
from backport.model.requests import Target
from backport.picking import topic
from backport.pipeline.backport_lookup import find_backport
from backport.pipeline.containment import Failures, attempt
from backport.pipeline.decide import Decision, stands_on_the_pick
from backport.pipeline.pick import Picked
from backport.pipeline.sources import landed_of
from backport.pipeline.survey import Survey
from backport.pipeline.targets import is_skipped
from backport.prerequisites.search import SECONDS, find_hints
from backport.prerequisites.trials import MAX_PREREQUISITES, is_enough
from backport.text.backport_body import branch_name

log = logging.getLogger(__name__)
_MAX_LOOKUPS = 12  # of each kind
_SQUASHED = re.compile(r"\(#(\d{1,9})\)$")
P = ParamSpec("P")
T = TypeVar("T")


def explain(
    found: Survey,
    picks: Mapping[Target, Picked],
    decisions: Mapping[Target, Decision],
    repo: Repo,
    github: Sides,
    config: Config,
) -> dict[Target, Hints]:
    about_commits = {}
    with repo.git.within(SECONDS):
        for target, picked in picks.items():
            result = picked.result if stands_on_the_pick(decisions[target]) else None
            if isinstance(result, Conflicted | Marked | Resolved):
                log.debug("Looking for what %s lacks.", target.branch)
                landed = picked.carried[-1].landed
                hints = attempt(partial(find_hints, repo, landed, result.conflict, picked.onto))
                if isinstance(hints, BackportError):
                    log.info("No hint for %s: %s", target.branch, hints.cause)
                else:
                    about_commits[target] = hints
        # Afterwards, as fetching a pull request can cut the history that the search reads.
        namer = _Namer(found.request.source, repo, github, config)
        named = Failures().each(
            about_commits, lambda t: namer.in_pull_requests(about_commits[t], t, picks[t])
        )
    return about_commits | named


class _Namer:
    """Turns hints about commits into hints about pull requests, in few requests."""

    def __init__(self, source: PullRequest, repo: Repo, github: Sides, config: Config) -> None:
        self._repo = repo
        self._github = github
        self._config = config
        self._source = source
        self._merged_by = self._rationed(github.source.pulls.merged_by)
        self._pull = self._rationed(github.source.pulls.find)
        self._backport = cache(self._find_backport)

    def _rationed(self, lookup: Callable[P, T | None]) -> Callable[..., T | None]:
        @cache
        def limited(*args: P.args, **kwargs: P.kwargs) -> T | None:
            self._repo.git.seconds_left()
            return lookup(*args, **kwargs) if limited.cache_info().currsize < _MAX_LOOKUPS else None

        return limited

    def _find_backport(self, number: int | None, branch: str) -> PullRequest | None:
        if (pull := self._pull(number) if number else None) is None:
            return None
        name = branch_name(self._config.templates, pull, branch, self._github.server.web)
        return find_backport(self._github.target.pulls, pull, branch, name)

    def in_pull_requests(self, hints: Hints, target: Target, picked: Picked) -> Hints:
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
        enough = self._checked_whole(suspects, target, picked) or hints.enough
        files = []
        for file in hints.files:
            own = (o if self._github.is_cross_repo else named(o, target.branch) for o in file.own)
            files.append(replace(file, missing=lacking(file.missing), own=tuple(own)))
        known = [ask.label for ask in target.asks if ask.label]
        label = label_for(target.branch, self._config.targets, known)
        return replace(hints, files=tuple(files), enough=enough, label=label)

    def _checked_whole(
        self, suspects: Sequence[Origin], target: Target, picked: Picked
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
        arrivals = [
            self._arrival(origin, target.branch, picked.onto) for origin in origins.values()
        ]
        changes = [change for _, own in arrivals for change in own]
        if all(own for _, own in arrivals) and is_enough(
            self._repo, changes, picked.carried[-1].landed, picked.onto
        ):
            return tuple(origin for origin, _ in arrivals)
        return ()

    def _arrival(self, origin: Origin, branch: str, onto: str) -> tuple[Origin, Sequence[Change]]:
        """What the target would get if our advice were followed."""
        if origin.pull is None:
            return origin, [Change.of(origin.commit)]
        pull, backport = self._pull(origin.pull), self._backport(origin.pull, branch)
        if pull is None or (backport and backport.state == "merged"):
            return origin, []
        if backport and backport.state == "open":  # a person may have adapted it
            commits = self._repo.commits_between(self._repo.target, onto, backport.head_sha)
            whole = [topic.of_commits(self._repo, commits).whole] if commits else []
            return replace(origin, backport=backport.number), whole
        options = self._config.targets
        asked = any(branch in readings(ask) for ask in asks_in(pull.labels, options))
        origin = replace(origin, asked=asked, skipped=is_skipped(pull, options))
        pulls, picking = self._github.source.pulls, self._config.picking
        return origin, landed_of(pull, [onto], self._repo, pulls, picking).changes
