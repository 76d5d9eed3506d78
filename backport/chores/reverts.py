"""When a revert merges, warns the backports of what it reverted."""

from functools import partial

from backport.config.labels import asks_in, label_for
from backport.git.workspace import Workspace
from backport.github.marked_comments import say_once
from backport.github.pulls_api import Pulls
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.options import Config, TargetOptions
from backport.model.pulls import PullRequest
from backport.model.requests import Ask
from backport.model.states import Arrival, State
from backport.pipeline.containment import attempt
from backport.pipeline.conversation import read_conversation
from backport.pipeline.inquiry import Inquiry
from backport.pipeline.targets import match_targets, with_globs_expanded
from backport.text.blocks import bullets
from backport.text.quoting import code
from backport.text.revert_claims import reverted_commits, reverted_pulls
from backport.triggers.asking import asked_at_merge

_MAX_REVERTED = 20


def on_revert(revert: PullRequest, workspace: Workspace, github: Sides, config: Config) -> None:
    rows, failures = [], []
    for source in reverted_by(revert, github.source.pulls):
        for branch, arrival in _destinations(source, workspace, github, config):
            backport = arrival.ours or arrival.backport
            rows.append(_row(revert, source, branch, backport, config.targets))
            if backport and backport.state == "open":
                warn = partial(_warn, revert=revert, source=source)
                steps = (_stop_auto_merge, warn) if arrival.ours else (warn,)
                failures += [attempt(partial(step, backport, github)) for step in steps]
    if rows:
        text = f"What this reverts was backported:\n\n{bullets(rows)}"
        say_once(github.source.issues, revert.number, "reverts", text)
    for failure in failures:
        if isinstance(failure, BackportError):
            raise failure


def reverted_by(revert: PullRequest, pulls: Pulls) -> list[PullRequest]:
    numbers = reverted_pulls(revert.title, revert.body, revert.repo.name)
    found = [pulls.find(number) for number in numbers[:_MAX_REVERTED]]
    messages = "\n".join([revert.body, *pulls.commits(revert.number).values()])
    known = {pull.merge_commit for pull in found if pull}
    commits = [oid for oid in dict.fromkeys(reverted_commits(messages)) if oid not in known]
    found += [pulls.merged_by(commit, revert.lands_on) for commit in commits[:_MAX_REVERTED]]
    merged = {
        p.number: p for p in found if p and p.state == "merged" and p.lands_on == revert.lands_on
    }
    return [pull for number, pull in merged.items() if number != revert.number]


def _destinations(
    source: PullRequest, workspace: Workspace, github: Sides, config: Config
) -> list[tuple[str, Arrival]]:
    """The branches that have the change or are about to."""
    conversation = read_conversation(source.number, github.source.issues)
    asks = [*asks_in(source.labels, config.targets), *asked_at_merge(source, github.source, config)]
    asks += (Ask(section.target) for section in conversation.sections.values())
    if not asks:
        return []
    heads = workspace.heads(github.target.repo)
    asks = with_globs_expanded(asks, heads, config.templates)
    inquiry, found = Inquiry(heads, workspace.repo, github, config), []
    for target in match_targets(asks, source, github.target_name, heads).targets:
        arrival = inquiry.about(source, target.branch)
        if arrival.state in (State.ARRIVED, State.PROBABLY_ARRIVED, State.OPEN) or arrival.ours:
            found.append((target.branch, arrival))
    return found


def _row(
    revert: PullRequest,
    source: PullRequest,
    branch: str,
    backport: PullRequest | None,
    options: TargetOptions,
) -> str:
    link = f"{options.repository}#{backport.number}" if backport else ""
    if backport and backport.state == "open":
        news = f"{code(branch)} is about to get #{source.number}, in {link}. "
        news += "Close that; or, once it merges,"
    else:
        news = f"{code(branch)} has #{source.number}{link and f', from {link}'}. "
        news += "To revert it there too,"
    label = label_for(branch, options, (*revert.labels, *source.labels))
    if label is None:
        return f"{news} backport this pull request to {code(branch)}."
    if revert.has_label(label) and backport and backport.state == "open":
        return f"{news} remove the label {code(label)} from this pull request and add it again."
    if revert.has_label(label):
        return f"{news} use this pull request's backport, from its label {code(label)}."
    return f"{news} add the label {code(label)} to this pull request."


def _stop_auto_merge(backport: PullRequest, github: Sides) -> None:
    if backport.auto_merge:
        github.target.pulls.disable_auto_merge(backport)


def _warn(backport: PullRequest, github: Sides, revert: PullRequest, source: PullRequest) -> None:
    repo = revert.repo.name if github.is_cross_repo else ""
    text = (
        f"⚠️ {repo}#{source.number}, which this backports, was reverted by {repo}#{revert.number}. "
        "Close this pull request unless the change is still wanted here."
    )
    say_once(github.target.issues, backport.number, f"reverted-by-{revert.number}", text)
