"""`backport pick` and `backport continue`: from the flags to a stop, or to the end."""

import argparse
import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from backport.cli.answers import Answer
from backport.cli.model_flags import model_service
from backport.cli.pick.checks import as_sentences, markers_in, refuse_if_busy, refuse_if_elsewhere
from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Choices, Errand, Job, Journal
from backport.cli.pick.output import dry_run, finished, hints_at_stop, stopped
from backport.cli.pick.plan import jobs_for, with_branches
from backport.cli.pick.push import deliver
from backport.cli.pick.remotes import Connection
from backport.cli.pick.sources import Named, read_names, repository_named, sources_of
from backport.cli.pick.worktree import Stop, advance, resume, start
from backport.cli.project import Project, find_project, repository_flag
from backport.cli.project_settings import config_of, shared_settings
from backport.config import inputs
from backport.git.own_tree import WorkingTree
from backport.git.workflow_files import workflows_at
from backport.model.access import Server
from backport.model.errors import BackportError
from backport.pipeline.containment import attempt
from backport.text.quoting import code, shell

log = logging.getLogger(__name__)


def begin(args: argparse.Namespace) -> Answer:
    here = WorkingTree.around(Path.cwd())
    folder = Path(args.worktree).expanduser().resolve() if args.worktree else here.folder
    if not args.dry_run:
        _refuse_unless_free(here, folder)
    to, words = list(inputs.words(" ".join(args.to))), list(args.sources)
    if not words and to[1:]:  # written last, a source is taken for one more branch of `--to`
        words = [to.pop()]
    names = read_names(words, Server.from_environment(os.environ), here)
    is_local = (args.no_push or args.dry_run) and to and not any(name.number for name in names)
    project = attempt(lambda: _project(args, names, online=True))
    if isinstance(project, BackportError):
        if not is_local:
            raise project
        project = _project(args, names, online=False)
    if not is_local:
        project.need_token()
    # A slip in the model's flags is refused now, and not at the first conflict.
    model_service(args, project.token.value if project.token else "")
    choices = _choices(args, project)
    with Connection(project, here.git, choices.target_repository) as connection:
        connection.may_work_offline = bool(is_local)
        settings = _settings(args, connection)
        desk = Desk(connection, config_of(settings, choices.repo), choices, here.committer())
        if not to:
            _refuse_branches_as_sources(words, desk)
        sources = sources_of(desk, names, here)
        jobs = jobs_for(desk, sources, to, one_pr=args.one_pr, chains=args.with_prerequisites)
        jobs = with_branches(desk, jobs, here)
        if args.dry_run:
            return dry_run(desk, jobs)
        journal = _open_journal(desk, settings, jobs, here, folder)
        return go_on(desk, journal, WorkingTree(Path(journal.errand.folder)))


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


def _refuse_branches_as_sources(words: Sequence[str], desk: Desk) -> None:
    """Other tools take the branches straight after the source."""
    first, *rest = words
    if branches := [word for word in rest if word in desk.heads]:
        sources = [word for word in rest if word not in (*branches, "to", "onto")]
        line = " ".join(map(shell, ["backport", "pick", first, *sources, "--to", *branches]))
        raise BackportError(f"{code(branches[0])} is a branch.", f"Write {code(line)}.")


def _project(args: argparse.Namespace, names: Sequence[Named], online: bool) -> Project:
    """A source's address says which repository it is in, as `--repo` does."""
    named = repository_named(names)
    if named and args.repo and repository_flag("--repo", args.repo).casefold() != named.casefold():
        raise BackportError(f"The source is in {code(named)}, but `--repo` names another.")
    flags = argparse.Namespace(repo=args.repo or named, remote=args.remote)
    return find_project(flags, online=online)


def _choices(args: argparse.Namespace, project: Project) -> Choices:
    other = args.target_repository
    return Choices(
        repo=project.repo.name,
        remote=args.remote and args.remote.strip(),
        target_repository=other and repository_flag("--target-repository", other),
        allow_public_target=args.allow_public_target,
        push=not args.no_push and not args.dry_run,
        draft=args.draft,
        resolve=not args.no_resolve,
        signoff=args.signoff,
        resolver_url=args.resolver_url,
        resolver_model=args.resolver_model,
    )


