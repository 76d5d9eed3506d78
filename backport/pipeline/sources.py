"""What a pull request gives its backports: commits and a branch name."""

from collections.abc import Sequence

from backport.model.commits import Landed
from backport.model.pulls import PullRequest
from backport.picking.selection import PullLookups, proposed, select
from backport.pipeline.sides import Context
from backport.text import backport_body


def landed_of(ctx: Context, pull: PullRequest, tips: Sequence[str]) -> Landed:
    if pull.state == "open":
        return proposed(ctx.repo, pull, tips)
    pulls = ctx.github.pulls
    lookups = PullLookups(
        commits=lambda: list(pulls.commits(pull.number)),
        merged_by=lambda commit: pulls.merged_by(commit, pull.base),
    )
    return select(ctx.repo, pull, lookups, ctx.options.picking, tips)


def branch_for(ctx: Context, source: PullRequest, target: str) -> str:
    return backport_body.branch_name(ctx.options.templates, source, target, ctx.server.web)
