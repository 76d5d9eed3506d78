"""`backport missing`: the changes on one branch that another lacks."""

import argparse
import logging
from typing import Any

from backport.cli.answers import ERROR, OK, Answer, Commands, Grid, Shown
from backport.cli.list_flags import add_list_flags, add_since_flag, time_of
from backport.model.release_lists import Lack
from backport.text import change_lists
from backport.text.findings import copy_as_json

log = logging.getLogger(__name__)


def add_to(commands: Commands) -> None:
    about = "list the changes on one branch that another lacks"
    parser = commands.add_parser("missing", help=about, description=about)
    parser.add_argument(
        "--from", dest="source", required=True, metavar="A", help="the branch that has them"
    )
    parser.add_argument("--to", required=True, metavar="B", help="the branch that may lack them")
    add_since_flag(parser)
    add_list_flags(parser)
    parser.set_defaults(command=_missing)


def _missing(args: argparse.Namespace) -> Answer:
    from backport.audit.missing import find_missing
    from backport.cli.histories import CUT_SHORT, needs_fetching, open_history
    from backport.cli.project import find_project

    source, target, since = args.source.strip(), args.to.strip(), args.since.strip()
    time = time_of(since)
    names = [source, target, *([since] if since and time is None else [])]
    project = find_project(args, online=False)
    if fetch := needs_fetching(project, bool(args.repo)):
        project = find_project(args)
    with open_history(project, names, fetch) as opened:
        ours, theirs, *after = opened.commits
        lacks = find_missing(
            opened.repo, ours, theirs, trunk=opened.trunk, after=after, since=time or 0
        )
    data: dict[str, Any] = {
        "missing": [_as_json(lack) for lack in lacks.missing],
        "probably": [_as_json(lack) for lack in lacks.probably],
    }
    sections = change_lists.lack_sections(
        source, target, since, lacks.missing, lacks.probably, lacks.complete
    )
    if not lacks.complete:
        log.warning("%s", CUT_SHORT)
        data["error"] = CUT_SHORT
    status = OK if lacks.complete else ERROR
    if args.markdown:
        return Answer(status, change_lists.lacks_in_markdown(sections), data)
    shown: list[Shown] = []
    for sentence, listed in sections:
        shown += [sentence, *([Grid(*change_lists.lack_table(listed))] if listed else [])]
    return Answer(status, shown, data)


def _as_json(lack: Lack) -> dict[str, Any]:
    data: dict[str, Any] = {"commit": lack.commit, "subject": lack.subject, "pull": lack.pull}
    known = {"copy": copy_as_json(lack.finding.copy), "reverted_by": lack.finding.reverted_by}
    return data | {key: value for key, value in known.items() if value}
