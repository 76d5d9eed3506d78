"""One conflicted file: hand its clashes to the rules and put the results together."""

from dataclasses import dataclass, replace

from backport.model.conflicts import Clash, MarkedFile, SettledClash
from backport.resolving.proposal import Objection
from backport.resolving.rules import changelog
from backport.resolving.rules.endings import (
    loses_a_conversion,
    true_sides,
    usual_ending,
    whole_lines,
    with_ending,
    with_final_ending,
)
from backport.resolving.rules.languages import is_changelog, is_checksum_list, is_generated
from backport.resolving.rules.order import settle_region
from backport.resolving.rules.region import Region
from backport.resolving.syntax.text_reader import words
from backport.text.line_diff import Edit, Lines, diff, filled, split, with_edits

CONTEXT_LINES = 200

_CONVERTS = Objection("the change converts line endings")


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
    if isinstance(settled := settle_region(region), Objection):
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
