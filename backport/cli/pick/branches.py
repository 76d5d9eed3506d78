"""Judges a branch that already has the backport's name. A person's commits are never replaced."""

from dataclasses import replace

from backport.cli.pick.journal import Job
from backport.git.repository import Repo
from backport.model.commits import Commit
from backport.model.errors import BackportError
from backport.model.markers import read_stamp
from backport.model.pulls import is_bot
from backport.picking.merging import edits_of
from backport.picking.message import picked_from
from backport.text.quoting import code, shell


def taking_up(job: Job, repo: Repo, local: str | None, remote: str | None, where: str) -> Job:
    """The job, set to go on from earlier work if the branch here or in `where` holds some."""
    start = job.onto
    if remote and not _is_disposable(job, repo, remote):
        if not job.backport and not _is_whole(job, repo, remote):
            raise _remote_is_in_the_way(job, where)
        start = remote
    if local and not _is_disposable(job, repo, local) and not repo.history.contains(start, local):
        builds_on_it = start == job.onto or repo.history.contains(local, start)
        is_work_on_the_draft = job.backport and repo.history.contains(local, job.backport.head_sha)
        if not builds_on_it or not (is_work_on_the_draft or _is_whole(job, repo, local)):
            rename = code(f"git branch -m {shell(job.branch)} {shell(job.branch + '-old')}")
            raise BackportError(
                f"Your branch {code(job.branch)} exists, and has other commits.",
                f"Move it out of the way with {rename}, or pass `--branch-name`.",
            )
        start = local
    job = replace(job, branch_before=local)
    return job if start == job.onto else replace(job, start=start, queue=())


def check_before_pushing(job: Job, repo: Repo, head: str, remote: str | None, where: str) -> None:
    if remote and not _is_disposable(job, repo, remote) and not repo.history.contains(head, remote):
        raise BackportError(
            f"{code(job.branch)} in {code(where)} has commits that yours lacks.",
            "Fetch that branch and merge it into yours, or have it deleted.",
        )


def _remote_is_in_the_way(job: Job, where: str) -> BackportError:
    return BackportError(
        f"{code(where)} has a branch {code(job.branch)}, with other commits.",
        "Finish the backport on that branch, delete it, or pass `--branch-name`.",
    )


def _is_disposable(job: Job, repo: Repo, tip: str) -> bool:
    """Whether all that it adds to the target is the Action's own work."""
    stamp = read_stamp(job.backport.body) if job.backport else None
    if stamp and stamp.head == tip:
        return True
    commits = _own_commits(job, repo, tip)
    return all(is_bot(commit.committer.name) and _is_copy(job, commit) for commit in commits)


def _is_whole(job: Job, repo: Repo, tip: str) -> bool:
    """Whether it is this backport and nothing else, as `--no-push` leaves it."""
    commits = _own_commits(job, repo, tip)
    named = {oid for commit in commits for oid in picked_from(commit.message)}
    changes = (change for source in job.sources for change in source.landed.changes)
    needed = {change.commit.id for change in changes if edits_of(repo.objects, change)}
    return needed <= named and all(_is_copy(job, commit) for commit in commits)


def _own_commits(job: Job, repo: Repo, tip: str) -> list[Commit]:
    return repo.commits_between(repo.target, job.onto, tip)


def _is_copy(job: Job, commit: Commit) -> bool:
    return any(picked_from(commit.message) & source.landed.ids for source in job.sources)
