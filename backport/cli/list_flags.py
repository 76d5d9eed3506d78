"""The flags of the commands that print a list of changes."""

import argparse


def add_list_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--repo", metavar="OWNER/NAME", help="the project (default: this clone's)")
    parser.add_argument("--remote", metavar="NAME", help="the project's remote")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print one JSON object")
    formats.add_argument("--markdown", action="store_true", help="print Markdown")
