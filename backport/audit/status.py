"""The audit: how everything that was asked for on some branches stands.

It is the one gatherer and the one state, over many pairs and with no pick. It starts from
"unknown": only one that read the settings, every listing and every branch gives a number.
"""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from backport.audit.listings import InBulk
from backport.audit.scope import (
    LATELY,
    Scope,
    Since,
    before_the_range,
    chosen_branches,
    cuts_of,
    scope_of,
)
from backport.audit.suggestions import Suggester
from backport.failures import attempt
from backport.formats.claims import claims_of_pull
from backport.formats.quoting import count
from backport.formats.reverts import id_names, reverted_commits, reverted_pulls
from backport.git.repo import Repo
from backport.model.errors import BackportError
from backport.model.github import PullRequest, is_bot
from backport.model.outcomes import Audit, BranchAudit, in_working_order
from backport.model.pairs import Backport, Facts, Link, Standing, Target, Verb, Via, Visit
from backport.pairs.gather import Clients, Gatherer
from backport.pairs.heads import Heads
from backport.pairs.links import claims_of, source_of
from backport.pairs.state import is_listed, is_out_of_date, standing_of
from backport.picking.message import picked_from

log = logging.getLogger(__name__)


def audit(names: Sequence[str], since: Since, clients: Clients) -> Audit:
    """It only reads. Whatever fails becomes a gap in the audit."""
    github, found = clients.github, attempt(partial(_audit, names, since, clients))
    found = Audit(gaps=(found,)) if isinstance(found, BackportError) else found
    return replace(
        found,
        gaps=(*clients.config.unread, *found.gaps),
        chosen_by_days=0 if names else LATELY.days,
        target_prefix=github.target_name if github.is_cross_repo else "",
        status_only=github.is_status_only(github.source.repo),
    )


def _audit(names: Sequence[str], since: Since, clients: Clients) -> Audit:
    repo, github, heads = clients.workspace.repo, clients.github, clients.heads()
    bases = clients.workspace.source.heads() if github.is_cross_repo else heads
    reader = InBulk(bases, repo, github)
    branches, gaps = chosen_branches(names, reader, clients)
    if not branches:
        return Audit(gaps=tuple(gaps))
    trunk = bases[github.source.repo.default_branch]
    cuts = cuts_of(branches, heads, trunk, repo, github, clients.config)
    scopes = [scope_of(name, heads[name], cuts[name], since, repo) for name in branches]
    merged = reader.read_back_to(min(scope.earliest for scope in scopes))
    gatherer = clients.gatherer(reader=reader)
    opened = {scope.branch: reader.open_into(scope.branch, scope.is_narrowed) for scope in scopes}
    pairs = _pairs_in(scopes, merged, opened, reader, gatherer)
    log.debug("Looking for %s.", count(len(pairs), "backport"))
    every = zip(map(standing_of, gatherer.facts(list(pairs))), pairs.values(), strict=True)
    # What a branch was cut with is of interest only if it has gone since, or is on its way again.
    standings = [
        s for s, is_early in every if s.is_outstanding or s.facts.row or s.opened or not is_early
    ]
    for facts in (each.facts for each in standings):
        gaps += [facts.failure] if facts.failure else map(BackportError, facts.gaps)
    # Without the setting, naming branches for one audit says that they are supported.
    supported = gatherer.wishes.supported or (branches if names else ())
    audited, suggester = [], Suggester(trunk, supported, scopes, standings, reader, gatherer)
    for scope in scopes:
        own = [each for each in standings if each.facts.target.branch == scope.branch]
        rows = [each for each in own if each.facts.tip and is_listed(each)]
        rows += _other_backports(opened[scope.branch], own, scope, gatherer)
        suggestions = suggester.on(scope)
        audited.append(BranchAudit(scope.branch, scope.start, in_working_order(rows), suggestions))
    out_of_date = (
        each
        for each in standings
        if not each.facts.failure
        if is_out_of_date(
            each, gatherer.conversation(each.source).rows.values(), clients.config.targets
        )
    )
    return Audit(tuple(audited), tuple(gaps), tuple(out_of_date))


