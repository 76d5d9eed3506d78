"""`backport abort`: puts the clone back as it was, once the person's work is kept and named."""

import logging
from collections.abc import Iterator
from pathlib import Path

from backport.cli.answers import OK, Answer
from backport.cli.pick.checks import refuse_if_busy
from backport.cli.pick.journal import Job, Journal
from backport.cli.pick.output import whereabouts
from backport.cli.pick.worktree import keep_commits, keep_edits
from backport.formats.quoting import code
from backport.git.own.tree import WorkingTree

log = logging.getLogger(__name__)


def abort() -> Answer:
    here = WorkingTree.around(Path.cwd())
    journal = Journal.read(here.shared_folder())
    notes = []
    for note in _undo(journal, here):
        log.info("%s", note)  # at once, as the next step may fail
        notes.append(note)
    journal.close()
    return Answer(OK, ["The backport is called off."], {"status": "aborted", "notes": notes})


def _undo(journal: Journal, here: WorkingTree) -> Iterator[str]:
    errand = journal.errand
    started = [job for job in errand.jobs if job.started]
    tree = WorkingTree(Path(errand.folder))
    is_in_use = False
    if (tree.folder / ".git").exists():
        branch = tree.branch()
        if branch is None and tree.operation() not in (None, "cherry-pick"):
            refuse_if_busy(tree)  # a rebase, perhaps of our branch
        # If the person has switched to another branch, what they are doing there is not ours.
        if branch in [job.branch for job in started]:
            yield from keep_edits(tree, None if journal.is_finished else journal.job.unfinished)
            tree.reset("HEAD")
            tree.return_to(errand.was_on, errand.was_at)
            if tree.branch() != errand.was_on:
                yield whereabouts(errand, tree)
        is_in_use = tree.head() != errand.was_at  # its commits may be on no branch
    home = WorkingTree(Path(errand.home)) if Path(errand.home).exists() else here
    is_ours = errand.made_worktree and tree.folder in home.worktrees()
    if is_ours and (is_in_use or not home.remove_worktree(tree.folder)):
        yield f"{code(errand.folder)} is kept, as it holds work or files of yours."
    for job in started:
        yield from _take_back(job, home)


def _take_back(job: Job, tree: WorkingTree) -> Iterator[str]:
    if job.status == "open" and job.backport and job.pushed_to:
        yield f"#{job.backport.number} was opened already, and stays open."
        return
    if job.pushed_to:
        yield f"{code(job.branch)} was pushed already, and stays in {code(job.pushed_to)}."
    tip = tree.branch_tip(job.branch)
    if job.branch in tree.worktrees().values():
        yield f"{code(job.branch)} is kept, as it is checked out."
    elif tip != job.branch_before:
        yield from keep_commits(tree, job, tip) if tip else ()
        tree.set_branch(job.branch, job.branch_before)
