"""An audit as `backport status` prints it: a table for each branch, or JSON."""

from typing import Any

from backport.cli.answers import Cell, Grid, Prose, Shown, Toned
from backport.model.audits import Audit, BranchAudit
from backport.model.evidence import Evidence
from backport.model.pairs import Standing, State
from backport.text.blocks import bullets, markdown
from backport.text.dashboard import (
    SUGGESTION_HEADERS,
    gaps_in,
    suggestion_rows,
    suggestions_in,
    table,
    tally,
    verdict_on,
)
from backport.text.next_steps import backport_or_evidence, next_step
from backport.text.quoting import code, inert
from backport.text.repair_advice import HOW_TO_ANSWER

_HEADERS = ("Pull", "Title", "State", "Backport or evidence", "Next step")


def on_screen(audit: Audit) -> list[Shown]:
    shown: list[Shown] = []
    rows: list[list[Cell]]
    for branch in audit.branches:
        rows = [
            [_number(row), row.source.title, _state(row), *map(Prose, _notes(row, branch, audit))]
            for row in branch.rows
        ]
        shown += [_heading(branch), *([Grid(_HEADERS, rows)] if rows else [])]
    rows = [[on, change, title, Prose(why)] for on, change, title, why in suggestion_rows(audit)]
    if rows:
        shown += ["Suggestions:", Grid(SUGGESTION_HEADERS, rows), HOW_TO_ANSWER]
    return [*shown, verdict_on(audit)]


def in_markdown(audit: Audit) -> str:
    blocks = [f"**{verdict_on(audit)}**", bullets(gaps_in(audit))]
    for branch in audit.branches:
        rows = [
            [_number(row), inert(row.source.title), row.state, *_notes(row, branch, audit)]
            for row in branch.rows
        ]
        blocks += [_heading(branch), table(_HEADERS, rows) if rows else ""]
    return markdown([*blocks, *suggestions_in(audit)])


def as_json(audit: Audit) -> dict[str, Any]:
    targets = [
        {
            "target": branch.branch,
            "pulls": list(map(_row_as_json, branch.rows)),
            "suggestions": branch.suggestions and [each.as_json() for each in branch.suggestions],
        }
        for branch in audit.branches
    ]
    return {"targets": targets} | ({"error": " ".join(gaps_in(audit))} if audit.gaps else {})


def _row_as_json(row: Standing) -> dict[str, Any]:
    finding = row.facts.finding
    evidence = finding.copy.evidence.value if finding.copy else None
    if row.state is State.ARRIVED and not finding.arrived:
        evidence = Evidence.WRITER.value
    return {
        "number": row.source.number,
        "title": row.source.title,
        "state": row.state.value,
        "backport": row.backport.pull.number if row.backport else None,
        "evidence": evidence,
    }


def _heading(branch: BranchAudit) -> str:
    counts = tally(branch) or "nothing was asked for"
    return f"{code(branch.branch)}, since {branch.since[:10]}: {counts}."


def _number(row: Standing) -> str:
    return f"#{row.source.number}"


def _notes(row: Standing, branch: BranchAudit, audit: Audit) -> list[str]:
    return [backport_or_evidence(row, audit), next_step(row, branch.branch, audit)]


def _state(row: Standing) -> Toned:
    if not row.is_outstanding:
        return Toned(row.state, "good" if row.state is State.ARRIVED else "quiet")
    return Toned(row.state, "waiting" if row.state in (State.OPEN, State.WAITING) else "bad")
