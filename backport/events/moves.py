"""A branch has moved: retry what may now apply, and refresh what no longer merges."""

import logging
from collections.abc import Iterable, Mapping
from itertools import islice

from backport.events.queue import Queue
from backport.github.client import GitHub, Sides
from backport.model.events import PushEvent
from backport.model.github import PullRequest
from backport.model.markers import DRAFT_KINDS, REPORT
from backport.model.pairs import Purpose, Row, State, Visit
from backport.pairs.evidence import has_moved
from backport.pairs.heads import Heads, OpenHead, file_names, read_open_heads
from backport.text import report

log = logging.getLogger(__name__)
MAX_OPEN = 300
LATEST_COMMENTS = 1000
NEXT_TO_REFRESH = 2  # each merge would make the others conflict again


def on_move(branch: str, queue: Queue) -> None:
    """With nothing open and nothing failed, this takes no fetch."""
    workspace, github = queue.clients.workspace, queue.clients.github.source
    backports = dict(_our_open(queue.clients.github, base=branch))
    rows = _latest_rows(branch, github)
    unfinished = {n for n, row in rows.items() if row.failed or row.status is State.STALE}
    if not (backports or unfinished) or (tip := queue.clients.heads().get(branch)) is None:
        return
    repo = workspace.repo
    heads = read_open_heads(set(backports.values()), branch, tip, repo)
    repo.target.fetch_commits([tip], 1)

    def is_due(number: int) -> bool:
        row, pull = rows.get(number), backports.get(number)
        if row and pull and not pull.head_sha.startswith(row.head):
            return True  # it was refreshed or pushed to, and its row does not say so
        if row and row.watch and not row.is_queued:
            return has_moved(row.watch, tip, repo)
        head = heads.get(pull) if pull else None
        return number in unfinished or bool(pull and head and _needs_a_look(pull, head))

    # Those that are due whatever the branch does come last, so that they cannot starve the others.
    always = {number for number in unfinished if not rows[number].watch}
    due = sorted(filter(is_due, {*unfinished, *backports}), key=lambda n: (n in always, n))
    unwanted = {n for n, row in rows.items() if row.status in (State.SKIPPED, State.ARRIVED)}
    clashing = {
        n: pull
        for n in due
        if n not in unwanted  # it is never refreshed, so it would keep its turn for good
        if (pull := backports.get(n)) and pull in heads and heads[pull].clashes_in
    }
    queued = later_in_turn(clashing)
    for number in sorted(due, key=queued.__contains__):
        if number in queued and number in rows and rows[number].is_queued:
            continue
        purpose = Purpose.QUEUE if number in queued else Purpose.FOLLOW_UP
        if not queue.follow(Visit(number, purpose, (branch,))):
            return


def later_in_turn(clashing: Mapping[int, PullRequest]) -> set[int]:
    """Of the sources whose backports no longer merge into one branch, those that must wait."""
    ours = [
        number
        for number, pull in clashing.items()
        if pull.stamp
        and pull.stamp.kind not in ("conflicts", "by-hand")
        and not pull.has_left_our_head
    ]
    ours.sort(
        key=lambda number: (
            not clashing[number].auto_merge,
            _is_kept_back(clashing[number]),
            number,
        )
    )
    return set(ours[NEXT_TO_REFRESH:])


def _is_kept_back(pull: PullRequest) -> bool:
    """A draft of ours only awaits a review, as all the others do."""
    return pull.draft and pull.stamp is not None and pull.stamp.kind not in DRAFT_KINDS


def _our_open(github: Sides, **query: str) -> Iterable[tuple[int, PullRequest]]:
    """Each with the number of its source."""
    listed = github.target.pulls.search(state="open", sort="created", direction="asc", **query)
    for pull in islice(listed, MAX_OPEN):
        if (
            not pull.from_fork
            and pull.stamp
            and pull.stamp.is_from(github.source.repo.name, github.target_name)
        ):
            yield pull.stamp.source_number, pull


def _latest_rows(branch: str, github: GitHub) -> dict[int, Row]:
    """Our latest reports serve as an index. A prerequisite's own notes lead to the older ones."""
    rows, comments = {}, github.issues.latest_comments(LATEST_COMMENTS)
    if len(comments) == LATEST_COMMENTS:
        log.info(
            "A conflict older than the last %d comments is left to the catch-up.", len(comments)
        )
    for comment in comments:
        for row in report.parse(comment.body) if comment.body.startswith(REPORT) else ():
            is_here = row.target.branch == branch and github.repo.is_named(row.target.repo)
            if (
                is_here
                and (row.failed or row.is_open)
                and github.issues.ours_among([comment], REPORT)
            ):
                rows[comment.number] = row
    return rows


def _needs_a_look(backport: PullRequest, head: OpenHead) -> bool:
    is_cut_short = backport.has_left_our_head and not head.is_pushed_to  # a refresh was
    has_markers = backport.stamp is not None and backport.stamp.kind == "conflicts"
    may_double = backport.auto_merge and head.is_overtaken  # a copy need not name its source
    return bool(head.clashes_in) or has_markers or is_cut_short or may_double


def on_push_to_a_base(push: PushEvent, queue: Queue) -> None:
    """A change may be backed out with no word of it, so we go by the files that a push touches."""
    workspace, github = queue.clients.workspace, queue.clients.github
    merging = [(source, pull) for source, pull in _our_open(github) if pull.auto_merge]
    if not merging:
        return
    repo, heads = workspace.repo, queue.clients.heads()
    repo.source.fetch_commits([push.before, push.after], 1)
    pushed = file_names(repo.objects.edits(*map(repo.objects.tree, (push.before, push.after))))
    for base in dict.fromkeys(pull.base for _, pull in merging if pull.base in heads):
        own = Heads(repo, heads[base], [pull for _, pull in merging if pull.base == base])
        for source, pull in merging:
            if pull.base == base and pushed & own.files(pull):
                queue.follow(Visit(source, branches=(base,)))
