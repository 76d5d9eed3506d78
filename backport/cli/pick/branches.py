"""Judges a branch that already has the backport's name. A person's commits are never replaced."""

from dataclasses import replace

from backport.cli.pick.journal import Job, Source
from backport.git.repository import Repo
from backport.model.errors import BackportError
from backport.model.options import PickOptions
from backport.model.picks import AlreadyPresent
from backport.picking.merging import edits_of
from backport.picking.message import picked_from
from backport.pipeline.ownership import inspect_branch
from backport.text.quoting import code, shell


def taking_up(job: Job, repo: Repo, local: str | None, remote: str | None, where: str) -> Job:
    """The job, set to go on from earlier work if the branch here or in `where` holds some."""
    start = job.onto
    if remote and not _is_disposable(job, repo, remote):
        if not job.is_draft and not _is_whole(job, repo, remote):
            raise BackportError(
                f"{code(where)} has a branch {code(job.branch)}, with other commits.",
                "Finish the backport on that branch, delete it, or pass `--branch-name`.",
            )
        start = remote
    if local and not _is_disposable(job, repo, local) and not repo.history.contains(start, local):
        builds_on_it = start == job.onto or repo.history.contains(local, start)
        draft = job.backport if job.is_draft else None
        is_work_on_the_draft = draft and repo.history.contains(local, draft.head_sha)
        builds_on_it &= not job.extends or repo.history.contains(local, job.onto)
        if not builds_on_it or not (is_work_on_the_draft or _is_whole(job, repo, local)):
            rename = code(f"git branch -m {shell(job.branch)} {shell(job.branch + '-old')}")
            raise BackportError(
                f"Your branch {code(job.branch)} exists, and has other commits.",
                f"Move it out of the way with {rename}, or pass `--branch-name`.",
            )
        start = local
    job = replace(job, branch_before=local)
    if start == job.onto:
        return job
    if job.is_draft:
        return replace(job, start=start, queue=())
    held = held_by(job, repo, start)
    queue = tuple(each for each in job.queue if job.sources[each.source] not in held)
    return replace(job, start=start, queue=queue)


def check_before_pushing(job: Job, repo: Repo, head: str, remote: str | None, where: str) -> None:
    if job.extends and not (remote and repo.history.contains(remote, job.onto)):
        raise BackportError(
            f"{code(job.branch)} in {code(where)} was deleted or rewritten meanwhile.",
            "Call this one off, and run it again.",
        )
    if remote and not _is_disposable(job, repo, remote) and not repo.history.contains(head, remote):
        raise BackportError(
            f"{code(job.branch)} in {code(where)} has commits that yours lacks.",
            "Fetch that branch and merge it into yours, or have it deleted.",
        )


def _is_disposable(job: Job, repo: Repo, tip: str) -> bool:
    """Whether all that it adds to the target is the Action's own work."""
    stamp = job.backport.stamp if job.backport and job.is_draft else None
    if stamp and stamp.head == tip:
        return True
    landed = [source.landed for source in job.sources]
    return inspect_branch(repo, tip, job.onto, landed, AlreadyPresent(), PickOptions()).untouched


def held_by(job: Job, repo: Repo, tip: str) -> list[Source]:
    """The sources of which the branch has a copy of every commit."""
    commits = repo.commits_between(repo.target, job.onto, tip)
    named = {oid for commit in commits for oid in picked_from(commit.message)}

    def is_held(source: Source) -> bool:
        changes = (change for change in source.landed.changes if edits_of(repo.objects, change))
        return all(change.commit.id in named for change in changes)

    return list(filter(is_held, job.sources))


def _is_whole(job: Job, repo: Repo, tip: str) -> bool:
    """Whether it is some of these sources, whole, and nothing else, as `--no-push` leaves it."""
    held, commits = held_by(job, repo, tip), repo.commits_between(repo.target, job.onto, tip)
    return all(any(source.is_original_of(commit) for source in held) for commit in commits)
