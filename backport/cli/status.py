"""`backport status`: how all that was asked for stands on each branch, as tables or JSON."""

import argparse
import logging
import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from backport.cli.answers import (
    CONFLICT,
    ERROR,
    OK,
    Answer,
    Cell,
    Commands,
    Grid,
    Prose,
    Shown,
    Toned,
)
from backport.cli.flags import add_list_flags, add_since_flag, add_workflow_flag, time_of
from backport.formats.quoting import code, inert
from backport.model.outcomes import Audit, BranchAudit
from backport.model.pairs import Standing, State
from backport.text.blocks import bullets, markdown, table
from backport.text.dashboard import (
    SUGGESTION_HEADERS,
    backport_or_evidence,
    gaps_in,
    next_step,
    suggestion_rows,
    suggestions_in,
    tally,
    verdict_on,
)
from backport.text.lists import HOW_TO_ANSWER

if TYPE_CHECKING:
    from backport.audit.scope import Since
    from backport.cli.project import Project
    from backport.git.repo import Workspace

log = logging.getLogger(__name__)
_HEADERS = ("Pull", "Title", "State", "Backport or evidence", "Next step")


def on_screen(audit: Audit) -> list[Shown]:
    shown: list[Shown] = []
    rows: list[list[Cell]]
    for branch in audit.branches:
        rows = [
            [_number(row), row.source.title, _state(row), *map(Prose, _notes(row, audit))]
            for row in branch.rows
        ]
        shown += [_heading(branch), *([Grid(_HEADERS, rows)] if rows else [])]
    rows = [[on, change, title, Prose(why)] for on, change, title, why in suggestion_rows(audit)]
    if rows:
        shown += ["Suggestions:", Grid(SUGGESTION_HEADERS, rows), HOW_TO_ANSWER]
    return [*shown, verdict_on(audit)]


def in_markdown(audit: Audit) -> str:
    blocks = [f"**{verdict_on(audit)}**", bullets(gaps_in(audit))]
    for branch in audit.branches:
        rows = [
            [_number(row), inert(row.source.title), row.state, *_notes(row, audit)]
            for row in branch.rows
        ]
        blocks += [_heading(branch), table(_HEADERS, rows) if rows else ""]
    return markdown([*blocks, *suggestions_in(audit)])


def as_json(audit: Audit) -> dict[str, Any]:
    targets = [
        {
            "target": branch.branch,
            "pulls": list(map(_row_as_json, branch.rows)),
            "suggestions": branch.suggestions and [each.as_json() for each in branch.suggestions],
        }
        for branch in audit.branches
    ]
    return {"targets": targets} | ({"error": " ".join(gaps_in(audit))} if audit.gaps else {})


def _row_as_json(row: Standing) -> dict[str, Any]:
    return {
        "number": row.source.number,
        "title": row.source.title,
        "state": row.state.value,
        "backport": row.backport.pull.number if row.backport else None,
        "evidence": row.evidence.value if row.evidence else None,
    }


def _heading(branch: BranchAudit) -> str:
    counts = tally(branch) or "nothing was asked for"
    return f"{code(branch.branch)}, since {branch.since[:10]}: {counts}."


def _number(row: Standing) -> str:
    return f"#{row.source.number}"


def _notes(row: Standing, audit: Audit) -> list[str]:
    return [backport_or_evidence(row, audit), next_step(row, audit)]


def _state(row: Standing) -> Toned:
    if not row.is_outstanding:
        return Toned(row.state, "good" if row.state is State.ARRIVED else "quiet")
    return Toned(row.state, "waiting" if row.state in (State.OPEN, State.WAITING) else "bad")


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
    from backport.audit.status import audit
    from backport.cli.project import find_project, project_config, repository_flag
    from backport.config.inputs import branch_globs
    from backport.pairs.gather import Clients

    project = find_project(args.repo, args.remote)
    project.need_token()
    config = project_config(project, args.workflow)
    github = project.github(repository_flag("--target-repository", args.target_repository))
    names = branch_globs("\n".join(args.branches)) or config.audit.branches
    with project.workspace() as workspace:
        since = _since(args.since.strip(), project, workspace)
        found = audit(names, since, Clients(workspace, github, config))
    found = replace(found, status_only=False)  # only the holder of the token reads this
    for gap in gaps_in(found):
        log.error("%s", gap)
    exit_code = ERROR if found.gaps else OK
    is_needy = found.suggested is None or any(each.is_certain for each in found.suggestions)
    if ((args.check or args.strict) and found.outstanding != 0) or (args.strict and is_needy):
        exit_code = CONFLICT
    shown = in_markdown(found) if args.markdown else on_screen(found)
    return Answer(exit_code, shown, as_json(found))


def _since(typed: str, project: "Project", workspace: "Workspace") -> "Since":
    """The server's meaning of a name comes first, as the audit is of what the server has."""
    from backport.audit.scope import Since
    from backport.git.repo import Clone

    if (time := time_of(typed)) is not None or not typed:
        return Since(time or 0)
    if commit := (workspace.source.heads() | workspace.source.tags()).get(typed):
        return Since(commit=commit)
    if re.fullmatch(r"[0-9a-fA-F]{40}", typed):
        return Since(commit=typed.lower())
    if project.git is None:
        raise project.no_ref_named(typed)
    return Since(commit=Clone(project.git.folder).find(typed, project.remote)[1])
