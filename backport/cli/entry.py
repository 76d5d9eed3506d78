"""The `backport` command."""

import argparse
import json
import logging
import os
import re
import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from backport import __version__
from backport.config import inputs
from backport.model.access import Server, Token
from backport.model.commits import Identity
from backport.model.containment import attempt
from backport.model.errors import BackportError
from backport.model.options import Options, PickOptions, TargetOptions, Templates
from backport.model.outcomes import Ask, Mode
from backport.model.picks import Applied, Resolved
from backport.model.pulls import DEFAULT_TOKEN_LOGIN, Repository
from backport.text.quoting import code
from backport.text.summaries import for_terminal, outcome_as_json, pick_as_json
from backport.text.target_rows import View

OK, CONFLICT, ERROR = 0, 1, 2
Answer = tuple[int, str, dict[str, Any]]  # exit code, for people, for programs


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="backport",
        description="Carry a change to release branches.",
        epilog="Exit codes: 0 success, 1 a conflict, 2 an error.",
    )
    parser.add_argument("--version", action="version", version=f"backport {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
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
    run.set_defaults(command=_run)
    about = "try one commit on a branch of this clone, changing no ref or file"
    attempt_ = commands.add_parser("try", help=about, description=about)
    attempt_.add_argument("commit", metavar="COMMIT", help="the commit to pick")
    attempt_.add_argument(
        "--onto", required=True, metavar="REF", help="the branch or commit to pick onto"
    )
    attempt_.set_defaults(command=_try)
    for command in (run, attempt_):
        command.add_argument("--no-resolve", action="store_true", help="propose no resolutions")
        command.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    progress = logging.getLogger("backport")
    progress.addHandler(logging.StreamHandler())
    progress.setLevel(logging.INFO if args.json and not sys.stderr.isatty() else logging.DEBUG)
    try:
        answer: Answer | BackportError = BackportError(
            "Git is not installed.", "Install 2.38 or later."
        )
        if shutil.which("git"):
            answer = attempt(lambda: args.command(args))
    except KeyboardInterrupt:
        return 130
    if isinstance(answer, BackportError):
        print(f"backport: {answer}", file=sys.stderr)
        answer = ERROR, "", {"error": str(answer)}
    status, text, data = answer
    if args.json or text:
        output = json.dumps(data) if args.json else text
        sys.stdout.buffer.write(f"{output}\n".encode(errors="replace"))
    return status


# Each command imports its own clients, which keeps `--help` quick and `try` free of the network.
def _try(args: argparse.Namespace) -> Answer:
    from backport.cli.try_command import try_commit
    from backport.git.clone import Clone

    clone = Clone(Path.cwd())
    (_, commit), (name, onto) = clone.find(args.commit.strip()), clone.find(args.onto.strip())
    options = PickOptions(resolve=not args.no_resolve)
    committer = Identity(clone.setting("user.name"), clone.setting("user.email"))
    if committer.name and committer.email:
        options = replace(options, committer=committer)
    with clone.open() as repo:
        outcome = try_commit(repo, commit, onto, name, options)
    text = for_terminal([outcome], View(Mode.OBSERVE))
    if isinstance(outcome.pick, Applied | Resolved):
        text += f"\n\nTo use the result:\n\n    git switch -c {outcome.branch} {outcome.pick.head}"
    return OK if outcome.succeeded else CONFLICT, text, pick_as_json(outcome)


def _run(args: argparse.Namespace) -> Answer:
    from backport.git.workspace import Workspace
    from backport.pipeline.sides import Context
    from backport.triggers.merges import no_targets, on_request

    server = Server.from_environment(os.environ)
    # Written last, the pull request is taken for one more branch of `--to`.
    pull = args.pull or (args.to.pop() if args.to[1:] else "")
    repo, number = _pull_request(pull.strip(), server)
    token = _token()
    try:
        other = inputs.repository(args.target_repository) if args.target_repository else ""
    except ValueError as error:
        raise BackportError(f"`--target-repository` {error}") from None
    options = Options(
        targets=TargetOptions(repository=other, allow_public=args.allow_public_target),
        picking=PickOptions(resolve=not args.no_resolve),
        templates=Templates(branch=args.branch_name),
        dry_run=args.dry_run,
    )
    asks = tuple(Ask(name, anew=True) for name in inputs.words(" ".join(args.to)))
    with Workspace(server, repo, token) as workspace:
        ctx = Context(server, Repository(repo), (token, token), options, workspace)
        ctx.github.issues.also_ours.add(DEFAULT_TOKEN_LOGIN)
        report = on_request(ctx, number, asks, with_labels=not asks)
    outcomes = report.outcomes
    if not outcomes:
        raise next(iter(report.warnings), no_targets(report.source))
    for warning in report.warnings:
        print(f"backport: warning: {warning}", file=sys.stderr)
    status = OK if all(outcome.succeeded for outcome in outcomes) else CONFLICT
    text = for_terminal(outcomes, ctx.view(report.source, report.mode, status_only=False))
    data = {"source": f"{repo}#{number}", "targets": list(map(outcome_as_json, outcomes))}
    return ERROR if any(outcome.error for outcome in outcomes) else status, text, data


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
