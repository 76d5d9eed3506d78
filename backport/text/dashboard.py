"""An audit in Markdown: counts, a row for each outstanding pull request, and the next steps."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from backport.formats.quoting import change_name, clip, code, count, inert, limited_codes
from backport.model.commits import Evidence
from backport.model.outcomes import Audit, BranchAudit
from backport.model.pairs import Standing, State, Via
from backport.text.blocks import Block, Folded, Heading, bullets, markdown, table
from backport.text.findings import reason_for
from backport.text.lists import HOW_TO_ANSWER, why_suggested
from backport.text.recipes import pick_line

_SIGNS = {
    State.ARRIVED: "✅",
    State.PROBABLY_ARRIVED: "❔",
    State.OPEN: "👀",
    State.STALE: "⚠️",
    State.WAITING: "⏳",
    State.CONFLICTED: "❌",
    State.CLOSED: "⏹️",
    State.REVERTED: "↩️",
    State.SKIPPED: "⏭️",
    State.MISSING: "🔴",
}
_MAX_TITLE = 80
_MAX_SUGGESTIONS = 50
SUGGESTION_HEADERS = ("Branch", "Change", "Title", "Why it may be needed")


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
    if row.evidence is Evidence.CHANGES_NOTHING:
        return "the branch's files hold the change"
    return f"{at}{copy.commit[:10]}: {reason_for(copy)}" if copy else ""


def next_step(row: Standing, audit: Audit) -> str:
    facts, copy, branch = row.facts, row.facts.finding.copy, row.facts.target.branch
    backport = f"{audit.target_prefix}#{row.backport.pull.number}" if row.backport else ""
    pick = code(pick_line(row.source.number, row.source.repo.name, facts.target))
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
            files = limited_codes(copy.left_out)
            return f"It lacks the edits to {files}. Run {pick}, or comment {done}."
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


def verdict_on(audit: Audit) -> str:
    if audit.gaps:
        return "⚠️ This audit could not see everything, so what is outstanding is unknown."
    if not audit.branches:
        return (
            "No branch was audited, as nobody has asked for one lately, so what is outstanding is "
            "unknown. Name a branch, or set `supported_branches`."
        )
    if not any(branch.rows for branch in audit.branches):
        verdict = (
            "Nothing is outstanding, because no pull request was asked for. "
            "If you expected some, check the label settings."
        )
    elif not audit.outstanding:
        verdict = "✅ Nothing is outstanding: all that was asked for has arrived or was skipped."
    else:
        verb = "is" if audit.outstanding == 1 else "are"
        verdict = f"{count(audit.outstanding, 'backport')} {verb} outstanding."
    if audit.chosen_by_days and not audit.outstanding:
        verdict += (
            " No branch was named, so this covers those that were asked for in the last "
            f"{audit.chosen_by_days} days of activity."
        )
    if audit.suggested is None:
        return f"{verdict} What else the branches may need could not be worked out."
    verb = "is" if audit.suggested == 1 else "are"
    suggested = f" There {verb} {count(audit.suggested, 'suggestion')} to look at."
    return verdict + (suggested if audit.suggested else "")


def gaps_in(audit: Audit) -> list[str]:
    return list(dict.fromkeys(gap.told(audit.status_only) for gap in audit.gaps))


def tally(branch: BranchAudit) -> str:
    counts = Counter(row.state for row in branch.rows)
    return ", ".join(f"{counts[state]:,} {state}" for state in State if counts[state])


def dashboard(audit: Audit, limit: int) -> str:
    """It says nothing of the time, so it reads the same for as long as nothing changes."""

    def is_shown(row: Standing) -> bool:
        """An open backport may be its own source. A private target's is only counted."""
        return not (audit.status_only and row.source.repo.is_named(audit.target_prefix))

    # The name of a private branch is shown only once a public pull request has named it.
    branches = [b for b in audit.branches if any(map(is_shown, b.rows)) or not audit.status_only]
    top = [f"**{verdict_on(audit)}**", bullets(gaps_in(audit)), _counts(branches, audit)]
    by_source: dict[tuple[str, int], dict[str, Standing]] = {}
    for branch in branches:
        for row in filter(is_shown, branch.rows):
            by_source.setdefault((row.source.repo.name, row.source.number), {})[branch.branch] = row
    outstanding = sorted(
        (rows for rows in by_source.values() if any(r.is_outstanding for r in rows.values())),
        key=lambda rows: min((row.source.closed_at, row.source.number) for row in rows.values()),
    )
    shown = len(outstanding)
    suggested = [] if audit.status_only else suggestions_in(audit, _MAX_SUGGESTIONS)
    while True:
        text = markdown([*top, *_outstanding(outstanding[:shown], branches, audit)])
        if left_out := len(outstanding) - shown:
            more = count(left_out, "later pull request")
            text += f"\n\nThere is no room here for {more}. `backport status` lists them all."
        text = markdown([text, *suggested])
        if len(text) <= limit or not shown:
            return clip(text, limit)
        shown = min(shown - 1, shown * limit // len(text))


def suggestion_rows(audit: Audit) -> list[tuple[str, str, str, str]]:
    """The branch and the title are plain text, and the reason is Markdown."""
    return [
        (branch.branch, change_name(each.number, each.commit), each.title, why_suggested(each))
        for branch in audit.branches
        for each in branch.suggestions or ()
    ]


def suggestions_in(audit: Audit, limit: int | None = None) -> list[Block]:
    rows = [
        (code(branch), change, inert(clip(title, _MAX_TITLE)), why)
        for branch, change, title, why in suggestion_rows(audit)
    ]
    if not rows:
        return []
    more = " `backport status` lists them all." if rows[:limit] != rows else ""
    return [Heading("Suggestions"), table(SUGGESTION_HEADERS, rows[:limit]), HOW_TO_ANSWER + more]


def _counts(branches: Sequence[BranchAudit], audit: Audit) -> str:
    rows = [
        [
            code(each.branch),
            f"{sum(row.is_outstanding for row in each.rows):,}",
            tally(each) or "Nothing",
            *([] if audit.status_only else [each.since[:10]]),
        ]
        for each in branches
    ]
    headers = ["Branch", "Outstanding", "Asked for", *([] if audit.status_only else ["Since"])]
    return table(headers, rows) if rows else ""


def _outstanding(
    sources: Sequence[dict[str, Standing]], branches: Sequence[BranchAudit], audit: Audit
) -> list[str | Folded]:
    names = [each.branch for each in branches]
    rows, steps = [], []
    for by_branch in sources:
        source = next(iter(by_branch.values())).source
        title = f"#{source.number} {inert(clip(source.title, _MAX_TITLE))}"
        rows.append([title, *(_cell(by_branch.get(name), audit) for name in names)])
        steps += [
            f"#{source.number} on {code(name)}: {next_step(row, audit)}"
            for name, row in by_branch.items()
            if row.is_outstanding and not audit.status_only
        ]
    if not rows:
        return []
    advice = [Folded("What to do next, in order", (bullets(steps),))] if steps else []
    return [table(["Pull request", *map(code, names)], rows), *advice]


def _cell(row: Standing | None, audit: Audit) -> str:
    if row is None:
        return ""
    detail = ""
    if row.is_outstanding and row.facts.source_reverted_by:
        detail = f"(since reverted on {code(row.source.lands_on)})"
    elif row.is_outstanding and not audit.status_only:
        awaited = f"for {audit.target_prefix}#{row.awaits}"
        detail = awaited if row.awaits else backport_or_evidence(row, audit).partition(": ")[0]
    return f"{_SIGNS[row.state]} {row.state} {detail}".rstrip()
