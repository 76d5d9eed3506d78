"""Step 1: what exists. The branches, the commits to carry, and what each target has already."""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial

from backport.arrivals.finding import fetch_recent
from backport.arrivals.verdicts import requests_for
from backport.config.labels import is_state, readings
from backport.git.workspace import Workspace
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.markers import read_stamp
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Request, Target
from backport.model.states import Arrival, State, Verdict
from backport.pipeline.containment import Failures, attempt
from backport.pipeline.conversation import Conversation
from backport.pipeline.inquiry import Inquiry
from backport.pipeline.permission import Askers
from backport.pipeline.source_reverts import LaterCommits
from backport.pipeline.sources import Carried
from backport.pipeline.target_pulls import Listing, name_in_use
from backport.pipeline.targets import (
    branch_name_problem,
    is_trusted_base,
    match_targets,
    refuse_if_too_many,
    with_globs_expanded,
)
from backport.text.quoting import code
from backport.text.report_comment import Section


@dataclass(frozen=True)
class Asked:
    """Who wants a target, and how much."""

    at_all: bool = True  # False if we only look, and no label or command stands behind it
    anew: bool = False  # after the backport was closed or reverted
    by_writer: bool = True
    by: str = ""  # someone to tell of a failure, where the request names them
    with_prerequisites: bool = False


@dataclass(frozen=True)
class TargetSurvey:
    target: Target
    tip: str
    branch: str  # the name for the backport's head
    branch_tip: str | None = None  # if a branch has that name already
    name_problem: BackportError | None = None
    arrival: Arrival = field(default=Arrival())
    asked: Asked = field(default=Asked())
    section: Section | None = None  # what the report said before this run
    known_pulls: frozenset[int] = frozenset()  # the pull requests that were seen
    trusted_base: bool = True
    doubts: tuple[str, ...] = ()  # look-ups that failed, which hold auto-merge for this run

    @property
    def may_open(self) -> bool:
        """Whether a new backport is still in question, and so worth a pick."""
        if self.arrival.state in (State.CLOSED, State.REVERTED):
            return self.asked.anew
        return self.asked.at_all and self.arrival.state in (State.MISSING, State.PROBABLY_ARRIVED)


@dataclass(frozen=True)
class Survey:
    request: Request
    order: tuple[Target, ...] = ()  # every target, with those that failed
    targets: Mapping[Target, TargetSurvey] = field(default_factory=dict)
    # An error here spares the targets that already have a backport.
    carried: tuple[Carried, ...] | BackportError = ()
    cautions: tuple[str, ...] = ()  # warnings that rule out auto-merge on every target
    inquiry: Inquiry | None = None  # later steps ask it about prerequisites and siblings


@dataclass(frozen=True)
class _OnGitHub:
    """The part of a target's survey that needs no git, and so can overlap the fetch."""

    listing: Listing
    verdict: Verdict | None
    by_writer: bool
    commanded_by: str
    with_prerequisites: bool
    last_asked: str  # when, for a target that was left in conflict


def survey(
    request: Request,
    reading: Future[Conversation],
    workspace: Workspace,
    github: Sides,
    config: Config,
    failures: Failures,
) -> Survey:
    source = request.source
    if not request.asks or (heads := _heads(request, workspace, github, config, failures)) is None:
        return Survey(request, tuple(failures))
    asks = with_globs_expanded(request.asks, heads, config.templates)
    matched = match_targets(asks, source, github.target_name, heads)
    refuse_if_too_many(len(matched.targets) + len(matched.unknown))
    failures |= matched.unknown
    if not matched.targets:
        return Survey(request, tuple(failures))

    inquiry = Inquiry(heads, workspace.repo, github, config)
    askers = Askers(source.number, github.source, config.chores.default_labels)
    ask_github = partial(_ask_github, source, reading, inquiry, askers, config)
    answers = github.meanwhile(partial(failures.each, matched.targets, ask_github))
    later = github.meanwhile(lambda: [inquiry.later_commits(each) for each in request.sources])
    tips = [heads[target.branch] for target in matched.targets]
    carried = attempt(lambda: tuple(inquiry.carried(each, tips) for each in request.sources))
    landed = None if isinstance(carried, BackportError) else carried[-1].landed
    if landed:
        fetch_recent(workspace.repo, landed, tips)

    conversation, on_github = reading.result(), answers.result()
    doubts = tuple(doubt for each in later.result() for doubt in each.doubts)
    if conversation.failure:
        doubts += (f"The comments could not be read. {conversation.failure.cause}",)
    reserved = {source.lands_on, github.target.repo.default_branch}
    reserved.update(target.branch for target in matched.targets)

    def survey_one(target: Target) -> TargetSurvey:
        known, name = on_github[target], inquiry.branch_name(source, target.branch)
        arrival = inquiry.arrival(source, landed, target.branch, known.listing, known.verdict)
        section = conversation.sections.get(target.key)
        problem = branch_name_problem(name, heads, reserved) or _in_use(name, known.listing)
        reserved.add(name)
        asked = _asked(request, target, known, arrival, section)
        if arrival.state is State.CLOSED and asked.anew and arrival.finding.copy:
            arrival = replace(arrival, state=State.PROBABLY_ARRIVED, backport=None)
        return TargetSurvey(
            target=target,
            tip=heads[target.branch],
            branch=name,
            branch_tip=heads.get(name),
            name_problem=problem,
            arrival=arrival,
            asked=asked,
            section=section,
            known_pulls=frozenset(pull.number for pull in known.listing.pulls),
            trusted_base=is_trusted_base(source, config.targets),
            doubts=doubts + arrival.doubts,
        )

    targets = failures.each(on_github, survey_one)
    cautions = _revert_warnings(carried, later.result(), github.is_cross_repo)
    order = (*matched.targets, *matched.unknown)
    return Survey(request, order, targets, carried, cautions, inquiry)


