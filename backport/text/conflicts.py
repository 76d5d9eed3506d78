"""Shows conflicts, proposed resolutions, and how a backport differs from its source."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from backport.formats.lines import split
from backport.formats.quoting import clip, code, codes, count, first_files, limited
from backport.model.picks import (
    RULES,
    ChangedLines,
    Clash,
    Comparison,
    ConflictKind,
    Decline,
    FileConflict,
    PathPolicy,
    Resolution,
    ResolverName,
    SettledClash,
    Sibling,
    with_results,
)
from backport.text import diffs
from backport.text.blocks import Block, Code, Folded, bullets
from backport.text.diffs import Excerpt, TitledDiff

_MAX_NAMED_FILES = 5
_KINDS = {
    ConflictKind.CONTENT: "The same or neighbouring lines are different on {target}.",
    ConflictKind.BOTH_ADDED: "The change adds this file, but {target} has another of that name.",
    ConflictKind.MISSING: "The change edits this file, but it does not exist on {target}.",
    ConflictKind.DELETED: "The change deletes this file, but it was edited or moved on {target}.",
    ConflictKind.BINARY: (
        "It differs on {target}, and cannot be merged by lines because it is binary or a link."
    ),
    ConflictKind.MOVED: "The change and {target} put this file in different places.",
    ConflictKind.TYPE: "The change and {target} disagree on whether it is a file, folder or link.",
    ConflictKind.SUBMODULE: "The change moves this submodule, but it points elsewhere on {target}.",
    ConflictKind.OTHER: "Git cannot merge this file with the one on {target}.",
}
_MAX_DIFFED_BYTES = 2_000_000
# Given how many lines it may show. Most excerpts of a large conflict are never written.
_Excerpt = Callable[[int], list[TitledDiff]]
_MAX_FILES = 5  # for each kind of difference
_MAX_LINES = 3
_LINE_LENGTH = 80


def how_settled(resolution: Resolution, target: str, pull_prefix: str) -> str:
    sentences = []
    if resolution.sibling:
        sentences.append(f"This is the resolution from {_name(resolution.sibling, pull_prefix)}.")
    if resolution.policy:
        sentences.append(_by_policy(resolution, resolution.policy, code(target)))
    if resolution.places:
        sentences.append(lives_elsewhere(resolution.places, target))
    if resolution.moved_from:
        sentences.append(moved_here(resolution.moved_from, target))
    sentences += (RULES[rule] for rule in resolution.rules)
    if resolution.not_taken:
        named = first_files(resolution.not_taken, _MAX_NAMED_FILES)
        sentences.append(f"That backport has other edits too, which were not taken, in {named}.")
    if resolution.model:
        sentences.append(f"The model {code(resolution.model)} wrote this resolution.")
    return " ".join(sentences)


def moved_here(origins: tuple[str, ...], target: str) -> str:
    return f"The change edits {codes(origins)}, but {code(target)} has those lines in this file."


def lives_elsewhere(places: tuple[str, ...], target: str) -> str:
    return f"On {code(target)}, the lines that the change edits are in {codes(places)}."


def _by_policy(resolution: Resolution, policy: PathPolicy, target: str) -> str:
    if policy.action == "union":
        done = "The lines of both branches were kept"
    elif resolution.leaves_out_the_change and resolution.file.ours is None:
        done = f"The change to this file was **left out**, since {target} does not have it"
    elif policy.action == "keep-target":
        done = "The change to this file was **left out**"
    elif resolution.content is None:
        done = f"The file was deleted from {target}"
    else:
        done = f"The change's whole file was put on {target}"
    note = f" Its note: {code(policy.note)}" if policy.note else ""
    return f"{done}. `conflict_paths` asks for that.{note}"


def _name(sibling: Sibling, pull_prefix: str) -> str:
    where = f"{pull_prefix}#{sibling.pull}" if sibling.pull else sibling.commits[-1][:10]
    return f"{where} on {code(sibling.branch)}" if sibling.branch else where


def why_unsettled(declines: Sequence[Decline], pull_prefix: str) -> str:
    """One reason for each resolver: of several siblings, the nearest speaks for all."""
    first: dict[ResolverName, Decline] = {}
    for decline in declines:
        first.setdefault(decline.resolver, decline)
    reasons = dict.fromkeys(_reason(decline, pull_prefix) for decline in first.values())
    return f"No resolution is proposed: {'; '.join(reasons)}." if reasons else ""


def _reason(decline: Decline, pull_prefix: str) -> str:
    reason = f"{decline.reason} {code(decline.name, 80)}" if decline.name else decline.reason
    if decline.sibling:
        return f"the resolution from {_name(decline.sibling, pull_prefix)} was not used ({reason})"
    if decline.resolver is ResolverName.POLICY:
        return f"`conflict_paths` was not followed ({reason})"
    if decline.resolver is ResolverName.MODEL and "model" not in decline.reason:
        return f"the model's answer was not used ({reason})"
    return reason


@dataclass(frozen=True)
class Detail:
    """How much to show."""

    names: int
    excerpts: int
    lines: int  # the changed lines in each part of an excerpt


DETAILS = (
    Detail(300, 20, 16),
    Detail(300, 6, 10),
    Detail(150, 2, 6),
    Detail(150, 0, 0),
    Detail(30, 0, 0),
    Detail(3, 0, 0),
)


@dataclass(frozen=True)
class _Entry:
    sentence: str
    excerpts: Sequence[_Excerpt]


def file_list(files: Sequence[FileConflict], target: str, detail: Detail) -> str:
    """The conflicted files, without their lines, for a reader in the target's repository."""
    rows = [_about_conflict(file, target, pull_prefix="") for file in files]
    return bullets(limited(rows, detail.names, "file"))


