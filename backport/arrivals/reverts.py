"""The commits of a range, without those that cancel each other out."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

from backport.arrivals.branch import Branch, paths_of
from backport.arrivals.file_contents import Contents
from backport.arrivals.likeness import opposite
from backport.git.objects import FileEdit
from backport.text.revert_claims import id_names

Line = tuple[str, bytes]  # a path, and a line after its `+` or `-`


@dataclass(frozen=True)
class NetChanges:
    """By position in the branch, oldest first. Merges and empty commits are no changes."""

    standing: list[int]  # with those of which a revert left a part
    undone: dict[int, int]  # each change that was reverted, with the revert that stands


def net_changes(branch: Branch) -> NetChanges:
    changes = [
        position
        for position, commit in enumerate(branch.commits)
        if len(commit.parents) < 2 and branch.edits[position]
        if not branch.came_by_empty_merge(position)
    ]
    turns = _later_turns(branch, changes)
    # A merge is reverted as a whole, in which its commits' edits of one another do not show.
    units = {position: [position, *islice(branch.merges_of(position), 1)] for position in turns}
    lines = _main_lines(branch, sorted(set().union(*units.values(), *turns.values())))
    undone: dict[int, int] = {}
    cancelled: set[int] = set()
    turned: dict[int, set[Line]] = defaultdict(set)  # each revert, and the lines that it turns

    def is_accounted_for(position: int) -> bool:
        """A revert that also does something of its own is a change like any other."""
        return position in turned and lines[position] <= turned[position]

    for position, later in turns.items():
        if is_accounted_for(position):
            continue
        removing = [at for at, brings in later.items() if not brings]
        removed = {(path, opposite(line)) for at in removing for path, line in lines[at]}
        gone = set().union(*(lines[at] for at in units[position] if lines[at] <= removed))
        touched = {path for at in removing for path in paths_of(branch.edits[at])}
        if any(path not in touched for path, _ in lines[position]):
            gone.clear()  # the merge shows nothing of this file, so its revert leaves it alone
        for at, brings in later.items():
            turned[at] |= gone if brings else {(path, opposite(line)) for path, line in gone}
        if not later[max(later)]:
            plain = [at for at in removing if len(branch.commits[at].parents) < 2]
            undone[position] = (plain or removing)[-1]
            cancelled.update([position] if gone else [])
    standing = [i for i in changes if i not in cancelled and not is_accounted_for(i)]
    return NetChanges(standing, undone)


def _later_turns(branch: Branch, changes: list[int]) -> dict[int, dict[int, bool]]:
    """For each change that has any, the commits that take it out (false) or bring it back."""
    opposites, found = _opposites(branch, changes), {}
    for position in changes if branch.reverts else sorted(opposites):
        by_hand = [opposites[position]] if position in opposites else []
        names = id_names(branch.claims[position].commits)
        turns = branch.reverts.turns(names, [position], branch.names_at, by_hand)
        if later := {at: brings for at, brings in turns if at > position}:
            found[position] = later
    return found


def _main_lines(branch: Branch, positions: list[int]) -> dict[int, set[Line]]:
    """What each adds and removes outside tests and notes, unless those are all that it has."""
    contents, pairs = Contents(branch.repo), [branch.trees(position) for position in positions]
    contents.fetch(pairs, [], branch.tree)
    contents.read(pairs)
    return {
        position: {
            (edit.path, line) for edit in patch.main_edits for line in patch.net_lines_of(edit)
        }
        for position, patch in zip(positions, map(contents.patch, pairs), strict=True)
    }


def _opposites(branch: Branch, changes: list[int]) -> dict[int, int]:
    """Each commit that a later one turns back exactly, whatever its message says."""
    waiting: dict[tuple[FileEdit, ...], int] = {}
    found = {}
    for position in changes:
        edits = branch.edits[position]
        if len(branch.by_paths[paths_of(edits)]) < 2:
            continue
        backwards = tuple(FileEdit(edit.path, edit.new, edit.old) for edit in edits)
        if backwards in waiting:
            found[waiting.pop(backwards)] = position
        else:
            waiting[edits] = position
    return found
