"""A file's edit as lines gained and lost, and which edit on one branch stands for which."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from posixpath import basename

from backport.formats.lines import Lines, split
from backport.git.objects import Entry, FileEdit, Objects
from backport.resolving.syntax.reading import is_wordy


def bare(line: bytes) -> bytes:
    """Lines are compared without their spacing, as a backport may follow the target's style."""
    return b"".join(line.split())


def lines_of(objects: Objects, entry: Entry | None) -> Lines:
    """A binary file or a submodule counts as one line, which holds its id."""
    if entry is None or entry.is_folder:
        return ()
    content = objects.content(entry)
    if content is None or b"\0" in content[:8000]:  # binary, by git's own test
        return (f"(not text: {entry.id[:10]})\n".encode(),)
    return split(content)


class EditedFile:
    """Its contents are read only when they are asked for."""

    def __init__(self, objects: Objects, edit: FileEdit) -> None:
        self._objects = objects
        self.path, self.old, self.new = edit.path, edit.old, edit.new

    def old_lines(self) -> Lines:
        return lines_of(self._objects, self.old)

    def new_lines(self) -> Lines:
        return lines_of(self._objects, self.new)

    @cached_property
    def exact_gains(self) -> dict[bytes, int]:
        """How many more of each line there are after the edit. A loss is negative."""
        counts = Counter(self.new_lines())
        counts.subtract(Counter(self.old_lines()))
        return {line: gain for line, gain in counts.items() if gain}

    @cached_property
    def gains(self) -> dict[bytes, int]:
        """The same, by each line's `bare` form."""
        counts: Counter[bytes] = Counter()
        for line, gain in self.exact_gains.items():
            counts[bare(line)] += gain
        return {line: gain for line, gain in counts.items() if line and gain}


# What two edits may have in common, from the surest sign to the weakest.
_SIGNS: tuple[Callable[[EditedFile], Iterable[Hashable]], ...] = (
    lambda file: [(file.old, file.new, basename(file.path))],
    lambda file: [(file.old, file.new)],
    lambda file: [(frozenset(file.gains.items()), basename(file.path))],
    lambda file: [frozenset(file.exact_gains.items())] if file.exact_gains else [],
    lambda file: [basename(file.path)],
    # A line with no word in it, such as a closing brace, could be from any file.
    lambda file: [item for item in file.gains.items() if is_wordy(item[0])],
)


def counterparts(
    originals: Sequence[EditedFile], copies: Sequence[EditedFile]
) -> dict[EditedFile, EditedFile]:
    """Pairs edits that were made under different names. Each is used at most once."""
    pairs: dict[EditedFile, EditedFile] = {}
    free = dict.fromkeys(copies)
    for signs in _SIGNS:
        if not free or len(pairs) == len(originals):
            break
        waiting: dict[Hashable, deque[EditedFile]] = defaultdict(deque)
        for copy in free:
            for sign in signs(copy):
                waiting[_kind(copy), sign].append(copy)
        for original in originals:
            for sign in () if original in pairs else signs(original):
                queue = waiting[_kind(original), sign]
                while queue and queue[0] not in free:
                    queue.popleft()
                if queue:
                    pairs[original] = queue[0]
                    del free[queue[0]]
                    break
    return pairs


def _kind(file: EditedFile) -> tuple[bool, bool]:
    """Tells creating, changing and deleting apart."""
    return file.old is None, file.new is None
