"""`backport continue`, and the part of `backport pick` that is the same."""

import argparse
import os
from dataclasses import replace
from pathlib import Path

from backport.cli.answers import Answer
from backport.cli.pick import telling
from backport.cli.pick.connection import Connection
from backport.cli.pick.desk import Desk
from backport.cli.pick.diagnosis import hints_at_stop
from backport.cli.pick.driving import drive
from backport.cli.pick.journal import Journal
from backport.cli.project import find_project
from backport.cli.project_settings import config_of
from backport.git.own_tree import WorkingTree
from backport.model.access import Server
from backport.model.errors import BackportError
from backport.text.quoting import code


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
        return telling.finished(journal.errand)
    return telling.stopped(journal.errand, stop, hints_at_stop(desk, journal.job, stop))
