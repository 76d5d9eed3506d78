"""Gives a source its state on a branch, from its arrival and from what our last pick found."""

from dataclasses import replace

from backport.audit.many_arrivals import Arrivals, Wanted
from backport.audit.pull_index import PullIndex
from backport.git.repository import Repo
from backport.model.audits import AuditRow
from backport.model.markers import read_stamp
from backport.model.states import State
from backport.pipeline.watching import watch
from backport.text.report_comment import Section


def row_of(wanted: Wanted, arrivals: Arrivals, index: PullIndex, tip: str, repo: Repo) -> AuditRow:
    """The audit picks nothing, so it knows of a conflict only from the source's report."""
    arrival, section = arrivals.found[wanted], wanted.section
    backport = arrival.backport
    row = AuditRow(wanted.source, arrival.state, arrival, backport.number if backport else None)
    if arrival.state is State.OPEN and backport:
        stamp = read_stamp(backport.body)
        is_untouched = stamp and stamp.head == backport.head_sha
        if stamp and stamp.kind == "conflicts" and (is_untouched or (section and section.failed)):
            return replace(row, state=State.CONFLICTED)
        if backport not in arrivals.stale:
            return row
        if not arrival.ours:  # we never push to another's
            return replace(row, state=State.STALE)
        tried = section if section and section.status == State.STALE else None
        return _after_a_try(replace(row, state=State.STALE), tried, tip, repo)
    if arrival.state is not State.MISSING or wanted.verdict or wanted.is_only_listed:
        return row
    if section is None or not section.failed:
        return replace(row, retry="due")
    if section.status == State.WAITING:
        awaited = index.by_number.get(section.awaits or 0)
        if awaited and awaited.state == "open":
            return replace(row, state=State.WAITING, awaits=awaited.number)
        return replace(row, retry="due")
    # The first release's rows have no status, and tell a conflict only by their words.
    if section.status == State.CONFLICTED or (not section.status and "❌ Conflicts" in section.row):
        row = replace(row, state=State.CONFLICTED)
    return _after_a_try(row, section, tip, repo)


def _after_a_try(row: AuditRow, tried: Section | None, tip: str, repo: Repo) -> AuditRow:
    """A conflict stays for as long as the branch's side of it does."""
    if tried and not tried.digest:
        return replace(row, retry="doubtful")
    has_moved = tried is None or watch(tried.paths, tip, repo).digest != tried.digest
    return replace(row, retry="due" if has_moved else "no")
