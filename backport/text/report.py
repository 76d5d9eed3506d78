"""The report: as a comment that a later run can read back, a job summary, terminal text or JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from backport.formats.patterns import in_version_order
from backport.formats.quoting import clip, code, limited_codes, shell
from backport.model import markers
from backport.model.github import APP_TOKEN_GUIDE, DEFAULT_TOKEN_LOGIN, MAX_BODY, Comment
from backport.model.outcomes import Outcome
from backport.model.pairs import Backport, Link, Row, Rows, State, Target, Via, Watch
from backport.model.picks import (
    AlreadyPresent,
    Applied,
    Conflict,
    Conflicted,
    Marked,
    Pick,
    Resolved,
)
from backport.text import conflicts, prerequisites, recipes
from backport.text.blocks import Block, Code, Heading, bullets, markdown, table, table_row, terminal
from backport.text.conflicts import DETAILS, Detail
from backport.text.rows import View, arrival_notes, headline

_MARKER = re.compile(r"^<!-- backport:target v1 (\{.*\}) -->$", re.MULTILINE)
_END = "<!-- backport:end v1 -->"
_LINE = re.compile(r"^\| `.*$", re.MULTILINE)
_OLDER_VERDICT = re.compile(
    r"Skipped by `(?P<skip>[\w.-]+)`|`(?P<done>[\w.-]+)` says that it is done"
)
_FAIL_BY_THEMSELVES = (State.CONFLICTED, State.WAITING, State.PROBABLY_ARRIVED)
_SHORTENED = "Shortened: the details for {} are in the job summary."
_OVERHEAD = 1000
_AS_THEY_ARE = (
    *("by_label", "failed", "error", "branch", "pull", "pending", "no_checks", "labels"),
    *("asked_by", "asked_at", "verdict", "head", "awaits", "by_milestone"),
)
_STATUS = {
    Applied: "applied",
    Resolved: "resolved",
    AlreadyPresent: "present",
    Conflicted: "conflicted",
    Marked: "conflicted",
}


def details(outcome: Outcome, view: View, limit: int | None = None) -> list[Block]:
    """As much as fits in `limit` characters. Our command is never what is left out."""
    for detail in DETAILS:
        blocks = [block for block in _details(outcome, view, detail) if block]
        if limit is None or len(markdown(blocks)) <= limit:
            break
    return [Heading(code(outcome.target.branch)), *blocks] if blocks else []


def _details(outcome: Outcome, view: View, detail: Detail) -> Iterator[Block]:
    pick, target = outcome.pick, outcome.target.branch
    standing, prefix = outcome.standing, view.prefix(outcome)
    notes = [
        *outcome.notes,
        *(arrival_notes(standing, prefix, view.status_only) if standing else ()),
    ]
    notes += () if view.status_only else outcome.target_notes
    yield bullets([*notes, *(f"⚠️ {view.explain(warning)}" for warning in outcome.warnings)])
    has_conflict = isinstance(pick, Resolved | Conflicted | Marked) or outcome.state is State.STALE
    if outcome.hints and outcome.lacks and not (has_conflict or view.status_only):
        yield from prerequisites.hints(outcome.hints, outcome, view)
    if outcome.error or not has_conflict:
        return
    if view.status_only:
        yield "The target is private. To see the conflict, with a token for both repositories:"
        pull, where = f"{view.source_repo}#{view.source_number}", outcome.target
        words = ("backport", "run", pull, "--target-repository", where.repo, f"--to={where.branch}")
        yield Code("text", " ".join([*map(shell, words), "--dry-run"]))
        return
    if outcome.state is State.WAITING:
        yield prerequisites.while_waiting(view)
    if isinstance(pick, Resolved):
        yield f"{_culprit(pick.conflict)} conflicts with {code(target)}. Proposed, not tested:"
        yield from conflicts.resolutions(pick.resolutions, target, detail, prefix)
    elif isinstance(pick, Conflicted | Marked):
        if view.server and outcome.state is State.CONFLICTED:
            line = recipes.pick_line(view.source_number, view.source_repo, outcome.target)
            yield from recipes.with_our_command(line, previewing=view.previewing)
        yield f"{_culprit(pick.conflict)} conflicts with {code(target)}:"
        yield from conflicts.conflicts(pick.files, target, detail, prefix)
        yield from conflicts.already_settled(pick.resolutions, target, detail, prefix)
    if outcome.hints and detail != DETAILS[-1]:
        yield from prerequisites.hints(outcome.hints, outcome, view)
    if standing and standing.opened and outcome.state is State.STALE:
        yield _stale(outcome, standing.opened, view, detail)
    elif isinstance(pick, Conflicted | Marked) and detail != DETAILS[-1]:
        yield from _with_git(outcome, pick, view)


def _stale(outcome: Outcome, backport: Backport, view: View, detail: Detail) -> str:
    files = limited_codes(backport.clashes_in, min(detail.names, 20))
    branch = code(outcome.target.branch)
    advice = f"Merge {branch} into its branch, settle the conflict, and push."
    may_apply = not isinstance(outcome.pick, Conflicted)
    if backport.link is Link.MARKED and may_apply and not view.follow_up:
        advice += " Or, if nobody has pushed to it, comment `/backport` there to refresh it."
    return f"{view.link(outcome)} now conflicts with {branch} in {files}. {advice}"


def _with_git(outcome: Outcome, pick: Conflicted | Marked, view: View) -> Iterator[Block]:
    places = view.places(outcome)
    if not view.server:
        yield from recipes.in_a_local_clone(pick, places)
    elif isinstance(pick, Marked) and outcome.backport:
        yield recipes.with_git_on_the_draft(places)
    elif view.previewing:
        yield recipes.with_git_before_the_merge(pick, places, view.ignore_line_ends)
    else:
        yield recipes.with_git(pick, places, outcome.leftover, view.ignore_line_ends)


def _culprit(conflict: Conflict) -> str:
    commit = conflict.change.commit
    if not conflict.change.is_one_commit:
        return f"The change as of {commit.id[:10]}"
    return f"Commit {commit.id[:10]} ({code(commit.subject, 72)})"


def rows_in(reports: Sequence[Comment]) -> Rows:
    """Two runs may each have made a report. A result counts before a preview, then the newer."""
    every = (row for each in reports for row in parse(each.body))
    return {row.target.key: row for row in sorted(every, key=lambda row: row.status is not None)}


def rows_of(outcomes: Sequence[Outcome], view: View, room: int = MAX_BODY) -> list[Row]:
    bare = [_row(outcome, view) for outcome in outcomes]
    detailed = sum(
        bool(each.pick or each.state is State.STALE) and not isinstance(each.pick, Applied)
        for each in outcomes
    )
    share = (room - _OVERHEAD - len(_render(bare))) // max(detailed, 1) - 100
    return [
        replace(row, details=markdown(details(outcome, view, share)))
        for row, outcome in zip(bare, outcomes, strict=True)
    ]


def _row(outcome: Outcome, view: View) -> Row:
    target, backport, standing = outcome.target, outcome.backport, outcome.standing
    line = table_row([code(target.branch), headline(outcome, view)])
    if view.previewing or standing is None:
        return Row(Target(target.repo, target.branch), None, line, by_label=True)
    wish, is_open = standing.wish, backport is not None and backport.state == "open"
    unlabelled = [each for each in wish.requests if each.via not in (Via.LABEL, Via.MILESTONE)]
    verdict = wish.verdict or wish.unmet
    return Row(
        target=Target(target.repo, target.branch),
        status=outcome.state,
        line=line,
        failed=not outcome.succeeded or outcome.state is State.PROBABLY_ARRIVED,
        error=outcome.error is not None,
        is_open=is_open,
        pull=backport.number if backport else None,
        branch=backport.head if backport and not (backport.from_fork or view.status_only) else "",
        head=backport.head_sha[:10] if backport and is_open and not view.status_only else "",
        no_checks=bool(backport and is_open and backport.author == DEFAULT_TOKEN_LOGIN),
        by_label=not (target.exists and unlabelled),
        labels=wish.labels,
        by_milestone=any(each.via is Via.MILESTONE for each in wish.requests),
        asked_by=wish.by,
        asked_at=max(each.time for each in unlabelled) if target.exists and unlabelled else "",
        verdict=verdict.as_verdict if verdict and verdict.via is Via.COMMAND else "",
        awaits=standing.awaits,
        is_queued=standing.is_queued,
        watch=None if view.status_only else outcome.watch,
    )


def render(rows: Iterable[Row], limit: int = MAX_BODY) -> str:
    kept = sorted(rows, key=lambda row: (in_version_order(row.target.branch), row.target.key))
    for longest in sorted(kept, key=lambda row: -len(row.details)):
        if len(_render(kept)) <= limit or not longest.details:
            break
        notice = _SHORTENED.format(code(longest.target.branch, 60))
        kept[kept.index(longest)] = replace(longest, details=notice)
    if len(_render(kept)) > limit:
        line = "| {} | {} (shortened) |".format
        kept = [replace(r, line=line(code(r.target.branch, 60), _coarse_state(r))) for r in kept]
    return clip(_render(kept), limit, "\n\n(Shortened.)")


def _render(rows: Sequence[Row]) -> str:
    if not rows:
        return f"{markers.REPORT}\nNo backport is planned for this pull request."
    title = "### Backports" if any(row.status for row in rows) else "### Backport preview"
    lines = [table(["Target", "Result"]), *(row.line for row in rows)]
    parts = [f"{markers.REPORT}\n{title}", "\n".join(lines)]
    for row in rows:
        parts += [markers.hidden("target", _fields(row)), row.details]
    parts.append(_END)
    if any(row.no_checks for row in rows):
        parts.append(
            "---\n\nChecks will not start by themselves on a pull request opened with the default "
            f"token. Approve them there, or [set up an App token]({APP_TOKEN_GUIDE})."
        )
    return "\n\n".join(filter(None, parts))


def _fields(row: Row) -> dict[str, Any]:
    fields = {"repo": row.target.repo, "target": row.target.branch, "state": _coarse_state(row)}
    optional: dict[str, Any] = {"status": None if row.is_from_first_release else row.status}
    optional |= {name: getattr(row, name) for name in _AS_THEY_ARE} | {"queued": row.is_queued}
    optional |= vars(row.watch) if row.watch else {}
    return fields | {name: value for name, value in optional.items() if value}


def _coarse_state(row: Row) -> str:
    """All that the first release stored. It is still what tells whether a backport is open."""
    if row.status in (State.CLOSED, State.REVERTED, State.SKIPPED):
        return "closed"
    if row.is_open:
        return "open"
    if row.status is State.ARRIVED:
        return "merged" if row.pull else "present"
    return "failed" if row.failed else "preview"


def parse(body: str) -> list[Row]:
    """Nothing, if a person's edit has left it unreadable."""
    top, *pieces = _MARKER.split(body.partition(f"\n{_END}")[0])
    try:
        found = zip(_LINE.findall(top), map(json.loads, pieces[::2]), pieces[1::2], strict=True)
        return [_upgraded(line, fields, text.strip()) for line, fields, text in found]
    except (ValueError, KeyError, TypeError):
        return []


