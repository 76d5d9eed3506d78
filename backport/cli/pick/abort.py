"""Puts the clone back as it was before `backport pick`, and says where any work is kept."""

from collections.abc import Iterator
from pathlib import Path

from backport.cli.pick.checks import refuse_if_busy
from backport.cli.pick.journal import Job, Journal
from backport.git.own_tree import WorkingTree
from backport.text.quoting import code


def undo(journal: Journal, here: WorkingTree) -> list[str]:
    errand = journal.errand
    said: list[str] = []
    started = [job for job in errand.jobs if job.started]
    folder = Path(errand.folder)
    # If the person has switched to another branch, what they are doing there is not ours.
    if (folder / ".git").exists():
        tree = WorkingTree(folder)
        if tree.operation() not in (None, "cherry-pick") and tree.branch() is None:
            refuse_if_busy(tree)  # a rebase, perhaps of our branch
        if tree.branch() in [job.branch for job in started]:
            said += _clear(tree, journal)
            tree.return_to(errand.was_on, errand.was_at)
    home = WorkingTree(Path(errand.home)) if Path(errand.home).exists() else here
    if errand.made_worktree and folder in home.worktrees() and not home.remove_worktree(folder):
        said.append(f"{code(errand.folder)} is kept, as it holds files of yours.")
    for job in started:
        said += _take_back(job, home)
    journal.close()
    return said


def _clear(tree: WorkingTree, journal: Journal) -> Iterator[str]:
    unfinished = None if journal.is_finished else journal.job.unfinished
    if tree.uncommitted() and (files := tree.snapshot()) != (unfinished and unfinished.tree):
        kept = tree.keep(files)[:10]
        yield (
            f"Your uncommitted edits are kept in the commit {kept}. To get a file back, run "
            f"{code(f'git restore --source {kept} FILE')}."
        )
    tree.discard()


def _take_back(job: Job, tree: WorkingTree) -> Iterator[str]:
    if job.status == "open" and job.backport and job.pushed_to:
        yield f"#{job.backport.number} was opened already, and stays open."
        return
    if job.pushed_to:
        yield f"{code(job.branch)} was pushed already, and stays in {code(job.pushed_to)}."
    tip = tree.commit_of(f"refs/heads/{job.branch}")
    if tip != job.branch_before:
        tree.set_branch(job.branch, job.branch_before)
        if tip and tip != job.start:
            yield (
                f"{code(job.branch)} had reached {tip[:10]}. To get it back, run "
                f"{code(f'git branch NAME {tip[:10]}')}."
            )
