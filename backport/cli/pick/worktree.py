"""Plays the engine's steps in the working tree, and takes that back after a stop."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from backport.cli.pick.checks import as_sentences, markers_in
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Journal, Pending, Source, Unfinished
from backport.git.own_tree import WorkingTree
from backport.git.process import Result, git_said
from backport.git.repository import Repo
from backport.model.commits import Change, Commit
from backport.model.conflicts import Resolution
from backport.model.errors import BackportError
from backport.model.picks import AlreadyPresent, Applied, Conflicted, FileConflict, Pick, Resolved
from backport.picking.comparison import compare
from backport.picking.merging import edits_of
from backport.picking.message import picked_from, picked_message, with_trailers
from backport.picking.net_change import net_change
from backport.picking.replay import pick
from backport.picking.steps import Aids, Step, apply_change
from backport.text.comparison_warnings import comparison_warnings
from backport.text.conflict_details import limited
from backport.text.quoting import code, codes, shell
from backport.text.resolution_wording import how_settled

log = logging.getLogger(__name__)

_AS_ONE = "The commits conflict one by one, so their net change is carried as one commit."


def aids_for(desk: Desk, job: Job, source: Source) -> Aids:
    siblings = cache(partial(desk.standing.siblings, source, job.target))
    return Aids(source.landed, siblings, desk.model_for(job.target))


def changes_to_make(
    desk: Desk, job: Job, source: Source, onto: str
) -> tuple[Sequence[Change], Sequence[str]]:
    """The commits that the Action would make, and any notes about that."""
    result = _pick(desk, replace(aids_for(desk, job, source), model=None), onto)
    if isinstance(result, AlreadyPresent):
        return (), [f"{code(job.target)} has the change of {source.name} already."]
    notes = []
    if isinstance(result, Applied):
        notes = comparison_warnings(compare(desk.connection.repo, source.landed, onto, result.head))
    is_one = isinstance(result, Applied | Resolved) and result.as_one_commit
    if is_one and (net := net_change(desk.connection.repo, source.landed)):
        return [net], [*notes, _AS_ONE]
    return source.landed.changes, notes


def trial(desk: Desk, job: Job) -> tuple[Source, str, Pick]:
    """For a dry run: the source that decides the job's fate, what it went onto, and its pick."""
    onto = job.start
    verdict: tuple[Source, str, Pick] = job.sources[-1], onto, AlreadyPresent()
    if not job.queue:
        return job.sources[-1], onto, Applied(onto)
    for source in job.sources:
        result = _pick(desk, aids_for(desk, job, source), onto)
        if isinstance(result, Conflicted):
            return source, onto, result
        if isinstance(result, Applied | Resolved):
            if not isinstance(verdict[2], Resolved):
                verdict = source, onto, result
            onto = result.head
    return verdict


def first_conflict(desk: Desk, job: Job) -> list[str]:
    """The files in which plain git would stop."""
    onto, options = job.onto, replace(desk.options, resolve=False)
    for source in job.sources:
        result = pick(desk.connection.repo, source.landed, onto, options)
        if isinstance(result, Conflicted):
            return [file.path for file in result.files]
        onto = result.head if isinstance(result, Applied | Resolved) else onto
    return []


def _pick(desk: Desk, aids: Aids, onto: str) -> Pick:
    repo, whole = desk.connection.repo, aids.landed.whole
    tree, edits = repo.objects.tree(onto), edits_of(repo.objects, whole)
    if whole.base and any(edit.old and not repo.objects.entry(tree, edit.path) for edit in edits):
        desk.connection.target.fetch_moved_files(whole.base, onto)
    return pick(repo, aids.landed, onto, desk.options, siblings=aids.siblings, model=aids.model)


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


_DRAFT_FIXED = "Resolve the conflicts\n"


def resume(repo: Repo, journal: Journal, tree: WorkingTree, unfinished: Unfinished) -> Stop | None:
    """None once the commit is made, or is back in the queue to be picked again."""
    job, head = journal.job, tree.head()
    if not repo.history.contains(head, unfinished.base):
        raise BackportError(
            f"{code(job.branch)} has lost commits since the backport stopped.",
            f"Bring them back with {code(f'git reset --keep {unfinished.base[:10]}')}.",
        )
    files = tree.snapshot()
    is_dirty = files != repo.objects.tree(head) or bool(tree.unmerged())
    if head == unfinished.base and unfinished.like:
        was_called_off = not is_dirty and tree.operation() is None
        if was_called_off or not unfinished.tree:
            _start_over(journal, tree, files if is_dirty else None)
            return None
    if problems := tuple(_problems(repo, journal, tree, unfinished, files)):
        return Stop(problems=problems, is_repeated=True)
    if unfinished.conflicts or unfinished.proposed:
        _warn_of_new_files(tree, unfinished)
    tree.stage_tracked()
    if not unfinished.like:
        if is_dirty:
            check_commit(tree.commit_as(_DRAFT_FIXED))
    elif head == unfinished.base:
        check_commit(tree.commit_like(unfinished.like))
    else:  # they committed it with git
        like, made = repo.objects.commit(unfinished.like), repo.objects.commit(head)
        message = _mended_message(like, made, repo.history.read(head, [unfinished.base]))
        if is_dirty or message != made.message:
            check_commit(tree.commit_as(message, amend=True))
    notes = tuple(dict.fromkeys((*job.notes, *unfinished.notes)))
    journal.record(unfinished=None, queue=job.queue[1:], notes=notes, status="picking")
    return None


def _start_over(journal: Journal, tree: WorkingTree, files: str | None) -> None:
    """Skipping the commit in silence would lose part of the backport."""
    log.warning("The last commit was interrupted or called off, so it is picked again.")
    if files:
        log.warning("The files as they were are kept in the commit %s.", tree.keep(files)[:10])
    tree.discard()
    journal.record(unfinished=None, status="picking")


def _problems(
    repo: Repo, journal: Journal, tree: WorkingTree, unfinished: Unfinished, files: str
) -> Iterator[str]:
    marked = markers_in(repo, journal.job, files, unfinished.conflicts)
    yield from as_sentences(marked)
    entry = repo.objects.entry
    for path in tree.unmerged():
        # Some conflicts have no markers, so only a word or an edit shows that one was looked at.
        untouched = entry(files, path) == entry(unfinished.tree, path)
        if path not in marked and untouched and path not in tree.resolved_by_rerere():
            yield f"{code(path)} is not resolved. {keep_or_remove(path)}"


def keep_or_remove(path: str) -> str:
    add, remove = (code(f"git {verb} -- {shell(path)}") for verb in ("add", "rm"))
    return f"Keep it with {add}, or remove it with {remove}."


def _warn_of_new_files(tree: WorkingTree, unfinished: Unfinished) -> None:
    new = (path for path in tree.untracked() if path not in unfinished.untracked)
    if paths := [path for path in new if not path.endswith((".orig", "~", ".swp"))]:
        names = codes(limited(paths, 10, "file"))
        log.warning("These new files are left out, as `git add` was not run on them: %s.", names)


def _mended_message(like: Commit, made: Commit, all_made: list[Commit]) -> str:
    """Git drops lines that look like comments, and a new message lacks the cherry-pick line."""
    if _without_comments(made.message) == _without_comments(like.message):
        return like.message
    named = {oid for commit in all_made for oid in picked_from(commit.message)}
    missing = sorted(picked_from(like.message) - named)
    lines = [f"(cherry picked from commit {oid})" for oid in missing]
    return with_trailers(made.message, lines) if lines else made.message


def _without_comments(message: str) -> list[str]:
    lines = (line.rstrip() for line in message.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]
