"""Applies one change to one tree, and lets the resolvers settle what conflicts."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from backport.git.objects import Pair
from backport.git.repository import Repo
from backport.model.commits import Change, Landed
from backport.model.conflicts import (
    Decline,
    Resolution,
    ResolverName,
    Sibling,
    Versions,
)
from backport.model.options import PickOptions
from backport.model.picks import FileConflict
from backport.model.picks import Step as Step
from backport.picking import unmerged
from backport.picking.line_ends import respelled
from backport.picking.merging import merge_change, trees_of
from backport.picking.moved_code import Moves, follow_moves
from backport.picking.other_files import MAX_FILES_SEARCHED
from backport.resolving.limits import within_limits
from backport.resolving.model_types import AskModel
from backport.resolving.proposal import Proposal, Resolver

MAX_SIBLINGS = 5
_CUT_SHORT = Decline(
    ResolverName.MOVED, f"only the {MAX_FILES_SEARCHED} likeliest files were searched for its lines"
)


@dataclass(frozen=True)
class Aids:
    """What the resolvers may draw on besides the conflict itself."""

    landed: Landed
    siblings: Callable[[], Sequence[Sibling]] | None = None
    model: AskModel | None = None
    onto: str = ""  # the target's tip


def apply_change(
    repo: Repo,
    change: Change,
    tree: str,
    options: PickOptions,
    aids: Aids,
    marked: Collection[str] = (),
) -> Step:
    """`marked` names the files that hold an earlier commit's markers, which nothing can settle."""
    objects = repo.objects
    pair = trees_of(objects, change)
    if options.ignore_line_ends:
        pair = respelled(repo, pair, tree)
    merged = merge_change(repo, pair, tree)
    if not merged.conflicts:
        return Step(change, pair, merged.tree)
    # Only now: asked to show the base, git merges a little less than it otherwise would.
    conflicts, files = unmerged.describe(objects, merge_change(repo, pair, tree, show_base=True))
    from backport.resolving.policy import policy_for  # slow to import, and most runs need none

    policies = options.conflict_paths if options.resolve else ()
    free = [f for f in files if f.path not in marked and not policy_for(policies, f.path)]
    moves = follow_moves(repo, change, aids.onto, pair, tree, free)
    moved, declines = _at_new_places(repo, change, moves, tree, options)
    if declines or not moves.origins.keys().isdisjoint(marked):
        moves, moved = replace(moves, sides=pair, origins={}), []
    step = _settled(repo, change, moves.sides, tree, options, aids, marked)

    def explained(file: FileConflict) -> FileConflict:
        places = moves.places.get(file.path, ())
        reasons = [decline for place in places for decline in declines.get(place, ())]
        if moves.was_cut_short and file.path in moves.sought and not places:
            reasons.append(_CUT_SHORT)
        return replace(
            file,
            declines=(*reasons, *file.declines),
            moved_from=moves.origins_of(file.path),
            places=() if moves.was_moved(file.path) else places,
        )

    # A file whose edits all went elsewhere conflicts no more, and is listed to say where they went.
    handled = {file.path for file in step.conflicts} | {each.path for each in moved}
    told = {origin for file in step.blocking for origin in moves.origins_of(file.path)}
    handled.update(file.path for file in files if file.ours is None and file.path in told)
    for file in files:
        if moves.was_moved(file.path) and file.path not in handled and options.resolve:
            content = objects.content(objects.entry(step.tree, file.path))
            moved.append(Resolution(file, ResolverName.MOVED, content))
    resolutions = (
        replace(
            each,
            moved_from=moves.origins_of(each.path),
            places=moves.places.get(each.path, ()),
        )
        for each in (*step.resolutions, *moved)
    )
    return replace(
        step,
        conflicts=conflicts,
        resolutions=tuple(resolutions),
        blocking=tuple(map(explained, step.blocking)),
    )