def _upgraded(line: str, fields: dict[str, Any], text: str) -> Row:
    """The one place that knows what earlier releases left out."""
    coarse, failed = fields["state"], fields.get("failed", False)
    first_release = {
        "preview": None,
        "failed": State.CONFLICTED if "❌ Conflicts" in line else State.MISSING,
        "open": State.CONFLICTED if failed else State.OPEN,
        "closed": State.CLOSED,
        "present": State.ARRIVED,
        "merged": State.ARRIVED,
    }[coarse]
    status = State(fields["status"]) if "status" in fields else first_release
    plain = {name: fields[name] for name in _AS_THEY_ARE if name in fields}
    plain |= {name: tuple(plain[name]) for name in ("pending", "labels") if name in plain}
    plain.setdefault("error", failed and status not in _FAIL_BY_THEMSELVES)
    if "verdict" not in plain and (ruled := _OLDER_VERDICT.search(line)):
        plain["verdict"] = f"{ruled.lastgroup} {ruled[ruled.lastgroup or 0]}"
    watch = Watch(tuple(fields.get("paths", ())), fields["digest"]) if "digest" in fields else None
    return Row(
        target=Target(fields["repo"], fields["target"]),
        status=status,
        line=line,
        details=text,
        is_open=coarse == "open" or (status is State.SKIPPED and "pull" in fields),
        is_queued=fields.get("queued", False),
        watch=watch,
        is_from_first_release=status is not None and "status" not in fields,
        **plain,
    )


def for_summary(outcomes: Sequence[Outcome], view: View, limit: int) -> str:
    text = render(rows_of(outcomes, view, limit), limit)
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
