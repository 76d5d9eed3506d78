"""The flags that say which project a command is about. Light to import, for `--help`."""

import argparse


def add_project_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--repo", metavar="OWNER/NAME", help="the project (default: found among the remotes)"
    )
    parser.add_argument("--remote", metavar="NAME", help="the project's remote, or your fork's")
    add_workflow_flag(parser)


def add_workflow_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workflow", metavar="FILE", help="take the settings from this workflow")
