"""Turns sources into jobs, and judges the branches in their way. It changes no ref and no file."""

import fnmatch
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

from backport.cli.pick.description import branch_of
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Job, Pending, Source
from backport.cli.pick.standing import Earlier
from backport.formats.patterns import fill
from backport.formats.quoting import code, codes, shell
from backport.formats.reverts import reverted_commits
from backport.git.own.tree import WorkingTree
from backport.git.repo import Repo
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.markers import BATCH
from backport.model.options import PickOptions
from backport.model.picks import AlreadyPresent, Conflicted, Resolved
from backport.pairs.targets import branch_name_problem, refuse_if_too_many
from backport.picking.merge import edits_of
from backport.picking.message import picked_from
from backport.picking.replay import pick, pick_in_turn
from backport.pipeline.inspection import inspect_pick
from backport.pipeline.ownership import inspect_branch

log = logging.getLogger(__name__)


def jobs_for(desk: Desk, wanted: Mapping[str, Sequence[Source]], tree: WorkingTree) -> list[Job]:
    """`wanted` has each target's sources, in the order in which they merged."""
    refuse_if_too_many(len(wanted))
    desk.connection.target.fetch_commits([desk.heads[target] for target in wanted], 1)
    jobs: list[Job] = []
    for target, asked in wanted.items():
        log.debug("Looking at what %s has.", code(target))
        # A batch may hold its own repairs, so those that it lacks are known only at its end.
        head, named = (
            None if desk.choices.one_pr else desk.heads[target],
            desk.choices.names_targets,
        )
        found = desk.inquiry.earlier_work(asked, target, named=named, head=head)
        singles = [_job(desk, s, target, earlier) for s, earlier in zip(asked, found, strict=True)]
        if desk.choices.chains:
            singles = [
                _with_chain(desk, job) if job.status == "planned" else job for job in singles
            ]
        jobs += _batched(desk, singles, tree) if desk.choices.one_pr else singles
    targets, title = [job.target for job in jobs if job.status == "planned"], desk.choices.title
    if title and "${" not in title and len(set(targets)) < len(targets):
        raise BackportError("`--title` would name several pull requests alike.", "Add `--one-pr`.")
    reserved = {*wanted, desk.connection.project.repo.default_branch}
    reserved |= {source.pull.base for job in jobs for source in job.sources if source.pull}
    for place, job in enumerate(jobs):
        if job.status == "planned":
            jobs[place] = _with_branch(desk, job, tree, reserved)
            reserved.add(jobs[place].branch)
    return jobs


def _job(desk: Desk, source: Source, target: str, earlier: Earlier) -> Job:
    tip = desk.heads[target]
    job = Job((source,), target, tip, "", tip, backport=earlier.backport, notes=earlier.notes)
    if earlier.settled_as:
        return replace(job, status=earlier.settled_as)
    return replace(job, notes=(*job.notes, *source.landed.notes))


def _with_chain(desk: Desk, job: Job) -> Job:
    """Puts before a job's one source the pull requests that it needs, if it needs any."""
    (source,) = job.sources
    alone = pick(desk.connection.repo, source.landed, job.onto, desk.options)
    lacks = inspect_pick(alone, [source.landed], job.onto, desk.connection.repo).lacks
    if not (lacks or isinstance(alone, Conflicted | Resolved)):
        return job
    along, refusals = desk.inquiry.chain(source, alone, lacks, job.target)
    notes = (*job.notes, *refusals)
    return replace(job, sources=(*along, source), prerequisites=tuple(along.values()), notes=notes)


def _batched(desk: Desk, singles: Sequence[Job], tree: WorkingTree) -> list[Job]:
    """One job for all that is to do. It adds to the person's open batch, if they mean one."""
    if batch := _open_batch(desk, singles):
        singles = [_open_in(batch, job) if _carries(desk, batch, job) else job for job in singles]
    settled = [job for job in singles if job.status != "planned"]
    if not (planned := [job for job in singles if job.status == "planned"]):
        return settled
    # One source may be another's prerequisite, and is then carried once.
    sources = {source.name: source for job in planned for source in job.sources}
    along = {f"#{each.number}": each for job in planned for each in job.prerequisites}
    asked = {job.sources[-1].name for job in planned}
    whole = replace(
        planned[-1],
        sources=tuple(sources.values()),
        prerequisites=tuple(each for name, each in along.items() if name not in asked),
        backport=None,
        is_batch=True,
    )
    notes = (whole.label(job.sources[-1]) + n for job in planned for n in _without_draft(job).notes)
    whole = replace(whole, notes=tuple(notes))
    if batch:
        desk.connection.target.fetch_commits([tip := batch.head_sha], 1)
        whole = replace(whole, onto=tip, start=tip, branch=batch.head, backport=batch, extends=True)
    elif desk.choices.is_from_audit or planned[-1].backport:
        whole = replace(whole, branch=_batch_branch(desk, whole, tree))
    return [*settled, whole]


