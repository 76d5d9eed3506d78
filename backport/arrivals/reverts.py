"""What a branch took back: the copies of one change, or any commits of a range."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

from backport.arrivals.branch import Branch, authored_at, paths_of
from backport.arrivals.leads import Lead, Part
from backport.arrivals.patches import Contents, main_edits, opposite
from backport.formats.reverts import id_names, last_revert
from backport.model.commits import Evidence, Finding

Line = tuple[str, bytes]  # a path, and a line after its `+` or `-`
Copies = dict[int, Lead]  # by position, best first
_BY_LIKENESS = (
    Evidence.EQUAL_PATCH,
    Evidence.CHANGES_NOTHING,
    Evidence.SAME_LINES,
    Evidence.SAME_AUTHORSHIP,
    Evidence.SAME_SUBJECT,
)


def standing_copies(branch: Branch, part: Part, copies: Copies) -> tuple[Copies, int | None]:
    """Those that no revert has cancelled, and if there are none, the revert that stands."""
    # A merge repeats its commits' claims, but does not bring back one that they reverted.
    repeating = {merge for position in copies for merge in branch.merges_of(position)}
    arrivals = [position for position in copies if position not in repeating]
    # Where only a merge is known as the copy, it is undone with any of its commits to these files.
    inner = [
        position
        for merge in arrivals
        for position in branch.side_of(merge)
        if part.paths.intersection(paths_of(branch.edits[position]))
    ]
    if not arrivals:
        return {}, None
    if (revert := last_revert(branch.turns(part.names, [*arrivals, *inner]))) is not None:
        return {}, revert
    earlier = last_revert(branch.turns(part.names, [min(arrivals)]))
    return {
        at: lead for at, lead in copies.items() if earlier is None or at > earlier
    } or copies, None


def reverted_by(branch: Branch, part: Part, copies: Copies, position: int | None) -> Finding:
    """It is empty where `position` is none, or did not undo this change."""
    if position is None or any(position in branch.merges_of(each) for each in copies):
        return Finding()  # a merge that dropped it on the way in never brought it
    revert = branch.commits[position]
    # A change that is made again after a revert looks like its own reverted copy.
    if authored_at(revert) < part.commit.time and all(
        lead.evidence in _BY_LIKENESS or branch.commits[at].time < part.commit.time
        for at, lead in copies.items()
    ):
        return Finding()
    *_, landing = position, *branch.merges_of(position)
    return Finding(reverted_by=revert.id, reverted_at=branch.commits[landing].time)


@dataclass(frozen=True)
class NetChanges:
    """By position in the branch, oldest first. Merges and empty commits are no changes."""

    standing: list[int]  # with those of which a revert left a part
    undone: dict[int, int]  # each change that was reverted, with the revert that stands


def net_changes(branch: Branch) -> NetChanges:
    turns = _later_turns(branch)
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
    standing = [i for i in branch.changes if i not in cancelled and not is_accounted_for(i)]
    return NetChanges(standing, undone)


def _later_turns(branch: Branch) -> dict[int, dict[int, bool]]:
    """For each change that has any, the commits that take it out (false) or bring it back."""
    found = {}
    for position in branch.changes if branch.reverts else sorted(branch.opposites):
        turns = branch.turns(id_names(branch.claims[position].commits), [position])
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
            (edit.path, line)
            for edit in main_edits(patch.edits)
            for line in patch.net_lines_of(edit)
        }
        for position, patch in zip(positions, map(contents.patch, pairs), strict=True)
    }
