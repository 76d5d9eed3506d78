"""Plays the engine's steps in the working tree, and takes that back after a stop."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from backport.cli.pick.checks import (
    as_sentences,
    markers_in,
    problems_with_fix,
    refuse_if_busy,
    warn_about_fix,
)
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Journal, Pending, Source, Unfinished
from backport.formats.quoting import code, codes
from backport.git.own.tree import WorkingTree
from backport.git.process import Result, git_said
from backport.git.repo import Repo
from backport.model.commits import Commit
from backport.model.errors import BackportError
from backport.model.picks import Pick, Sibling, Step
from backport.picking.merge import edits_of
from backport.picking.message import picked_from, with_trailers
from backport.picking.replay import pick
from backport.pipeline.inspection import inspect_pick
from backport.text.conflicts import how_settled
from backport.text.recipes import WITHOUT_UNION

log = logging.getLogger(__name__)
_DRAFT_FIXED = "Resolve the conflicts\n"


@dataclass(frozen=True)
class Stop:
    """Why the working tree is now the person's."""

    step: Step | None = None  # None unless we have only just met the conflict
    problems: tuple[str, ...] = ()  # with files that are there already
    is_repeated: bool = False  # `continue` came too early


def start(desk: Desk, journal: Journal, tree: WorkingTree) -> Stop | None:
    """Safe to repeat, should it be interrupted."""
    job, repo = journal.job, desk.connection.repo
    if tree.branch_tip(job.branch) not in (None, job.branch_before, job.start):
        raise BackportError(
            f"Your branch {code(job.branch)} has gained commits since the backport began.",
            "Rename it with `git branch -m`.",
        )
    journal.record(started=True, plain=job.start)
    tree.start_branch(job.branch, job.start)
    if not job.is_draft or job.start == job.onto:
        journal.record(status="picking")
        return None
    # Someone has worked on our draft, so it is not picked again. Only they know if they finished.
    files = repo.objects.tree(job.start)
    marked = markers_in(repo, job, files)
    fix = Unfinished(job.start, "", files, tuple(marked), untracked=tuple(tree.untracked()))
    journal.record(unfinished=fix, status="conflicted" if marked else "resolved")
    check = "Check that each conflict that the draft lists has been resolved."
    return Stop(problems=(*as_sentences(marked), check))


def advance(desk: Desk, journal: Journal, tree: WorkingTree) -> Stop | None:
    """None once every commit is made."""
    while (job := journal.job).queue:
        first, head = job.queue[0], tree.head()
        source = job.sources[first.source]
        place = f" ({first.source + 1} of {len(job.sources)})" if job.sources[1:] else ""
        log.debug("Picking %s onto %s%s.", source.name, code(job.target), place)
        result = engine_pick(desk, job, first, head, journal.errand.jobs)
        if desk.choices.skip_conflicts and any(step.conflicts for step in result.steps):
            skip(desk, journal, tree)
            continue
        notes: Sequence[str] = ()
        if not first.change:
            notes = inspect_pick(result, [source.landed], head, desk.connection.repo).remarks
        if not (first.change or result.steps):
            notes = [f"{code(job.target)} has the change of {source.name} already."]
        rest = tuple(each for each in job.queue if each.source != first.source)
        journal.put(job.with_notes(source, notes))
        for step in result.steps:
            queue = (*(Pending(first.source, each) for each in (step.change, *step.later)), *rest)
            journal.record(queue=queue, unfinished=Unfinished(head, step.commit))
            if step.conflicts:
                return _stop_at(desk.connection.repo, journal, tree, step)
            _check_commit(tree.pick_finished(step.commit))
            is_plain, head = journal.job.plain == head, tree.head()
            plain = head if is_plain else journal.job.plain
            journal.record(queue=queue[1:], unfinished=None, plain=plain)
        journal.record(queue=rest)
    return None


def engine_pick(desk: Desk, job: Job, pending: Pending, onto: str, jobs: Sequence[Job]) -> Pick:
    """What the Action would make. The finished ones among `jobs` lend their resolutions."""
    repo, source = desk.connection.repo, job.sources[pending.source]

    def siblings() -> list[Sibling]:
        own = (_as_sibling(repo, other, source) for other in reversed(jobs))
        return [*filter(None, own), *desk.inquiry.siblings(source, job.target)]

    whole, tree = source.landed.whole, repo.objects.tree(onto)
    edits = edits_of(repo.objects, whole)
    if whole.base and any(edit.old and not repo.objects.entry(tree, edit.path) for edit in edits):
        desk.connection.target.fetch_moved_files(whole.base, onto)
    model = desk.model_for(job.target)
    return pick(
        repo,
        source.landed,
        onto,
        desk.options,
        siblings=siblings,
        model=model,
        start_at=pending.change,
    )