def _settings(args: argparse.Namespace, connection: Connection) -> dict[str, str]:
    files = {}
    if tip := connection.default_tip():
        connection.source.fetch_commits([tip], 1)
        files = workflows_at(connection.repo, tip)
    branches = connection.branches(connection.target)
    settings = shared_settings(files, args.workflow, connection.project.repo.name, branches)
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
    flags = argparse.Namespace(repo=choices.repo, remote=choices.remote)
    project = find_project(flags, online=choices.push)
    if choices.push:
        project.need_token()
    journal.write(replace(errand, choices=choices))
    with Connection(project, here.git, choices.target_repository) as connection:
        connection.may_work_offline = not choices.push
        desk = Desk(connection, config_of(errand.settings, choices.repo), choices, here.committer())
        return go_on(desk, journal, WorkingTree(Path(errand.folder)))


def go_on(desk: Desk, journal: Journal, tree: WorkingTree) -> Answer:
    errand = journal.errand
    if not (tree.folder / ".git").exists():
        if not errand.made_worktree or any(job.started for job in errand.jobs):
            raise BackportError(f"{code(errand.folder)} is gone.", "Run `backport abort`.")
        WorkingTree(Path(errand.home)).add_worktree(tree.folder, errand.was_at)
    if (stop := drive(desk, journal, tree)) is None:
        return finished(journal.errand)
    return stopped(journal.errand, stop, hints_at_stop(desk, journal.job, stop))


_WAYS_ON = "Run `backport continue` to go on, or `backport abort` to put everything back."


def drive(desk: Desk, journal: Journal, tree: WorkingTree) -> Stop | None:
    """None once every job is done, and the person is back where they were."""
    with _naming_the_ways_on():
        while not journal.is_finished:
            if stop := _work_on(desk, journal, tree):
                return stop
            journal.next_job()
        _go_back(journal, tree)
    journal.close()
    return None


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
    repo = desk.connection.repo
    if journal.job.status == "planned":
        refuse_if_busy(tree)
        if stop := start(desk, journal, tree):
            return stop
    if journal.job.status in ("picking", "conflicted", "resolved"):
        refuse_if_elsewhere(tree, journal.job.branch)
        if (unfinished := journal.job.unfinished) and (
            stop := resume(repo, journal, tree, unfinished)
        ):
            return stop
        refuse_if_busy(tree)
        if stop := advance(desk, journal, tree):
            return stop
        journal.record(status="applied", head=tree.head())
    if journal.job.status == "applied":
        _conclude(desk, journal, tree)
    return None


def _conclude(desk: Desk, journal: Journal, tree: WorkingTree) -> None:
    repo, job = desk.connection.repo, journal.job
    refuse_if_busy(tree)
    # After a failed push, the person may have amended the branch.
    if (head := tree.commit_of(f"refs/heads/{job.branch}")) is None:
        raise BackportError(f"The branch {code(job.branch)} is gone.")
    journal.record(head=head)
    if marked := as_sentences(markers_in(repo, job, repo.objects.tree(head))):
        raise BackportError(f"On {code(job.branch)}, {marked[0]}", "Remove it and commit.")
    if repo.objects.tree(head) == repo.objects.tree(job.onto):
        journal.record(status="arrived" if head == job.onto else "empty", head=None)
    elif desk.choices.push:
        deliver(desk, journal, head)


def _go_back(journal: Journal, tree: WorkingTree) -> None:
    errand = journal.errand
    started = [job for job in errand.jobs if job.started]
    unused = [job for job in started if job.head is None]
    ours = started if errand.folder == errand.home else unused
    if tree.branch() in [job.branch for job in ours]:
        tree.return_to(errand.was_on, errand.was_at)
    for job in unused:
        if job.branch != tree.branch():
            tree.set_branch(job.branch, job.branch_before)
