"""A release branch has moved: retry what may now apply, and refresh what no longer merges."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from backport.git.repository import Repo
from backport.git.workspace import Workspace
from backport.github.client import GitHub
from backport.model.markers import REPORT, Stamp, read_stamp
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Request
from backport.model.states import State
from backport.pipeline.containment import attempt
from backport.pipeline.open_backports import clashing_paths
from backport.pipeline.watching import watch
from backport.text import report_comment
from backport.text.report_comment import Section
from backport.triggers.asking import look_again

MAX_OPEN = 300
LATEST_COMMENTS = 100
_HISTORY_DEPTH = 64


def on_move(branch: str, workspace: Workspace, github: GitHub, config: Config) -> Iterator[Request]:
    """With nothing open and nothing failed, this takes two calls and no fetch."""
    listed = islice(
        github.pulls.search(state="open", base=branch, sort="created", direction="asc"), MAX_OPEN
    )
    backports = {
        stamp.source_number: (pull, stamp)
        for pull in listed
        if not pull.from_fork and (stamp := read_stamp(pull.body))
        if stamp.is_from(github.repo.name, github.repo.name)
    }
    rows = _latest_rows(branch, github)
    unfinished = {number for number, row in rows.items() if row.failed or row.status == State.STALE}
    if not (backports or unfinished) or (tip := workspace.heads(github.repo).get(branch)) is None:
        return
    repo = workspace.repo
    heads = [pull.head_sha for pull, _ in backports.values()]
    repo.target.fetch_commits([tip, *heads], _HISTORY_DEPTH if heads else 1)

    def is_due(number: int) -> bool:
        row, backport = rows.get(number), backports.get(number)
        if row and backport and not backport[1].head.startswith(row.head):
            return True  # it was refreshed, and its report was not
        if row and row.digest:
            may_be_mended = backport is not None and _was_pushed_to(*backport)
            return may_be_mended or watch(row.paths, tip, repo).digest != row.digest
        return number in unfinished or (
            backport is not None and _needs_a_look(*backport, tip, repo)
        )

    # Those that are due whatever the branch does come last, so that they cannot starve the others.
    always = {number for number in unfinished if not rows[number].digest}
    for number in sorted({*unfinished, *backports}, key=lambda n: (n in always, n)):
        due = attempt(partial(is_due, number))  # after an error, the main job looks, and reports
        if due and (source := github.pulls.find(number)) and source.state == "merged":
            yield look_again(source, [branch], github, config, publishes=True)


def _latest_rows(branch: str, github: GitHub) -> dict[int, Section]:
    """Our latest reports serve as an index. A prerequisite's own notes lead to the older ones."""
    rows = {}
    for comment in github.issues.latest_comments(LATEST_COMMENTS):
        for row in report_comment.parse(comment.body) if comment.body.startswith(REPORT) else ():
            is_here = row.target == branch and github.repo.is_named(row.repo)
            is_live = row.failed or row.state == "open"
            if is_here and is_live and github.issues.ours_among([comment], REPORT):
                rows[comment.number] = row
    return rows


def _needs_a_look(backport: PullRequest, stamp: Stamp, tip: str, repo: Repo) -> bool:
    if stamp.onto == tip:
        return False
    if stamp.kind == "conflicts" or clashing_paths(backport, tip, repo):
        return True
    # A refresh was cut short if the branch starts from the tip and the marker does not say so.
    own = repo.commits_between(repo.target, tip, backport.head_sha)
    return bool(own) and own[0].parents == (tip,) and _was_pushed_to(backport, stamp)


def _was_pushed_to(backport: PullRequest, stamp: Stamp) -> bool:
    return backport.head_sha != stamp.head
