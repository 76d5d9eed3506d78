"""The visits for a pull request that merges, is labelled, or is named by its number."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from backport.config import inputs
from backport.config.labels import asks_of, is_state, only_looks_like_a_request, vetoing
from backport.events.queue import Queue
from backport.formats.quoting import code
from backport.github.comments import say_once
from backport.model.errors import BackportError, bad_input
from backport.model.events import Dispatch, PullEvent
from backport.model.github import PullRequest
from backport.model.options import Config
from backport.model.pairs import Purpose, Statement, Verb, Via, Visit
from backport.pairs.gather import Clients
from backport.pairs.links import is_backport
from backport.pairs.statements import by_labels, by_setting
from backport.pairs.targets import (
    acts_on,
    listed,
    match_targets,
    names_no_branch,
    no_targets,
    why_not,
    why_unmatched,
)
from backport.pipeline.report import Report

log = logging.getLogger(__name__)


def on_merge(pull: PullRequest, queue: Queue) -> None:
    config, options = queue.clients.config, queue.clients.config.targets
    if not (by_labels(pull, options) or options.branches):
        queue.notices += _unread_labels(pull.labels, pull, config)
        return
    # A payload's labels are stale on a rerun, and it may lack the merge commit or the stack.
    source = queue.clients.github.source.pulls.get(pull.number)
    configured = [each.branch for each in by_setting(source, config)]
    if refusal := why_not(source, options):
        queue.notices.append(refusal)
        if vetoing(source.labels, options):  # there may be a preview to take down
            queue.visit(Visit(source, branches=()))
        return
    if options.branches and not configured:
        queue.notices += _without_target_branches(source, config)
    is_labelled = bool(by_labels(source, options))
    if configured == [source.lands_on] and not (is_labelled or options.repository):
        queue.notices.append(no_targets(source, configured))
    elif configured or is_labelled:
        queue.visit(Visit(source, Purpose.ASKED))


def _without_target_branches(source: PullRequest, config: Config) -> list[BackportError]:
    cause = f"`target_branches` does not apply to #{source.number}"
    if is_backport(source, config.templates):
        log.info("%s, which is itself a backport.", cause)
        return []
    cause += f", as it was merged into {code(source.lands_on)} and not the default branch."
    return [BackportError(cause, "List that branch in `source_branches`.")]


def on_later_event(event: PullEvent, sender: str, queue: Queue) -> None:
    """Anything that happens to a pull request after its merge."""
    config, options = queue.clients.config, queue.clients.config.targets
    label, action = event.label or "", event.action
    asks, is_veto = asks_of(label, options), bool(vetoing([label], options))
    if action in ("milestoned", "demilestoned"):
        asks = tuple(each for each in by_labels(event.pull, options) if not each.label)
    is_withdrawal = (action == "unlabeled" and not all(map(is_state, asks))) or (
        (action == "labeled" and is_veto) or (action == "demilestoned" and options.milestone_map)
    )
    if is_withdrawal and acts_on(event.pull.lands_on, options):
        queue.visit(Visit(event.pull.number))
    is_request = action in ("labeled", "milestoned") and bool(asks)
    # A workflow that names the pull request has decided for itself which labels matter.
    is_chosen = config.like_korthout or (
        action == "labeled" and config.source_number is not None and not is_veto
    )
    if not (is_chosen or is_request or (action == "unlabeled" and is_veto)):
        queue.notices += () if is_withdrawal else _why_no_request(event, config)
        return
    source = queue.clients.github.source.pulls.get(event.pull.number)
    if refusal := why_not(source, options):
        queue.notices.append(refusal)
        return
    if is_request and not is_chosen and (ignored := _names_no_branch(asks, source, queue.clients)):
        queue.notices += ignored if not all(map(is_state, asks)) else ()
        return
    # Adding a label updates the pull request, so that is when it was asked. A milestone has no
    # time, and so overrules nothing: people move many at once from one release to the next.
    time = event.pull.updated_at if label else ""
    said = [replace(each, by=sender, time=time) for each in asks if is_request]
    said += (replace(each, by=sender) for each in by_setting(source, config))
    if action == "unlabeled" and is_veto:  # whatever it held back is asked for again
        said.append(Statement("", Via.REMEMBERED, Verb.AGAIN))
    if by_labels(source, options) or said:
        queue.visit(Visit(source, Purpose.ASKED, said_now=tuple(said)))


def _names_no_branch(
    asks: Iterable[Statement], source: PullRequest, clients: Clients
) -> list[BackportError]:
    """Empty if one does. A mistyped one counts, as the visit is to report it."""
    try:
        heads, repo = clients.heads(), clients.github.target_name
    except BackportError:  # the visit meets the same error, and reports it
        return []
    matched = match_targets(asks, source, repo, heads, clients.config.templates)
    if matched.by_branch or any(why_unmatched(each, repo, heads) for each in matched.unmatched):
        return []
    return [names_no_branch(each, source) for each in asks]


def _why_no_request(event: PullEvent, config: Config) -> list[BackportError]:
    label, options = event.label or "", config.targets
    if event.action == "labeled" and options.branches:
        cause = (
            f"The label {code(label)} names no branch, and `target_branches` applies at the merge."
        )
        fix = (
            "To have any later label start it, set `source_pr_number` to the event's pull request."
        )
        return [BackportError(cause, fix)]
    if event.action == "milestoned" and options.milestone_map:
        title = code(event.pull.milestone_title)
        return [BackportError(f"No rule in `label_map` matches the milestone {title}.")]
    return _unread_labels([label], event.pull, config) if event.action == "labeled" else []


def _unread_labels(labels: Iterable[str], pull: PullRequest, config: Config) -> list[BackportError]:
    cause = "The label {} names no branch, by `label_pattern` or `label_map`.".format
    return [
        BackportError(cause(code(label)), "Use one that does, or add a rule.")
        for label in (() if is_backport(pull, config.templates) else labels)
        if only_looks_like_a_request(label, config.targets)
    ]


def answer_vetoed_label(event: PullEvent, clients: Clients) -> None:
    """Someone who adds a backport label looks at the pull request, not at the job's log."""
    options, label = clients.config.targets, event.label or ""
    veto = vetoing(event.pull.labels, options)
    if veto and event.action == "labeled" and not all(map(is_state, asks_of(label, options))):
        text = (
            f"{code(label)} has no effect, as the label {code(veto)} vetoes every backport of this "
            f"pull request. Remove {code(veto)} to backport it."
        )
        say_once(clients.github.source.issues, event.pull.number, "vetoed", text)


