"""New changelog entries, each put under the target's matching heading."""

import re
from collections import Counter
from collections.abc import Iterator

from backport.resolving.limits import MAX_NEW_CHANGELOG_ENTRIES
from backport.resolving.rules.outline import Chapter, Passage, as_group, is_bulleted, outline
from backport.text.line_diff import Edit, Lines, diff, filled, indent

# The sections from the top of the file down to an entry.
Trail = tuple[Chapter, ...]

# The order of new lines that land at one point.
_SUB_BULLET, _ENTRY, _HEADING = range(3)

_LABEL = re.compile(rb"[-*+]( \S+){1,3}(?<=[:*])")  # such as "- Parser:"


def carry(base: Lines, ours: Lines, theirs: Lines, blank: bytes) -> list[Edit] | None:
    """Insertions for the target's file. Declines if the change does more than add entries."""
    source, target = outline(theirs), outline(ours)
    new = _new_entries(base, theirs, source)
    if not new or len(new) > MAX_NEW_CHANGELOG_ENTRIES:
        return None
    placed: list[tuple[int, int, Lines]] = []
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
            at = _room_for(lacking[0], trail[-len(lacking) - 1], section)
            placed.append((_HEADING, at, lines))
        elif section.is_bullet and _depths(section) - _depths(trail[-1]):
            return None
        elif all(entry.text != other.text for other in section.entries):
            rank = _SUB_BULLET if section.is_bullet else _ENTRY
            if section.entries:
                at, lines = _among_entries(entry, trail[-1], section, ours, theirs, blank)
            else:
                at = section.heading.end
                follows = any(each[:2] == (rank, at) for each in placed)
                lines = _gap_above(entry if follows else trail[-1].entries[0], theirs) + entry.lines
            placed.append((rank, at, lines))
    return _insertions(placed, target, blank)


def _depths(section: Chapter) -> set[bytes]:
    return {indent(entry.lines[0]) for entry in section.entries}


def _walk(section: Chapter, above: Trail = ()) -> Iterator[Trail]:
    yield (*above, section)
    for child in section.children:
        yield from _walk(child, (*above, section))


def _new_entries(base: Lines, theirs: Lines, source: Chapter) -> list[tuple[Trail, Passage]] | None:
    if not all(edit.inserts for edit in diff(filled(base), filled(theirs))):
        return None

    def key(trail: Trail, block: Passage) -> tuple[bytes, ...]:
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
    if max(len(new), old.total()) > MAX_NEW_CHANGELOG_ENTRIES:
        return None
    altered = [(t, entry) for t in before for entry in t[-1].entries if old[key(t, entry)]]
    for trail, entry in altered:
        was = as_group(entry)
        for index, (place, candidate) in enumerate(new):
            now = as_group(candidate)
            same = key(trail, was.heading) == key(place, now.heading)
            if same and (added := _new_sub_bullets(was, now)):
                new[index : index + 1] = [((*place, now), each) for each in added]
                break
        else:
            return None  # It grew, or now sits under another heading: not a new entry.
    known = {key(trail, trail[-1].heading) for trail in before}
    known |= {key(t[: i + 1], t[i].heading) for t, _ in new for i in range(len(t))}
    adds_empty_heading = any(key(t, t[-1].heading) not in known for t in _walk(source))
    return None if adds_empty_heading else new


def _new_sub_bullets(was: Chapter, now: Chapter) -> list[Passage]:
    """Empty unless they are all that changed."""
    old = [entry.text for entry in was.entries]
    added = [entry for entry in now.entries if entry.text not in old]
    kept = [entry.text for entry in now.entries if entry.text in old]
    return added if kept == old and all(map(is_bulleted, added)) else []


def _follow(trail: Trail, target: Chapter) -> tuple[Chapter, Trail] | None:
    """The deepest matching section of the target, and the headings still needed below it."""
    for depth, wanted in enumerate(trail[1:], start=1):
        match = _counterpart(wanted, target)
        if match is None:
            lacking = trail[depth:]
            return (target, lacking) if _may_create(lacking, trail[:depth], target) else None
        target = match
    return target, ()


def _counterpart(wanted: Chapter, parent: Chapter) -> Chapter | None:
    if wanted.is_bullet:
        groups = map(as_group, parent.entries)
        return next((group for group in groups if group.title == wanted.title), None)
    same = [child for child in parent.children if child.title == wanted.title]
    if not same and wanted.is_unreleased:
        same = [child for child in parent.children if child.is_unreleased]
    if not same and _is_title(wanted) and len(parent.children) == 1:
        same = [child for child in parent.children if _is_title(child)]
    return same[0] if same else None


def _is_title(section: Chapter) -> bool:
    return not section.is_unreleased and any(child.is_unreleased for child in section.children)


def _may_create(lacking: Trail, above: Trail, parent: Chapter) -> bool:
    """A version's heading belongs to its branch; "Unreleased" and "Fixed" belong to any."""
    if any(section.names_version for section in lacking):
        return False
    if lacking[-1].is_bullet and not _LABEL.fullmatch(lacking[-1].title):
        return False  # The sub-bullet is a detail of a change that the target lacks.
    if lacking[0].is_unreleased:
        # The target's releases must be its siblings, not hidden under another title.
        return all(child.is_release for child in parent.children[:1])
    has_releases = any(trail[-1].is_release for trail in _walk(parent))
    return any(section.is_release for section in above) or not has_releases


def _room_for(wanted: Chapter, source_parent: Chapter, parent: Chapter) -> int:
    """Where a new section starts: before the first one that should follow it."""
    later = {
        child.title
        for child in source_parent.children
        if child.heading.start > wanted.heading.start
    }
    end = parent.entries[-1].end if parent.entries else parent.heading.end
    for child in parent.children:
        if wanted.is_unreleased or wanted.is_bullet or child.title in later:
            break
        end = child.end
    return end


def _with_headings(headings: list[Chapter], entry: Passage, theirs: Lines) -> Lines:
    lines: Lines = ()
    for section in headings:
        lines += _gap_above(section.heading, theirs) + section.heading.lines
    return lines + _gap_above(headings[-1].entries[0] if headings else entry, theirs) + entry.lines


def _gap_above(block: Passage, lines: Lines) -> Lines:
    return tuple(line for line in lines[max(block.start - 1, 0) : block.start] if not line.strip())


def _among_entries(
    entry: Passage, source: Chapter, target: Chapter, ours: Lines, theirs: Lines, blank: bytes
) -> tuple[int, Lines]:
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


def _insertions(placed: list[tuple[int, int, Lines]], target: Chapter, blank: bytes) -> list[Edit]:
    grouped: dict[int, Lines] = {}
    for _, at, lines in sorted(placed, key=lambda each: (each[1], each[0])):
        grouped[at] = grouped.get(at, ()) + lines
    if 0 in grouped and not grouped[0][0].strip():
        grouped[0] = grouped[0][1:]
    for *_, section in _walk(target):
        at, height = section.heading.start, len(section.heading.lines)
        # Other headings go without a blank line above only if that is the target's style.
        needs_gap = height > 1 or (height and at == 0)
        if needs_gap and at in grouped and grouped[at][-1].strip():
            grouped[at] += (blank,)
    return [Edit(at, at, lines) for at, lines in grouped.items()]