def _heads(
    request: Request, workspace: Workspace, github: Sides, config: Config, failures: Failures
) -> dict[str, str] | None:
    """The target repository's branches. If we cannot go there, every target fails."""
    try:
        target = github.target.repo
        exposing = github.is_cross_repo and request.source.repo.private and not target.private
        if exposing and not config.targets.allow_public:
            raise BackportError(
                f"{code(target.name)} is public and this repository is private.",
                "Set `allow_public_target: true` to publish the change there.",
            )
        return workspace.heads(target)
    except BackportError as error:
        asks = {readings(ask)[0]: ask for ask in reversed(request.asks) if not is_state(ask)}
        if not asks:  # a branch's name may hold a word such as "candidate"
            raise
        for name, ask in reversed(asks.items()):
            failures[Target(github.target_name, name, (ask,))] = error
        return None


def _ask_github(
    source: PullRequest,
    reading: Future[Conversation],
    inquiry: Inquiry,
    askers: Askers,
    config: Config,
    target: Target,
) -> _OnGitHub:
    conversation = reading.result()
    said, section = inquiry.said(conversation), conversation.sections.get(target.key)
    # Before the merge a command only adds a label, which a person may have removed since.
    commands = [one for one in requests_for(target.branch, said) if one.time >= source.closed_at]
    matters = config.finish.auto_merge or config.model
    earlier = section.asked_by if section else ""
    listing = inquiry.listing(source, target, conversation)
    unfinished = (State.CONFLICTED, State.WAITING, State.PROBABLY_ARRIVED)
    is_pending = section and section.status in unfinished
    may_have_ended = is_pending and any(pull.state != "open" for pull in listing.pulls)
    return _OnGitHub(
        listing=listing,
        verdict=inquiry.verdict(source, target, conversation),
        by_writer=bool(matters) and askers.include_a_writer(target, said, earlier),
        commanded_by=commands[-1].by if commands and source.state == "merged" else "",
        with_prerequisites=any(
            one.wants_prerequisites for one in requests_for(target.branch, said)[-1:]
        ),
        last_asked=askers.last_asked(target, said) if may_have_ended else "",
    )


def _asked(
    request: Request, target: Target, known: _OnGitHub, arrival: Arrival, section: Section | None
) -> Asked:
    direct = any(not ask.recalled for ask in target.asks)
    remembered = section is not None and not section.by_label
    # A rerun of the job repeats an old ask, which the closing or the revert has answered.
    ended = arrival.backport.closed_at if arrival.backport else ""
    anew = target.anew and not (request.asked_at and request.asked_at < ended)
    # A request that came after it, and met a conflict, is still to be completed.
    anew = anew or bool(ended and known.last_asked > ended)
    # A branch may have reverted the change before anyone asked for it there.
    is_first_ask = request.counts and not arrival.backport and not (section and section.was_there)
    named = [ask.by for ask in target.asks if ask.by]
    return Asked(
        at_all=direct or bool(known.commanded_by) or remembered,
        anew=anew or (arrival.state is State.REVERTED and direct and is_first_ask),
        by_writer=known.by_writer,
        by=next(iter(named), known.commanded_by or (section.asked_by if section else "")),
        with_prerequisites=known.with_prerequisites
        or any(ask.with_prerequisites for ask in target.asks),
    )


def _in_use(name: str, listing: Listing) -> BackportError | None:
    """This matters only if we are about to push, so such a backport is not this source's."""
    taken = any(
        pull.state == "open" and pull.head == name and not pull.from_fork and read_stamp(pull.body)
        for pull in listing.pulls
    )
    return name_in_use(name) if taken else None


def _revert_warnings(
    carried: tuple[Carried, ...] | BackportError, later: list[LaterCommits], is_cross_repo: bool
) -> tuple[str, ...]:
    warnings = []
    for each, commits in zip(
        () if isinstance(carried, BackportError) else carried, later, strict=False
    ):
        if revert := commits.revert_of(each.landed):
            where = f"{each.source.repo.name}@" if is_cross_repo else ""
            base = code(each.source.lands_on)
            warnings.append(f"⚠️ {base} has since reverted this change, in {where}{revert.id[:10]}.")
    return tuple(warnings)
