"""Narrows the search for equal and opposite patches, so that few have to be read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from backport.arrivals.branch import Branch, paths_of
from backport.arrivals.file_contents import Contents
from backport.git.objects import Pair


class Lookalikes:
    """Two changes look alike if they touch the same files and grow each by as many bytes."""

    def __init__(self, branch: Branch, contents: Contents) -> None:
        self._branch = branch
        self._contents = contents
        self._by_shape: dict[tuple[tuple[str, ...], tuple[int, ...]], list[int]] = defaultdict(list)

    def touching_the_same(self, pairs: Iterable[Pair]) -> list[int]:
        groups = {self._paths(pair) for pair in pairs}
        return sorted(at for paths in groups for at in self._branch.by_paths.get(paths, ()))

    def index(self, positions: Sequence[int], sources: Sequence[Pair]) -> None:
        """Call it once, when their files have been fetched."""
        pairs = [self._branch.trees(position) for position in positions]
        self._contents.measure([*pairs, *sources])
        for position, pair in zip(positions, pairs, strict=True):
            self._by_shape[self._paths(pair), self._contents.growth(pair)].append(position)

    def like(self, pair: Pair) -> list[int]:
        return self._by_shape.get((self._paths(pair), self._contents.growth(pair)), [])

    def later_opposites(self, position: int) -> list[int]:
        pair = self._branch.trees(position)
        shape = self._paths(pair), tuple(-growth for growth in self._contents.growth(pair))
        return [later for later in self._by_shape.get(shape, ()) if later > position]

    def _paths(self, pair: Pair) -> tuple[str, ...]:
        return paths_of(self._branch.repo.objects.edits(*pair))
