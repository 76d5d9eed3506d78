"""A whole report, for the job summary, a terminal or a program."""

import re
from collections.abc import Sequence
from typing import Any

from backport.model.outcomes import Outcome
from backport.model.pairs import State
from backport.model.picks import AlreadyPresent, Applied, Conflicted, Marked, Pick, Resolved
from backport.text import report_comment
from backport.text.blocks import Block, terminal
from backport.text.headlines import headline
from backport.text.quoting import code
from backport.text.target_rows import details
from backport.text.view import View

_STATUS = {
    Applied: "applied",
    Resolved: "resolved",
    AlreadyPresent: "present",
    Conflicted: "conflicted",
    Marked: "conflicted",
}


def for_summary(outcomes: Sequence[Outcome], view: View, limit: int) -> str:
    text = report_comment.render(report_comment.rows_of(outcomes, view, limit), limit)
    return re.sub(r"(?m)^<!-- backport:.*\n*", "", text)


def for_terminal(outcomes: Sequence[Outcome], view: View) -> str:
    return terminal(as_blocks(outcomes, view))


def as_blocks(outcomes: Sequence[Outcome], view: View) -> list[Block]:
    blocks: list[Block] = []
    for outcome in outcomes:
        link = f" {outcome.backport.url}" if outcome.backport else ""
        blocks.append(f"{code(outcome.target.branch)}: {headline(outcome, view)}{link}")
        blocks += details(outcome, view)[1:]
    return blocks


def pick_as_json(outcome: Outcome) -> dict[str, Any]:
    pick: Pick | None = outcome.pick
    enough = outcome.hints.enough if outcome.hints else ()
    paths = []
    if isinstance(pick, Resolved):
        paths = [resolution.path for resolution in pick.resolutions]
    elif isinstance(pick, Conflicted | Marked):
        paths = [file.path for file in pick.files]
    return {
        "status": _STATUS[type(pick)] if pick else None,
        "head": pick.head if isinstance(pick, Applied | Resolved | Marked) else None,
        "conflicts": list(dict.fromkeys(paths)),
        "prerequisites": [origin.commit.id for origin in enough],
    }


def outcome_as_json(outcome: Outcome) -> dict[str, Any]:
    backport = outcome.backport
    picked = pick_as_json(outcome)
    status = picked["status"] or ("present" if outcome.succeeded else "conflicted")
    if backport and outcome.succeeded:
        status = backport.state
    elif outcome.state in (State.SKIPPED, State.REVERTED):
        status = "closed"  # a person has said no
    return {
        "target": outcome.target.branch,
        "status": "error" if outcome.error else status,
        "state": outcome.state.value,
        "successful": outcome.succeeded,
        "pull_number": backport.number if backport else None,
        "url": backport.url if backport else None,
        "created": outcome.created,
        "conflicts": picked["conflicts"],
        "error": str(outcome.error) if outcome.error else None,
    }
