"""`backport pick`: a backport in the person's own clone, stopping where it needs them."""

import argparse

from backport.cli.answers import Answer, Commands
from backport.cli.model_flags import add_model_flags
from backport.cli.project_flags import add_project_flags
from backport.model.errors import BackportError

_SWITCHES = {
    "--one-pr": "put all the sources in one backport, in the order in which they merged",
    "--with-prerequisites": "also carry the pull requests that a conflict is missing",
    "--draft": "open the pull requests as drafts",
    "--dry-run": "report, and change nothing",
    "--no-push": "only make the local branches",
    "--no-resolve": "propose no resolutions",
    "--signoff": "add your Signed-off-by line",
    "--allow-public-target": "even from a private repository to a public one",
    "--json": "print one JSON object",
}


def add_to(commands: Commands) -> None:
    about = "backport in this clone, and stop at a conflict for you to fix"
    parser = commands.add_parser("pick", help=about, description=about)
    parser.add_argument(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="a merged pull request's number or address, or a commit",
    )
    parser.add_argument(
        "--to",
        action="extend",
        nargs="+",
        default=[],
        metavar="BRANCH",
        help="where to (default: the branches that the labels name)",
    )
    parser.add_argument("--worktree", metavar="DIR", help="work there, and leave this tree alone")
    for flag, meaning in _SWITCHES.items():
        parser.add_argument(flag, action="store_true", help=meaning)
    add_project_flags(parser)
    parser.add_argument("--branch-name", metavar="TEMPLATE", help="in place of the workflow's")
    parser.add_argument(
        "--target-repository", default="", metavar="OWNER/REPO", help="send the backports there"
    )
    add_model_flags(parser)
    for verb in ("continue", "abort"):  # as git has them
        parser.add_argument(
            f"--{verb}", dest="meant", action="store_const", const=verb, help=argparse.SUPPRESS
        )
    parser.set_defaults(command=_pick)


def _pick(args: argparse.Namespace) -> Answer:
    from backport.cli.pick_flow.beginning import begin

    if args.meant:
        raise BackportError(f"`pick` has no `--{args.meant}`.", f"Run `backport {args.meant}`.")
    return begin(args)
