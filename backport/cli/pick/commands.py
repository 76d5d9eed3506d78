"""`backport pick` and `backport continue`: from the flags to a stop, or to the end."""

import argparse
import logging
import os
import subprocess
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from backport.cli.answers import Answer
from backport.cli.flags import model_service
from backport.cli.pick.checks import (
    as_sentences,
    markers_in,
    refuse_if_busy,
    refuse_if_elsewhere,
    taken_off,
)
from backport.cli.pick.description import branch_of
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Choices, Errand, Job, Journal
from backport.cli.pick.output import dry_run, finished, hints_at_stop, nothing_to_pick, stopped
from backport.cli.pick.plan import jobs_for
from backport.cli.pick.push import deliver, list_left_out
from backport.cli.pick.remotes import Connection
from backport.cli.pick.sources import (
    Named,
    outstanding,
    read_names,
    repository_named,
    wanted_on_each_target,
)
from backport.cli.pick.worktree import Stop, advance, keep_commits, resume, skip, start
from backport.cli.project import Project, config_of, find_project, repository_flag, shared_settings
from backport.config import inputs
from backport.failures import attempt
from backport.formats.quoting import code, shell
from backport.git.own.tree import WorkingTree
from backport.git.repo import workflows_at
from backport.model.errors import BackportError
from backport.model.github import Server

log = logging.getLogger(__name__)
_WAYS_ON = "Run `backport continue` to go on, or `backport abort` to put everything back."


def begin(args: argparse.Namespace) -> Answer:
    here = WorkingTree.around(Path.cwd())
    folder = Path(args.worktree).expanduser().resolve() if args.worktree else here.folder
    if not args.dry_run:
        _refuse_unless_free(here, folder)
    to, words = _targets_and_sources(args, here)
    is_from_audit = args.outstanding or not words
    names = read_names(words, Server.from_environment(os.environ), here)
    needs_github = is_from_audit or not to or any(name.number for name in names)
    is_local = (args.no_push or args.dry_run) and not needs_github
    repo = _repository(args.repo, names)
    project = attempt(lambda: find_project(repo, args.remote))
    if isinstance(project, BackportError):
        if not is_local:
            raise project
        project = find_project(repo, args.remote, online=False)
    if not is_local:
        project.need_token()
    # A slip in the model's flags is refused now, and not at the first conflict.
    model_service(args, project.token)
    choices = _choices(args, project, is_from_audit)
    with Connection(project, here.git, choices.target_repository) as connection:
        connection.may_work_offline = is_local
        settings = _settings(args, connection, is_from_audit)
        desk = Desk(connection, config_of(settings, choices.repo), choices, here.committer())
        if not to:
            _refuse_branches_as_sources(words, desk.heads)
        if not choices.push:
            connection.add_local_targets(to)
        to = [_without_remote(desk, name) for name in to]
        listed = outstanding(desk, to, names, ask=not args.outstanding) if is_from_audit else {}
        wanted = wanted_on_each_target(desk, names, to, listed, here)
        if not (jobs := jobs_for(desk, wanted, here)):
            return nothing_to_pick("dry-run" if args.dry_run else "finished")
        if args.dry_run:
            return dry_run(desk, jobs)
        journal = _open_journal(desk, settings, jobs, here, folder)
        return go_on(desk, journal, WorkingTree(Path(journal.errand.folder)))


def _targets_and_sources(
    args: argparse.Namespace, here: WorkingTree
) -> tuple[list[str], list[str]]:
    """There are no sources if they are to come from the audit."""
    to, words = list(inputs.words(" ".join(args.to))), list(args.sources)
    can_ask = sys.stdin.isatty() and sys.stdout.isatty() and not args.json
    # Written last, a source is taken for one more branch of `--to`.
    if not (words or args.outstanding) and to[1:]:
        is_a_branch = "*" in to[-1] or to[-1] in here.branch_names()
        words = [] if can_ask and is_a_branch else [to.pop()]
    if not (words or args.outstanding or can_ask):
        raise BackportError(
            "No pull request or commit is named.",
            "Write `backport pick 41 --to 2.x`, or pass `--outstanding`. "
            "A shell takes `#41` for a comment, unless quoted.",
        )
    if not to:
        _refuse_branches_as_sources(words, here.branch_names())
    return to, words


def _refuse_unless_free(here: WorkingTree, folder: Path) -> None:
    if Journal.exists(here.shared_folder()):
        raise BackportError(
            "A backport is under way in this clone.",
            "Finish it with `backport continue`, or put everything back with `backport abort`.",
        )
    if folder == here.folder:
        refuse_if_busy(here, ", or pass `--worktree DIR` to work elsewhere")
    elif folder in here.worktrees() and folder.exists():
        refuse_if_busy(WorkingTree(folder), f", in {code(str(folder))}")
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BackportError(
            f"{code(str(folder))} exists, and is not a worktree of this clone.",
            "Give `--worktree` a new or empty folder.",
        )