def _at_new_places(
    repo: Repo, change: Change, moves: Moves, tree: str, options: PickOptions
) -> tuple[list[Resolution], Mapping[str, tuple[Decline, ...]]]:
    """The edits that apply where their lines have moved. They are checked like any proposal."""
    if not moves.origins:
        return [], {}
    from backport.names.proposals import unless_lacking
    from backport.resolving.resolvers import settle

    objects, merged = repo.objects, merge_change(repo, moves.sides, tree, show_base=True)
    proposals = {}
    for path in sorted(moves.origins.keys() - merged.conflicts.keys()):
        ours, result = (objects.content(objects.entry(root, path)) for root in (tree, merged.tree))
        file = replace(moves.origins[path][0], path=path, ours=ours, parts=())
        proposals[path] = Proposal(Resolution(file, ResolverName.MOVED, result))
    if not options.resolve:
        return [], dict.fromkeys(proposals, ())
    files = [proposal.resolution.file for proposal in proposals.values()]
    trees = (trees_of(objects, change), tree, merged.tree)
    checked = partial(unless_lacking, repo, *trees, merged.conflicts)
    found = settle(
        files, (), [partial(checked, lambda asked: ((f.path, proposals[f.path]) for f in asked))]
    )
    return list(found.resolutions), found.declines


def _settled(
    repo: Repo,
    change: Change,
    pair: Pair,
    tree: str,
    options: PickOptions,
    aids: Aids,
    marked: Collection[str],
) -> Step:
    objects = repo.objects
    merged = merge_change(repo, pair, tree, show_base=True)
    conflicts, files = unmerged.describe(objects, merged)
    if not options.resolve:
        return Step(change, pair, unmerged.as_tree(objects, merged, ()), conflicts, (), conflicts)
    # These are slow to import, and most runs need neither.
    from backport.names.proposals import unless_lacking
    from backport.resolving.resolvers import settle

    paths = {file.path: file for file in files}
    touched = cache(partial(_text_files, repo, pair, tree, paths))
    checked = partial(unless_lacking, repo, trees_of(objects, change), tree, merged.tree, paths)
    resolvers = (partial(checked, each) for each in _resolvers(repo, change, tree, aids, touched))
    found = settle([f for f in files if f.path not in marked], options.conflict_paths, resolvers)
    settled = {each.path for each in found.resolutions}
    blocking = tuple(
        replace(file, declines=found.declines.get(file.path, ()))
        for file in conflicts
        if file.path not in settled
    )
    result = unmerged.as_tree(objects, merged, found.resolutions)
    return Step(change, pair, result, conflicts, found.resolutions, blocking)


def _resolvers(
    repo: Repo, change: Change, tree: str, aids: Aids, touched: Callable[[], Sequence[Versions]]
) -> Iterator[Resolver]:
    """Those that follow the project's own policy, in order."""
    from backport.picking.sibling_merges import merge_sibling
    from backport.resolving.asking_model import by_model
    from backport.resolving.rules.by_rules import by_rules
    from backport.resolving.sibling_edits import by_sibling

    for sibling in aids.siblings()[:MAX_SIBLINGS] if aids.siblings else ():
        merge = partial(merge_sibling, repo, aids.landed, change, tree, sibling)
        yield partial(by_sibling, sibling, merge)
    yield partial(by_rules, touched)
    if aids.model:
        yield partial(by_model, aids.model, change.commit.message, touched)


def _text_files(
    repo: Repo, pair: Pair, tree: str, conflicted: Mapping[str, Versions]
) -> list[Versions]:
    objects = repo.objects

    def versions() -> Iterator[Versions]:
        yield from conflicted.values()
        for edit in objects.edits(*pair):
            if edit.path not in conflicted:
                entries = (edit.old, objects.entry(tree, edit.path), edit.new)
                yield Versions(edit.path, *map(objects.content, entries))

    texts = (
        Versions(file.path, file.base, file.ours, file.theirs)
        for file in versions()
        if not any(b"\0" in text for text in (file.base, file.ours, file.theirs) if text)
    )
    return within_limits(texts)
