"""Takes the jobs in turn, for `pick` and `continue` alike."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from backport.cli.pick import stepping
from backport.cli.pick.delivering import deliver
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Journal
from backport.cli.pick.leftover_markers import as_sentences, markers_in
from backport.cli.pick.readiness import refuse_if_busy, refuse_if_elsewhere
from backport.cli.pick.resuming import resume
from backport.cli.pick.stepping import Stop
from backport.git.own_tree import WorkingTree
from backport.model.errors import BackportError
from backport.text.quoting import code

log = logging.getLogger(__name__)
_WAYS_ON = "Run `backport continue` to go on, or `backport abort` to put everything back."


def drive(desk: Desk, journal: Journal, tree: WorkingTree) -> Stop | None:
    """None once every job is done, and the person is back where they were."""
    with _naming_the_ways_on():
        while not journal.is_finished:
            if stop := _work_on(desk, journal, tree):
                return stop
            journal.next_job()
        _go_back(journal, tree)
    journal.close()
    return None


@contextmanager
def _naming_the_ways_on() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        log.error("Interrupted. %s", _WAYS_ON)
        raise
    except BackportError as error:
        fix = "" if error.fix == "Rerun the job." else error.fix
        raise replace(error, fix=f"{fix} {_WAYS_ON}".strip()) from None


def _work_on(desk: Desk, journal: Journal, tree: WorkingTree) -> Stop | None:
    repo = desk.connection.repo
    if journal.job.status == "planned":
        refuse_if_busy(tree)
        if stop := stepping.start(desk, journal, tree):
            return stop
    if journal.job.status in ("picking", "conflicted", "resolved"):
        refuse_if_elsewhere(tree, journal.job.branch)
        if (unfinished := journal.job.unfinished) and (
            stop := resume(repo, journal, tree, unfinished)
        ):
            return stop
        refuse_if_busy(tree)
        if stop := stepping.advance(desk, journal, tree):
            return stop
        journal.record(status="applied", head=tree.head())
    if journal.job.status == "applied":
        _conclude(desk, journal, tree)
    return None


def _conclude(desk: Desk, journal: Journal, tree: WorkingTree) -> None:
    repo, job = desk.connection.repo, journal.job
    refuse_if_busy(tree)
    # After a failed push, the person may have amended the branch.
    if (head := tree.commit_of(f"refs/heads/{job.branch}")) is None:
        raise BackportError(f"The branch {code(job.branch)} is gone.")
    journal.record(head=head)
    if marked := as_sentences(markers_in(repo, job, repo.objects.tree(head))):
        raise BackportError(f"On {code(job.branch)}, {marked[0]}", "Remove it and commit.")
    if repo.objects.tree(head) == repo.objects.tree(job.onto):
        journal.record(status="arrived" if head == job.onto else "empty", head=None)
    elif desk.choices.push:
        deliver(desk, journal, head)


def _go_back(journal: Journal, tree: WorkingTree) -> None:
    errand = journal.errand
    started = [job for job in errand.jobs if job.started]
    unused = [job for job in started if job.head is None]
    ours = started if errand.folder == errand.home else unused
    if tree.branch() in [job.branch for job in ours]:
        tree.return_to(errand.was_on, errand.was_at)
    for job in unused:
        if job.branch != tree.branch():
            tree.set_branch(job.branch, job.branch_before)
