"""`backport pick`, from its flags to its first stop."""

import argparse
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from backport.cli.answers import Answer
from backport.cli.model_flags import model_service
from backport.cli.pick.connection import Connection
from backport.cli.pick.desk import Desk
from backport.cli.pick.diagnosis import dry_run
from backport.cli.pick.going_on import go_on
from backport.cli.pick.journal import Choices, Errand, Job, Journal
from backport.cli.pick.named_sources import Named, read_names, repository_named, sources_of
from backport.cli.pick.planning import jobs_for, with_branches
from backport.cli.pick.readiness import refuse_if_busy
from backport.cli.project import Project, find_project, repository_flag
from backport.cli.project_settings import config_of, shared_settings
from backport.config import inputs
from backport.git.own_tree import WorkingTree
from backport.git.workflow_files import workflows_at
from backport.model.access import Server
from backport.model.errors import BackportError
from backport.pipeline.containment import attempt
from backport.text.quoting import code, shell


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
    settings = shared_settings(files, args.workflow, connection.project.repo.name)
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
