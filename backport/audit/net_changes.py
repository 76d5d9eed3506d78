"""The commits of a range, without those that cancel each other out."""

from collections import defaultdict
from dataclasses import dataclass

from backport.arrivals.branch import Branch, paths_of
from backport.arrivals.likeness import is_test_or_note
from backport.git.objects import FileEdit
from backport.text.revert_claims import id_names


@dataclass(frozen=True)
class NetChanges:
    """By position in the branch, oldest first. Merges and empty commits are no changes."""

    standing: list[int]
    undone: dict[int, int]  # each change that was reverted, with the revert that stands


def net_changes(branch: Branch) -> NetChanges:
    changes = [i for i, c in enumerate(branch.commits) if len(c.parents) < 2 and branch.edits[i]]
    opposites = _opposites(branch, changes)
    undone = {}
    turned: dict[int, set[str]] = defaultdict(set)  # each revert, and the files that it turns

    def is_accounted_for(position: int) -> bool:
        return position in turned and _main_paths(branch, position) <= turned[position]

    for position in changes:
        if is_accounted_for(position) or not (branch.reverts or position in opposites):
            continue
        by_hand = [opposites[position]] if position in opposites else []
        names = id_names(branch.claims[position].commits)
        turns = branch.reverts.turns(names, [position], branch.names_at, by_hand)
        later = [(at, brings) for at, brings in turns if at > position]
        removed = {p for at, brings in later if not brings for p in paths_of(branch.edits[at])}
        # A revert of only a part leaves both on the list: each still changes something.
        if not later or not _main_paths(branch, position) <= removed:
            continue
        for at, _ in later:
            turned[at].update(paths_of(branch.edits[position]))
        if not later[-1][1]:
            plain = [
                at for at, brings in later if not brings and len(branch.commits[at].parents) < 2
            ]
            undone[position] = plain[-1] if plain else later[-1][0]
    standing = [i for i in changes if i not in undone and not is_accounted_for(i)]
    return NetChanges(standing, undone)


def _main_paths(branch: Branch, position: int) -> set[str]:
    paths = paths_of(branch.edits[position])
    return {path for path in paths if not is_test_or_note(path)} or set(paths)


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
