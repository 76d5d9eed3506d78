"""Pushes branches and opens their pull requests."""

from collections.abc import Sequence

from backport.git.objects import blob_ids
from backport.git.remote import Push, Remote
from backport.git.repository import Repo
from backport.github.pulls_api import DraftsNotOffered, Pulls
from backport.model.errors import BackportError
from backport.model.options import Templates
from backport.model.picks import Pick
from backport.model.pulls import PullRequest
from backport.text import backport_body
from backport.text.markers import Stamp
from backport.text.recipes import Places

_TITLE_WARNINGS = {"resolved": "[Review the conflict resolution]", "conflicts": "[Has conflicts]"}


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


def open_backport(
    pulls: Pulls,
    templates: Templates,
    values: dict[str, str],
    stamp: Stamp,
    pick: Pick | None,
    places: Places,
    notes: Sequence[str],
    draft: bool,
) -> tuple[PullRequest, bool]:
    body = backport_body.body(templates, values, stamp, pick, places, notes)
    title = backport_body.title(templates, values)
    try:
        return pulls.create(places.branch, places.target, title, body, draft)
    except DraftsNotOffered:
        title = backport_body.title(templates, values, _TITLE_WARNINGS[stamp.kind])
        return pulls.create(places.branch, places.target, title, body, draft=False)