def _as_sibling(repo: Repo, job: Job, source: Source) -> Sibling | None:
    if not job.head or source not in job.carried:
        return None
    # A person's later fix names no original. In a batch, we cannot tell which source it is for.
    commits = repo.history.read(job.head, [job.onto])
    own = tuple(c.id for c in commits if source.is_original_of(c) or not job.sources[1:])
    return Sibling(job.target, job.backport.number if job.backport else None, own) if own else None


def _stop_at(repo: Repo, journal: Journal, tree: WorkingTree, step: Step) -> Stop:
    """Leaves the tree as `git cherry-pick` would, but for the files that a resolver settled."""
    job, objects, picked = journal.job, repo.objects, step.commit
    if step.blocking:
        before, after = step.sides
        picked = objects.scaffold(after, objects.scaffold(before, None))
        if (objects.tree(step.change.base), objects.tree(step.change.tip)) == step.sides:
            # The markers are then labelled with the real commit.
            is_plain = step.change.is_one_commit and len(step.change.commit.parents) == 1
            picked = step.change.tip if is_plain else picked
    settings = [WITHOUT_UNION] if any(file.despite_union for file in step.blocking) else []
    result = tree.merge_in(picked, step.tree, *settings)
    if result.status and not tree.unmerged():
        raise BackportError("Git could not pick the commit.", detail=git_said(result.stderr))
    if step.blocking:
        tree.settle({each.path: each.content for each in step.resolutions})
    # `git cherry-pick --continue` takes the author from this one.
    original = step.change.tip if step.change.is_one_commit else step.commit
    tree.mark_as_picking(original, objects.commit(step.commit).message)
    conflicts = tuple(dict.fromkeys([*(file.path for file in step.blocking), *tree.unmerged()]))
    notes = [f"Conflicts resolved by hand: {codes(conflicts)}."] if conflicts else []
    notes += (
        f"{code(r.path)} conflicted. {how_settled(r, job.target, '')}" for r in step.resolutions
    )
    unfinished = Unfinished(
        base=tree.head(),
        like=step.commit,
        tree=tree.snapshot(),
        conflicts=conflicts,
        proposed=tuple(each.path for each in step.resolutions),
        untracked=tuple(tree.untracked()),
        notes=tuple(notes),
    )
    journal.record(unfinished=unfinished, status="conflicted" if conflicts else "resolved")
    return Stop(step)


def resume(desk: Desk, journal: Journal, tree: WorkingTree, stopped: Unfinished) -> Stop | None:
    """Checks and commits the person's fix. None once that is done, or is to be picked again."""
    repo, job, head = desk.connection.repo, journal.job, tree.head()
    if not repo.history.contains(head, stopped.base):
        raise BackportError(
            f"{code(job.branch)} has lost commits since the backport stopped.",
            f"Bring them back with {code(f'git reset --keep {stopped.base[:10]}')}.",
        )
    made = repo.history.read(head, [stopped.base])
    like = repo.objects.commit(stopped.like) if stopped.like else None
    is_committed = like is not None and any(_concludes(each, like) for each in made)
    picking = tree.tip("CHERRY_PICK_HEAD")
    is_ours = like is not None and picking in (like.id, *picked_from(like.message))
    if picking and not is_ours:
        refuse_if_busy(tree)
    if like and not is_committed and not (is_ours and stopped.tree):
        _start_over(journal, tree, stopped)
        return None
    files = tree.snapshot()
    if stopped.tree:
        if problems := tuple(problems_with_fix(repo, job, tree, stopped, files)):
            return Stop(problems=problems, is_repeated=True)
        warn_about_fix(repo, job, tree, stopped, files)
    is_dirty, verify = files != repo.objects.tree(head), desk.choices.verify
    tree.stage_tracked()
    if like is None:
        if is_dirty:
            _check_commit(tree.commit(message=_DRAFT_FIXED, verify=verify))
    elif not is_committed:
        _check_commit(tree.commit(f"--reuse-message={like.id}", verify=verify))
    else:
        tree.git.run("cherry-pick", "--quit")  # git may have been stopped before it tidied up
        if (message := _mended_message(like, made)) != made[-1].message or is_dirty:
            _check_commit(tree.commit("--amend", message=message, verify=verify))
    source = job.sources[job.queue[0].source if job.queue else -1]
    notes = job.with_notes(source, stopped.notes).notes
    if head == job.plain and files == repo.objects.tree(head):  # they left nothing of it
        journal.record(plain=tree.head())
    journal.record(unfinished=None, queue=job.queue[1:], notes=notes, status="picking")
    return None


