"""An audit in Markdown: counts, then a row for each outstanding pull request."""

from collections import Counter
from collections.abc import Iterable, Sequence

from backport.model.audits import Audit, BranchAudit
from backport.model.errors import BackportError
from backport.model.pairs import Standing, State
from backport.text.blocks import Block, Folded, Heading, bullets, markdown
from backport.text.change_lists import change_name
from backport.text.next_steps import backport_or_evidence, next_step
from backport.text.quoting import clip, code, count, inert
from backport.text.repair_advice import HOW_TO_ANSWER, why_suggested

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
    if audit.suggested is None:
        return f"{verdict} What else the branches may need could not be worked out."
    verb = "is" if audit.suggested == 1 else "are"
    suggested = f" There {verb} {count(audit.suggested, 'suggestion')} to look at."
    return verdict + (suggested if audit.suggested else "")


def gaps_in(audit: Audit) -> list[str]:
    shown = (BackportError(g.cause, g.fix, g.link) if audit.status_only else g for g in audit.gaps)
    return list(dict.fromkeys(map(str, shown)))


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
            f"#{source.number} on {code(name)}: {next_step(row, name, audit)}"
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


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"

    return "\n".join([line(headers), "|---" * len(headers) + "|", *map(line, rows)])
