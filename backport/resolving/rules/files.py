"""One conflicted file: hand its clashes to the rules and put the results together."""

from dataclasses import replace

from backport.model.conflicts import Clash, MarkedFile, Resolution, SettledFile
from backport.resolving.rules import changelog
from backport.resolving.rules.edits import Edit, Lines, diff, filled, split, with_edits
from backport.resolving.rules.endings import (
    loses_a_conversion,
    true_sides,
    usual_ending,
    whole_lines,
    with_ending,
    with_final_ending,
)
from backport.resolving.rules.languages import is_changelog, is_generated
from backport.resolving.rules.order import settle_region
from backport.resolving.rules.region import Region
from backport.resolving.rules.soundness import is_sound

CONTEXT_LINES = 200


def settle_file(file: MarkedFile) -> SettledFile | None:
    file = replace(file, parts=tuple(part for part in file.parts if part))
    if is_generated(file.path, file.ours):
        return None
    if is_changelog(file.path) and _gains_lines(file):
        settled = _settle_changelog(file)
    else:
        settled = _settle_clashes(file)
    return settled if settled and settled.resolutions and is_sound(file, settled) else None


def _settle_clashes(file: MarkedFile) -> SettledFile | None:
    pieces = []
    resolutions = []
    for index, part in enumerate(file.parts):
        if isinstance(part, bytes):
            pieces.append(part)
        elif resolution := _settle_clash(part, index, file):
            pieces.append(resolution.result)
            resolutions.append(resolution)
        else:
            return None
    return SettledFile(file.path, b"".join(pieces), tuple(resolutions))


def _settle_clash(marked: Clash, index: int, file: MarkedFile) -> Resolution | None:
    is_last = index == len(file.parts) - 1
    clash = true_sides(marked, file) if is_last else marked
    ending = usual_ending(clash.ours, file.ours, file.theirs)
    if loses_a_conversion(clash, ending):
        return None
    previous = file.parts[index - 1] if index else b""
    region = Region(
        file=file,
        ours=with_ending(split(clash.ours), ending),
        base=with_ending(split(clash.base), ending),
        theirs=with_ending(split(clash.theirs), ending),
        before=split(previous)[-CONTEXT_LINES:] if isinstance(previous, bytes) else (),
    )
    if (settled := settle_region(region)) is None:
        return None
    rule, edits = settled
    result = b"".join(with_edits(edits, whole_lines(clash.ours, ending)))
    return Resolution(
        file.path, rule, marked, with_final_ending(result, file) if is_last else result
    )


def _gains_lines(file: MarkedFile) -> bool:
    base, theirs = (with_ending(filled(split(text)), b"\n") for text in (file.base, file.theirs))
    return any(len(edit.lines) > edit.end - edit.start for edit in diff(base, theirs))


def _settle_changelog(file: MarkedFile) -> SettledFile | None:
    """Works on the whole file: git often aligns a heading with another release's."""
    ending = usual_ending(file.ours, file.theirs)
    if loses_a_conversion(Clash(file.ours, file.base, file.theirs), ending):
        return None
    base, ours, theirs = (
        with_ending(split(text), ending) for text in (file.base, file.ours, file.theirs)
    )
    edits = changelog.carry(base, ours, theirs, blank=ending)
    if edits is None:
        return None
    lines = whole_lines(file.ours, ending)
    resolutions = tuple(
        Resolution(file.path, "changelog", part, _changelog_excerpt(part, lines, edits))
        for part in file.parts
        if isinstance(part, Clash)
    )
    content = with_final_ending(b"".join(with_edits(edits, lines)), file)
    return SettledFile(file.path, content, resolutions)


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
