"""Which branches an audit covers, and how far back it looks on each."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from backport.audit.cuts import Cut, find_cuts
from backport.audit.listings import RecentPulls
from backport.audit.wishes import branches_named
from backport.config.target_globs import expand_globs
from backport.git.repository import Repo
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.options import MAX_TARGETS, Config
from backport.model.pulls import PullRequest
from backport.model.requests import Ask
from backport.pipeline.targets import match_targets
from backport.text.globs import matches
from backport.text.quoting import codes
from backport.text.report_comment import in_version_order
from backport.triggers.asking import asks_on

LATELY = timedelta(days=90)
_CLOCK_SKEW = 24 * 3600  # a commit's date comes from its maker's clock


@dataclass(frozen=True)
class Since:
    """Narrows a range to what merged after a time, or after a commit."""

    time: int = 0
    commit: str | None = None


@dataclass(frozen=True)
class Scope:
    branch: str
    tip: str
    cut: Cut
    start: str  # as GitHub writes a time
    earliest: str  # a source that merged before this is outside, unless it is asked for later
    outside: tuple[str, ...]  # and so is one in the history of these commits
    is_narrowed: bool

    def may_take_late(self, source: PullRequest) -> bool:
        """Whether a source from before the cut may have been asked for since, and be missing."""
        is_inherited = self.cut.commit and source.lands_on == source.repo.default_branch
        return source.updated_at >= self.earliest and not (self.is_narrowed or is_inherited)


def chosen_branches(
    names: Sequence[str], heads: Collection[str], recent: RecentPulls, github: Sides, config: Config
) -> tuple[list[str], list[BackportError]]:
    """And the names that are no branch. With no names, those that were asked for lately."""
    if names:
        asks = map(Ask, expand_globs(names, heads, config.templates.branch))
        matched = match_targets(asks, None, github.target_name, heads)
        branches, unknown = [t.branch for t in matched.targets], list(matched.unknown.values())
        if not (branches or unknown):
            raise BackportError(
                f"The names {codes(list(names))} leave no branch.", "Exclude fewer."
            )
    else:
        branches, unknown = _asked_for_lately(heads, recent, github, config), []
    if len(branches) > MAX_TARGETS:
        cause = f"That makes {len(branches):,} branches, and an audit takes {MAX_TARGETS}."
        raise BackportError(cause, "Name fewer at a time.")
    return branches, unknown


def _asked_for_lately(
    heads: Collection[str], recent: RecentPulls, github: Sides, config: Config
) -> list[str]:
    """Counted from the last activity, so that a quiet project does not look finished."""
    options = config.targets
    branches = set(expand_globs(options.branches, heads, config.templates.branch)) & set(heads)
    if newest := recent.newest_time():
        start = api_time(int((datetime.fromisoformat(newest) - LATELY).timestamp()))
        for pull in recent.updated_since(start):
            if pull.state == "merged":
                branches |= branches_named(asks_on(pull, options), pull, heads, github, config)
    return sorted(branches, key=in_version_order)


def cuts_of(
    branches: Sequence[str],
    heads: Mapping[str, str],
    trunk: str,
    repo: Repo,
    github: Sides,
    config: Config,
) -> dict[str, Cut]:
    """`trunk` is the tip of the default branch in the sources' repository."""
    default = None if github.is_cross_repo else github.source.repo.default_branch
    others = [name for name in branches if name != default]
    if default in branches:
        others += [n for n in heads if n != default and matches(config.targets.source_branches, n)]
    cuts = find_cuts(repo, trunk, {name: heads[name] for name in others})
    if default in branches:
        # It was never cut. What is ported to it comes from branches that were.
        oldest = min(cuts.values(), key=lambda cut: cut.time, default=Cut(None, 0))
        if not repo.fetch_since(repo.target, [trunk], oldest.time, oldest.commits):
            raise BackportError(
                "The default branch's history is too long to audit as a whole.",
                "Audit it together with the branch that its changes come from.",
            )
        cuts[str(default)] = oldest
    return cuts


def scope_of(branch: str, tip: str, cut: Cut, since: Since, repo: Repo) -> Scope:
    time, outside = since.time, cut.commits
    if since.commit:
        repo.source.fetch_commits([since.commit], 1)
        time, outside = repo.objects.commit(since.commit).time, [*outside, since.commit]
    earliest = max(cut.time - _CLOCK_SKEW, time)
    start, is_narrowed = api_time(max(cut.time, time)), since != Since()
    return Scope(branch, tip, cut, start, api_time(earliest), tuple(outside), is_narrowed)


def api_time(seconds: int) -> str:
    return datetime.fromtimestamp(max(seconds, 0), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
