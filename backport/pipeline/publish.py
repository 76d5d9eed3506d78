"""Pushes the branches, and opens or refreshes their pull requests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from backport.failures import attempt
from backport.formats.quoting import code
from backport.git.objects import blob_ids
from backport.git.remote import Push, Remote
from backport.git.repo import Repo
from backport.github.client import GitHub
from backport.github.comments import keep_saying, say_once
from backport.github.transport import ApiError
from backport.model.errors import BackportError, TransientError
from backport.model.github import Description, PullRequest
from backport.model.markers import DRAFT_KINDS
from backport.model.options import CONFLICT_LABEL
from backport.model.pairs import Standing, Target
from backport.pairs.gather import Gatherer
from backport.pipeline.attempt import Picked
from backport.pipeline.decide import Adopt, Create, Refresh
from backport.pipeline.description import describe
from backport.text.backport import with_new_notices

_WHAT_CHANGED = {
    "clean": "The change applies cleanly there.",
    "held": "It now carries a warning, so auto-merge is off. The description has the warning.",
    "resolved": "That took a conflict resolution, so this is a draft and auto-merge is off. "
    "The description shows what changed: please review it.",
    "chain": "It carries prerequisites, so this is a draft and auto-merge is off. "
    "The description lists them.",
}


@dataclass(frozen=True)
class Proposal:
    """A decision to publish, and what it rests on."""

    standing: Standing
    picked: Picked
    decision: Create | Adopt | Refresh
    branch: str


@dataclass(frozen=True)
class Published:
    backport: PullRequest
    created: bool  # False if it was refreshed, or another run opened it a moment before


def publish(
    proposals: Mapping[Target, Proposal], remote: Remote, gatherer: Gatherer
) -> dict[Target, Published | BackportError]:
    """One push serves all the targets, and each succeeds or fails alone."""
    github = gatherer.github.target

    def prepare(each: Proposal) -> Description:
        description = describe(
            each.standing, each.picked, each.decision.offer, each.branch, gatherer
        )
        if isinstance(each.decision, Refresh):
            _before_refresh(each.decision, description, github)
        return description

    descriptions = {target: attempt(partial(prepare, each)) for target, each in proposals.items()}
    pushes = [
        (branch, each.standing.facts.tip)
        for target, each in proposals.items()
        if isinstance(descriptions[target], Description) and (branch := _push_for(each))
    ]
    refused = attempt(partial(push, gatherer.repo, remote, pushes))
    if isinstance(refused, BackportError):
        refused = dict.fromkeys((branch.branch for branch, _ in pushes), refused)

    def propose(each: Proposal, description: Description | BackportError) -> Published:
        if isinstance(description, BackportError):
            raise description
        if _push_for(each) and each.branch in refused:
            raise refused[each.branch]
        if isinstance(each.decision, Refresh):
            return Published(_after_refresh(each.decision, description, github), created=False)
        base, draft = each.standing.facts.target.branch, each.decision.offer.draft
        return Published(*github.pulls.create(each.branch, base, description, draft))

    published = {t: attempt(partial(propose, proposals[t], descriptions[t])) for t in proposals}
    return published | _doubles_closed(published, proposals, gatherer)


def _push_for(proposal: Proposal) -> Push | None:
    decision, head = proposal.decision, proposal.decision.offer.head
    if isinstance(decision, Refresh) and head != decision.backport.head_sha:
        return Push(proposal.branch, head, decision.backport.head_sha)
    return Push(proposal.branch, head, decision.replaces) if isinstance(decision, Create) else None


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


def _doubles_closed(
    published: Mapping[Target, Published | BackportError],
    proposals: Mapping[Target, Proposal],
    gatherer: Gatherer,
) -> dict[Target, BackportError]:
    """GitHub refuses a second open pull request from a branch, but not one after a closed one."""
    github, facts = gatherer.github.target, [each.standing.facts for each in proposals.values()]
    made = {t: p.backport for t, p in published.items() if isinstance(p, Published) and p.created}
    source = 0 if gatherer.github.is_cross_repo else facts[0].source.number
    first = max(source, *(each.newest_pull for each in facts)) + 1
    if {pull.number for pull in made.values()} == set(range(first, first + len(made))):
        return {}  # the numbers leave no room for another run's
    closed = attempt(partial(github.pulls.latest, state="closed"))

    def close_if_doubled(ours: PullRequest, newest_seen: int) -> None:
        for other in () if isinstance(closed, BackportError) else closed:
            is_news = newest_seen < other.number < ours.number
            is_news = is_news and other.closed_at >= facts[0].source.closed_at
            if (
                is_news
                and not other.from_fork
                and (other.head, other.base) == (ours.head, ours.base)
            ):
                github.pulls.edit(ours.number, state="closed")
                text = f"Closed, as #{other.number} was {other.state} while this was being opened."
                say_once(github.issues, ours.number, "doubled", text)
                raise TransientError(f"Another run's backport, #{other.number}, was {other.state}.")

    errors = {
        target: attempt(
            partial(close_if_doubled, pull, proposals[target].standing.facts.newest_pull)
        )
        for target, pull in made.items()
    }
    return {target: error for target, error in errors.items() if error}


def _before_refresh(decision: Refresh, description: Description, github: GitHub) -> None:
    """Before the push, so that a resolution can never merge itself."""
    backport = decision.backport
    if decision.offer.kind != "clean" and backport.auto_merge:
        github.pulls.disable_auto_merge(backport)
    if decision.offer.draft and not backport.draft:
        try:
            github.pulls.set_draft(backport, True)
        except ApiError as error:
            if "draft" not in error.said.lower():
                raise
            github.pulls.edit(backport.number, title=description.warning_title)


def _after_refresh(decision: Refresh, description: Description, github: GitHub) -> PullRequest:
    """The marker comes last: while it is behind the branch, the next run repeats all this."""
    backport, offer, before = decision.backport, decision.offer, decision.backport.stamp
    text = f"This backport was picked again onto the latest {code(backport.base)}. "
    text += _WHAT_CHANGED[offer.kind]
    is_first = not (before and before.refreshed)
    if is_first or (before and before.kind != offer.kind):
        keep_saying(github.issues, backport.number, "refreshed", text, is_first)
    if backport.draft and not offer.draft and before and before.kind in DRAFT_KINDS:
        github.pulls.set_draft(backport, False)
    if backport.has_label(CONFLICT_LABEL):
        github.issues.remove_label(backport.number, CONFLICT_LABEL)
    edited = github.pulls.edit(
        backport.number, body=with_new_notices(backport.body, description.body)
    )
    # GitHub notices a push a moment late.
    return replace(edited, head_sha=offer.head) if edited.head_sha == backport.head_sha else edited
