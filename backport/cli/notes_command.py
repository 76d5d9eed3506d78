"""`backport notes`: what a release holds, credited to the original pull requests."""

import argparse
import logging
import re
from typing import TYPE_CHECKING, Any

from backport.cli.answers import ERROR, OK, Answer, Commands, Grid, Shown
from backport.cli.list_flags import add_list_flags
from backport.model.errors import BackportError
from backport.text import change_lists
from backport.text.quoting import code

if TYPE_CHECKING:
    from backport.cli.project import Project

log = logging.getLogger(__name__)


def add_to(commands: Commands) -> None:
    about = "list what a release holds, crediting the original pull requests"
    parser = commands.add_parser("notes", help=about, description=about)
    parser.add_argument("range", metavar="FROM..TO", help="such as v1.4.0..1.x")
    parser.add_argument(
        "--offline", action="store_true", help="do not ask GitHub, even with a token"
    )
    add_list_flags(parser)
    parser.set_defaults(command=_notes)


def _notes(args: argparse.Namespace) -> Answer:
    from backport.arrivals.branch import Branch
    from backport.audit.notes import by_pull_request, credits_in
    from backport.cli.histories import CUT_SHORT, open_history

    start, end = _ends(args.range)
    project, fetch = _project(args)
    with open_history(project, [end, start], fetch) as opened:
        release = Branch(opened.repo, opened.commits[0], opened.commits[1:])
        credits = credits_in(release, opened.trunk)
        # With only the start cut short, the range would hold commits that the start has too.
        complete = (
            not release.cut_short and opened.repo.history.between(*opened.commits[::-1]) is not None
        )
    if project.token and project.repo.name:
        from backport.audit.notes_from_github import with_pull_requests
        from backport.github.client import GitHub

        pulls = GitHub(project.server, project.token, project.repo).pulls
        try:
            credits = with_pull_requests(credits, release, pulls)
        except BackportError as error:
            _warn_git_only(error)
    credits = by_pull_request(credits)
    data: dict[str, Any] = {
        "changes": [
            {
                "commit": each.commit,
                "subject": each.subject,
                "pull": each.pull,
                "author": each.author,
            }
            for each in credits
        ]
    }
    if not complete:
        log.warning("%s", CUT_SHORT)
        data["error"] = CUT_SHORT
    status = OK if complete else ERROR
    sentence = change_lists.release_sentence(start, end, len(credits), complete)
    if args.markdown:
        return Answer(status, change_lists.notes_in_markdown(sentence, credits), data)
    table: list[Shown] = [Grid(*change_lists.notes_table(credits))] if credits else []
    return Answer(status, [sentence, *table], data)


def _ends(typed: str) -> tuple[str, str]:
    """Three dots, as in GitHub's links, mean the same as two."""
    start, *rest = (name.strip() for name in re.split(r"\.{2,3}", typed))
    if not start or len(rest) != 1:
        raise BackportError(f"{code(typed)} is not a range.", "Write it as `v1.4.0..1.x`.")
    return start, rest[0] or "HEAD"


def _project(args: argparse.Namespace) -> tuple["Project", bool]:
    """And whether its history has to be fetched. In a clone, GitHub is not needed."""
    from backport.cli.histories import needs_fetching
    from backport.cli.project import find_project

    project = find_project(args, online=False)
    fetch = needs_fetching(project, bool(args.repo))
    if fetch and args.offline:
        raise BackportError("`--offline` needs a clone of the repository.", "Run it inside one.")
    if args.offline or not project.repo.name:
        return project, False
    try:
        return find_project(args), fetch
    except BackportError as error:
        if fetch:
            raise
        _warn_git_only(error)
        return project, False


def _warn_git_only(error: BackportError) -> None:
    log.warning("%s Titles and authors are as git has them.", error.cause)
