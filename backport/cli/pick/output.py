"""What `pick` and `continue` answer, for people and for programs."""

import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from backport.cli.answers import CONFLICT, OK, Answer, Grid, Shown, Toned
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Errand, Job, JobStatus, Source, Unfinished
from backport.cli.pick.worktree import Stop, keep_or_remove, trial
from backport.model.picks import (
    AlreadyPresent,
    Applied,
    Conflict,
    Conflicted,
    ConflictKind,
    Resolved,
)
from backport.pipeline.containment import attempt
from backport.prerequisites.search import SECONDS, find_hints
from backport.text import conflict_details
from backport.text.blocks import Block, Code, bullets
from backport.text.conflict_details import DETAILS
from backport.text.quoting import code, count, shell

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
_ON_ONE_SIDE = (ConflictKind.MISSING, ConflictKind.DELETED)  # so git writes no markers


def finished(errand: Errand) -> Answer:
    text: list[Shown] = [table(errand.jobs), *notes_of(errand.jobs)]
    if any(job.status == "applied" for job in errand.jobs):
        text.append("Nothing was pushed. To publish it, run the same `pick` without `--no-push`.")
    if errand.folder == errand.home and errand.was_on and any(job.started for job in errand.jobs):
        text.append(f"You are back on {code(errand.was_on)}.")
    if errand.made_worktree:
        remove = code(f"git worktree remove {shell(errand.folder)}")
        text.append(f"When you are done with the worktree, remove it with {remove}.")
    return Answer(OK, text, as_json("finished", errand.jobs, errand.folder))


def stopped(errand: Errand, stop: Stop, hints: Sequence[Block]) -> Answer:
    job = errand.jobs[errand.current]
    data = as_json("stopped", errand.jobs, errand.folder) | {"problems": list(stop.problems)}
    if stop.problems and stop.is_repeated:
        again = "Fix that and run `backport continue` again."
        return Answer(CONFLICT, ["This is not ready yet:", bullets(stop.problems), again], data)
    text: list[Shown] = [table(errand.jobs), *notes_of(errand.jobs), bullets(stop.problems)]
    text += [*conflict_blocks(stop, job.target), *hints]
    lone = [file.path for file in stop.files if file.kind in _ON_ONE_SIDE]
    text.append(bullets(f"Decide about {code(path)}. {keep_or_remove(path)}" for path in lone))
    task = "Review the files" if job.status == "resolved" else "Fix the files"
    there = Path(errand.folder)
    where = "" if Path.cwd().is_relative_to(there) else f" in {code(os.path.relpath(there))}"
    text += [
        f"You are on {code(job.branch)}{where}. {task}, stage any that you add, then run:",
        Code("bash", "backport continue"),
        "To put everything back instead, run `backport abort`.",
    ]
    return Answer(CONFLICT, text, data)


def conflict_blocks(stop: Stop, target: str) -> Iterator[Block]:
    if stop.change is None:
        return
    commit = stop.change.commit
    clash = f"{commit.id[:10]} ({code(commit.subject, 72)}) conflicts with {code(target)}"
    if stop.files:
        yield f"{clash} in {count(len(stop.files), 'file')}:"
        yield from conflict_details.conflicts(stop.files, target, DETAILS[1])
    if stop.resolutions:
        yield "Also proposed, not tested:" if stop.files else f"{clash}. Proposed, not tested:"
        yield from conflict_details.resolutions(stop.resolutions, target, DETAILS[0])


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

    yield bullets(label(job) + note for job in jobs for note in job.notes)


def _names(job: Job) -> str:
    return ", ".join(source.name for source in job.sources)


def as_json(status: str, jobs: Sequence[Job], folder: str | None) -> dict[str, Any]:
    return {
        "status": status,
        "folder": folder,
        "problems": [],
        "targets": [_job_as_json(job) for job in jobs],
    }


def _job_as_json(job: Job) -> dict[str, Any]:
    unfinished, backport = job.unfinished, job.backport
    return {
        "target": job.target,
        "sources": [
            {"pull": source.pull and source.pull.number, "commit": source.landed.whole.commit.id}
            for source in job.sources
        ],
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


def hints_at_stop(desk: Desk, job: Job, stop: Stop) -> list[Block]:
    """Only for a job's first commit: after that, the conflict may be of the person's making."""
    if not (stop.change and stop.files and job.unfinished) or job.unfinished.base != job.onto:
        return []
    after = tuple(each.change for each in job.queue[1:] if each.change)
    conflict = Conflict(stop.change, job.onto, stop.files, (), after)
    return _hints(desk, job, job.sources[job.queue[0].source], conflict)


def _hints(desk: Desk, job: Job, source: Source, conflict: Conflict) -> list[Block]:
    repo = desk.connection.repo

    def search() -> tuple[list[Block], bool]:
        found = find_hints(repo, source.landed, conflict, job.onto)
        return desk.standing.advice(source, found, job.target)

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
    source, onto, result = trial(desk, job)
    if isinstance(result, AlreadyPresent | Applied):
        return replace(job, status="applied" if isinstance(result, Applied) else "arrived"), []
    assert isinstance(result, Resolved | Conflicted)
    files = result.files if isinstance(result, Conflicted) else ()
    stop = Stop(result.conflict.change, files, result.resolutions)
    blocks = list(conflict_blocks(stop, job.target))
    if files and onto == job.onto:
        blocks += _hints(desk, job, source, result.conflict)
    proposed = tuple(dict.fromkeys(each.path for each in result.resolutions))
    found = Unfinished(onto, "", conflicts=tuple(file.path for file in files), proposed=proposed)
    return replace(job, status="conflicted" if files else "resolved", unfinished=found), blocks