def on_change(event: PullEvent, queue: Queue) -> None:
    """A push seldom changes the preview. If it does, the pull request is read again afterwards."""
    pulls, is_push = queue.clients.github.source.pulls, event.action == "synchronize"
    preview(event.pull if is_push else pulls.get(event.pull.number), queue)


def preview(source: PullRequest, queue: Queue) -> None:
    """Tells an open pull request whether it would apply to its targets."""
    config, github = queue.clients.config, queue.clients.github
    if source.state == "open" and config.chores.preview and not github.is_status_only(source.repo):
        is_vetoed = vetoing(source.labels, config.targets)
        queue.visit(Visit(source, branches=() if is_vetoed else None))


def on_dispatch(event: Dispatch, sender: str, first_attempt: bool, queue: Queue) -> None:
    """Inputs of the dispatch stand in for ours of the same name."""
    config = queue.clients.config
    try:
        typed = event.inputs.get("source_pr_number")
        number = config.source_number or (typed and inputs.pull_number(typed))
    except ValueError as error:
        raise bad_input("source_pr_number", str(error)) from None
    if not number:
        raise bad_input("source_pr_number", "is needed on `workflow_dispatch`. Set it.")
    branches = config.targets.branches or inputs.words(event.inputs.get("target_branches", ""))
    # A rerun repeats an old request, which a closing since then has answered.
    on_number(number, listed(branches, Via.DIRECT if first_attempt else Via.SETTING, sender), queue)


def on_number(
    number: int, said: tuple[Statement, ...], queue: Queue, *, only: bool = False
) -> Report | None:
    """With `only`, the branches that are named stand in place of those that labels ask for."""
    config, github = queue.clients.config, queue.clients.github
    source = github.source.pulls.find(number)
    if source is None:
        raise BackportError(
            f"{code(github.source.repo.name)} has no pull request #{number} "
            "that the token can read.",
            "Check the number.",
        )
    if refusal := why_not(source, config.targets):
        if source.state != "merged" and not config.like_korthout:
            raise refusal
        queue.warnings.append(refusal)
        return None
    report = queue.visit(Visit(source, Purpose.ASKED, () if only else None, said))
    if report and not report.outcomes:
        queue.warnings.append(no_targets(source, [each.branch for each in said]))
    return report
