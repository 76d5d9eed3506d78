"""The flags of `pick`, `continue` and `abort`."""

import argparse

from backport.cli.answers import Answer, Commands
from backport.cli.flags import add_backport_flags, add_project_flags
from backport.model.errors import BackportError

_NO_VERIFY = "pass over your hooks, as `git commit` and `git push` would"
_SWITCHES = {
    "--outstanding": "take all that is missing, conflicted or waiting on the branch",
    "--skip-conflicts": "leave out each source that conflicts, instead of stopping",
    "--one-pr": "put all the sources in one backport, in the order in which they merged",
    "--with-prerequisites": "also carry the pull requests that a conflict is missing",
    "--draft": "open the pull requests as drafts",
    "--no-push": "only make the local branches",
    "--signoff": "add your Signed-off-by line",
    "--no-verify": _NO_VERIFY,
}


def add_to(commands: Commands) -> None:
    _add_pick(commands)
    _add_continue(commands)
    _add_abort(commands)


def _add_pick(commands: Commands) -> None:
    about = "backport in this clone, and stop at a conflict for you to fix"
    parser = commands.add_parser("pick", help=about, description=about)
    parser.add_argument(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="a merged pull request's number or address, or a commit (default: a checklist)",
    )
    add_backport_flags(parser)
    parser.add_argument("--worktree", metavar="DIR", help="work there, and leave this tree alone")
    parser.add_argument("--title", default="", metavar="TEXT", help="the pull request's title")
    parser.add_argument(
        "--exec",
        action="append",
        default=[],
        metavar="COMMAND",
        help="run this on each finished branch, and stop before the push if it fails",
    )
    for flag, meaning in _SWITCHES.items():
        parser.add_argument(flag, action="store_true", help=meaning)
    add_project_flags(parser)
    for verb in ("continue", "abort", "skip"):  # as git has them
        parser.add_argument(
            f"--{verb}", dest="meant", action="store_const", const=verb, help=argparse.SUPPRESS
        )
    parser.set_defaults(command=_pick)


def _pick(args: argparse.Namespace) -> Answer:
    from backport.cli.pick.commands import begin

    if args.meant:
        command = "continue --skip" if args.meant == "skip" else args.meant
        raise BackportError(f"`pick` has no `--{args.meant}`.", f"Run `backport {command}`.")
    return begin(args)


def _add_continue(commands: Commands) -> None:
    about = "check and commit your fix, go on, and open the pull request"
    parser = commands.add_parser("continue", help=about, description=about)
    parser.add_argument("--skip", action="store_true", help="leave out the source that stopped")
    parser.add_argument("--no-verify", action="store_true", help=_NO_VERIFY)
    parser.add_argument("--remote", metavar="NAME", help="push to this remote")
    parser.add_argument("--no-push", action="store_true", help="only finish the local branches")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(command=_continue)


def _continue(args: argparse.Namespace) -> Answer:
    from backport.cli.pick.commands import take_up

    return take_up(args)


def _add_abort(commands: Commands) -> None:
    about = "give up the backport that is under way, and put everything back"
    parser = commands.add_parser("abort", help=about, description=about)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(command=_abort)


def _abort(args: argparse.Namespace) -> Answer:
    from backport.cli.pick.abort import abort

    return abort()
