"""Applies one change to one tree, and lets the resolvers settle what conflicts."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from backport.git.objects import Pair
from backport.git.repo import Repo
from backport.model.commits import Change, Landed
from backport.model.options import PickOptions
from backport.model.picks import (
    Decline,
    FileConflict,
    PathPolicy,
    Resolution,
    ResolverName,
    Sibling,
    Step,
    UnmergedFile,
    Versions,
)
from backport.picking import conflicts
from backport.picking.line_ends import respelled
from backport.picking.merge import merge_change, trees_of
from backport.picking.moved_code import Moves, follow_moves
from backport.picking.other_files import MAX_FILES_SEARCHED
from backport.resolving.llm.resolver import AskModel
from backport.resolving.proposal import Proposal, Resolver, within_limits

MAX_SIBLINGS = 5
_CUT_SHORT = Decline(
    ResolverName.MOVED, f"only the {MAX_FILES_SEARCHED} likeliest files were searched for its lines"
)
_Declines = Mapping[str, tuple[Decline, ...]]  # by path


@dataclass(frozen=True)
class Aids:
    """What the resolvers may draw on besides the conflict itself."""

    landed: Landed
    onto: str  # the target's tip
    siblings: Callable[[], Sequence[Sibling]] | None = None
    model: AskModel | None = None


def apply_change(
    repo: Repo, change: Change, tree: str, options: PickOptions, aids: Aids, marked: Collection[str]
) -> Step:
    """`marked` names the files that hold an earlier commit's markers, which nothing can settle."""
    pair = trees_of(repo.objects, change)
    if options.ignore_line_ends:
        pair = respelled(repo, pair, tree)
    merged = merge_change(repo, pair, tree)
    if not merged.conflicts:
        return Step(change, pair, merged.tree)
    plain = _Merging(repo, change, pair, tree, options)
    free = [file for file in plain.files if file.path not in marked and not plain.has_policy(file)]
    moves = follow_moves(repo, change, aids.onto, pair, tree, free)
    merging = _Merging(repo, change, moves.sides, tree, options) if moves.origins else plain
    moved, declines = merging.at_new_places(moves)
    if declines or not moves.origins.keys().isdisjoint(marked):
        merging, moves, moved = plain, replace(moves, origins={}), []
    step = merging.settled(aids, marked, nowhere=set(moves.sought) - moves.places.keys())
    blocking = tuple(_with_places(file, moves, declines) for file in step.blocking)

    # A file whose edits went elsewhere conflicts no more, and is listed to say where they went.
    listed = {file.path for file in step.conflicts} | {each.path for each in moved}
    named = {origin for file in blocking for origin in file.moved_from}
    for file in plain.files if options.resolve else ():
        is_told = file.path in listed or (file.ours is None and file.path in named)
        if moves.was_moved(file.path) and not is_told:
            content = repo.objects.content(repo.objects.entry(step.tree, file.path))
            moved.append(Resolution(file, ResolverName.MOVED, content))
    resolutions = tuple(
        replace(
            each, moved_from=moves.origins_of(each.path), places=moves.places.get(each.path, ())
        )
        for each in (*step.resolutions, *moved)
    )
    return replace(step, conflicts=plain.conflicts, resolutions=resolutions, blocking=blocking)


def _with_places(file: FileConflict, moves: Moves, declines: _Declines) -> FileConflict:
    places = () if moves.was_moved(file.path) else moves.places.get(file.path, ())
    reasons = [decline for place in places for decline in declines.get(place, ())]
    if moves.was_cut_short and file.path in moves.sought and not (file.ours or places):
        reasons.append(_CUT_SHORT)
    origins = moves.origins_of(file.path)
    return replace(file, declines=(*reasons, *file.declines), moved_from=origins, places=places)


class _Merging:
    """One merge and its conflicts. The resolvers are slow to import, so that waits until now."""

    def __init__(
        self, repo: Repo, change: Change, sides: Pair, tree: str, options: PickOptions
    ) -> None:
        self._repo, self._change, self._sides, self._tree = repo, change, sides, tree
        self._options = options
        # Not before it is known to conflict: asked to show the base, git merges a little less.
        self._merged = merge_change(repo, sides, tree, show_base=True)
        self.conflicts, self.files = conflicts.describe(repo.objects, self._merged)

    def has_policy(self, file: UnmergedFile) -> bool:
        from backport.resolving.policy import policy_for

        return self._options.resolve and bool(policy_for(self._options.conflict_paths, file.path))

    def at_new_places(self, moves: Moves) -> tuple[list[Resolution], _Declines]:
        """The edits that apply where their lines have moved. They are checked like any proposal."""
        objects, roots = self._repo.objects, (self._tree, self._merged.tree)
        proposals = {}
        for path in sorted(moves.origins.keys() - self._merged.conflicts.keys()):
            ours, result = (objects.content(objects.entry(root, path)) for root in roots)
            file = replace(moves.origins[path][0], path=path, ours=ours, parts=())
            proposals[path] = Proposal(Resolution(file, ResolverName.MOVED, result))
        if not proposals or not self._options.resolve:
            return [], dict.fromkeys(proposals, ())
        files = [proposal.resolution.file for proposal in proposals.values()]
        return self._settle(files, (), [lambda asked: ((f.path, proposals[f.path]) for f in asked)])

    def settled(self, aids: Aids, marked: Collection[str], nowhere: Collection[str]) -> Step:
        """`nowhere` names the files whose lines were looked for in other files, in vain."""
        resolutions: list[Resolution] = []
        declines: _Declines = {}
        if self._options.resolve:
            files = [file for file in self.files if file.path not in marked]
            policies = self._options.conflict_paths
            resolutions, declines = self._settle(files, policies, self._resolvers(aids, nowhere))
        done = {each.path for each in resolutions}
        blocking = tuple(
            replace(file, declines=declines.get(file.path, ()))
            for file in self.conflicts
            if file.path not in done
        )
        tree = conflicts.as_tree(self._repo.objects, self._merged, resolutions)
        return Step(self._change, self._sides, tree, self.conflicts, tuple(resolutions), blocking)

    def _settle(
        self,
        files: Sequence[UnmergedFile],
        policies: Sequence[PathPolicy],
        resolvers: Iterable[Resolver],
    ) -> tuple[list[Resolution], _Declines]:
        from backport.names.proposals import unless_lacking
        from backport.resolving.settle import settle

        trees = (trees_of(self._repo.objects, self._change), self._tree, self._merged.tree)
        checked = partial(unless_lacking, self._repo, *trees, self._merged.conflicts)
        found = settle(files, policies, (partial(checked, each) for each in resolvers))
        return list(found.resolutions), found.declines

    def _resolvers(self, aids: Aids, nowhere: Collection[str]) -> Iterator[Resolver]:
        """Those that follow the project's own policy, in order."""
        from backport.picking.sibling import merge_sibling
        from backport.resolving.llm.resolver import by_model
        from backport.resolving.rules.by_rules import by_rules
        from backport.resolving.sibling import by_sibling

        repo, paths = self._repo, {file.path: file for file in self.files}
        touched = cache(partial(_text_files, repo, self._sides, self._tree, paths))
        for sibling in aids.siblings()[:MAX_SIBLINGS] if aids.siblings else ():
            merge = partial(merge_sibling, repo, aids.landed, self._change, self._tree, sibling)
            yield partial(by_sibling, sibling, merge)
        yield partial(by_rules, touched, nowhere=nowhere)
        if aids.model:
            yield partial(by_model, aids.model, self._change.commit.message, touched)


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
