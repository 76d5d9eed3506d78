"""Step 1: what exists. The branches, the commits to carry, and earlier backports."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from backport.config.labels import is_state, readings
from backport.git.workspace import Workspace
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.pulls import LoggedCommit, PullRequest
from backport.model.requests import Request, Target
from backport.pipeline.backport_lookup import find_backport
from backport.pipeline.containment import Failures, attempt
from backport.pipeline.permission import writer_check
from backport.pipeline.sources import Carried, landed_of
from backport.pipeline.targets import (
    branch_name_problem,
    is_trusted_base,
    match_targets,
    refuse_if_too_many,
)
from backport.text.backport_body import branch_name
from backport.text.markers import REPORT
from backport.text.quoting import code
from backport.text.report_comment import Section, Sections, sections_in
from backport.text.revert_claims import standing_revert

REVERT_HORIZON = 200


@dataclass(frozen=True)
class TargetSurvey:
    target: Target
    tip: str
    branch: str  # the name for the backport's head
    branch_tip: str | None = None  # if a branch has that name already
    name_problem: BackportError | None = None
    backport: PullRequest | None = None  # the merged one, else the open one, else the last closed
    section: Section | None = None  # what the report said before this run
    asked_at: str = ""
    trusted_base: bool = True
    asked_by_writer: bool = True


@dataclass(frozen=True)
class Survey:
    request: Request
    order: tuple[Target, ...] = ()  # every target, with those that failed
    targets: Mapping[Target, TargetSurvey] = field(default_factory=dict)
    # An error here spares the targets that already have a backport.
    carried: tuple[Carried, ...] | BackportError = ()
    cautions: tuple[str, ...] = ()  # warnings that rule out auto-merge on every target


def start_reading_report(request: Request, github: Sides) -> Callable[[], Sections | None]:
    """The function waits for the answer, which is None if there is no report yet."""
    read = partial(github.source.issues.our_comments, request.source.number, REPORT)
    reading = github.meanwhile(partial(attempt, read))

    def sections() -> Sections | None:
        comments = reading.result()
        if isinstance(comments, BackportError):
            return {}
        return sections_in(comments) if comments else None

    return sections


def survey(
    request: Request,
    earlier: Callable[[], Sections | None],
    workspace: Workspace,
    github: Sides,
    config: Config,
    failures: Failures,
) -> Survey:
    source = request.source
    if not request.asks:
        return Survey(request)
    try:
        _refuse_if_exposing(source, github, config.targets.allow_public)
        heads = workspace.heads(github.target.repo)
    except BackportError as error:
        asks = {readings(ask)[0]: ask for ask in request.asks if not is_state(ask)}
        if not asks:  # a branch's name may hold a word such as "candidate"
            raise
        failures |= {Target(github.target_name, name, (ask,)): error for name, ask in asks.items()}
        return Survey(request, tuple(failures))
    matched = match_targets(request.asks, source, github.target_name, heads)
    refuse_if_too_many(len(matched.targets) + len(matched.unknown))
    failures |= matched.unknown
    if not matched.targets:
        return Survey(request, tuple(failures))
    reserved = {source.base, github.target.repo.default_branch}
    reserved.update(target.branch for target in matched.targets)
    asked_by_writer = writer_check(source.number, github.source, config.chores.default_labels)

    def look_at(target: Target) -> TargetSurvey:
        name = branch_name(config.templates, source, target.branch, github.server.web)
        problem = branch_name_problem(name, heads, reserved)
        reserved.add(name)
        section = (earlier() or {}).get(target.key)
        former = _former_names(source, target, heads, section)
        return TargetSurvey(
            target=target,
            tip=heads[target.branch],
            branch=name,
            branch_tip=heads.get(name),
            name_problem=problem,
            backport=find_backport(github.target.pulls, source, target.branch, name, former),
            section=section,
            asked_at=request.asked_at,
            trusted_base=is_trusted_base(source, config.targets),
            asked_by_writer=not config.finish.auto_merge or asked_by_writer(target),
        )

    def carry(pull: PullRequest) -> Carried:
        tips = [heads[target.branch] for target in matched.targets]
        pulls = github.source.pulls
        return Carried(pull, landed_of(pull, tips, workspace.repo, pulls, config.picking))

    looking = github.meanwhile(partial(failures.each, matched.targets, look_at))
    later = github.meanwhile(partial(attempt, partial(_later_commits, source, heads, github)))
    carried = attempt(lambda: tuple(map(carry, request.sources)))
    cautions: tuple[str, ...] = ()
    if isinstance(carried, tuple) and isinstance(commits := later.result(), list):
        cautions = _revert_warnings(carried[-1], commits, github.is_cross_repo)
    order = (*matched.targets, *matched.unknown)
    return Survey(request, order, looking.result(), carried, cautions)


def _refuse_if_exposing(source: PullRequest, github: Sides, allowed: bool) -> None:
    target = github.target.repo
    if github.is_cross_repo and source.repo.private and not target.private and not allowed:
        raise BackportError(
            f"{code(target.name)} is public and this repository is private.",
            "Set `allow_public_target: true` to publish the change there.",
        )


def _former_names(
    source: PullRequest, target: Target, heads: Mapping[str, str], section: Section | None
) -> list[str]:
    """What the backport's branch may have been called under another title or template."""
    number = re.compile(rf"(?<![\d.]){source.number}(?![\d.])")
    names = [name for name in heads if target.branch in name and number.search(name)]
    names = [name for name in names if name != target.branch][:3]
    return [*names, section.branch] if section and section.branch else names


def _later_commits(
    source: PullRequest, heads: Mapping[str, str], github: Sides
) -> list[LoggedCommit]:
    tip = source.base if github.is_cross_repo else heads.get(source.base)
    if not source.merge_commit or tip is None or tip == source.merge_commit:
        return []
    return github.source.commits_after(source.merge_commit, tip, REVERT_HORIZON)


def _revert_warnings(
    carried: Carried, later: list[LoggedCommit], is_cross_repo: bool
) -> tuple[str, ...]:
    source = carried.source
    if (revert := standing_revert(later, source, carried.landed.ids)) is None:
        return ()
    where = f"{source.repo.name}@" if is_cross_repo else ""
    return (f"⚠️ {code(source.base)} has since reverted this change, in {where}{revert.id[:10]}.",)
