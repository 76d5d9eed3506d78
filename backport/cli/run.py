"""`backport run`: the Action's job, from a terminal."""

import argparse
import logging
import os
import re
from dataclasses import replace

from backport.cli.answers import CONFLICT, ERROR, OK, Answer, Commands
from backport.cli.flags import add_backport_flags, add_workflow_flag, model_service
from backport.config import inputs
from backport.formats.quoting import code
from backport.formats.references import read_reference
from backport.model.errors import BackportError
from backport.model.github import Repository, Server
from backport.model.options import Config
from backport.model.pairs import Via
from backport.text.report import as_blocks, outcome_as_json

log = logging.getLogger(__name__)


def add_to(commands: Commands) -> None:
    about = "backport a merged pull request on GitHub, as the Action would"
    run = commands.add_parser("run", help=about, description=about)
    run.add_argument(
        "pull", nargs="?", metavar="OWNER/REPO#NUMBER", help="or the pull request's URL"
    )
    add_backport_flags(run)
    add_workflow_flag(run)
    run.set_defaults(command=_run)


def _run(args: argparse.Namespace) -> Answer:
    from backport.cli.credentials import find_token
    from backport.cli.project import Project, project_config, repository_flag
    from backport.events.pulls import on_number
    from backport.events.queue import Queue
    from backport.pairs.gather import Clients
    from backport.pairs.targets import listed

    server = Server.from_environment(os.environ)
    # Written last, the pull request is taken for one more branch of `--to`.
    pull = args.pull or (args.to.pop() if args.to[1:] else "")
    repo, number = _pull_request(pull.strip(), server)
    project = Project(server, Repository(repo), find_token(server))
    token = project.need_token()
    other = repository_flag("--target-repository", args.target_repository)
    config = Config()
    if args.workflow:
        described = replace(project, repo=project.github().source.describe())
        config = project_config(described, args.workflow)
    config = replace(
        config,
        targets=replace(config.targets, repository=other, allow_public=args.allow_public_target),
        picking=replace(config.picking, resolve=not args.no_resolve),
        templates=replace(config.templates, branch=args.branch_name or config.templates.branch),
        dry_run=args.dry_run,
        model=model_service(args, token),
    )
    named = listed(inputs.words(" ".join(args.to)), Via.DIRECT)
    with project.workspace() as workspace:
        queue = Queue(Clients(workspace, project.github(other), config))
        said = named or listed(config.targets.branches, Via.SETTING)
        report = on_number(number, said, queue, only=bool(named))
    if report is None or not (outcomes := report.outcomes):
        raise [*queue.errors, *(report.warnings if report else ()), *queue.warnings][0]
    for warning in (*report.warnings, *queue.warnings):
        log.warning("%s", warning)
    status = OK if all(outcome.succeeded for outcome in outcomes) else CONFLICT
    text = as_blocks(outcomes, replace(report.view, status_only=False))
    data = {"source": f"{repo}#{number}", "targets": list(map(outcome_as_json, outcomes))}
    return Answer(ERROR if any(outcome.error for outcome in outcomes) else status, text, data)


def _pull_request(text: str, server: Server) -> tuple[str, int]:
    found = read_reference(re.sub(r"\s*#", "#", text, count=1))
    if found and found.repo and found.pull and found.is_on(server.web):
        return found.repo, found.pull
    raise BackportError(
        f"{code(text)} is not a pull request on {server.web}."
        if text
        else "No pull request is named.",
        "Write `OWNER/REPO#123` or its URL. For another server, set `GITHUB_SERVER_URL`.",
    )