def _concludes(commit: Commit, like: Commit) -> bool:
    """Git keeps the author and date of what it was picking, whatever the message becomes."""
    named, meant = picked_from(commit.message), picked_from(like.message)
    is_by_its_author = (commit.author, commit.date) == (like.author, like.date)
    return named >= meant or (is_by_its_author and named <= meant)


def _start_over(journal: Journal, tree: WorkingTree, stopped: Unfinished) -> None:
    """Anything else would lose part of the backport, or pass other work off as it."""
    if stopped.tree and tree.uncommitted():
        conclude = code(f"git commit --all --reuse-message {stopped.like[:10]}")
        raise BackportError(
            "The cherry-pick was called off, and there are uncommitted changes.",
            f"If they are your fix, run {conclude}. If not, commit them or run `git stash`.",
        )
    log.warning("The last commit was interrupted or called off, so it is picked again.")
    for kept in keep_edits(tree, stopped):
        log.warning("%s", kept)
    tree.reset("HEAD")
    journal.record(unfinished=None, status="picking")


def _mended_message(like: Commit, made: Sequence[Commit]) -> str:
    """Git drops lines that look like comments, and a new message lacks the cherry-pick line."""
    message = made[-1].message
    if _without_comments(message) == _without_comments(like.message):
        return like.message
    named = {oid for commit in made for oid in picked_from(commit.message)}
    missing = sorted(picked_from(like.message) - named)
    lines = [f"(cherry picked from commit {oid})" for oid in missing]
    return with_trailers(message, lines) if lines else message


def _without_comments(message: str) -> list[str]:
    lines = (line.rstrip() for line in message.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]


def _check_commit(result: Result) -> None:
    if result.status:
        raise BackportError(
            "Git would not make the commit. A hook or the signing may have refused it.",
            "To pass over a hook, add `--no-verify`.",
            detail=git_said(f"{result.text}\n{result.stderr}"),
        )


def skip(desk: Desk, journal: Journal, tree: WorkingTree) -> None:
    """Takes the current source off the branch, with those of its commits that were made."""
    job, head = journal.job, tree.head()
    place = job.queue[0].source if job.queue else len(job.sources) - 1
    rest, commits = job.without(place), desk.connection.repo.history.read(head, [job.start])
    own = {change.commit.id for change in job.sources[place].landed.changes}
    starts = [commit.parents[0] for commit in commits if picked_from(commit.message) & own]
    if job.unfinished and any(job.unfinished.base in c.parents for c in commits):
        starts.append(job.unfinished.base)
    back = (starts or [head])[0] if rest.carried else job.start
    said = [
        *keep_edits(tree, job.unfinished),
        *(keep_commits(tree, job, head) if back != head else ()),
    ]
    for kept in said:
        log.warning("%s", kept)
    # Should the reset be interrupted, a plain `continue` must pick the whole source again.
    again = (
        Unfinished(back, job.unfinished.like) if job.unfinished and job.queue else job.unfinished
    )
    journal.record(queue=(Pending(place), *rest.queue) if job.queue else (), unfinished=again)
    tree.reset(back)
    journal.put(replace(rest, status="picking", plain=back if job.plain == head else job.plain))


def keep_edits(tree: WorkingTree, stopped: Unfinished | None) -> Iterator[str]:
    """Saves whatever is uncommitted and not as we left it, and says where."""
    ours = stopped and (stopped.tree or tree.git.run("rev-parse", f"{stopped.like}^{{tree}}").text)
    if tree.uncommitted() and (commit := tree.commit_edits(ours or "")):
        ref = tree.keep(commit)
        yield (
            f"Your uncommitted edits are kept in the commit {commit[:10]}, as {code(ref)}. "
            f"To get a file back, run {code(f'git restore --source {commit[:10]} FILE')}."
        )


def keep_commits(tree: WorkingTree, job: Job, tip: str) -> Iterator[str]:
    """Saves the branch unless it holds only what the engine made, and says where."""
    stopped = job.unfinished
    was_just_made = (
        stopped and stopped.like and stopped.base == job.plain and tree.is_copy(tip, stopped.like)
    )
    if tip not in (job.start, job.plain) and not was_just_made:
        yield (
            f"{code(job.branch)} had reached {tip[:10]}, which is kept as {code(tree.keep(tip))}. "
            f"To get it back, run {code(f'git branch NAME {tip[:10]}')}."
        )
