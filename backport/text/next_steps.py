"""What an audit's row rests on, and the easiest next step for it."""

from typing import assert_never

from backport.model.audits import Audit
from backport.model.evidence import Evidence
from backport.model.pairs import Standing, State, Via
from backport.text.arrival_notes import file_list
from backport.text.findings import reason_for
from backport.text.quoting import code, shell


def backport_or_evidence(row: Standing, audit: Audit) -> str:
    finding, verdict = row.facts.finding, row.wish.verdict
    copy, at = finding.copy, f"{audit.target_prefix}@" if audit.target_prefix else ""
    if row.state is State.SKIPPED and verdict:
        if verdict.via is Via.SETTING:
            return "not in `supported_branches`"
        who, why = (
            (code(verdict.by), verdict.reason) if verdict.by else ("the label", verdict.label)
        )
        return f"by {who}" + (f": {code(why, 80)}" if why else "")
    if row.state is State.REVERTED and finding.reverted_by:
        return f"by {at}{finding.reverted_by[:10]}"
    if row.backport and row.state is not State.PROBABLY_ARRIVED:
        return f"{audit.target_prefix}#{row.backport.pull.number}"
    if row.state is State.ARRIVED and verdict and not finding.arrived:
        return f"{code(verdict.by)} says that it is done"
    if copy and copy.evidence is Evidence.CHANGES_NOTHING:
        return "the branch's files hold the change"
    return f"{at}{copy.commit[:10]}: {reason_for(copy)}" if copy else ""


def next_step(row: Standing, branch: str, audit: Audit) -> str:
    number, facts, copy = row.source.number, row.facts, row.facts.finding.copy
    backport = f"{audit.target_prefix}#{row.backport.pull.number}" if row.backport else ""
    pick = code(f"backport pick {number} --to {shell(branch)}")
    ask, done, skip = (code(f"/backport {word}{branch}") for word in ("", "done ", "skip "))
    base = code(row.source.lands_on)
    if row.is_outstanding and facts.has_left_its_base:
        merge = str(row.source.merge_commit)[:10]
        return f"{base} no longer has {merge}, which merged it. To drop it, comment {skip}."
    if row.is_outstanding and facts.source_reverted_by:
        return f"{base} reverted it in {facts.source_reverted_by[:10]}. To drop it, comment {skip}."
    match row.state:
        case State.ARRIVED | State.SKIPPED:
            return ""
        case State.PROBABLY_ARRIVED if copy and copy.left_out:
            return (
                f"It lacks the edits to {file_list(copy.left_out)}. Run {pick}, or comment {done}."
            )
        case State.PROBABLY_ARRIVED:
            return f"Check that commit, then comment {done}."
        case State.OPEN:
            return f"Review and merge {backport}."
        case State.STALE if row.ours and (row.attempt is None or row.attempt.retry == "due"):
            return f"Comment `/backport` on {backport} to refresh it."
        case State.STALE:
            return f"Merge {code(branch)} into {backport}."
        case State.WAITING:
            return f"Merge {audit.target_prefix}#{row.awaits} first."
        case State.CONFLICTED:
            return f"Run {pick}."
        case State.CLOSED | State.REVERTED:
            return f"Comment {ask} to ask again, or {skip}."
        case State.MISSING:
            return f"Comment {ask}, or run {pick}."
        case _:
            assert_never(row.state)
