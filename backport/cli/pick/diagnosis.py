"""Says where a conflict comes from, and what a dry run found."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from backport.cli.answers import CONFLICT, OK, Answer
from backport.cli.pick import telling
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Source, Unfinished
from backport.cli.pick.rehearsing import trial
from backport.cli.pick.stepping import Stop
from backport.model.picks import AlreadyPresent, Applied, Conflict, Conflicted, Resolved
from backport.pipeline.containment import attempt
from backport.prerequisites.search import SECONDS, find_hints
from backport.text.blocks import Block
from backport.text.quoting import code

log = logging.getLogger(__name__)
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
    text = [telling.table(tried), *telling.notes_of(tried), *details, "Nothing was changed."]
    exit_code = CONFLICT if any(job.status == "conflicted" for job in tried) else OK
    return Answer(exit_code, text, telling.as_json("dry-run", tried, None))


def _tried(desk: Desk, job: Job) -> tuple[Job, list[Block]]:
    source, onto, result = trial(desk, job)
    if isinstance(result, AlreadyPresent | Applied):
        return replace(job, status="applied" if isinstance(result, Applied) else "arrived"), []
    assert isinstance(result, Resolved | Conflicted)
    files = result.files if isinstance(result, Conflicted) else ()
    stop = Stop(result.conflict.change, files, result.resolutions)
    blocks = list(telling.conflict_blocks(stop, job.target))
    if files and onto == job.onto:
        blocks += _hints(desk, job, source, result.conflict)
    proposed = tuple(dict.fromkeys(each.path for each in result.resolutions))
    found = Unfinished(onto, "", conflicts=tuple(file.path for file in files), proposed=proposed)
    return replace(job, status="conflicted" if files else "resolved", unfinished=found), blocks
