"""The rules as a resolver: hands each file's clashes to them in order, and joins the results."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from posixpath import basename

from backport.formats.lines import Edit, Lines, diff, filled, matches, split, with_edits
from backport.model.picks import (
    RULES,
    Clash,
    Decline,
    MarkedFile,
    Resolution,
    ResolverName,
    SettledClash,
    UnmergedFile,
    Versions,
)
from backport.resolving.proposal import MAX_EDITS_IN_CLASH, Objection, Proposal
from backport.resolving.rules import changelog, imports, versions
from backport.resolving.rules.languages import (
    TEST_OR_NOTE,
    is_changelog,
    is_checksum_list,
    is_generated,
    is_workflow,
)
from backport.resolving.rules.placing import place
from backport.resolving.rules.region import Region, doubt_about, doubt_about_place
from backport.resolving.rules.whitespace import (
    Respacing,
    loses_a_conversion,
    true_sides,
    usual_ending,
    whole_lines,
    with_ending,
    with_final_ending,
)
from backport.resolving.syntax.readers import read, words

CONTEXT_LINES = 200
_CONVERTS = Objection("the change converts line endings")


def by_rules(
    touched: Callable[[], Sequence[Versions]],
    files: Sequence[UnmergedFile],
    nowhere: Collection[str] = (),
) -> Iterator[tuple[str, Proposal | Decline]]:
    """`touched` gives every text file of the change. The target has no lines of those `nowhere`."""
    for file in files:
        if file.base is not None and file.ours is not None and file.theirs is None:
            yield file.path, _deleted_file(file, touched())
        elif file.ours is None and file.path in nowhere and _is_auxiliary(file.path):
            left_out = SettledClash(Clash(b"", b"", b""), b"", "absent-file")
            yield file.path, Proposal(Resolution(file, ResolverName.RULES, None, (left_out,)))
    results = [(file, settle_file(file.marked)) for file in files if file.marked]
    for file, result in results:
        if isinstance(result, Objection):
            yield file.path, Decline(ResolverName.RULES, result.reason, result.name)
        else:
            resolution = Resolution(file, ResolverName.RULES, result.content, result.clashes)
            yield file.path, Proposal(resolution)


def _is_auxiliary(path: str) -> bool:
    """An edit to a file of the program itself may be the fix, so it is never left out."""
    return bool(TEST_OR_NOTE.search(path)) or is_workflow(path)


def _deleted_file(file: UnmergedFile, touched: Sequence[Versions]) -> Proposal | Decline:
    base, ours = file.base or b"", file.ours or b""
    if b"\0" in base + ours:
        return Decline(ResolverName.RULES, "the file is binary")
    if any(each.base is None and basename(each.path) == basename(file.path) for each in touched):
        return Decline(ResolverName.RULES, "the change may have moved the file")
    if names := read(file.path, ours).exported - read(file.path, base).exported:
        return Decline(ResolverName.RULES, "only the target's version defines", min(names))
    if 2 * len(matches(split(base), split(ours))) <= len(split(ours)):
        return Decline(ResolverName.RULES, "the target's version is mostly its own")
    settled = SettledClash(Clash(ours, base, b"", 1, 1, 1), b"", "deleted-file")
    return Proposal(Resolution(file, ResolverName.RULES, None, (settled,)))


@dataclass(frozen=True)
class SettledFile:
    content: bytes
    clashes: tuple[SettledClash, ...]


def settle_file(file: MarkedFile) -> SettledFile | Objection:
    file = replace(file, parts=tuple(part for part in file.parts if part))
    if is_generated(file.path, file.ours):
        return Objection("the file is generated")
    if is_changelog(file.path) and _gains_lines(file):
        settled = _settle_changelog(file)
    else:
        settled = _settle_clashes(file)
    if isinstance(settled, Objection):
        return settled
    if _misses_a_move(file, settled):
        return Objection("one side moved lines that the other deleted")
    if _needs_fresh_checksums(file, settled.content):
        return Objection("the checksums must be generated again")
    return settled


def _lines(text: bytes) -> set[bytes]:
    return {line.strip() for line in split(text)}


def _misses_a_move(file: MarkedFile, settled: SettledFile) -> bool:
    """Whether a line that both sides seemed to delete was only moved by one of them."""
    survivors = _lines(settled.content) - (_lines(file.ours) & _lines(file.theirs))
    for each in settled.clashes:
        deleted = _lines(each.clash.base) - _lines(each.clash.ours) - _lines(each.clash.theirs)
        if any(map(words, deleted & survivors)):
            return True
    return False


def _needs_fresh_checksums(file: MarkedFile, content: bytes) -> bool:
    """A swapped version carries over. What else comes and goes depends on the target's modules."""
    if not is_checksum_list(file.path):
        return False
    lines = split(content)
    return len(lines) != len(split(file.ours)) or len(set(lines)) < len(lines)


def _settle_clashes(file: MarkedFile) -> SettledFile | Objection:
    pieces = []
    clashes = []
    for index, part in enumerate(file.parts):
        if isinstance(part, bytes):
            pieces.append(part)
            continue
        settled = _settle_clash(part, index, file)
        if isinstance(settled, Objection):
            return settled
        pieces.append(settled.result)
        clashes.append(settled)
    return SettledFile(b"".join(pieces), tuple(clashes))


