"""Step 4: pushes the branches, and opens or refreshes their pull requests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from backport.git.objects import blob_ids
from backport.git.remote import Push, Remote
from backport.git.repository import Repo
from backport.git.workspace import Workspace
from backport.github.client import GitHub
from backport.github.marked_comments import say_once
from backport.github.pulls_api import DraftsNotOffered
from backport.github.sides import Sides
from backport.model.errors import BackportError, TransientError
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Target
from backport.pipeline.containment import Failures, attempt
from backport.pipeline.decide import Adopt, Create, Decision, Refresh
from backport.pipeline.describing import Description, describe
from backport.pipeline.pick import Picked
from backport.pipeline.refreshing import after_refresh, before_refresh
from backport.pipeline.survey import Survey, TargetSurvey


@dataclass(frozen=True)
class Published:
    backport: PullRequest
    created: bool  # False if it was refreshed, or another run opened it a moment before


def publish(
    found: Survey,
    picks: Mapping[Target, Picked],
    decisions: Mapping[Target, Decision],
    workspace: Workspace,
    github: Sides,
    config: Config,
    failures: Failures,
) -> dict[Target, Published]:
    due = {t: d for t, d in decisions.items() if isinstance(d, Create | Adopt | Refresh)}
    if not due:
        return {}

    def prepare(target: Target) -> Description:
        state, decision = found.targets[target], due[target]
        description = describe(state, picks[target], decision.offer, workspace.repo, github, config)
        if isinstance(decision, Refresh):
            before_refresh(decision, description, github.target)
        return description

    descriptions = failures.each(due, prepare)
    pushes = {t: p for t in descriptions if (p := _push_for(due[t], found.targets[t]))}
    remote = workspace.remote(github.target.repo)
    onto = [(each, found.targets[target].tip) for target, each in pushes.items()]
    refused = attempt(partial(push, workspace.repo, remote, onto))
    if isinstance(refused, BackportError):
        refused = dict.fromkeys((each.branch for each in pushes.values()), refused)

    def propose(target: Target) -> Published:
        decision, description = due[target], descriptions[target]
        if target in pushes and pushes[target].branch in refused:
            raise refused[pushes[target].branch]
        if isinstance(decision, Refresh):
            return Published(after_refresh(decision, description, github.target), created=False)
        return _open(found.targets[target], description, decision.offer.draft, github.target)

    published = failures.each(descriptions, propose)
    created = {each.backport.number for each in published.values() if each.created}
    known = {found.request.source.number} if not github.is_cross_repo else {0}
    known = known.union(*(state.known_pulls for state in found.targets.values()))
    if created == set(range(max(known) + 1, max(known) + 1 + len(created))):
        return published  # the numbers leave no room for another run's
    closed = attempt(partial(github.target.pulls.latest, state="closed"))
    ended = [] if isinstance(closed, BackportError) else closed
    since = found.request.source.closed_at
    ended = [pull for pull in ended if pull.closed_at >= since and not pull.from_fork]
    return failures.each(
        published, lambda t: _unless_doubled(published[t], ended, found.targets[t], github.target)
    )


def _push_for(decision: Create | Adopt | Refresh, state: TargetSurvey) -> Push | None:
    head = decision.offer.head
    if isinstance(decision, Refresh) and head != decision.backport.head_sha:
        return Push(decision.backport.head, head, decision.backport.head_sha)
    return Push(state.branch, head, decision.replaces) if isinstance(decision, Create) else None


def push(
    repo: Repo, remote: Remote, pushes: Sequence[tuple[Push, str]]
) -> dict[str, BackportError]:
    """Takes each push with the target's tip that it builds on."""
    objects = repo.objects
    steps = []
    for branch, onto in pushes:
        commit = objects.commit(branch.head)
        while commit.id != onto:
            parent = objects.commit(commit.parents[0])
            steps.append((parent.tree, commit.tree))
            commit = parent
    # A pick can move one of the target's files without reading it, yet git wants to send it.
    repo.need_blobs((), blob_ids(edit.new for edits in objects.compare(steps) for edit in edits))
    return remote.push([branch for branch, _ in pushes])


def _open(state: TargetSurvey, description: Description, draft: bool, github: GitHub) -> Published:
    create = partial(github.pulls.create, state.branch, state.target.branch, body=description.body)
    try:
        return Published(*create(title=description.title, draft=draft))
    except DraftsNotOffered:
        return Published(*create(title=description.warning_title, draft=False))


def _unless_doubled(
    published: Published, ended: Sequence[PullRequest], state: TargetSurvey, github: GitHub
) -> Published:
    """GitHub refuses a second open pull request from a branch, but not one after a closed one."""
    ours = published.backport
    for other in ended if published.created else ():
        is_news = other.number < ours.number and other.number not in state.known_pulls
        if is_news and (other.head, other.base) == (ours.head, ours.base):
            github.pulls.edit(ours.number, state="closed")
            text = f"Closed, as #{other.number} was {other.state} while this was being opened."
            say_once(github.issues, ours.number, "doubled", text)
            raise TransientError(f"Another run's backport, #{other.number}, was {other.state}.")
    return published
