"""New changelog entries, each put under the target's matching heading."""

from collections import Counter
from collections.abc import Iterator

from backport.picking.resolve.edits import Edit, Lines, diff, filled
from backport.picking.resolve.limits import MAX_NEW_CHANGELOG_ENTRIES
from backport.picking.resolve.outline import Block, Section, outline

# The sections from the top of the file down to an entry.
Trail = tuple[Section, ...]


def carry(base: Lines, ours: Lines, theirs: Lines, blank: bytes) -> list[Edit] | None:
    """Insertions for the target's file. Declines if the change does more than add entries."""
    source, target = outline(theirs), outline(ours)
    new = _new_entries(base, theirs, source)
    if not new or len(new) > MAX_NEW_CHANGELOG_ENTRIES:
        return None
    placed: list[tuple[bool, int, Lines]] = []
    created: set[int] = set()
    for trail, entry in new:
        found = _follow(trail, target)
        if found is None:
            return None
        section, lacking = found
        if lacking:
            headings = [each for each in lacking if each.heading.start not in created]
            created.update(each.heading.start for each in lacking)
            lines = _with_headings(headings, entry, theirs)
            placed.append((True, _room_for(lacking[0], trail[-len(lacking) - 1], section), lines))
        elif all(entry.text != other.text for other in section.entries):
            placed.append((False, *_among_entries(entry, trail[-1], section, ours, theirs, blank)))
    return _insertions(placed, ours, blank)


def _walk(section: Section, above: Trail = ()) -> Iterator[Trail]:
    yield (*above, section)
    for child in section.children:
        yield from _walk(child, (*above, section))


def _new_entries(base: Lines, theirs: Lines, source: Section) -> list[tuple[Trail, Block]] | None:
    if not all(edit.inserts for edit in diff(filled(base), filled(theirs))):
        return None

    def key(trail: Trail, block: Block) -> tuple[bytes, ...]:
        return (*(section.title for section in trail), block.text)

    before = list(_walk(outline(base)))
    old = Counter(key(trail, entry) for trail in before for entry in trail[-1].entries)
    new = []
    for trail in _walk(source):
        for entry in trail[-1].entries:
            if old[key(trail, entry)]:
                old[key(trail, entry)] -= 1
            else:
                new.append((trail, entry))
    # An old entry that grew, or now sits under another heading, is not a new entry.
    if old.total():
        return None
    known = {key(trail, trail[-1].heading) for trail in before}
    known |= {key(t[: i + 1], t[i].heading) for t, _ in new for i in range(len(t))}
    adds_empty_heading = any(key(t, t[-1].heading) not in known for t in _walk(source))
    return None if adds_empty_heading else new


def _follow(trail: Trail, target: Section) -> tuple[Section, Trail] | None:
    """The deepest matching section of the target, and the headings still needed below it."""
    for depth, wanted in enumerate(trail[1:], start=1):
        match = _counterpart(wanted, target)
        if match is None:
            lacking = trail[depth:]
            return (target, lacking) if _may_create(lacking, trail[:depth], target) else None
        target = match
    return target, ()


def _counterpart(wanted: Section, parent: Section) -> Section | None:
    same = [child for child in parent.children if child.title == wanted.title]
    if not same and wanted.is_unreleased:
        same = [child for child in parent.children if child.is_unreleased]
    if not same and _is_title(wanted) and len(parent.children) == 1:
        same = [child for child in parent.children if _is_title(child)]
    return same[0] if same else None


def _is_title(section: Section) -> bool:
    return not section.is_unreleased and any(child.is_unreleased for child in section.children)


def _may_create(lacking: Trail, above: Trail, parent: Section) -> bool:
    """A version's heading belongs to its branch; "Unreleased" and "Fixed" belong to any."""
    if any(section.names_version for section in lacking):
        return False
    if lacking[0].is_unreleased:
        # The target's releases must be its siblings, not hidden under another title.
        return all(child.is_release for child in parent.children[:1])
    has_releases = any(trail[-1].is_release for trail in _walk(parent))
    return any(section.is_release for section in above) or not has_releases


def _room_for(wanted: Section, source_parent: Section, parent: Section) -> int:
    """Where a new section starts: before the first one that should follow it."""
    later = {
        child.title
        for child in source_parent.children
        if child.heading.start > wanted.heading.start
    }
    end = parent.entries[-1].end if parent.entries else parent.heading.end
    for child in parent.children:
        if wanted.is_unreleased or child.title in later:
            break
        end = child.end
    return end


def _with_headings(headings: list[Section], entry: Block, theirs: Lines) -> Lines:
    lines: Lines = ()
    for section in headings:
        lines += _gap_above(section.heading, theirs) + section.heading.lines
    return lines + _gap_above(headings[-1].entries[0] if headings else entry, theirs) + entry.lines


def _gap_above(block: Block, lines: Lines) -> Lines:
    return tuple(line for line in lines[max(block.start - 1, 0) : block.start] if not line.strip())


def _among_entries(
    entry: Block, source: Section, target: Section, ours: Lines, theirs: Lines, blank: bytes
) -> tuple[int, Lines]:
    if not target.entries:
        return target.heading.end, _gap_above(source.entries[0], theirs) + entry.lines
    if len(target.entries) > 1:
        spaced = _gap_above(target.entries[-1], ours)
    else:
        spaced = _gap_above(source.entries[-1], theirs) if len(source.entries) > 1 else ()
    gap = (blank,) if spaced else ()
    shared = {other.text: other for other in target.entries}
    above = [shared.get(other.text) for other in source.entries if other.start < entry.start]
    below = [shared.get(other.text) for other in source.entries if other.start > entry.start]
    if previous := next(filter(None, reversed(above)), None):
        return (previous if below else target.entries[-1]).end, gap + entry.lines
    if any(below) or (below and not above):
        return target.entries[0].start, entry.lines + gap
    return target.entries[-1].end, gap + entry.lines


def _insertions(placed: list[tuple[bool, int, Lines]], ours: Lines, blank: bytes) -> list[Edit]:
    grouped: dict[int, Lines] = {}
    # Where both land at one point, entries of the old section go before a new heading.
    for _, at, lines in sorted(placed, key=lambda each: (each[1], each[0])):
        grouped[at] = grouped.get(at, ()) + lines
    if any(is_section and at == 0 for is_section, at, _ in placed):
        lines = grouped[0] if grouped[0][0].strip() else grouped[0][1:]
        grouped[0] = (*lines, blank) if ours else lines
    return [Edit(at, at, lines) for at, lines in grouped.items()]