def _settle_clash(marked: Clash, index: int, file: MarkedFile) -> SettledClash | Objection:
    is_last = index == len(file.parts) - 1
    clash = true_sides(marked, file) if is_last else marked
    ending = usual_ending(clash.ours, file.ours, file.theirs)
    if loses_a_conversion(clash, ending):
        return _CONVERTS
    previous = file.parts[index - 1] if index else b""
    region = Region(
        file=file,
        ours=with_ending(split(clash.ours), ending),
        base=with_ending(split(clash.base), ending),
        theirs=with_ending(split(clash.theirs), ending),
        before=split(previous)[-CONTEXT_LINES:] if isinstance(previous, bytes) else (),
    )
    if isinstance(settled := _settle_region(region), Objection):
        return settled
    rule, edits = settled
    result = b"".join(with_edits(edits, whole_lines(clash.ours, ending)))
    return SettledClash(marked, with_final_ending(result, file) if is_last else result, rule)


def _gains_lines(file: MarkedFile) -> bool:
    base, theirs = (with_ending(filled(split(text)), b"\n") for text in (file.base, file.theirs))
    return any(len(edit.lines) > edit.end - edit.start for edit in diff(base, theirs))


def _settle_changelog(file: MarkedFile) -> SettledFile | Objection:
    """Works on the whole file: git often aligns a heading with another release's."""
    ending = usual_ending(file.ours, file.theirs)
    if loses_a_conversion(Clash(file.ours, file.base, file.theirs), ending):
        return _CONVERTS
    base, ours, theirs = (
        with_ending(split(text), ending) for text in (file.base, file.ours, file.theirs)
    )
    edits = changelog.carry(base, ours, theirs, blank=ending)
    if edits is None:
        return Objection("the change is not just new entries under headings that the target has")
    lines = whole_lines(file.ours, ending)
    clashes = tuple(
        SettledClash(part, _changelog_excerpt(part, lines, edits), "changelog")
        for part in file.parts
        if isinstance(part, Clash)
    )
    content = with_final_ending(b"".join(with_edits(edits, lines)), file)
    return SettledFile(content, clashes)


def _changelog_excerpt(clash: Clash, ours: Lines, edits: list[Edit]) -> bytes:
    """The target's side of the clash with its new entries, or those alone if they went afar."""
    new = {line.strip() for line in split(clash.theirs)} - {
        line.strip() for line in (b"", *split(clash.base))
    }
    own = [edit for edit in edits if any(line.strip() in new for line in edit.lines)]
    above, found, _ = b"".join(ours).partition(clash.ours or b"\0")
    start = above.count(b"\n")
    side = split(clash.ours)
    if found and all(start <= edit.start <= start + len(side) for edit in own):
        moved = [Edit(edit.start - start, edit.end - start, edit.lines) for edit in own]
        return b"".join(with_edits(moved, side))
    return b"".join(line for edit in own for line in edit.lines)


def _settle_region(region: Region) -> tuple[str, list[Edit]] | Objection:
    """The rule that settles a clash, and its edits to the target's lines."""
    if region.base in (region.ours, region.theirs):
        return "whitespace", region.change  # One side differs only in its line endings.
    if region.ours == region.theirs:
        return "already-applied", []
    if sides := imports.sides(region):
        edits = imports.merge(*sides)
        if edits is None:
            return Objection("both sides changed one import")
        return doubt_about_place(region) or ("imports", edits)
    settled = _edit_by_edit(region)
    if not isinstance(settled, Objection):
        return doubt_about(region) or settled
    return ("version-bump", raised) if (raised := versions.merge(region)) else settled


def _edit_by_edit(region: Region) -> tuple[str, list[Edit]] | Objection:
    respacing = Respacing(region)
    if len(region.change) > MAX_EDITS_IN_CLASH:
        return Objection("the conflict is too large")
    used = set()
    placed = []
    for edit in region.change:
        if respacing.affects(edit):
            used.add("whitespace")
            restyled = respacing.restyle(edit)
            found = place(restyled, respacing.region) if restyled else None
        else:
            found = place(edit, respacing.region)
        if found is None:
            return _why_not(edit, respacing.region)
        used.add(found[0])
        placed.append(found[1])
    if any(first.end > second.start for first, second in pairwise(placed)):
        return Objection("both sides changed the same lines")
    # RULES runs from the least to the most presuming, which is the one to disclose.
    return max(used, key=list(RULES).index), placed


def _why_not(edit: Edit, region: Region) -> Objection:
    drifts = region.drift_touching(edit)
    overlapping = [each for each in drifts if each.start < edit.end and edit.start < each.end]
    if any(each.lines for each in overlapping):
        return Objection("both sides changed the same lines")
    if edit.inserts and any(each.inserts for each in drifts):
        return Objection("both sides added lines at one place")
    if overlapping and not edit.inserts:
        return Objection("the change edits lines that the target lacks")
    if edit.inserts and not any(each.lines for each in drifts):
        return Objection("the new lines belong with lines that the target lacks")
    return Objection("it is unclear where the new lines belong")
