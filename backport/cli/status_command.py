"""`backport status`: how every pull request that was asked for stands on each branch."""

import argparse
import logging
import re
from typing import TYPE_CHECKING

from backport.cli.answers import CONFLICT, ERROR, OK, Answer, Commands
from backport.cli.list_flags import add_list_flags, add_since_flag, time_of
from backport.cli.project_flags import add_workflow_flag
from backport.model.errors import BackportError
from backport.text.quoting import code

if TYPE_CHECKING:
    from backport.audit.scope import Since
    from backport.cli.project import Project
    from backport.git.workspace import Workspace

log = logging.getLogger(__name__)


def add_to(commands: Commands) -> None:
    about = "list what was asked for on each branch, and how it stands"
    parser = commands.add_parser("status", help=about, description=about)
    parser.add_argument(
        "branches", nargs="*", metavar="BRANCH", help="(default: those that were asked for lately)"
    )
    add_since_flag(parser)
    parser.add_argument(
        "--check", action="store_true", help="exit with 1 unless all have arrived or were skipped"
    )
    parser.add_argument(
        "--strict", action="store_true", help="as --check, and fail on firm suggestions too"
    )
    parser.add_argument(
        "--target-repository", default="", metavar="OWNER/REPO", help="the branches are there"
    )
    add_list_flags(parser)
    add_workflow_flag(parser)
    parser.set_defaults(command=_status)


def _status(args: argparse.Namespace) -> Answer:
    from dataclasses import replace

    from backport.audit.status import audit
    from backport.cli import status_output
    from backport.cli.project import find_project, repository_flag
    from backport.cli.project_settings import project_config
    from backport.config.inputs import branch_globs
    from backport.git.workspace import Workspace
    from backport.github.sides import Sides
    from backport.pairs.gather import Clients
    from backport.text.dashboard import gaps_in

    project = find_project(args)
    tokens = (project.need_token(),) * 2
    config = project_config(project, args.workflow)
    other = args.target_repository and repository_flag(
        "--target-repository", args.target_repository
    )
    github = Sides(project.server, project.repo, tokens, other)
    names = branch_globs("\n".join(args.branches)) or config.audit.branches
    with Workspace(project.server, project.repo.name, tokens) as workspace:
        since = _since(args.since.strip(), project, workspace)
        found = audit(names, since, Clients(workspace, github, config))
    found = replace(found, status_only=False)  # only the holder of the token reads this
    for gap in gaps_in(found):
        log.error("%s", gap)
    exit_code = ERROR if found.gaps else OK
    is_needy = found.suggested is None or any(each.is_certain for each in found.suggestions)
    if ((args.check or args.strict) and found.outstanding != 0) or (args.strict and is_needy):
        exit_code = CONFLICT
    shown = status_output.in_markdown(found) if args.markdown else status_output.on_screen(found)
    return Answer(exit_code, shown, status_output.as_json(found))


def _since(typed: str, project: "Project", workspace: "Workspace") -> "Since":
    """The server's meaning of a name comes first, as the audit is of what the server has."""
    from backport.audit.scope import Since
    from backport.git.clone import Clone

    if (time := time_of(typed)) is not None or not typed:
        return Since(time or 0)
    if commit := (workspace.source.heads() | workspace.source.tags()).get(typed):
        return Since(commit=commit)
    if re.fullmatch(r"[0-9a-fA-F]{40}", typed):
        return Since(commit=typed.lower())
    if project.git is None:
        raise BackportError(
            f"{code(project.repo.name)} has no branch or tag named {code(typed)}.",
            "Check the name. Outside a clone, a commit needs its full id.",
        )
    return Since(commit=Clone(project.git.folder).find(typed, project.remote)[1])
