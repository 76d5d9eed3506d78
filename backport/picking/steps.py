"""Applies one change to one tree, and lets the resolvers settle what conflicts."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from backport.git.objects import Pair
from backport.git.repository import Repo
from backport.model.commits import Change, Landed
from backport.model.conflicts import Sibling, Versions
from backport.model.options import PickOptions
from backport.model.picks import Step as Step
from backport.picking import unmerged
from backport.picking.line_ends import respelled
from backport.picking.merging import merge_change, trees_of
from backport.resolving.limits import within_limits
from backport.resolving.model_types import AskModel
from backport.resolving.proposal import Resolver

MAX_SIBLINGS = 5


@dataclass(frozen=True)
class Aids:
    """What the resolvers may draw on besides the conflict itself."""

    landed: Landed
    siblings: Callable[[], Sequence[Sibling]] | None = None
    model: AskModel | None = None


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
    merged = merge_change(repo, pair, tree, show_base=True)
    conflicts, files = unmerged.describe(objects, merged)
    if not options.resolve:
        return Step(change, pair, unmerged.as_tree(objects, merged, ()), conflicts, (), conflicts)
    from backport.resolving.resolvers import settle  # slow to import, and most runs need none

    paths = {file.path: file for file in files}
    touched = cache(partial(_text_files, repo, pair, tree, paths))
    resolvers = _resolvers(repo, change, tree, aids, touched)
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
