"""The flags of both commands that make backports, `pick` and `run`."""

import argparse

from backport.cli.model_flags import add_model_flags


def add_backport_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--to",
        action="extend",
        nargs="+",
        default=[],
        metavar="BRANCH",
        help="where to (default: the branches that the labels name)",
    )
    add("--dry-run", action="store_true", help="report, and change nothing")
    add("--json", action="store_true", help="print one JSON object")
    add("--branch-name", metavar="TEMPLATE", help="how to name the backport's branch")
    add("--target-repository", default="", metavar="OWNER/REPO", help="send the backports there")
    add(
        "--allow-public-target",
        action="store_true",
        help="even from a private repository to a public one",
    )
    add("--no-resolve", action="store_true", help="propose no resolutions")
    add_model_flags(parser)
