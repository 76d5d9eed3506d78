"""Takes a change's edits to the files in which the target keeps the edited lines.

The result is the same change, written as if it had been made in those files. Git then merges it as
usual, so it may apply there, be resolved there, or conflict there.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from posixpath import basename

from backport.formats.lines import Edit, Lines, diff, filled, matches, split, with_edits
from backport.git.objects import Objects, Pair, blob_ids
from backport.git.process import GitError
from backport.git.repo import Repo
from backport.model.commits import Change
from backport.model.picks import UnmergedFile
from backport.picking.merge import edits_of, merge_change
from backport.picking.other_files import (
    MAX_FILES_SEARCHED,
    MAX_PLACES,
    MIN_TELLING_BYTES,
    is_import,
    likeliest_files,
    read_both,
    stripped_lines,
    taken_from,
    telling_lines,
)

_MAX_ORIGINS, _MAX_EDITS = 50, 200  # the conflicted files that are followed, and the edits in each
_NEARBY = 30  # the lines on either side of an edit by which it is recognised and placed
_CLUES = 3  # of those, the telling ones that count on either side
_HISTORY_DEPTH, _HISTORY_SECONDS, _MAX_RENAMES, _MAX_TRACED_FILES = 1000, 20, 5, 5

# Each file's lines on the target, and those of them that the source's branch no longer has there.
_Holdings = Mapping[str, tuple[set[bytes], set[bytes]]]


@dataclass
class Moves:
    sides: Pair  # the change, with its edits where the target has the lines
    places: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by conflicted path
    origins: dict[str, list[UnmergedFile]] = field(default_factory=dict)  # by where edits went
    sought: Sequence[str] = ()  # the conflicted paths whose lines were looked for
    was_cut_short: bool = False  # there were more files than are searched

    def origins_of(self, path: str) -> tuple[str, ...]:
        return tuple(file.path for file in self.origins.get(path, ()))

    def was_moved(self, path: str) -> bool:
        return any(path in self.origins_of(home) for home in self.origins)


class _Origin:
    """A conflicted file, and for each of its edits the lines by which to find the right place."""

    def __init__(self, file: UnmergedFile, source_path: str) -> None:
        self.file, self.source_path = file, source_path
        self.lines, self.bare = split(file.base or b""), stripped_lines(file.base)
        edits = diff(self.lines, split(file.theirs or b"")) if self.bare else []
        self.edits = edits if len(edits) <= _MAX_EDITS else []
        self.telling, self.own = telling_lines(self.bare), set(stripped_lines(file.ours))
        # Imports stand at the top of any file, so they follow the other edits.
        self.leading = [
            edit
            for edit in self.edits
            if not all(map(is_import, filled(self.lines[edit.start : edit.end] + edit.lines)))
        ]
        clues = {edit: self._clues(edit) for edit in self.leading}
        self.lost = {edit: c for edit, c in clues.items() if 2 * len(c & self.own) < len(c)}

    def _clues(self, edit: Edit) -> set[bytes]:
        above = self.bare[max(edit.start - _NEARBY, 0) : edit.start][::-1]
        below = self.bare[edit.end : edit.end + _NEARBY]
        clues = self.telling.intersection(self.bare[edit.start : edit.end])
        if clues and clues <= self.own:
            return clues
        for side in (above, below):
            clues.update([line for line in side if line in self.telling][:_CLUES])
        return clues


def follow_moves(
    repo: Repo, change: Change, onto: str, sides: Pair, tree: str, files: Sequence[UnmergedFile]
) -> Moves:
    """`files` are those in which `sides` conflicts on `tree`. `onto` is the target's tip."""
    objects, moves = repo.objects, Moves(sides)
    if not (origins := list(islice(_origins(objects, sides, files), _MAX_ORIGINS))):
        return moves
    moves.sought = [origin.file.path for origin in origins]
    candidates = likeliest_files(objects, sides[0], tree, moves.sought)
    moves.was_cut_short = len(candidates) > MAX_FILES_SEARCHED
    versions = read_both(repo, candidates[:MAX_FILES_SEARCHED])
    holdings = {path: (set(new), set(new) - set(old)) for path, (old, new) in versions.items()}
    merged = merge_change(repo, sides, tree, show_base=True)
    renamed = {edit.path for edit in objects.edits(tree, merged.tree)}
    renamed -= {edit.path for edit in objects.edits(*sides)}
    for origin in origins:
        others = {path: held for path, held in holdings.items() if path != origin.file.path}
        holders = Counter(line for lines, _ in others.values() for line in origin.telling & lines)
        common = {line for line, count in holders.items() if count > MAX_PLACES}
        found = {edit: _best(c - common, origin.own, others) for edit, c in origin.lost.items()}
        found = {edit: paths for edit, paths in found.items() if paths}
        if not found and origin.file.ours is None:
            same = _same_file(origin, common, others)
            if not same and origin in origins[:_MAX_TRACED_FILES]:
                same = _earlier_name(repo, change, onto, tree, origin)
            found = {origin.edits[0]: same} if same else {}
        if found:
            moves.places[origin.file.path] = tuple(sorted(set().union(*found.values())))
        homes = {edit: paths[0] for edit, paths in found.items()}
        # Not into a file that git fills under another name, nor out of one that we have filled.
        is_free = renamed.isdisjoint(homes.values()) and origin.file.path not in moves.origins
        if found and is_free and all(len(paths) == 1 for paths in found.values()):
            _move(repo, moves, tree, origin, homes)
    return moves


