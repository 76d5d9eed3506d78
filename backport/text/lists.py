"""The words for what a branch lacks, may need or holds."""

import re
from collections.abc import Mapping, Sequence

from backport.formats.quoting import change_name, code, count, visible
from backport.model.errors import BackportError
from backport.model.github import is_bot
from backport.model.lists import (
    Credit,
    Lacking,
    Reason,
    Release,
    Repaired,
    RepairEvidence,
    Suggestion,
)
from backport.model.pairs import Standing, Target
from backport.text.blocks import bullets
from backport.text.recipes import pick_line

Rows = tuple[list[str], list[list[str]]]  # the headers, and then rows of plain text
Section = tuple[str, Sequence[Lacking]]  # a sentence in Markdown, and what it introduces
_INCOMPLETE = "⚠️ The history is cut short, so this is incomplete. "
_VERBS = {
    RepairEvidence.REVERTS: "reverts",
    RepairEvidence.NAMES: "repairs",
    RepairEvidence.REWRITES: "probably repairs",
}
# GitHub acts on a mention, an address or an emoji's name whatever is escaped in it.
_ACTED_ON = re.compile(r"((?<![^\s(])[^\s(]*?(?:@|://|www\.|:\w+:)\S*)", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*_\[\]<>~|$]|&(?=#?\w+;)|^[-+=]|^#(?!\d)|(?<=\d)[.)](?=\s)")
_DOES = {Reason.REVERTS: "reverts part of", Reason.PROBABLY_REPAIRS: "probably repairs"}
HOW_TO_ANSWER = (
    "To take one off this list, comment `/backport BRANCH` or `/backport skip BRANCH` on it. "
    "For a commit with no pull request, run `backport pick COMMIT --to BRANCH`."
)


def lack_sections(
    ours: str, theirs: str, missing: Sequence[Lacking], probably: Sequence[Lacking], is_all: bool
) -> list[Section]:
    """The branches are named in Markdown. `is_all` is false if a filter was given."""
    chosen = "" if is_all else " that the filters let through"
    if missing:
        sentence = f"{theirs} lacks {count(len(missing), 'change')} of {ours}{chosen}"
        if repairs := sum(bool(row.repairs) for row in missing):
            sentence += f", with {count(repairs, 'repair')} of what it has"
        sections: list[Section] = [(f"{sentence}:", sorted(missing, key=_urgency))]
    elif probably or not is_all:
        sections = [(f"Nothing on {ours}{chosen} is certainly missing from {theirs}.", [])]
    else:
        sections = [(f"{theirs} has every change that is on {ours}.", [])]
    if probably:
        sentence = (
            f"{theirs} probably has {count(len(probably), 'change')}, which you should check:"
        )
        sections.append((sentence, sorted(probably, key=_urgency)))
    return sections


def cut_short(ours: str, theirs: str, sections: Sequence[Section]) -> list[Section]:
    (sentence, rows), *others = sections
    if not rows:
        sentence = f"Nothing on {ours} was found to be certainly missing from {theirs}."
    return [(_INCOMPLETE + sentence, rows), *others]


def with_bots_folded(sections: Sequence[Section]) -> list[Section]:
    def is_routine(row: Lacking) -> bool:
        return not row.repairs and all(is_bot(credit.author) for credit in row.credits)

    folded: list[Section] = []
    for sentence, rows in sections:
        folded.append((sentence, [row for row in rows if not is_routine(row)]))
        if routine := sum(map(is_routine, rows)):
            changes = count(routine, "change")
            folded.append((f"Not shown: {changes} by bots, which `--author '[bot]'` lists.", []))
    return folded


def _urgency(row: Lacking) -> int:
    """Certain repairs come first, then probable ones, then the rest."""
    return min((0 if each.evidence.is_certain else 1 for each in row.repairs), default=2)


def lack_table(rows: Sequence[Lacking]) -> Rows:
    headers = ["Pull", "Commit", "Title", "Author", "Note"]
    cells = [
        [_numbers(row), _commits(row), _title(row), row.credits[0].author, _remarks(row)]
        for row in rows
    ]
    width = 5 if any(row[4] for row in cells) else 4
    return headers[:width], [row[:width] for row in cells]


def lacks_in_markdown(sections: Sequence[Section]) -> str:
    def line(row: Lacking) -> str:
        remarks = _remarks(row)
        details = f"({_commits(row)}, by {escaped(row.credits[0].author)})"
        return f"{_numbers(row)} {escaped(_title(row))} {details}{remarks and f': **{remarks}**'}"

    lists = ((sentence, bullets(line(row).strip() for row in rows)) for sentence, rows in sections)
    return "\n\n".join(paragraph for section in lists for paragraph in section if paragraph)


def _numbers(row: Lacking) -> str:
    return " ".join(f"#{credit.pull}" for credit in row.credits if credit.pull)


def _commits(row: Lacking) -> str:
    first, *more = row.lacks
    return first.commit[:10] + (f" and {len(more)} more" if more else "")


def _title(row: Lacking) -> str:
    is_one_step = row.is_partly_there and len(row.lacks) == 1
    return row.lacks[0].subject if is_one_step else row.credits[0].subject


def _remarks(row: Lacking) -> str:
    remarks = [what_it_repairs(row.repairs)]
    if standing := row.answered:
        backport = f" in #{standing.backport.pull.number}" if standing.backport else ""
        remarks.append(f"{standing.state}{backport}")
    for lack in row.lacks:
        copy, revert = lack.finding.copy, lack.finding.reverted_by
        remarks += [f"probably {copy.commit[:10]}, {copy.evidence}"] if copy else []
        remarks += [f"reverted there by {revert[:10]}"] if revert else []
    remarks += ["the rest of its pull request is there"] if row.is_partly_there else []
    return "; ".join(filter(None, dict.fromkeys(remarks)))


def what_it_repairs(repairs: Sequence[Repaired]) -> str:
    """Such as "reverts #41; repairs #42, 1a2b3c4d5e"."""
    clauses = []
    for evidence, verb in _VERBS.items():
        its = (each for each in repairs if each.evidence is evidence)
        if names := dict.fromkeys(change_name(each.pull, each.commit) for each in its):
            clauses.append(f"{verb} {', '.join(names)}")
    return "; ".join(clauses)


def release_sentence(start: str, end: str, changes: int, complete: bool) -> str:
    sentence = f"{code(end)} has {count(changes, 'change')} since {code(start)}"
    return f"{'' if complete else _INCOMPLETE}{sentence}{':' if changes else '.'}"


def closing_line(start: str, release: Release) -> str:
    sentences = []
    if release.left_out:
        sentences += [f"Left out: {count(release.left_out, 'change')} that {code(start)} had too."]
    if names := [change_name(credit.pull, credit.commit) for credit in release.doubtful]:
        sentences += [f"{code(start)} probably had {', '.join(names)} already."]
    return " ".join(sentences)


def notes_table(credits: Sequence[Credit]) -> Rows:
    rows = [[f"#{c.pull}" if c.pull else "", c.commit[:10], c.subject, c.author] for c in credits]
    return ["Pull", "Commit", "Title", "Author"], rows


def notes_in_markdown(sentence: str, sections: Mapping[str, Sequence[Credit]], closing: str) -> str:
    """A section whose title is empty has no heading."""

    def line(credit: Credit) -> str:
        is_person = credit.author_is_login and re.fullmatch(r"[\w-]+", credit.author)
        author = f"@{credit.author}" if is_person else escaped(credit.author)
        return f"{escaped(credit.subject)} ({change_name(credit.pull, credit.commit)}, by {author})"

    paragraphs = [sentence]
    for title, credits in sections.items():
        # A heading is the project's own Markdown, from its default branch.
        paragraphs += [title and f"### {' '.join(title.split())}", bullets(map(line, credits))]
    return "\n\n".join(filter(None, (*paragraphs, closing)))


def escaped(text: str) -> str:
    """Anyone's line, as Markdown prose that shows just what they wrote."""
    parts = _ACTED_ON.split(visible(text))
    return "".join(
        code(part) if index % 2 else _MARKUP.sub(r"\\\g<0>", part)
        for index, part in enumerate(parts)
    )


def lacked(
    repair: Suggestion, own: Standing | None, target: Target, label: str | None, repo: str
) -> str:
    """`own` is how the repair's pull request stands. `repo` is "" for a reader in the same one."""
    branch = target.branch
    if own is None:
        name, title = f"{repo and f'{repo}@'}{repair.commit[:10]}", repair.title
        pick = code(pick_line(repair.commit[:10], repo or target.repo, target))
        step = f"To carry it too, run {pick} once this has merged."
    else:
        name, title = f"{repo}#{own.source.number}", own.source.title
        step = f"To carry it too, {_ask(branch, label, name)}."
        if own.wish.requests or own.opened:
            step = "Its backport has been asked for: see that both go out together."
    does = _DOES.get(repair.reason, "repairs")
    return f"⚠️ {name} ({code(title, 72)}) {does} this change, and {code(branch)} lacks it. {step}"


def not_checked(error: BackportError) -> str:
    return f"⚠️ Could not check whether a later change repairs this one. {error.cause}"


def unasked(rows: Sequence[tuple[Standing, str | None]], target_repo: str) -> str:
    """Each row is how a repaired change stands on a branch, and the label for that branch."""

    def line(standing: Standing, label: str | None) -> str:
        branch, carrier = standing.facts.target.branch, standing.opened or standing.backport
        has = "is about to get" if standing.opened and standing.is_outstanding else "has"
        through = f" through {target_repo}#{carrier.pull.number}" if carrier else ""
        return (
            f"{code(branch)} {has} #{standing.source.number}{through}. To backport this too, "
            f"{_ask(branch, label, 'this pull request')}. If the branch does not need it, "
            f"comment {code(f'/backport skip {branch}')}."
        )

    lines = bullets(line(*row) for row in rows)
    return (
        f"This repairs a change that was backported, and nobody has asked for it there:\n\n{lines}"
    )


def why_suggested(suggestion: Suggestion) -> str:
    if suggestion.reason is Reason.NOT_MERGED:
        return "is labelled for this branch, and still open"
    older = suggestion.older_branch and f"is on {code(suggestion.older_branch)}, which is older"
    return "; ".join(filter(None, (what_it_repairs(suggestion.repaired), older)))


def _ask(branch: str, label: str | None, where: str) -> str:
    command = f"comment {code(f'/backport {branch}')}"
    return (
        f"add the label {code(label)} to {where}, or {command} on it"
        if label
        else f"{command} on {where}"
    )