def conflicts(
    files: Sequence[FileConflict], target: str, detail: Detail, pull_prefix: str = ""
) -> Iterator[Block]:
    """`pull_prefix` is the target's repository, where the text is read in another one."""
    entries = [
        _Entry(
            _about_conflict(file, target, pull_prefix),
            [partial(_conflict, clash, target) for clash in file.clashes],
        )
        for file in files
    ]
    return _laid_out(entries, detail, "conflict")


def resolutions(
    found: Sequence[Resolution], target: str, detail: Detail, pull_prefix: str = ""
) -> Iterator[Block]:
    entries = [
        _Entry(f"{code(each.path)}: {how_settled(each, target, pull_prefix)}", _work(each, target))
        for each in found
    ]
    return _laid_out(entries, detail, "resolution")


def already_settled(
    found: Sequence[Resolution], target: str, detail: Detail, pull_prefix: str = ""
) -> Iterator[Block]:
    """The resolutions beside a conflict that blocks. They are folded, so that it stands out."""
    if found:
        files = count(len({each.path for each in found}), "other file")
        blocks = tuple(resolutions(found, target, detail, pull_prefix))
        yield Folded(f"A resolution is proposed for {files}", blocks)


def _laid_out(entries: Sequence[_Entry], detail: Detail, noun: str) -> Iterator[Block]:
    """Each file is named once: above its lines, or else in a list at the end."""
    # The first excerpt of every file comes before the second of any.
    ranked = sorted((n, i) for i, entry in enumerate(entries) for n in range(len(entry.excerpts)))
    chosen = sorted((i, n) for n, i in ranked[: detail.excerpts])
    for index, number in chosen:
        if number == 0:
            yield entries[index].sentence
        yield Code("diff", diffs.as_text(entries[index].excerpts[number](detail.lines)))
    shown = {index for index, _ in chosen}
    if rest := [entry.sentence for index, entry in enumerate(entries) if index not in shown]:
        yield bullets(limited(rest, detail.names, "file"))
    if (left := len(ranked) - detail.excerpts) > 0:
        yield f"Shortened: the lines of {count(left, noun)} are not shown."


def _about_conflict(file: FileConflict, target: str, pull_prefix: str) -> str:
    reasons = why_unsettled(file.declines, pull_prefix)
    sentences = [moved_here(file.moved_from, target)] if file.moved_from else []
    if file.despite_union:
        sentences.append("Its `merge=union` attribute would keep lines that contradict each other.")
    elif not (reasons and file.kind is ConflictKind.CONTENT):  # they say the same, more exactly
        sentences.append(_KINDS[file.kind].format(target=code(target)))
    if file.places:
        where = "there" if len(file.places) == 1 else "in each of them that needs it"
        sentences += [lives_elsewhere(file.places, target), f"Make the edit {where}."]
    sentences.append(reasons)
    if file.is_list and file.clashes and not file.despite_union:
        line = code(f"{file.path} -> union")
        sentences.append(
            f"To keep both branches' entries each time, add {line} to `conflict_paths`."
        )
    return f"{code(file.path)}: {' '.join(filter(None, sentences))}"


def _in_place(clash: Clash, side: bytes, first_line: int) -> Excerpt:
    """With one line on either side. Only those are sure to be the same in every version."""
    above, below = split(clash.above)[-1:], split(clash.below)[:1]
    return Excerpt(b"".join((*above, side, *below)), first_line and first_line - len(above))


