"""`backport continue`: goes on from where `backport pick` stopped."""

import argparse

from backport.cli.answers import Answer, Commands


def add_to(commands: Commands) -> None:
    about = "check and commit your fix, go on, and open the pull request"
    parser = commands.add_parser("continue", help=about, description=about)
    parser.add_argument("--remote", metavar="NAME", help="push to this remote")
    parser.add_argument("--no-push", action="store_true", help="only finish the local branches")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(command=_continue)


def _continue(args: argparse.Namespace) -> Answer:
    from backport.cli.pick.going_on import take_up

    return take_up(args)