def _without_remote(desk: Desk, name: str) -> str:
    """People write `origin/2.x` as readily as `2.x`."""
    remote, _, rest = name.partition("/")
    is_remote = any(each.name == remote for each in desk.connection.project.remotes)
    return rest if is_remote and name not in desk.heads and rest in desk.heads else name


def _refuse_branches_as_sources(words: Sequence[str], known: Collection[str]) -> None:
    """Other tools take the branches straight after the source."""
    if branches := [word for word in words[1:] if word in known]:
        sources = [word for word in words[1:] if word not in (*branches, "to", "onto")]
        line = " ".join(map(shell, ["backport", "pick", words[0], *sources, "--to", *branches]))
        raise BackportError(f"{code(branches[0])} is a branch.", f"Write {code(line)}.")


def _repository(flag: str | None, names: Sequence[Named]) -> str:
    """A source's address says which repository it is in, as `--repo` does."""
    named = repository_named(names)
    if named and flag and repository_flag("--repo", flag).casefold() != named.casefold():
        raise BackportError(f"The source is in {code(named)}, but `--repo` names another.")
    return flag or named


def _choices(args: argparse.Namespace, project: Project, is_from_audit: bool) -> Choices:
    return Choices(
        repo=project.repo.name,
        remote=args.remote and args.remote.strip(),
        target_repository=repository_flag("--target-repository", args.target_repository),
        allow_public_target=args.allow_public_target,
        push=not args.no_push and not args.dry_run,
        draft=args.draft,
        resolve=not args.no_resolve,
        signoff=args.signoff,
        resolver_url=args.resolver_url,
        resolver_model=args.resolver_model,
        title=args.title.strip(),
        skip_conflicts=args.skip_conflicts,
        commands=tuple(args.exec),
        verify=not args.no_verify,
        one_pr=args.one_pr,
        chains=args.with_prerequisites,
        names_targets=bool(args.to),
        names_branch=bool(args.branch_name),
        is_from_audit=is_from_audit,
    )


def _settings(
    args: argparse.Namespace, connection: Connection, is_from_audit: bool
) -> dict[str, str]:
    files = {}
    if tip := connection.default_tip():
        connection.source.fetch_commits([tip], 1)
        files = workflows_at(connection.repo, tip)
    branches = connection.branches(connection.target)
    settings, unread = shared_settings(files, args.workflow, connection.project.repo.name, branches)
    for error in unread:
        if is_from_audit:  # its list would rest on the wrong labels
            raise error
        log.warning("%s", error)
    return settings | ({"branch_name": args.branch_name} if args.branch_name else {})


def _open_journal(
    desk: Desk, settings: Mapping[str, str], jobs: Sequence[Job], here: WorkingTree, folder: Path
) -> Journal:
    planned, worktrees = [job for job in jobs if job.status == "planned"], here.worktrees()
    for other, branch in worktrees.items():
        if other != folder and branch in [job.branch for job in planned]:
            raise BackportError(
                f"{code(branch or '')} is checked out in {code(str(other))}.",
                "Pass that folder to `--worktree`, or switch it to another branch.",
            )
    if not planned:
        folder = here.folder
    is_new = folder not in worktrees and folder != here.folder
    tree = here if is_new else WorkingTree(folder)
    errand = Errand(
        server=desk.connection.project.server.web,
        choices=desk.choices,
        settings=settings,
        home=str(here.folder),
        folder=str(folder),
        made_worktree=is_new,
        was_on=None if is_new else tree.branch(),
        was_at=planned[0].start if is_new else tree.head(),
        jobs=tuple(jobs),
    )
    journal = Journal(here.shared_folder(), errand)
    journal.write(errand)
    return journal


def take_up(args: argparse.Namespace) -> Answer:
    here = WorkingTree.around(Path.cwd())
    journal = Journal.read(here.shared_folder())
    errand = journal.errand
    choices = replace(
        errand.choices,
        remote=args.remote or errand.choices.remote,
        push=errand.choices.push and not args.no_push,
    )
    # The token must not follow the journal to a server that is no longer the configured one.
    if choices.push and Server.from_environment(os.environ).web != errand.server:
        raise BackportError(
            f"This backport was started for {errand.server}.", "Set `GITHUB_SERVER_URL` to that."
        )
    project = find_project(choices.repo, choices.remote, online=choices.push)
    if choices.push:
        project.need_token()
    if args.skip and (journal.is_finished or not (journal.job.unfinished and journal.job.started)):
        raise BackportError("No source has stopped, so there is none to skip.", _WAYS_ON)
    journal.write(replace(errand, choices=choices))
    with Connection(project, here.git, choices.target_repository) as connection:
        connection.may_work_offline = not choices.push
        choices = replace(choices, verify=choices.verify and not args.no_verify)  # only this time
        desk = Desk(connection, config_of(errand.settings, choices.repo), choices, here.committer())
        return go_on(desk, journal, WorkingTree(Path(errand.folder)), skipping=args.skip)


