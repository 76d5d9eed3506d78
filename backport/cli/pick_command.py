"""`backport pick`: a backport in the person's own clone, stopping where it needs them."""

import argparse

from backport.cli.answers import Answer, Commands
from backport.cli.backport_flags import add_backport_flags
from backport.cli.project_flags import add_project_flags
from backport.model.errors import BackportError

_SWITCHES = {
    "--one-pr": "put all the sources in one backport, in the order in which they merged",
    "--with-prerequisites": "also carry the pull requests that a conflict is missing",
    "--draft": "open the pull requests as drafts",
    "--no-push": "only make the local branches",
    "--signoff": "add your Signed-off-by line",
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
    add_backport_flags(parser)
    parser.add_argument("--worktree", metavar="DIR", help="work there, and leave this tree alone")
    for flag, meaning in _SWITCHES.items():
        parser.add_argument(flag, action="store_true", help=meaning)
    add_project_flags(parser)
    for verb in ("continue", "abort"):  # as git has them
        parser.add_argument(
            f"--{verb}", dest="meant", action="store_const", const=verb, help=argparse.SUPPRESS
        )
    parser.set_defaults(command=_pick)


def _pick(args: argparse.Namespace) -> Answer:
    from backport.cli.pick.beginning import begin

    if args.meant:
        raise BackportError(f"`pick` has no `--{args.meant}`.", f"Run `backport {args.meant}`.")
    return begin(args)
