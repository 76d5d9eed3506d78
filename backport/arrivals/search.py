"""Asks about changes, fetching no more history than the answer needs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import chain

from backport.arrivals.branch import Branch, authored_at
from backport.arrivals.judge import Hearing, judge
from backport.arrivals.leads import Question
from backport.arrivals.patches import Contents
from backport.arrivals.wholeness import Wholeness
from backport.formats.claims import claims_of_message
from backport.git.repo import Repo
from backport.model.commits import Copy, Finding, Landed
from backport.model.errors import BackportError

MAX_DEPTH = 4096
_HEAD_DEPTHS = (64, 512)
# A squash gives a change a new date, so in a clone, where it costs no download, we look further.
_EARLIER_SECONDS = 90 * 24 * 3600


def fetch_recent(repo: Repo, landed: Landed, tips: Sequence[str]) -> None:
    """One fetch for several targets. If it fails, `find_arrival` tries again and says so."""
    exclude = _base([Question(landed)])
    with suppress(BackportError):
        repo.fetch_since(repo.target, tips, _written_at(repo, landed), exclude, MAX_DEPTH)


def find_arrival(
    repo: Repo, landed: Landed, tip: str, *, pull: int | None, vouched: Sequence[Copy] = ()
) -> Finding:
    return find_arrivals(repo, [Question(landed, pull, vouched)], tip)[0]


def find_arrivals(
    repo: Repo, questions: Sequence[Question], tip: str, since: int | None = None
) -> list[Finding]:
    """Whether the branch at `tip` has each change. A failure comes back as a finding's doubt.

    The search goes back to when the changes were written, or to `since` if that is earlier.
    """
    try:
        return _in_history(repo, questions, tip, since) if questions else []
    except BackportError as error:
        doubt = f"Could not check whether the change is there. {error.cause}"
        return [Finding(doubt=doubt)] * len(questions)


def find_source_reverts(repo: Repo, questions: Sequence[Question], tip: str) -> list[Finding]:
    """Whether their own base, now at `tip`, has taken each change back, in words or by hand."""
    older = [question for question in questions if question.landed.whole.tip != tip]
    if not older:
        return [Finding()] * len(questions)
    at_home = copy(repo)
    at_home.target = repo.source
    since = min(change.commit.time for each in older for change in each.landed.changes)
    try:
        complete = repo.fetch_since(repo.source, [tip], since, _base(older), MAX_DEPTH)
        findings = judge(Branch(at_home, tip, _base(older), since), questions, read_tip=False)
    except BackportError as error:
        doubt = f"Could not check whether this change has since been reverted. {error.cause}"
        return [Finding(doubt=doubt)] * len(questions)
    doubt = "" if complete else "Its base's older commits were not searched for a revert."
    return [replace(each, copy=None, doubt="" if each.copy else doubt) for each in findings]


def find_in_heads(
    repo: Repo, asked: Mapping[str, Sequence[Question]], tip: str
) -> dict[str, list[Copy | None]]:
    """For each pull request's head, the changes' copies among its own commits, beyond `tip`."""
    unsettled = list(asked)
    for depth in _HEAD_DEPTHS:
        if unsettled:
            repo.target.fetch_commits([tip, *unsettled], depth)
            unsettled = [head for head in unsettled if repo.history.between(tip, head) is None]
    contents = Contents(repo)
    hearings = {
        head: Hearing(questions, False, Wholeness(Branch(repo, head, [tip]), contents))
        for head, questions in asked.items()
    }
    blobs = [hearing.blobs() for hearing in hearings.values()]
    repo.need_blobs(chain(*(each[0] for each in blobs)), chain(*(each[1] for each in blobs)))
    # Without the point where a head forked, the copy may be an old commit of the target's.
    return {
        head: [
            each.copy and replace(each.copy, certain=each.arrived and head not in unsettled)
            for each in hearing.findings()
        ]
        for head, hearing in hearings.items()
    }


def _in_history(
    repo: Repo, questions: Sequence[Question], tip: str, since: int | None
) -> list[Finding]:
    objects, exclude = repo.objects, _base(questions)
    written = min(_written_at(repo, question.landed) for question in questions)
    since = written if since is None else min(since, written)
    complete = repo.fetch_since(repo.target, [tip], since, exclude, MAX_DEPTH)
    if vouched := {each.commit for question in questions for each in question.vouched}:
        repo.target.fetch_commits(objects.missing(vouched), 1)
        known = vouched - objects.missing(vouched)
        since = min([since, *(objects.commit(oid).time for oid in known)])
        complete = repo.fetch_since(repo.target, [tip], since, exclude, MAX_DEPTH)
    if not repo.downloads:
        since -= _EARLIER_SECONDS
    findings = judge(Branch(repo, tip, exclude, since), questions)
    if repo.downloads:
        doubt = f"Only the branch's last {MAX_DEPTH:,} commits were searched for this change."
    else:
        doubt = "This clone is shallow, so the branch's older commits were not searched."
    return [each if complete or each.arrived else replace(each, doubt=doubt) for each in findings]


def _base(questions: Sequence[Question]) -> list[str]:
    """What the source's branch had before a change cannot be its copy, but may be another's."""
    bases = {question.landed.whole.base for question in questions}
    return [base for base in bases if base and len(bases) == 1]


def _written_at(repo: Repo, landed: Landed) -> int:
    """No copy is older than the change's first commit, or than what that was picked from."""
    objects = repo.objects
    commits = [change.commit for change in (landed.whole, *landed.changes)]
    named = {oid for commit in commits for oid in claims_of_message(commit.message).picked}
    earlier = {oid for oid in named | landed.originals if len(oid) == len(commits[0].id)}
    commits += map(objects.commit, earlier - objects.missing(earlier))
    return min(map(authored_at, commits))
