"""What `pick` and `continue` answer, for people and for programs."""

import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from backport.cli.answers import CONFLICT, OK, Answer, Grid, Shown, Toned
from backport.cli.pick.checks import keep_or_remove
from backport.cli.pick.description import left_out_notes
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Errand, Job, JobStatus, Source, Unfinished
from backport.cli.pick.worktree import Stop, engine_pick
from backport.failures import attempt
from backport.formats.quoting import code, count, shell
from backport.git.own.tree import WorkingTree
from backport.model.picks import Conflict, ConflictKind, FileConflict, Step
from backport.prerequisites.search import SECONDS, find_hints
from backport.text import conflicts as shown
from backport.text.blocks import Block, Code, bullets
from backport.text.conflicts import DETAILS

log = logging.getLogger(__name__)

_STATES: dict[JobStatus, Toned] = {
    "planned": Toned("still to do", "quiet"),
    "picking": Toned("under way", "waiting"),
    "conflicted": Toned("conflicted", "bad"),
    "resolved": Toned("resolved, to review", "waiting"),
    "applied": Toned("applied", "good"),
    "open": Toned("open", "good"),
    "arrived": Toned("arrived", "good"),
    "skipped": Toned("skipped", "quiet"),
    "empty": Toned("nothing left", "quiet"),
}
_MAX_NAMES = 8
_TASKS = {
    "conflicted": "Fix the files, stage any that you add",
    "resolved": "Review the files, stage any that you add",
    "applied": "Mend the branch",
}
_ON_ONE_SIDE = (ConflictKind.MISSING, ConflictKind.DELETED)  # so git writes no markers


def finished(errand: Errand, tree: WorkingTree) -> Answer:
    text: list[Shown] = [table(errand.jobs), *notes_of(errand.jobs)]
    if any(job.status == "applied" for job in errand.jobs):
        text.append("Nothing was pushed. To publish it, run the same `pick` without `--no-push`.")
    if errand.folder == errand.home and any(job.started for job in errand.jobs):
        text.append(whereabouts(errand, tree))
    if errand.made_worktree:
        remove = code(f"git worktree remove {shell(errand.folder)}")
        text.append(f"When you are done with the worktree, remove it with {remove}.")
    return Answer(OK, text, as_json("finished", errand.jobs, errand.folder))


def nothing_to_pick(status: str) -> Answer:
    return Answer(OK, ["There is nothing to pick."], as_json(status, (), None))


def whereabouts(errand: Errand, tree: WorkingTree) -> str:
    if branch := tree.branch():
        return f"You are {'back ' if branch == errand.was_on else ''}on {code(branch)}."
    why = f", as {code(errand.was_on)} is gone or in another worktree" if errand.was_on else ""
    return f"You are at {tree.head()[:10]}, on no branch{why}."


def stopped(errand: Errand, stop: Stop, hints: Sequence[Block]) -> Answer:
    job = errand.jobs[errand.current]
    data = as_json("stopped", errand.jobs, errand.folder) | {"problems": list(stop.problems)}
    if stop.problems and stop.is_repeated:
        again = "Fix that and run `backport continue` again."
        return Answer(CONFLICT, ["This is not ready yet:", bullets(stop.problems), again], data)
    text: list[Shown] = [table(errand.jobs), *notes_of(errand.jobs), bullets(stop.problems)]
    if stop.step:
        text += [*conflict_blocks(stop.step, job.target), *hints]
        text.append(
            bullets(_decision(file) for file in stop.step.blocking if file.kind in _ON_ONE_SIDE)
        )
    there = Path(errand.folder)
    where = "" if Path.cwd().is_relative_to(there) else f" in {code(os.path.relpath(there))}"
    ways_out = "To put everything back instead, run `backport abort`."
    if job.queue and (errand.jobs[1:] or job.sources[1:]):
        name = job.sources[job.queue[0].source].name
        ways_out = f"To leave {name} out, run `backport continue --skip`. {ways_out}"
    text += [
        f"You are on {code(job.branch)}{where}. {_TASKS[job.status]}, then run:",
        Code("bash", "backport continue"),
        ways_out,
    ]
    return Answer(CONFLICT, text, data)


def _decision(file: FileConflict) -> str:
    if file.places:  # to keep the file would leave the code that is in use unfixed
        return f"Once the edit is made there, run {code(f'git rm -- {shell(file.path)}')}."
    return f"Decide about {code(file.path)}. {keep_or_remove(file.path)}"


def conflict_blocks(step: Step, target: str) -> Iterator[Block]:
    commit = step.change.commit
    clash = f"{commit.id[:10]} ({code(commit.subject, 72)}) conflicts with {code(target)}"
    if step.blocking:
        yield f"{clash} in {count(len(step.blocking), 'file')}:"
        yield from shown.conflicts(step.blocking, target, DETAILS[1])
    if step.resolutions:
        yield "Also proposed, not tested:" if step.blocking else f"{clash}. Proposed, not tested:"
        yield from shown.resolutions(step.resolutions, target, DETAILS[0])


