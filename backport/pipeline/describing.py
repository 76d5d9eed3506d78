"""Gathers what a backport's title, description and marker say."""

from dataclasses import dataclass

from backport.git.repository import Repo
from backport.github.sides import Sides
from backport.model.markers import Stamp, read_stamp
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.picking.message import picked_from
from backport.pipeline.decide import Offer
from backport.pipeline.pick import Picked
from backport.pipeline.sources import Carried, source_of
from backport.pipeline.survey import TargetSurvey
from backport.text import backport_body
from backport.text.arrival_notes import arrival_cautions
from backport.text.recipes import Places

_TITLE_WARNINGS = {
    "resolved": "[Review the conflict resolution]",
    "conflicts": "[Has conflicts]",
    "chain": "[Carries prerequisites]",
}
_BY_HAND = "The branch has a person's commits, and is proposed as they left it."
_MAX_COPIES = 50


@dataclass(frozen=True)
class Description:
    title: str
    warning_title: str  # for a repository that offers no drafts
    body: str
    stamp: Stamp


def describe(
    state: TargetSurvey,
    picked: Picked,
    offer: Offer,
    repo: Repo,
    github: Sides,
    config: Config,
) -> Description:
    *earlier, last = picked.carried
    source, target, templates = last.source, state.target, config.templates
    before = read_stamp(state.arrival.ours.body) if state.arrival.ours else None
    by_hand = offer.kind == "by-hand"
    stamp = Stamp(
        source_repo=source.repo.name,
        source_number=source.number,
        author=source.author,
        target_repo=target.repo,
        target=target.branch,
        kind=offer.kind,
        onto=state.tip,
        head=offer.head,
        also=() if by_hand else tuple(each.source.number for each in earlier),
        originals=originals_of(source, github, config),
        copies=copies_in(last, repo),
        refreshed=before is not None,
        finished=before.finished if before else (),
    )
    notes = [*picked.inspection.remarks, *picked.notes, *picked.cautions]
    notes += arrival_cautions(state.arrival, target.branch)
    commits = [change.commit for each in picked.carried for change in each.landed.changes]
    values = backport_body.plain_values(source, target.branch, github.server.web)
    values["pull_title"] = backport_body.without_prefix(source, templates)
    values["commits"] = backport_body.commit_list(
        commits, source.repo.name if github.is_cross_repo else ""
    )
    branch = state.arrival.ours.head if state.arrival.ours else state.branch
    places = Places("", github.server.git_url(target.repo), target.branch, branch)
    if by_hand:
        body = backport_body.body(templates, values, stamp, None, places, [_BY_HAND, *notes])
    else:
        body = backport_body.body(
            templates, values, stamp, picked.result, places, notes, picked.prerequisites
        )
    warning_title = backport_body.title(templates, values, _TITLE_WARNINGS.get(offer.kind, ""))
    return Description(backport_body.title(templates, values), warning_title, body, stamp)


def originals_of(source: PullRequest, github: Sides, config: Config) -> tuple[int, ...]:
    """The pull requests of which the source is itself a backport."""
    number, stamp = source_of(source, config.templates), read_stamp(source.body)
    if number is None or (stamp and not github.source.is_us_or_a_writer(source.author)):
        return ()
    return (*stamp.originals, *stamp.also, number) if stamp else (number,)


def copies_in(carried: Carried, repo: Repo) -> tuple[str, ...]:
    """The commits that the source's own commits were picked from, which a squash may not say."""
    own = carried.landed.originals - repo.objects.missing(carried.landed.originals)
    named = {oid for each in own for oid in picked_from(repo.objects.commit(each).message)}
    return tuple(sorted(named))[:_MAX_COPIES]
