"""The flags that several commands share. Light to import, for `--help`."""

import argparse
import os
import re
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from backport.cli.credentials import TOKEN_VARIABLES
from backport.config.access import SettingNames, read_model_service
from backport.formats.quoting import code
from backport.model.errors import BackportError
from backport.model.github import Token
from backport.model.options import ModelService

if TYPE_CHECKING:
    from backport.cli.pick.journal import Choices

# The key has no flag, because other users of the machine can read a command's arguments.
_NAMES = SettingNames("--resolver-url", "--resolver-model", "BACKPORT_RESOLVER_KEY")


def add_model_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        _NAMES.url,
        default="",
        metavar="URL",
        help="send the conflicts that nothing else resolves to this chat completions API",
    )
    parser.add_argument(
        _NAMES.model,
        default="",
        metavar="NAME",
        help=f"the model to ask there (its key is read from {_NAMES.key})",
    )


def model_service(
    flags: "argparse.Namespace | Choices", in_use: Token | None = None
) -> ModelService | None:
    """GitHub's token that is `in_use` may have come from `gh`, and so be in no variable."""
    key = os.environ.get(_NAMES.key, "")
    tokens = [os.environ.get(name, "").strip() for name in TOKEN_VARIABLES]
    tokens += [in_use.value] if in_use else []
    return read_model_service(flags.resolver_url, flags.resolver_model, key, tokens, _NAMES)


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


def add_project_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--repo", metavar="OWNER/NAME", help="the project (default: found among the remotes)"
    )
    parser.add_argument("--remote", metavar="NAME", help="the project's remote, or your fork's")
    add_workflow_flag(parser)


def add_workflow_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workflow", metavar="FILE", help="take the settings from this workflow")


def add_list_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--repo", metavar="OWNER/NAME", help="the project (default: this clone's)")
    parser.add_argument("--remote", metavar="NAME", help="the project's remote")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print one JSON object")
    formats.add_argument("--markdown", action="store_true", help="print Markdown")


def add_since_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--since", default="", metavar="REF|DATE", help="only changes after a ref, or YYYY-MM-DD"
    )


def time_of(since: str) -> int | None:
    """None if it is not written as a date. Without a zone, it is in UTC."""
    if not re.match(r"\d{4}-\d\d?-\d\d?(?:$|[T ]\d)", since):
        return None
    try:
        moment = datetime.fromisoformat(since)
    except ValueError:
        raise BackportError(f"{code(since)} is not a date.", "Write it as YYYY-MM-DD.") from None
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
