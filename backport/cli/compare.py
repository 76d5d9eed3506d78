"""`backport missing` and `backport notes`: what one branch has that another does not."""

import argparse
import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from backport.cli.answers import ERROR, OK, Answer, Commands, Grid, Shown
from backport.cli.flags import add_list_flags, add_since_flag, add_workflow_flag, time_of
from backport.formats.quoting import code
from backport.model.errors import BackportError
from backport.model.lists import Lack, Lacking
from backport.text.findings import copy_as_json
from backport.text.lists import (
    closing_line,
    cut_short,
    lack_sections,
    lack_table,
    lacks_in_markdown,
    notes_in_markdown,
    notes_table,
    release_sentence,
    with_bots_folded,
)

log = logging.getLogger(__name__)
_CUT_SHORT = (
    "This clone is shallow and the range reaches past its edge, so this list is incomplete. "
    "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
)


def add_to(commands: Commands) -> None:
    about = "list the changes on one branch that another lacks"
    missing = commands.add_parser("missing", help=about, description=about)
    missing.add_argument(
        "--from", dest="source", required=True, metavar="A", help="the branch that has them"
    )
    missing.add_argument("--to", required=True, metavar="B", help="the branch that may lack them")
    add_since_flag(missing)
    add_workflow_flag(missing)
    missing.add_argument("--repairs", action="store_true", help="only what repairs a change on B")
    for flag, value, meaning in (
        ("--path", "GLOB", "only what touches these files"),
        ("--author", "NAME", "only what has this in its author's name"),
        ("--label", "LABEL", "only pull requests with this label (needs a token)"),
        ("--exclude-label", "LABEL", "no pull requests with this label (needs a token)"),
    ):
        missing.add_argument(flag, action="extend", type=_listed, metavar=value, help=meaning)
    missing.set_defaults(command=_missing, path=[], author=[], label=[], exclude_label=[])

    about = "list what a release holds, crediting the original pull requests"
    notes = commands.add_parser("notes", help=about, description=about)
    notes.add_argument("range", metavar="FROM..TO", help="such as v1.4.0..1.x")
    notes.set_defaults(command=_notes)
    for parser in (missing, notes):
        parser.add_argument(
            "--offline", action="store_true", help="do not ask GitHub, even with a token"
        )
        add_list_flags(parser)


def _listed(typed: str) -> list[str]:
    return [word for each in re.split(r"[,\n]", typed) if (word := each.strip())]


def _missing(args: argparse.Namespace) -> Answer:
    from backport.audit.missing import Filters, compare, lacking_changes
    from backport.cli.histories import open_history

    source, target, since = args.source.strip(), args.to.strip(), args.since.strip()
    time = time_of(since)
    names = [source, target, *([since] if since and time is None else [])]
    filters = Filters(args.repairs, args.path, args.author, args.label, args.exclude_label)
    with open_history(args, names, needs_github=bool(args.label or args.exclude_label)) as opened:
        ours, theirs, *after = opened.commits
        comparison = compare(opened.repo, ours, theirs, after=after, since=time or 0)
        credits, pulls = opened.credits(comparison.ours, list(comparison.lacking))
        lists = lacking_changes(comparison, credits, pulls or ())
    missing, probably = (list(filter(filters.allow, rows)) for rows in lists)
    numbers = {row.credits[0].pull for row in (*missing, *probably)}
    if listed := [pull for pull in pulls or () if pull.number in numbers]:
        standings = opened.standings(target, listed, args.workflow)
        missing, probably = (
            [replace(row, standing=standings.get(row.credits[0].pull)) for row in rows]
            for rows in (missing, probably)
        )
    data = {"missing": _as_json(missing), "probably": _as_json(probably)}
    ours, theirs = code(source) + (since and f" since {code(since)}"), code(target)
    is_all = not any(vars(filters).values())
    sections = lack_sections(ours, theirs, missing, probably, is_all)
    if not args.author:
        sections = with_bots_folded(sections)
    if not comparison.is_complete:
        sections = cut_short(ours, theirs, sections)
    if args.markdown:
        text = lacks_in_markdown(sections)
        return _answer(text, data, comparison.is_complete)
    shown: list[Shown] = []
    for sentence, rows in sections:
        shown += [sentence, *([Grid(*lack_table(rows))] if rows else [])]
    return _answer(shown, data, comparison.is_complete)


def _as_json(rows: Sequence[Lacking]) -> list[dict[str, Any]]:
    def entry(lack: Lack, row: Lacking) -> dict[str, Any]:
        data = {"commit": lack.commit, "subject": lack.subject, "pull": row.credits[0].pull}
        known = {"copy": copy_as_json(lack.finding.copy), "reverted_by": lack.finding.reverted_by}
        if standing := row.answered:
            backport = standing.backport.pull.number if standing.backport else None
            data |= {"state": standing.state, "backport": backport}
        repairs = {"repairs": [each.as_json() for each in lack.repairs]}
        return {**data, **repairs, **{key: value for key, value in known.items() if value}}

    return [entry(lack, row) for row in rows for lack in row.lacks]


def _notes(args: argparse.Namespace) -> Answer:
    from backport.audit.missing import compare
    from backport.audit.notes import in_categories, release_in
    from backport.cli.histories import open_history

    start, end = _ends(args.range)
    with open_history(args, [end, start]) as opened:
        repo, (new, old) = opened.repo, opened.commits
        comparison = compare(repo, new, old)
        positions = sorted((*comparison.lacking, *comparison.present))
        credits, pulls = opened.credits(comparison.ours, positions)
        release = release_in(comparison, credits)
        # With only the start cut short, the range would hold commits that the start has too.
        complete = comparison.is_complete and repo.history.between(old, new) is not None
        sections = None
        if args.markdown and pulls is not None and opened.trunk:
            sections = in_categories(release.changes, repo, opened.trunk)
    changes = [
        {"commit": each.commit, "subject": each.subject, "pull": each.pull, "author": each.author}
        for each in release.changes
    ]
    data = {"changes": changes, **({"left_out": release.left_out} if release.left_out else {})}
    sections = {"": release.changes} if sections is None else sections
    sentence = release_sentence(start, end, sum(map(len, sections.values())), complete)
    closing = closing_line(start, release)
    if args.markdown:
        return _answer(notes_in_markdown(sentence, sections, closing), data, complete)
    table: list[Shown] = [Grid(*notes_table(release.changes))] if changes else []
    return _answer([sentence, *table, closing], data, complete)


def _ends(typed: str) -> tuple[str, str]:
    """Three dots, as in GitHub's links, mean the same as two."""
    start, *rest = (name.strip() for name in re.split(r"\.{2,3}", typed))
    if not start or len(rest) != 1:
        raise BackportError(f"{code(typed)} is not a range.", "Write it as `v1.4.0..1.x`.")
    return start, rest[0] or "HEAD"


def _answer(text: str | Sequence[Shown], data: dict[str, Any], is_complete: bool) -> Answer:
    if is_complete:
        return Answer(OK, text, data)
    log.warning("%s", _CUT_SHORT)
    return Answer(ERROR, text, data | {"error": _CUT_SHORT})
