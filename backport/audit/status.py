"""The audit: every merged pull request that was asked for on some branches, and how it stands."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from backport.arrivals.branch import Branch
from backport.audit.listings import RecentPulls
from backport.audit.many_arrivals import arrivals_on
from backport.audit.pull_index import PullIndex
from backport.audit.row_states import row_of
from backport.audit.scope import Scope, Since, chosen_branches, cuts_of, scope_of
from backport.audit.wanted_sources import WantedSources
from backport.git.repository import Repo
from backport.git.workspace import Workspace
from backport.github.sides import Sides
from backport.model.audits import Audit, BranchAudit, in_working_order
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.pipeline.containment import attempt
from backport.text.quoting import code, count

log = logging.getLogger(__name__)


def audit(
    names: Sequence[str], since: Since, workspace: Workspace, github: Sides, config: Config
) -> Audit:
    """It only reads. Whatever fails becomes a gap in the audit."""
    found = attempt(partial(_audit, names, since, workspace, github, config))
    return replace(
        Audit(gaps=(found,)) if isinstance(found, BackportError) else found,
        target_prefix=github.target_name if github.is_cross_repo else "",
        status_only=github.is_status_only(github.source.repo),
    )


def _audit(
    names: Sequence[str], since: Since, workspace: Workspace, github: Sides, config: Config
) -> Audit:
    repo, heads = workspace.repo, workspace.heads(github.target.repo)
    bases = workspace.source.heads() if github.is_cross_repo else heads
    recent = RecentPulls(github.source)
    branches, gaps = chosen_branches(names, heads, recent, github, config)
    if not branches:
        return Audit(gaps=tuple(gaps))
    cuts = cuts_of(branches, heads, bases[github.source.repo.default_branch], repo, github, config)
    scopes = [scope_of(name, heads[name], cuts[name], since, repo) for name in branches]
    earliest = min(scope.earliest for scope in scopes)
    pulls = recent.updated_since(earliest)
    sources = WantedSources(pulls, scopes, heads, bases, repo, github, config)
    if github.is_cross_repo:
        pulls = RecentPulls(github.target).updated_since(earliest)
    audited = []
    for scope in scopes:
        result = attempt(partial(_audit_branch, scope, sources, pulls, repo, github))
        if isinstance(result, BackportError):
            gaps.append(result)
        else:
            audited.append(result)
    return Audit(tuple(audited), tuple(gaps))


def _audit_branch(
    scope: Scope, sources: WantedSources, pulls: Sequence[PullRequest], repo: Repo, github: Sides
) -> BranchAudit:
    if not (wanted := sources.on(scope)):
        return BranchAudit(scope.branch, scope.start, ())
    where = "a branch" if github.is_status_only(github.source.repo) else code(scope.branch)
    log.debug("Looking for %s on %s.", count(len(wanted), "pull request"), where)
    is_trusted = github.target.is_us_or_a_writer
    index = PullIndex(pulls, scope.branch, is_trusted)
    arrivals = arrivals_on(Branch(repo, scope.tip, scope.cut.commits), wanted, index, is_trusted)
    rows = []
    for each in wanted:
        row = row_of(each, arrivals, index, scope.tip, repo)
        if row.is_outstanding and (revert := sources.revert_of(each)):
            row = replace(row, source_reverted_by=revert, retry="no")
        elif row.is_outstanding and sources.has_left_its_base(each.source):
            row = replace(row, has_left_its_base=True, retry="no")
        rows.append(row)
    return BranchAudit(scope.branch, scope.start, in_working_order(rows))