def go_on(desk: Desk, journal: Journal, tree: WorkingTree, *, skipping: bool = False) -> Answer:
    errand = journal.errand
    if not (tree.folder / ".git").exists():
        if not errand.made_worktree or any(job.started for job in errand.jobs):
            raise BackportError(f"{code(errand.folder)} is gone.", "Run `backport abort`.")
        WorkingTree(Path(errand.home)).add_worktree(tree.folder, errand.was_at)
    with _naming_the_ways_on():
        if skipping:
            refuse_if_elsewhere(tree, journal.job.branch)
            skip(desk, journal, tree)
        while not journal.is_finished:
            if stop := _work_on(desk, journal, tree):
                hints = stop.step and hints_at_stop(desk, journal.job, stop.step, tree.head())
                return stopped(journal.errand, stop, hints or ())
            journal.next_job()
        _go_back(journal, tree)
        answer = finished(journal.errand, tree)
    journal.close()
    return answer


@contextmanager
def _naming_the_ways_on() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        log.error("Interrupted. %s", _WAYS_ON)
        raise
    except BackportError as error:
        fix = "" if error.fix == "Rerun the job." else error.fix
        raise replace(error, fix=f"{fix} {_WAYS_ON}".strip()) from None


def _work_on(desk: Desk, journal: Journal, tree: WorkingTree) -> Stop | None:
    if journal.job.status == "planned":
        refuse_if_busy(tree)
        if stop := start(desk, journal, tree):
            return stop
    if journal.job.status in ("picking", "conflicted", "resolved"):
        refuse_if_elsewhere(tree, journal.job.branch)
        unfinished = journal.job.unfinished
        if unfinished and (stop := resume(desk, journal, tree, unfinished)):
            return stop
        refuse_if_busy(tree)
        if stop := advance(desk, journal, tree):
            return stop
        journal.record(status="applied", head=tree.head())
    return _conclude(desk, journal, tree) if journal.job.status == "applied" else None


def _conclude(desk: Desk, journal: Journal, tree: WorkingTree) -> Stop | None:
    repo, head = desk.connection.repo, _finished_head(desk, journal, tree)
    job = journal.job
    if not job.carried or repo.objects.tree(head) == repo.objects.tree(job.onto):
        if job.extends and desk.choices.push:
            list_left_out(desk, job)
        is_untouched = head == job.onto or not job.carried
        journal.record(status=job.status_when_empty if is_untouched else "empty", head=None)
        return None
    for command in desk.choices.commands:
        refuse_if_elsewhere(tree, job.branch)
        log.info("Running %s on %s.", code(command), code(job.branch))
        # Our own standard output may be a program's JSON.
        status = subprocess.run(command, shell=True, cwd=tree.folder, stdout=sys.stderr).returncode
        if status:
            problem = f"{code(command)} exited with {status}, so this was not pushed."
            return Stop(problems=(problem,))
        head = _finished_head(desk, journal, tree)
    if marked := as_sentences(markers_in(repo, job, repo.objects.tree(head))):
        raise BackportError(f"On {code(job.branch)}, {marked[0]}", "Remove it and commit.")
    if desk.choices.push:
        _rename_if_misleading(desk, journal, tree, head)
        if problems := deliver(desk, journal, head):
            return Stop(problems=problems)
    return None


def _finished_head(desk: Desk, journal: Journal, tree: WorkingTree) -> str:
    """After a failed push or command, the person may have amended the branch."""
    refuse_if_busy(tree)
    job = journal.job
    if (head := tree.branch_tip(job.branch)) is None:
        raise BackportError(f"The branch {code(job.branch)} is gone.")
    for source in taken_off(desk.connection.repo, job, head):
        job = job.without(job.sources.index(source))
    journal.put(replace(job, head=head))
    return head


def _rename_if_misleading(desk: Desk, journal: Journal, tree: WorkingTree, head: str) -> None:
    """A branch that is named after a source that it leaves out would pass for its backport."""
    job = journal.job
    if not job.left_out or job.backport:
        return
    name_for_all = branch_of(desk, replace(job, left_out=()))
    if job.branch == name_for_all and branch_of(desk, job) != name_for_all:
        tree.start_branch(name := branch_of(desk, job, batch_at=head), head)
        journal.record(branch=name, branch_before=None)
        tree.set_branch(job.branch, job.branch_before)


def _go_back(journal: Journal, tree: WorkingTree) -> None:
    errand = journal.errand
    started = [job for job in errand.jobs if job.started]
    unused = [job for job in started if job.head is None]
    ours = started if errand.folder == errand.home else unused
    if tree.branch() in [job.branch for job in ours]:
        tree.return_to(errand.was_on, errand.was_at)
    for job in unused:
        tip = tree.branch_tip(job.branch)
        if tip and job.branch not in tree.worktrees().values():
            for kept in keep_commits(tree, job, tip):
                log.warning("%s", kept)
            tree.set_branch(job.branch, job.branch_before)