def _origins(objects: Objects, sides: Pair, files: Sequence[UnmergedFile]) -> Iterator[_Origin]:
    """The files that the target lacks, or in which it lacks the lines around an edit."""
    edited = {edit.path: edit for edit in objects.edits(*sides) if edit.old and edit.new}
    by_content = cache(lambda: {objects.content(edit.old): path for path, edit in edited.items()})
    for file in files:
        # Git may have followed a rename, in which case the file goes by the target's name.
        path = file.path if file.path in edited else by_content().get(file.base)
        origin = _Origin(file, path) if path and file.theirs is not None else None
        if origin and origin.edits and (origin.lost or file.ours is None):
            yield origin


def _best(clues: set[bytes], own: set[bytes], holdings: _Holdings) -> list[str]:
    """The files that have most of the clues, where the source's branch has them no more."""
    scores = {}
    for path, (lines, only_on_target) in holdings.items():
        found = clues & lines
        is_enough = 2 * len(found) >= len(clues) and sum(map(len, found)) >= MIN_TELLING_BYTES
        if is_enough and 2 * len((found & only_on_target) - own) > len(found):
            scores[path] = len(found)
    return [path for path, score in scores.items() if 5 * score >= 4 * max(scores.values())]


def _same_file(origin: _Origin, common: set[bytes], holdings: _Holdings) -> list[str]:
    """For when the edited lines themselves differ: a file of which most went into this one."""
    found = []
    for path, (lines, only_on_target) in holdings.items():
        if len(shared := (origin.telling - common) & only_on_target) <= _CLUES:
            continue
        share = 4 if basename(path) == basename(origin.source_path) else 2
        size = min(len(telling_lines(tuple(lines)) - common), len(origin.telling - common))
        if share * len(shared) >= size and sum(map(len, shared)) >= MIN_TELLING_BYTES:
            found.append(path)
    return found


def _earlier_name(repo: Repo, change: Change, onto: str, tree: str, origin: _Origin) -> list[str]:
    """Follows the renames on the source's branch, however much the file has changed since."""
    objects, path, tip = repo.objects, origin.source_path, change.base
    with suppress(GitError), repo.git.within(_HISTORY_SECONDS):
        # The search for prerequisites reads the same history, so this adds no download.
        if tip and repo.source is repo.target:
            repo.source.fetch_commits([tip, onto], _HISTORY_DEPTH)
        for _ in range(_MAX_RENAMES):
            oldest_first = [tip or onto, f"^{onto}", "--reverse"]
            if not (commits := repo.history.log(oldest_first, _HISTORY_DEPTH, [path])):
                break
            creation = objects.commit(commits[0])
            created = objects.entry(creation.tree, path)
            if not created or all(edit.new for edit in edits_of(objects, Change.of(creation))):
                break
            repo.need_blobs([created.id])
            lines = telling_lines(stripped_lines(objects.content(created)))
            if len(earlier := taken_from(repo, creation, path, lines, only_deleted=True)) != 1:
                break
            path, tip = earlier[0][0], creation.parents[0]
            if (entry := objects.entry(tree, path)) and entry.is_file:
                return [path]
    return []