def _pairs_in(
    scopes: Sequence[Scope],
    merged: Sequence[PullRequest],
    opened: dict[str, list[PullRequest]],
    reader: InBulk,
    gatherer: Gatherer,
) -> dict[Facts, bool]:
    """Those that were spoken of or have an open backport, and whether each predates the range."""
    repo = gatherer.repo
    by_branch = {scope.branch: scope for scope in scopes}
    carried = {
        (source, branch)
        for branch, pulls in opened.items()
        for pull in pulls
        for number in _named_sources(pull, gatherer)
        if (source := reader.merged(number))
        and not (source.lands_on == branch and source.repo.is_named(pull.repo.name))
    }
    reverted = {
        source for scope in scopes for source in _inherited_and_reverted(scope, reader, repo)
    }
    sources = dict.fromkeys([*merged, *reverted, *(source for source, _ in carried)])
    visits = [Visit(source) for source in sources]
    visits += (Visit(source, branches=(branch,)) for source, branch in carried)
    visits += (
        Visit(source, branches=(row.target.branch,))
        for source in sources
        for row in gatherer.conversation(source).rows.values()
        if row.status is None  # a preview that the merge never replaced
    )
    pairs = {
        (each.source, each.target.branch): each
        for asked in gatherer.asked(visits)
        for each in asked.pairs
        if each.target.branch in by_branch
    }
    likely = [
        each
        for key, each in pairs.items()
        if key in carried
        or each.source.closed_at >= by_branch[key[1]].earliest
        or _is_by_name(each, by_branch[key[1]])
    ]
    reader.read_commits([each.source for each in likely], merged, {s.branch: s.cut for s in scopes})
    early = {
        scope.branch: before_the_range(
            scope, [f.source for f in likely if f.target.branch == scope.branch], repo
        )
        for scope in scopes
    }
    return {
        each: each.source in early[branch]
        for each in likely
        if each.source not in early[branch := each.target.branch]
        or (each.source, branch) in carried
        or _is_by_name(each, by_branch[branch])
    }


def _is_by_name(facts: Facts, scope: Scope) -> bool:
    """Whether a source from before the cut was asked for, other than by `target_branches`."""
    named = (s for s in facts.statements if s.via is not Via.SETTING and s.verb is not Verb.SKIP)
    return not scope.is_narrowed and any(named)


def _named_sources(pull: PullRequest, gatherer: Gatherer) -> set[int]:
    name, at_home = gatherer.github.source.repo.name, not gatherer.github.is_cross_repo
    if stamp := pull.stamp:
        return {stamp.source_number, *stamp.also} if stamp.is_from(name, pull.repo.name) else set()
    claims = claims_of(pull)
    named = {number for _, number in claims.pulls if claims.names_pull(number, name, at_home)}
    return named | set(
        filter(None, [source_of(pull, gatherer.config.templates) if at_home else None])
    )


def _inherited_and_reverted(scope: Scope, reader: InBulk, repo: Repo) -> Iterator[PullRequest]:
    """The branch may have reverted a pull request that no listing since its cut shows."""
    if scope.is_narrowed or not scope.cut.commit:
        return
    commits = repo.history.read(scope.tip, scope.cut.commits)
    own = id_names(commit.id for commit in commits)
    for commit in commits:
        undone = reverted_commits(commit.message)
        numbers = reverted_pulls(commit.subject, commit.message, repo.target.repository)
        if not own & id_names(undone):
            found = [*map(reader.merged, numbers)] or [*map(reader.merged_by, undone)]
            yield from (pull for pull in found if pull and pull.lands_on != scope.branch)


def _other_backports(
    opened: Iterable[PullRequest], standings: Sequence[Standing], scope: Scope, gatherer: Gatherer
) -> list[Standing]:
    """Every open backport is outstanding. With no pull request as its source, it is its own."""
    known = {backport.pull.number for each in standings for backport in each.facts.backports}
    # One that names a source has been weighed there, and may have turned out to be no backport.
    weighed = {each.source.number for each in standings}
    others = [
        p for p in opened if p.number not in known and not _named_sources(p, gatherer) & weighed
    ]

    def says_so(pull: PullRequest) -> bool:
        """A bot's description may quote another project's changelog."""
        claims = claims_of_pull(pull.title, "" if is_bot(pull.author) else pull.body, pull.head)
        return bool(pull.stamp or claims.pulls or claims.commits)

    silent = Heads(gatherer.repo, scope.tip, [pull for pull in others if not says_so(pull)]).commits
    target = Target(gatherer.github.target_name, scope.branch)
    return [
        standing_of(Facts(pull, target, tip=scope.tip, backports=(Backport(pull, Link.CLAIMED),)))
        for pull in others
        if pull not in silent or any(picked_from(commit.message) for commit in silent[pull])
    ]
