"""Picks a job's commits into the working tree, until one needs a person."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Journal, Pending, Unfinished
from backport.cli.pick.leftover_markers import as_sentences, markers_in
from backport.cli.pick.rehearsing import aids_for, changes_to_make
from backport.git.own_tree import WorkingTree
from backport.git.process import Result, git_said
from backport.model.commits import Change
from backport.model.conflicts import Resolution
from backport.model.errors import BackportError
from backport.model.picks import FileConflict
from backport.picking.message import picked_message
from backport.picking.steps import Step, apply_change
from backport.text.quoting import code, codes
from backport.text.resolution_wording import how_settled

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stop:
    """Why the working tree is now the person's."""

    change: Change | None = None  # None unless we have only just met the conflict
    files: tuple[FileConflict, ...] = ()
    resolutions: tuple[Resolution, ...] = ()
    problems: tuple[str, ...] = ()  # with files that are there already
    is_repeated: bool = False  # `continue` came too early


def start(desk: Desk, journal: Journal, tree: WorkingTree) -> Stop | None:
    """Safe to repeat, should it be interrupted."""
    job, repo = journal.job, desk.connection.repo
    if tree.commit_of(f"refs/heads/{job.branch}") not in (None, job.branch_before, job.start):
        raise BackportError(
            f"Your branch {code(job.branch)} has gained commits since the backport began.",
            "Rename it with `git branch -m`.",
        )
    journal.record(started=True)
    tree.start_branch(job.branch, job.start)
    if not job.backport or job.start == job.onto:
        journal.record(status="picking")
        return None
    # Someone has worked on our draft, so it is not picked again. Only they know if they finished.
    files = repo.objects.tree(job.start)
    marked = markers_in(repo, job, files)
    fix = Unfinished(job.start, "", files, tuple(marked), untracked=tuple(tree.untracked()))
    journal.record(unfinished=fix, status="conflicted" if marked else "resolved")
    check = f"Check that each conflict that #{job.backport.number} lists has been resolved."
    return Stop(problems=(*as_sentences(marked), check))


def advance(desk: Desk, journal: Journal, tree: WorkingTree) -> Stop | None:
    """None once every commit is made."""
    while (job := journal.job).queue:
        first, *rest = job.queue
        if first.change is None:
            changes, notes = changes_to_make(desk, job, job.sources[first.source], tree.head())
            queue = (*(Pending(first.source, change) for change in changes), *rest)
            journal.record(queue=queue, notes=(*job.notes, *notes))
        elif stop := _pick_one(desk, journal, tree, first.change):
            return stop
    return None


def _pick_one(desk: Desk, journal: Journal, tree: WorkingTree, change: Change) -> Stop | None:
    job, base, objects = journal.job, tree.head(), desk.connection.repo.objects
    log.debug("Picking %s onto %s.", change.commit.id[:10], code(job.target))
    step = _applied(desk, job, change, objects.tree(base))
    if step.tree == objects.tree(base) and not step.conflicts:
        journal.record(queue=job.queue[1:])
        return None
    # A commit for git to pick: our finished result, or the change itself if it is to conflict.
    if step.blocking:
        parent = change.base or objects.scaffold(objects.tree(None), None)
        like = _commit(desk, change, objects.tree(change.tip), parent)
    else:
        like = _commit(desk, change, step.tree, base)
    original = change.tip if change.is_one_commit else like
    unfinished = Unfinished(base, like)
    journal.record(unfinished=unfinished)
    picked = original if step.blocking else like
    result = tree.merge_in(picked, is_merge=len(objects.commit(picked).parents) > 1)
    if result.status and not tree.unmerged() and not tree.uncommitted():
        journal.record(unfinished=None)
        raise BackportError("Git could not pick the commit.", detail=git_said(result.stderr))
    if step.blocking and step.resolutions:
        tree.settle({each.path: each.content for each in step.resolutions})
    tree.mark_as_picking(original, objects.commit(like).message)
    if not step.conflicts:
        journal.record(unfinished=replace(unfinished, tree=step.tree))
        check_commit(tree.commit_like(like))
        journal.record(unfinished=None, queue=job.queue[1:])
        return None
    conflicts = tuple(dict.fromkeys([*(file.path for file in step.blocking), *tree.unmerged()]))
    unfinished = replace(
        unfinished,
        tree=tree.snapshot(),
        conflicts=conflicts,
        proposed=tuple(each.path for each in step.resolutions),
        untracked=tuple(tree.untracked()),
        notes=_notes(job.target, conflicts, step.resolutions),
    )
    journal.record(unfinished=unfinished, status="conflicted" if conflicts else "resolved")
    return Stop(change, step.blocking, step.resolutions)


def _applied(desk: Desk, job: Job, change: Change, onto: str) -> Step:
    repo, aids = desk.connection.repo, aids_for(desk, job, job.sources[job.queue[0].source])
    step = apply_change(repo, change, onto, desk.options, aids)
    if step.resolutions and step.tree == onto and len(aids.landed.changes) == 1:
        # Nothing of the change would remain, and that is for a person to decide.
        return apply_change(repo, change, onto, replace(desk.options, resolve=False), aids)
    return step


def _commit(desk: Desk, change: Change, tree: str, parent: str) -> str:
    like, signoff = change.commit, desk.committer if desk.choices.signoff else None
    message = picked_message(like.message, like.id, signoff)
    return desk.connection.repo.objects.write_commit(
        tree, parent, like, message, desk.committer, ""
    )


def check_commit(result: Result) -> None:
    if result.status:
        raise BackportError(
            "Git would not make the commit. A hook or the signing may have refused it.",
            detail=git_said(f"{result.text}\n{result.stderr}"),
        )


def _notes(
    target: str, conflicts: Sequence[str], resolutions: Sequence[Resolution]
) -> tuple[str, ...]:
    """What a reviewer should know of this commit."""
    by_hand = [f"Conflicts resolved by hand: {codes(list(conflicts))}."] if conflicts else []
    proposed = (f"{code(r.path)} conflicted. {how_settled(r, target, '')}" for r in resolutions)
    return (*by_hand, *proposed)