def _move(repo: Repo, moves: Moves, tree: str, origin: _Origin, homes: Mapping[Edit, str]) -> None:
    """Rewrites the change in `moves`, unless some edit has no clear place in its new file."""
    objects, (before, after) = repo.objects, moves.sides
    is_all_gone = origin.file.ours is None or len(homes) == len(origin.leading)
    by_home: dict[str | None, list[Edit]] = defaultdict(list)
    for edit in origin.edits:
        nearest = min(homes, key=lambda other: abs(other.start - edit.start))
        by_home[homes[nearest] if is_all_gone else homes.get(edit)].append(edit)
    old: dict[str, bytes] = {}
    new = {origin.source_path: b"".join(with_edits(by_home.pop(None, []), origin.lines))}
    for home in filter(None, by_home):
        entries = [objects.entry(root, home) for root in (tree, before, after)]
        repo.need_blobs(blob_ids(entries[1:]), blob_ids(entries[:1]))
        on_target, was, now = (split(objects.content(entry) or b"") for entry in entries)
        grafts = _grafts(origin.lines, by_home[home], on_target)
        if grafts is not None and was != now:  # the change has other edits for that file too
            others = _grafts(was, diff(was, now), on_target) if was and now else None
            grafts = None if others is None else grafts + others
        if grafts is not None and (grafted := _grafted(grafts, on_target)):
            old[home], new[home] = grafted
        elif was == now and len(by_home) == 1:  # git may align the two files as wholes
            old[home] = b"".join(origin.lines)
            new[home] = b"".join(with_edits(by_home[home], origin.lines))
        else:
            return
    moves.sides = objects.with_contents(before, old), objects.with_contents(after, new)
    for home in old:
        moves.origins.setdefault(home, []).append(origin.file)


@dataclass
class _Graft:
    """A stretch of the source's file with edits in it, and its counterpart in the target's."""

    lines: Lines
    start: int
    end: int
    edits: list[Edit]
    on_target: range


def _grafts(lines: Lines, edits: Sequence[Edit], home: Lines) -> list[_Graft] | None:
    """Each edit is aligned on its own, as a move may have put functions in another order."""
    bare, bare_home = (tuple(line.strip() for line in each) for each in (lines, home))
    grafts: list[_Graft] = []
    for edit in edits:
        pairs = _aligned(bare, edit, bare_home)
        above = [pair for pair in pairs if pair[0] < edit.start][-1:]
        below = [pair for pair in pairs if pair[0] >= edit.end][:1]
        if above and below and below[0][1] - above[0][1] > below[0][0] - above[0][0] + _NEARBY:
            is_nearer_above = edit.start - above[0][0] <= below[0][0] - edit.end + 1
            above, below = (above, []) if is_nearer_above else ([], below)
        inside = [pair for pair in pairs if edit.start <= pair[0] < edit.end]
        if not (anchors := above + inside + below):
            return None
        start, end = min(edit.start, anchors[0][0]), max(edit.end, anchors[-1][0] + 1)
        # Edited lines beyond the anchors stand for as many of the target's.
        (first, first_there), (final, final_there) = anchors[0], anchors[-1]
        place = range(max(first_there + start - first, 0), final_there + end - final)
        if grafts and start < (last := grafts[-1]).end:
            if last.on_target.start > place.start or last.on_target.stop < place.start:
                return None
            last.start, last.end = min(last.start, start), max(last.end, end)
            last.on_target = range(last.on_target.start, max(last.on_target.stop, place.stop))
            last.edits.append(edit)
        else:
            grafts.append(_Graft(lines, start, end, [edit], place))
    return grafts


def _aligned(lines: Lines, edit: Edit, home: Lines) -> list[tuple[int, int]]:
    """Where `home` has the lines around an edit. Its closest neighbours decide."""
    alignments = []
    for reach in (_NEARBY, _CLUES):
        first = max(edit.start - reach, 0)
        # Both ends differ from the file's, or a brace or a blank line there would be a match.
        nearby = (b"\0", *lines[first : edit.end + reach], b"\0")
        alignments.append([(first + i - 1, j) for i, j in matches(nearby, home).items()])
    closest = range(edit.start - _CLUES, edit.end + _CLUES)
    return max(alignments, key=lambda pairs: sum(at in closest for at, _ in pairs))


def _grafted(grafts: list[_Graft], home: Lines) -> tuple[bytes, bytes] | None:
    """The target's file with the source's stretches in it, before and after the change."""
    before: list[Edit] = []
    after: list[Edit] = []
    for graft in sorted(grafts, key=lambda each: each.on_target.start):
        start, end = graft.on_target.start, graft.on_target.stop
        if before and start < before[-1].end:
            return None
        old = graft.lines[: graft.end]
        for side, lines in ((before, old), (after, with_edits(graft.edits, old))):
            text = b"".join(lines[graft.start :])
            is_open = text and not text.endswith(b"\n") and end < len(home)
            side.append(Edit(start, end, (text + b"\n" if is_open else text,)))
    return b"".join(with_edits(before, home)), b"".join(with_edits(after, home))
