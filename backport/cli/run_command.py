"""`backport run`: the Action's job, from a terminal."""

import argparse
import os
import re
import sys
from dataclasses import replace

from backport.cli.answers import CONFLICT, ERROR, OK, Answer, Commands
from backport.config import inputs
from backport.model.access import Server, Token
from backport.model.errors import BackportError
from backport.model.options import Config, PickOptions, TargetOptions, Templates
from backport.model.pulls import DEFAULT_TOKEN_LOGIN, Repository
from backport.model.requests import Ask, Declined
from backport.text.quoting import code
from backport.text.summaries import for_terminal, outcome_as_json


def add_to(commands: Commands) -> None:
    about = "backport a merged pull request on GitHub (needs GH_TOKEN or GITHUB_TOKEN)"
    run = commands.add_parser("run", help=about, description=about)
    run.add_argument(
        "pull", nargs="?", metavar="OWNER/REPO#NUMBER", help="or the pull request's URL"
    )
    run.add_argument(
        "--to",
        action="extend",
        nargs="+",
        default=[],
        metavar="BRANCH",
        help="where to (default: the branches that its labels name)",
    )
    run.add_argument("--dry-run", action="store_true", help="report, and change nothing")
    run.add_argument(
        "--branch-name", default=Templates.branch, metavar="TEMPLATE", help="as in your workflow"
    )
    run.add_argument("--target-repository", metavar="OWNER/REPO", help="send the backports there")
    run.add_argument(
        "--allow-public-target", action="store_true", help="even from a private to a public one"
    )
    run.add_argument("--no-resolve", action="store_true", help="propose no resolutions")
    run.add_argument("--json", action="store_true", help="print one JSON object")
    run.set_defaults(command=_run)


def _run(args: argparse.Namespace) -> Answer:
    from backport.git.workspace import Workspace
    from backport.github.sides import Sides
    from backport.pipeline.run import run
    from backport.triggers.asking import no_targets
    from backport.triggers.by_number import on_number

    server = Server.from_environment(os.environ)
    # Written last, the pull request is taken for one more branch of `--to`.
    pull = args.pull or (args.to.pop() if args.to[1:] else "")
    repo, number = _pull_request(pull.strip(), server)
    token = _token()
    try:
        other = inputs.repository(args.target_repository) if args.target_repository else ""
    except ValueError as error:
        raise BackportError(f"`--target-repository` {error}") from None
    config = Config(
        targets=TargetOptions(repository=other, allow_public=args.allow_public_target),
        picking=PickOptions(resolve=not args.no_resolve),
        templates=Templates(branch=args.branch_name),
        dry_run=args.dry_run,
    )
    asks = tuple(Ask(name, anew=True) for name in inputs.words(" ".join(args.to)))
    github = Sides(server, Repository(repo), (token, token), other)
    github.source.issues.also_ours.add(DEFAULT_TOKEN_LOGIN)
    request = on_number(number, asks, github.source, config, with_labels=not asks)
    if isinstance(request, Declined):
        raise request.reason
    with Workspace(server, repo, (token, token)) as workspace:
        report = run(request, workspace, github, config)
    outcomes = report.outcomes
    if not outcomes:
        raise next(iter(report.warnings), no_targets(request.source))
    for warning in report.warnings:
        print(f"backport: warning: {warning}", file=sys.stderr)
    status = OK if all(outcome.succeeded for outcome in outcomes) else CONFLICT
    text = for_terminal(outcomes, replace(report.view, status_only=False))
    data = {"source": f"{repo}#{number}", "targets": list(map(outcome_as_json, outcomes))}
    return Answer(ERROR if any(outcome.error for outcome in outcomes) else status, text, data)


def _pull_request(text: str, server: Server) -> tuple[str, int]:
    name = r"([\w.-]+/[\w.-]+)"
    host = re.escape(server.web.partition("://")[2])
    for form in (
        rf"{name}\s*#(\d+)",
        rf"(?:https?://)?(?:www\.)?{host}/{name}/pulls?/(\d+)(?:[/?#].*)?",
    ):
        if match := re.fullmatch(form, text, re.IGNORECASE | re.ASCII):
            return match[1], int(match[2])
    raise BackportError(
        f"{code(text)} is not a pull request on {server.web}."
        if text
        else "No pull request is named.",
        "Write `OWNER/REPO#123` or its URL. For another server, set `GITHUB_SERVER_URL`.",
    )


def _token() -> Token:
    for name in ("GH_TOKEN", "GITHUB_TOKEN"):
        if re.fullmatch(r"[!-~]+", value := os.environ.get(name, "").strip()):
            return Token(value, name)
    raise BackportError("There is no token.", "Set `GH_TOKEN` or `GITHUB_TOKEN`.")
