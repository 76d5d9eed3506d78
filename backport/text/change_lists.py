"""The words and rows of `backport missing` and `backport notes`."""

import re
from collections.abc import Sequence
from itertools import groupby

from backport.model.release_lists import Credit, Lack
from backport.text.blocks import bullets
from backport.text.quoting import code, count, inert

Rows = tuple[list[str], list[list[str]]]  # the headers, and then rows of plain text
LackList = tuple[str, Sequence[Lack]]  # a sentence in Markdown, and what it introduces
_INCOMPLETE = "⚠️ The history is cut short, so this is incomplete. "


def lack_sections(
    source: str,
    target: str,
    since: str,
    missing: Sequence[Lack],
    probably: Sequence[Lack],
    complete: bool,
) -> list[LackList]:
    ours, theirs = code(source) + (since and f" since {code(since)}"), code(target)
    if missing:
        sentence = f"{theirs} lacks {count(len(missing), 'commit')} of {ours}:"
    elif probably or not complete:
        sentence = f"Nothing on {ours} was found to be certainly missing from {theirs}."
    else:
        sentence = f"{theirs} has every change that is on {ours}."
    sections: list[LackList] = [(sentence if complete else _INCOMPLETE + sentence, missing)]
    if probably:
        commits = count(len(probably), "commit")
        sections.append((f"{theirs} probably has {commits}, which you should check:", probably))
    return sections


def lack_table(lacks: Sequence[Lack]) -> Rows:
    headers = ["Pull", "Commit", "Subject", "Note"]
    rows = [[_number(x.pull), x.commit[:10], x.subject, _remark(x)] for x in lacks]
    width = 4 if any(row[3] for row in rows) else 3
    return headers[:width], [row[:width] for row in rows]


def lacks_in_markdown(sections: Sequence[LackList]) -> str:
    def line(lack: Lack) -> str:
        remark = _remark(lack)
        return f"{lack.commit[:10]} {inert(lack.subject)}" + (remark and f" ({remark})")

    paragraphs = []
    for sentence, lacks in sections:
        items = []
        for _, group in groupby(lacks, key=lambda lack: lack.pull or lack.commit):
            first, *more = group
            if more:
                lines = "".join(f"\n  - {line(lack)}" for lack in (first, *more))
                items.append(f"{_number(first.pull)}{lines}")
            else:
                items.append(f"{_number(first.pull)} {line(first)}".strip())
        paragraphs += [sentence, bullets(items)]
    return "\n\n".join(filter(None, paragraphs))


def release_sentence(start: str, end: str, changes: int, complete: bool) -> str:
    sentence = f"{code(end)} has {count(changes, 'change')} since {code(start)}"
    return f"{'' if complete else _INCOMPLETE}{sentence}{':' if changes else '.'}"


def notes_table(credits: Sequence[Credit]) -> Rows:
    rows = [[_number(c.pull), c.commit[:10], c.subject, c.author] for c in credits]
    return ["Pull", "Commit", "Title", "Author"], rows


def notes_in_markdown(sentence: str, credits: Sequence[Credit]) -> str:
    def line(credit: Credit) -> str:
        is_person = credit.author_is_login and re.fullmatch(r"[\w-]+", credit.author)
        author = f"@{credit.author}" if is_person else inert(credit.author)
        return (
            f"{inert(credit.subject)} ({_number(credit.pull) or credit.commit[:10]}, by {author})"
        )

    return f"{sentence}\n\n{bullets(map(line, credits))}".strip()


def _remark(lack: Lack) -> str:
    copy, revert = lack.finding.copy, lack.finding.reverted_by
    if copy:
        return f"probably {copy.commit[:10]}, {copy.evidence}"
    return f"reverted there by {revert[:10]}" if revert else ""


def _number(pull: int | None) -> str:
    return f"#{pull}" if pull else ""