def _wanted(clash: Clash, limit: int) -> TitledDiff:
    before = _in_place(clash, clash.base, clash.base_line)
    after = _in_place(clash, clash.theirs, clash.theirs_line)
    return diffs.edit("The change makes this edit", before, after, limit)


def _conflict(clash: Clash, target: str, limit: int) -> list[TitledDiff]:
    expected = _in_place(clash, clash.base, clash.base_line)
    found = _in_place(clash, clash.ours, clash.ours_line)
    wanted = _in_place(clash, clash.theirs, clash.theirs_line)
    title = f"But {clip(target, 80)} has this"
    return [_wanted(clash, limit), diffs.drift(title, expected, found, wanted, limit)]


def _work(resolution: Resolution, target: str) -> list[_Excerpt]:
    """What a reviewer must see to judge it."""
    file, content = resolution.file, resolution.content
    proposed = f"Proposed for {clip(target, 80)}"
    if resolution.leaves_out_the_change and (
        resolution.policy or "absent-file" in resolution.rules
    ):
        return _whole_files("This edit was left out", file.base, file.theirs)
    if not resolution.clashes:
        return _whole_files(proposed, file.ours, content)
    excerpts: list[_Excerpt] = [partial(_proposal, each, proposed) for each in resolution.clashes]
    merged = with_results(file.parts, (each.result for each in resolution.clashes))
    if resolution.model:
        return _whole_files("The model also edited the imports", merged, content) + excerpts
    # A changelog's entry, for one, may belong far from where git found the conflict.
    return excerpts if merged == content else _whole_files(proposed, file.ours, content)


def _proposal(settled: SettledClash, title: str, limit: int) -> list[TitledDiff]:
    clash = settled.clash
    before = _in_place(clash, clash.ours, clash.ours_line)
    after = _in_place(clash, settled.result, clash.ours_line)
    if before == after:
        return [_wanted(clash, limit), TitledDiff(f"{title}: no edit here", ())]
    return [_wanted(clash, limit), diffs.edit(title, before, after, limit)]


def _whole_files(title: str, before: bytes | None, after: bytes | None) -> list[_Excerpt]:
    old, new = before or b"", after or b""
    if old == new or any(len(text) > _MAX_DIFFED_BYTES or b"\0" in text for text in (old, new)):
        return []
    return [lambda limit: [diffs.edit(title, Excerpt(old), Excerpt(new), limit)]]


def comparison_warnings(comparison: Comparison) -> list[str]:
    """Sentences in Markdown. There are none when the backport makes just the source's change."""
    foreign = [
        f"⚠️ In {code(file.path)}, the backport {_edits(file, 'adds', 'removes')}, which the "
        "original change did not. Check this before you merge."
        for file in comparison.foreign
    ]
    lacking = [
        f"⚠️ In {code(file.path)}, the original change {_edits(file, 'added', 'removed')}, which "
        "the backport does not."
        for file in comparison.lacking
    ]
    twins = [
        f"⚠️ {code(pair.new)} also has the lines that the change edits in {code(pair.old)}, and "
        "keeps them. The source's branch no longer has that copy, so check whether it needs the "
        "same edit."
        for pair in comparison.twins
    ]
    renamed = [
        f"The change to {code(pair.old)} was made in {code(pair.new)}, which seems to be that "
        "file's name on the target branch."
        for pair in comparison.renamed
    ]
    moved = [
        f"The backport also moves {code(pair.old)} to {code(pair.new)}, along with its folder."
        for pair in comparison.also_moved
    ]
    return [
        *_first_few(foreign, "⚠️ The backport has edits of its own in {}."),
        *_first_few(lacking, "⚠️ The backport lacks part of the change in {}."),
        *_first_few(twins, "⚠️ The old lines also remain in {}."),
        *_first_few(renamed, "The change landed under another name in {}."),
        *_first_few(moved, "The backport also moves {}."),
    ]


def _edits(file: ChangedLines, add: str, remove: str) -> str:
    parts = ((add, file.added), (remove, file.removed))
    return " and ".join(f"{verb} {_quoted(lines)}" for verb, lines in parts if lines)


def _quoted(lines: Sequence[str]) -> str:
    shown = ", ".join(code(line.strip(), _LINE_LENGTH) for line in lines[:_MAX_LINES])
    return f"{count(len(lines), 'line')} ({shown}{', …' if len(lines) > _MAX_LINES else ''})"


def _first_few(sentences: list[str], about_the_rest: str) -> list[str]:
    if (rest := len(sentences) - _MAX_FILES) <= 0:
        return sentences
    return [*sentences[:_MAX_FILES], about_the_rest.format(count(rest, "more file"))]