def _batch_branch(desk: Desk, job: Job, tree: WorkingTree) -> str:
    """It is named by the target's tip, which may have moved since `--no-push` made it."""
    for name in sorted(fnmatch.filter(tree.branch_names(), branch_of(desk, job, batch_at="*"))):
        if (tip := tree.branch_tip(name)) and _is_whole(job, desk.connection.repo, tip):
            return name
    return branch_of(desk, job, batch_at=job.onto)


def _open_batch(desk: Desk, singles: Sequence[Job]) -> PullRequest | None:
    if not desk.connection.project.token or all(job.status != "planned" for job in singles):
        return None
    github, last = desk.connection.github.target, singles[-1]
    listed = github.pulls.search(state="open", base=last.target)
    ours = [pull for pull in listed if BATCH in pull.body or pull.stamp]
    ours = [pull for pull in ours if github.issues.is_us(pull.author)]
    if desk.choices.names_branch:
        return next((pull for pull in ours if pull.head == branch_of(desk, last)), None)
    batches = [pull for pull in ours if BATCH in pull.body]
    title = fill(desk.choices.title, {"target_branch": last.target})
    same = [pull for pull in batches if pull.title == title]
    same += (pull for pull in batches if any(_carries(desk, pull, job) for job in singles))
    return next(iter(same or (batches if desk.choices.is_from_audit else ())), None)


def _carries(desk: Desk, pull: PullRequest, job: Job) -> bool:
    """By its marker, or for a commit that is no pull request by its cherry-pick lines."""
    desk.connection.target.fetch_commits([pull.head_sha], 1)
    source, stamp = job.sources[-1], pull.stamp
    if source.pull and stamp:
        return source.pull.number in (stamp.source_number, *stamp.also)
    return source in held_by(job, desk.connection.repo, pull.head_sha)


def _open_in(pull: PullRequest, job: Job) -> Job:
    return replace(job, status="open", backport=pull, queue=()) if job.status == "planned" else job


def _without_draft(job: Job) -> Job:
    if job.backport is None:
        return job
    note = f"This takes the place of the draft #{job.backport.number}, which holds conflicts."
    return replace(job, backport=None, notes=(*job.notes, note))


def _with_branch(desk: Desk, job: Job, tree: WorkingTree, reserved: set[str]) -> Job:
    """Names the job's branch, and refuses one that would replace a person's commits."""
    pushes, repo = desk.choices.push, desk.connection.repo
    if job.is_draft and pushes and not desk.destinations.can_push:
        job = _without_draft(job)
    branch = job.backport.head if job.backport else job.branch or branch_of(desk, job)
    job = replace(job, branch=branch, queue=tuple(map(Pending, range(len(job.sources)))))
    heads, where = desk.heads if job.is_draft else {}, desk.connection.target.repository
    if pushes and not job.backport:
        destination = desk.destinations.usual()
        heads, where = desk.connection.branches(destination.supply), destination.repo.name
        if opened := destination.open_pull(desk.connection.github.target.pulls, branch, job.target):
            if not job.is_batch and _carries(desk, opened, job):
                return _open_in(opened, job)
            raise BackportError(
                f"#{opened.number} is open from {code(branch)}, and does not carry this.",
                "Pass another `--branch-name`, or add `--one-pr` to add to a backport of yours.",
            )
        destination.supply.fetch_commits([heads[branch]] if branch in heads else [], 1)
        is_named = desk.choices.names_branch and branch in heads
        if is_named and repo.history.contains(job.onto, heads[branch]):  # as an older release is
            raise BackportError(
                f"{code(where)} has a branch {code(branch)}, which holds no backport.",
                "Pass another `--branch-name`. To backport to that branch, use `--to`.",
            )
    if problem := branch_name_problem(branch, heads, reserved):
        raise BackportError(problem.cause, "Pass another `--branch-name`.", detail=problem.detail)
    job = taking_up(job, repo, tree.branch_tip(branch), heads.get(branch), where)
    if job.start == job.onto or job.is_draft:
        return job
    # The branch was made earlier, as by `--no-push`, and its reviewer must still hear of this.
    held = [source.landed for source in held_by(job, repo, job.start)]
    plain = pick_in_turn(repo, held, job.onto, replace(desk.options, resolve=False))
    if not isinstance(plain, Conflicted):
        return job
    paths = codes([file.path for file in plain.files])
    note = f"This conflicted in {paths}, and was finished by hand."
    return replace(job, notes=(*job.notes, note))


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
    undone = tuple(oid for commit in commits for oid in reverted_commits(commit.message))
    named = {oid for c in commits if not c.id.startswith(undone) for oid in picked_from(c.message)}

    def is_held(source: Source) -> bool:
        changes = (change for change in source.landed.changes if edits_of(repo.objects, change))
        return all(change.commit.id in named for change in changes)

    return list(filter(is_held, job.sources))


def _is_whole(job: Job, repo: Repo, tip: str) -> bool:
    """Whether it is some of these sources, whole, and then no more than a person's fixes."""
    held, commits = held_by(job, repo, tip), repo.commits_between(repo.target, job.onto, tip)
    picks = [*commits[:1], *(c for c in commits if picked_from(c.message) or c.parents[1:])]
    return bool(held) and all(any(s.is_original_of(commit) for s in held) for commit in picks)
