"""The flags of the commands that print a list of changes."""

import argparse
import re
from datetime import UTC, datetime

from backport.model.errors import BackportError
from backport.text.quoting import code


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
