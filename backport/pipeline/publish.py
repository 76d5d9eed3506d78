"""Step 4: pushes the branches and opens their pull requests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from backport.git.objects import blob_ids
from backport.git.remote import Push, Remote
from backport.git.repository import Repo
from backport.git.workspace import Workspace
from backport.github.pulls_api import DraftsNotOffered
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.options import Config, Templates
from backport.model.pulls import PullRequest
from backport.model.requests import Target
from backport.pipeline.containment import Failures, attempt
from backport.pipeline.decide import Adopt, Create, Decision, Proposal
from backport.pipeline.pick import Picked
from backport.pipeline.survey import Survey, TargetSurvey
from backport.text import backport_body
from backport.text.markers import Stamp
from backport.text.recipes import Places

_TITLE_WARNINGS = {"resolved": "[Review the conflict resolution]", "conflicts": "[Has conflicts]"}
_BY_HAND = "The branch has a person's commits, and is proposed as they left it."


@dataclass(frozen=True)
class Published:
    backport: PullRequest
    created: bool  # False if another run opened it a moment before


def publish(
    found: Survey,
    picks: Mapping[Target, Picked],
    decisions: Mapping[Target, Decision],
    workspace: Workspace,
    github: Sides,
    config: Config,
    failures: Failures,
) -> dict[Target, Published]:
    proposals = {t: d.proposal for t, d in decisions.items() if isinstance(d, Create | Adopt)}
    if not proposals:
        return {}
    pushes = [
        (Push(found.targets[t].branch, d.proposal.head, d.replaces), picks[t].onto)
        for t, d in decisions.items()
        if isinstance(d, Create)
    ]
    refused = attempt(partial(push, workspace.repo, workspace.remote(github.target.repo), pushes))
    if isinstance(refused, BackportError):
        refused = dict.fromkeys((each.branch for each, _ in pushes), refused)

    def open_one(target: Target) -> Published:
        state = found.targets[target]
        if state.branch in refused:
            raise refused[state.branch]
        return _open(state, picks[target], proposals[target], github, config.templates)

    return failures.each(proposals, open_one)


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


def _open(
    state: TargetSurvey, picked: Picked, proposal: Proposal, github: Sides, templates: Templates
) -> Published:
    source, target = picked.carried[-1].source, state.target
    stamp = Stamp(
        source_repo=source.repo.name,
        source_number=source.number,
        author=source.author,
        target_repo=target.repo,
        target=target.branch,
        kind=proposal.kind,
        onto=picked.onto,
        head=proposal.head,
    )
    by_hand = proposal.kind == "by-hand"
    notes = [*backport_body.hidden_warnings(picked.hidden), *picked.notes, *picked.cautions]
    values = backport_body.plain_values(source, target.branch, github.server.web)
    places = Places("", github.server.git_url(target.repo), target.branch, state.branch)
    result, notes = (None, [_BY_HAND, *notes]) if by_hand else (picked.result, notes)
    body = backport_body.body(templates, values, stamp, result, places, notes)
    create = partial(github.target.pulls.create, state.branch, target.branch, body=body)
    try:
        opened = create(title=backport_body.title(templates, values), draft=proposal.draft)
    except DraftsNotOffered:
        title = backport_body.title(templates, values, _TITLE_WARNINGS[proposal.kind])
        opened = create(title=title, draft=False)
    return Published(*opened)
