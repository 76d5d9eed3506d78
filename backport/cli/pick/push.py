"""Pushes a finished branch, and opens or updates its pull request. Safe to repeat."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from backport.cli.pick.description import describe, left_out_notes, with_rows
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Journal, Source
from backport.cli.pick.plan import check_before_pushing
from backport.cli.pick.remotes import Destination
from backport.cli.pick.standing import Earlier
from backport.failures import attempt
from backport.formats.quoting import code
from backport.git.own.remotes import PushDenied
from backport.git.remote import Push
from backport.github.transport import ApiError
from backport.model.errors import BackportError
from backport.model.github import Description, PullRequest
from backport.model.options import CONFLICT_LABEL
from backport.text.backport import with_new_notices

log = logging.getLogger(__name__)


def deliver(desk: Desk, journal: Journal, head: str) -> tuple[str, ...]:
    """Returns what the person must mend first, if anything."""
    job = journal.job
    # A stop can last for days, in which someone else may have done it, or spoken against it.
    along = [f"#{each.number}" for each in job.prerequisites]
    asked = [source for source in job.carried if source.name not in along]
    found = desk.inquiry.earlier_work(asked, job.target, named=True, head=head)
    done = []
    for source, earlier in zip(asked, found, strict=True):
        if not earlier.settled_as:
            job = job.with_notes(source, [note for note in earlier.notes if note not in job.notes])
        elif not _is_own(earlier.backport, job, head):
            done.append(source)
    if done == asked and not job.extends:
        note = f"That happened meanwhile, so your branch {code(job.branch)} was not pushed."
        last = found[-1]
        journal.record(status=last.settled_as, backport=last.backport, notes=(note,))
        return ()
    overtaken = [at for at, each in enumerate(job.sources) if each in done]
    overtaken += (place for place in job.overtaken if place in job.left_out)
    journal.record(notes=job.notes, overtaken=tuple(sorted(overtaken)))
    if doubles := tuple(_doubles(desk, job, head, done)):
        return doubles
    job = replace(journal.job, backport=_to_update(desk, job, found[-1]))
    destination = _push(desk, job, head)
    journal.record(pushed_to=destination.repo.name)
    description, pulls = describe(desk, job, head), desk.connection.github.target.pulls
    created = False
    if job.backport and job.extends:
        backport = pulls.edit(job.backport.number, body=description.body)
    elif job.backport and destination.repo.is_named(job.backport.repo.name):
        backport = _finish_draft(desk, job, job.backport, description)
    else:
        backport, created = _open(desk, job, destination, description), True
    journal.record(status="open", backport=backport, created=created)
    if desk.destinations.can_write:
        _label_and_report(desk, job, backport)
    return ()


def _is_own(backport: PullRequest | None, job: Job, head: str) -> bool:
    """Whether it is this very one, as after an interruption."""
    if backport and job.backport and job.extends:
        return backport.number == job.backport.number
    return backport is not None and backport.head_sha == head


def _doubles(desk: Desk, job: Job, head: str, done: Sequence[Source]) -> Iterator[str]:
    """The newest first, as each command rewrites the commits after those that it drops."""
    commits = desk.connection.repo.history.read(head, [job.onto, desk.heads[job.target]])
    for source in reversed(done):
        if own := [commit.id[:10] for commit in commits if source.is_original_of(commit)]:
            drop = code(f"git rebase --onto {own[0]}~ {own[-1]}")
            yield f"{source.name} would be backported twice. Take it off this branch with {drop}."


def list_left_out(desk: Desk, job: Job) -> None:
    """In a batch to which nothing could be added."""
    if job.backport and (rows := left_out_notes(job, desk.connection.source_prefix)):
        pulls = desk.connection.github.target.pulls
        batch = pulls.get(job.backport.number)
        if not all(row in batch.body for row in rows):
            pulls.edit(batch.number, body=with_rows(batch.body, rows))


def _to_update(desk: Desk, job: Job, earlier: Earlier) -> PullRequest | None:
    """The batch that the job adds to or the draft that it finishes, as it is now."""
    if job.backport and job.extends:
        batch = desk.connection.github.target.pulls.get(job.backport.number)
        if batch.state != "open":
            cause = f"#{batch.number} was {batch.state} meanwhile, so nothing can be added to it."
            raise BackportError(cause, "Call this `pick` off, and run it again for a new batch.")
        return batch
    draft = None if earlier.settled_as else earlier.backport
    return draft if draft and draft.head == job.branch and desk.destinations.can_push else None


def _push(desk: Desk, job: Job, head: str) -> Destination:
    def push_to(destination: Destination) -> Destination:
        there = desk.connection.branches(destination.supply).get(job.branch)
        destination.supply.fetch_commits([there] if there else [], 1)
        check_before_pushing(job, desk.connection.repo, head, there, destination.repo.name)
        if there != head:
            destination.supply.push(Push(job.branch, head, there), verify=desk.choices.verify)
        return destination

    destinations = desk.destinations
    first = destinations.holding(job.backport) if job.backport else destinations.usual()
    try:
        return push_to(first)
    except PushDenied as denial:
        fork = attempt(destinations.fork)
        if isinstance(fork, BackportError) or fork.repo == first.repo or job.extends:
            raise denial from None
        log.warning("%s Your fork is used instead.", denial.cause)
        return push_to(fork)


def _open(desk: Desk, job: Job, destination: Destination, description: Description) -> PullRequest:
    log.debug("Opening the pull request.")
    github = desk.connection.github
    pulls, at_home = github.target.pulls, destination.repo.is_named(github.target_name)
    branch = job.branch if at_home else destination.head(job.branch)
    fork = "" if at_home else destination.repo.name
    draft = desk.choices.draft or bool(job.prerequisites)
    try:
        return pulls.create(branch, job.target, description, draft, fork)[0]
    except ApiError:
        # The reply may have been lost after GitHub had opened it.
        if opened := destination.open_pull(pulls, job.branch, job.target):
            return opened
        raise


def _finish_draft(
    desk: Desk, job: Job, draft: PullRequest, description: Description
) -> PullRequest:
    log.debug("Finishing #%d.", draft.number)
    github = desk.connection.github.target
    if draft.has_label(CONFLICT_LABEL):
        github.issues.remove_label(draft.number, CONFLICT_LABEL)
    body = with_new_notices(draft.body, description.body)
    kept_title = draft.title.removeprefix("[Has conflicts]").strip()
    title = description.title if desk.choices.title else kept_title
    edited = github.pulls.edit(draft.number, title=title, body=body)
    if draft.draft and not desk.choices.draft and not job.prerequisites:
        ready = attempt(partial(github.pulls.set_draft, draft, False))
        if isinstance(ready, BackportError):
            log.warning("%s Mark it as ready yourself.", ready.cause)
    return edited


def _label_and_report(desk: Desk, job: Job, backport: PullRequest) -> None:
    """The Action catches up with both on its next run, so a failure is only a warning."""
    pulls = [source.pull for source in job.carried if source.pull]
    for step in (
        partial(desk.inquiry.add_labels, pulls[-1] if pulls else None, backport),
        partial(desk.inquiry.update_reports, pulls, job.target),
    ):
        if isinstance(error := attempt(step), BackportError):
            log.warning("%s", error)
