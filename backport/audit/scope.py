"""Which branches an audit covers, and how far back it looks on each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from backport.audit.cuts import Cut, find_cuts
from backport.audit.listings import InBulk
from backport.config.labels import is_a_backports_branch
from backport.formats.patterns import in_version_order, matches
from backport.formats.quoting import codes
from backport.git.repo import Repo
from backport.github.client import Sides
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.options import MAX_TARGETS, Config
from backport.model.pairs import Visit
from backport.pairs.gather import Clients
from backport.pairs.state import api_time
from backport.pairs.targets import branches_named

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


def before_the_range(scope: Scope, sources: Sequence[PullRequest], repo: Repo) -> set[PullRequest]:
    """Those that merged before the cut, or before the commit that narrows the range."""
    merges = [str(source.merge_commit) for source in sources]
    if not merges:
        return set()
    # Whether a merge came before the cut shows only if we have the history between them.
    repo.fetch_since(
        repo.source, scope.outside, min(repo.objects.commit(oid).time for oid in merges)
    )
    inside = repo.history.parents_in(merges, scope.outside)
    return {source for source in sources if source.merge_commit not in inside}


def chosen_branches(
    names: Sequence[str], reader: InBulk, clients: Clients
) -> tuple[list[str], list[BackportError]]:
    """And the names that are no branch. With no names, those that were asked for lately."""
    repo, templates = clients.github.target_name, clients.config.templates
    branches, unknown = branches_named(names, repo, clients.heads(), templates)
    if names and not (branches or unknown):
        raise BackportError(f"The names {codes(list(names))} leave no branch.", "Exclude fewer.")
    if not names:
        branches = _asked_for_lately(reader, clients)
    if len(branches) > MAX_TARGETS:
        cause = f"That makes {len(branches):,} branches, and an audit takes {MAX_TARGETS}."
        raise BackportError(cause, "Name fewer at a time.")
    return branches, unknown


def _asked_for_lately(reader: InBulk, clients: Clients) -> list[str]:
    """Counted from the last activity, so that a quiet project does not look finished."""
    heads, config = clients.heads(), clients.config
    branches = set(branches_named(config.targets.branches, "", heads, config.templates)[0])
    if newest := reader.newest_time():
        merged = reader.read_back_to(
            api_time((datetime.fromisoformat(newest) - LATELY).timestamp())
        )
        for asked in clients.gatherer(reader=reader).asked([Visit(pull) for pull in merged]):
            if failure := next((each.failure for each in asked.pairs if each.failure), None):
                raise failure
            branches |= asked.wanted
        branches |= reader.bases_of_open_backports() & heads.keys()
    real = (b for b in branches if not is_a_backports_branch(b, heads, config.templates.branch))
    return sorted(real, key=in_version_order)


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
