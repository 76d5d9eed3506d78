"""A backport's title, description and marker, whether the Action or the terminal opens it."""

from collections.abc import Sequence
from dataclasses import replace

from backport.git.repo import Repo
from backport.github.client import Sides
from backport.model.github import Description, PullRequest
from backport.model.markers import BackportKind, Stamp
from backport.model.options import Config
from backport.model.pairs import Standing
from backport.pairs.gather import Carried, Gatherer
from backport.pairs.links import source_of
from backport.pairs.state import hold_names
from backport.picking.message import picked_from
from backport.pipeline.attempt import Picked
from backport.pipeline.decide import Offer
from backport.text import backport
from backport.text.prerequisites import for_description
from backport.text.recipes import Places
from backport.text.rows import cautions

_TITLE_WARNINGS = {
    "resolved": "[Review the conflict resolution]",
    "conflicts": "[Has conflicts]",
    "chain": "[Carries prerequisites]",
}
_BY_HAND = "The branch has a person's commits, and is proposed as they left it."
_MAX_COPIES = 50


def describe(
    standing: Standing, picked: Picked, offer: Offer, branch: str, gatherer: Gatherer
) -> Description:
    github, templates, facts = gatherer.github, gatherer.config.templates, standing.facts
    source, target, by_hand = facts.source, facts.target, offer.kind == "by-hand"
    stamp = stamp_for(
        picked.carried[-1:] if by_hand else picked.carried,
        *(target.branch, offer.kind, facts.tip, offer.head),
        *(gatherer.repo, github, gatherer.config),
    )
    if standing.ours and (before := standing.ours.stamp):
        stamp = replace(stamp, refreshed=True, finished=before.finished, held=before.held)
    else:
        stamp = replace(stamp, held=hold_names(standing))
    notes = [_BY_HAND] if by_hand else []
    notes += [*picked.inspection.remarks, *picked.notes, *cautions(facts)]
    if picked.hints and picked.inspection.lacks and not by_hand:
        prefix = source.repo.name if github.is_cross_repo else ""
        notes += for_description(picked.hints, source.number, target.branch, prefix)
    commits = [change.commit for each in picked.carried for change in each.landed.changes]
    values = backport.plain_values(source, target.branch, github.server.web)
    values["pull_title"] = backport.without_prefix(source, templates)
    other_repo = source.repo.name if github.is_cross_repo else ""
    values["commits"] = backport.commit_list(commits, other_repo)
    places = Places("", github.server.git_url(target.repo), target.branch, branch)
    pick, along = (None, ()) if by_hand else (picked.result, picked.prerequisites)
    return Description(
        title=backport.title(templates, values),
        warning_title=backport.title(templates, values, _TITLE_WARNINGS.get(offer.kind, "")),
        body=backport.body(templates, values, stamp, pick, places, notes, along),
    )


def stamp_for(
    carried: Sequence[Carried],
    target: str,
    kind: BackportKind,
    onto: str,
    head: str,
    repo: Repo,
    github: Sides,
    config: Config,
) -> Stamp:
    """The last of `carried` is the one that names the backport."""
    *earlier, last = carried
    return Stamp(
        source_repo=last.source.repo.name,
        source_number=last.source.number,
        author=last.source.author,
        target_repo=github.target_name,
        target=target,
        kind=kind,
        onto=onto,
        head=head,
        also=tuple(each.source.number for each in earlier),
        originals=originals_of(last.source, github, config),
        copies=copies_in(last, repo),
        finished=(),
    )


def originals_of(source: PullRequest, github: Sides, config: Config) -> tuple[int, ...]:
    """The pull requests of which the source is itself a backport."""
    number, stamp = source_of(source, config.templates), source.stamp
    if number is None or (stamp and not github.source.is_us_or_a_writer(source.author)):
        return ()
    return (*stamp.originals, *stamp.also, number) if stamp else (number,)


def copies_in(carried: Carried, repo: Repo) -> tuple[str, ...]:
    """The commits that the source's own commits were picked from, which a squash may not say."""
    own = carried.landed.originals - repo.objects.missing(carried.landed.originals)
    named = {oid for each in own for oid in picked_from(repo.objects.commit(each).message)}
    return tuple(sorted(named))[:_MAX_COPIES]