def table(jobs: Sequence[Job]) -> Grid:
    def where(job: Job) -> str:
        if job.backport:
            return job.backport.url
        return job.branch if job.status not in ("arrived", "skipped", "empty") else ""

    rows = [(_names(job), job.target, _STATES[job.status], where(job)) for job in jobs]
    return Grid(["Source", "Target", "State", "Backport"], rows)


def notes_of(jobs: Sequence[Job]) -> Iterator[Block]:
    def label(job: Job) -> str:
        return f"{_names(job)} to {code(job.target)}: " if len(jobs) > 1 else ""

    yield bullets(label(job) + note for job in jobs for note in (*job.notes, *left_out_notes(job)))


def _names(job: Job) -> str:
    names = [source.name for source in job.carried or job.sources]
    return ", ".join(names) if len(names) <= _MAX_NAMES else f"{len(names)} changes"


def as_json(status: str, jobs: Sequence[Job], folder: str | None) -> dict[str, Any]:
    return {
        "status": status,
        "folder": folder,
        "problems": [],
        "targets": [_job_as_json(job) for job in jobs],
    }


def _source_as_json(source: Source) -> dict[str, Any]:
    return {"pull": source.pull and source.pull.number, "commit": source.landed.whole.commit.id}


def _job_as_json(job: Job) -> dict[str, Any]:
    unfinished, backport = job.unfinished, job.backport
    return {
        "target": job.target,
        "sources": list(map(_source_as_json, job.carried or job.sources)),
        "left_out": [_source_as_json(job.sources[place]) for place in job.left_out],
        "status": job.status,
        "branch": job.branch or None,
        "head": job.head,
        "conflicts": list(unfinished.conflicts) if unfinished else [],
        "proposed": list(unfinished.proposed) if unfinished else [],
        "pull_number": backport.number if backport else None,
        "url": backport.url if backport else None,
        "created": job.created,
        "notes": list(job.notes),
    }


_ALL_IN_ONE = "Or run {}the same `pick` with `--with-prerequisites`, for one draft with all of it."


def hints_at_stop(desk: Desk, job: Job, step: Step, base: str) -> list[Block]:
    """Only for a job's first commit: after that, the conflict may be of the person's making."""
    if not step.blocking or base != job.onto:
        return []
    source = job.sources[job.queue[0].source]
    conflict = Conflict(step.change, job.onto, step.blocking, (), step.later)
    repo = desk.connection.repo

    def search() -> tuple[list[Block], bool]:
        found = find_hints(repo, source.landed, conflict, job.onto)
        return desk.inquiry.advice(source, found, job.target)

    log.debug("Looking for what %s lacks.", code(job.target))
    with repo.git.within(SECONDS):
        advice = attempt(search)
    blocks, can_carry = advice if isinstance(advice, tuple) else ([], False)
    all_in_one = _ALL_IN_ONE.format("`backport abort`, and " if job.started else "")
    return [*blocks, all_in_one] if can_carry else blocks


def dry_run(desk: Desk, jobs: Sequence[Job]) -> Answer:
    tried, details = [], []
    for job in jobs:
        if job.status == "planned":
            job, blocks = _tried(desk, job)
            details += blocks
        tried.append(job)
    text = [table(tried), *notes_of(tried), *details, "Nothing was changed."]
    exit_code = CONFLICT if any(job.status == "conflicted" for job in tried) else OK
    return Answer(exit_code, text, as_json("dry-run", tried, None))


def _tried(desk: Desk, job: Job) -> tuple[Job, list[Block]]:
    """The job as it would stand at the first conflict that blocks, or else at its end."""
    head, blocks, proposed = job.start, list[Block](), list[str]()
    if job.is_draft and job.backport and head == job.backport.head_sha:
        left = f"#{job.backport.number} has a person's commits, and still holds conflict markers."
        return replace(job, status="conflicted", unfinished=Unfinished(head, "")), [left]
    while job.queue:
        steps = engine_pick(desk, job, job.queue[0], head, ()).steps
        if desk.choices.skip_conflicts and any(step.conflicts for step in steps):
            job = job.without(job.queue[0].source)
            continue
        for step in steps:
            proposed += (each.path for each in step.resolutions)
            blocks += conflict_blocks(step, job.target) if step.conflicts else ()
            if conflicts := tuple(file.path for file in step.blocking):
                found = Unfinished(head, "", conflicts=conflicts, proposed=tuple(proposed))
                blocks += hints_at_stop(desk, job, step, head)
                return replace(job, status="conflicted", unfinished=found), blocks
            head = step.commit
        job = replace(job, queue=job.queue[1:])
    if proposed:
        found = Unfinished(head, "", proposed=tuple(dict.fromkeys(proposed)))
        return replace(job, status="resolved", unfinished=found), blocks
    is_new = job.carried and head != job.onto
    return replace(job, status="applied" if is_new else job.status_when_empty), []
