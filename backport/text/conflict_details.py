"""Shows conflicts and proposed resolutions: for each file, a sentence and a short diff."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from backport.model.conflicts import Clash, Resolution, SettledClash
from backport.model.picks import ConflictKind, FileConflict
from backport.text import diffs
from backport.text.blocks import Block, Code, Folded, bullets
from backport.text.diffs import Excerpt, TitledDiff
from backport.text.line_diff import split
from backport.text.quoting import clip, code, count
from backport.text.resolution_wording import how_settled, lives_elsewhere, moved_here, why_unsettled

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

# Given how many lines it may show. Most excerpts of a large conflict are never written.
_Excerpt = Callable[[int], list[TitledDiff]]


@dataclass(frozen=True)
class _Entry:
    sentence: str
    excerpts: Sequence[_Excerpt]


def limited(items: Sequence[str], limit: int, noun: str) -> list[str]:
    left = len(items) - limit
    return [*items[:limit], *([f"… and {count(left, f'more {noun}')} (shortened)"] * (left > 0))]


def file_list(
    files: Sequence[FileConflict], target: str, detail: Detail, pull_prefix: str = ""
) -> str:
    """The conflicted files, without their lines."""
    rows = [_about_conflict(file, target, pull_prefix) for file in files]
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
    merged = _with_results(resolution)
    if resolution.model:
        return _whole_files("The model also edited the imports", merged, content) + excerpts
    # A changelog's entry, for one, may belong far from where git found the conflict.
    return excerpts if merged == content else _whole_files(proposed, file.ours, content)


def _with_results(resolution: Resolution) -> bytes:
    """The file as git merged it, with nothing changed but its clashes."""
    results = (each.result for each in resolution.clashes)
    parts = resolution.file.parts
    return b"".join(next(results, b"") if isinstance(part, Clash) else part for part in parts)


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
