"""Three-way merges of trees, with no checkout."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from backport.git.objects import Entry, Objects
from backport.git.process import Git, failed
from backport.model.picks import Clash

# Far longer than git's 7, so that a heading's underline is never taken for a marker.
MARKER_SIZE = 47
BY_UNION = "hidden by union"  # our own reason for a conflict, beside those that git gives
_UNKNOWN_OPTION = 129
_CLASH = re.compile(
    rb"(?ms)^<{%d} [^\n]*\n(.*?)^\|{%d} [^\n]*\n(.*?)^={%d}\r?\n(.*?)^>{%d} [^\n]*\n"
    % ((MARKER_SIZE,) * 4)
)


@dataclass
class Unmerged:
    stages: dict[int, Entry] = field(default_factory=dict)  # 1 base, 2 ours, 3 theirs
    reasons: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Merge:
    tree: str
    conflicts: Mapping[str, Unmerged] = field(default_factory=dict)


class Merger:
    def __init__(self, git: Git, objects: Objects, promisors: Mapping[str, str]) -> None:
        self._git = git
        self._objects = objects
        self._promisors = promisors
        self._folders: dict[frozenset[tuple[str, Entry]], Path] = {}
        # Proofs, picks and searches ask for some of the same merges.
        self._merge = lru_cache(256)(self._run_merge)

    def merge(
        self,
        trees: tuple[str, str, str],
        attributes: Mapping[str, Entry],
        *,
        show_base: bool = False,
        follow_folders: bool = True,
    ) -> Merge:
        """Merges (base, ours, theirs) under the given `.gitattributes` files."""
        return self._merge(trees, self._attribute_folder(attributes), show_base, follow_folders)

    def would_conflict(self, merges: Sequence[tuple[str, str, str]]) -> list[bool]:
        """For each (base, ours, theirs), merged as GitHub would, and all in one process."""
        if not merges:
            return []
        result = self._git.run(
            *("merge-tree", "--stdin", "--no-messages", "--name-only"),
            stdin="".join(" ".join(self._sides(trees)) + "\n" for trees in merges).encode(),
            config={**self._promisors, "merge.directoryRenames": "false"},
            check=False,
        )
        if result.status == _UNKNOWN_OPTION:  # git 2.38
            return [bool(self.merge(trees, {}, follow_folders=False).conflicts) for trees in merges]
        answers = result.stdout.split(b"\0\0")[:-1]
        if result.status or len(answers) != len(merges):
            raise failed("merge-tree", result)
        return [answer.startswith(b"0") for answer in answers]

    def _sides(self, trees: tuple[str, str, str]) -> tuple[str, str]:
        """Git before 2.40 takes no base, but finds it under two children of one commit."""
        base, ours, theirs = trees
        root = self._objects.scaffold(base, None)
        return self._objects.scaffold(ours, root), self._objects.scaffold(theirs, root)

    def _run_merge(
        self, trees: tuple[str, str, str], folder: Path, show_base: bool, follow_folders: bool
    ) -> Merge:
        result = self._git.run(
            *("merge-tree", "--write-tree", "-z", *self._sides(trees)),
            config={
                # Lets git fetch, in batches, the candidates for a rename that we did not foresee.
                **self._promisors,
                "merge.directoryRenames": "true" if follow_folders else "false",
                "merge.conflictStyle": "diff3" if show_base else "merge",
            },
            environment={"GIT_WORK_TREE": str(folder)},
            folder=folder,
            check=False,
        )
        if result.status > 1 or result.status < 0 or not result.stdout:
            raise failed("merge-tree", result)
        tree, *fields = os.fsdecode(result.stdout).split("\0")
        return Merge(tree, _conflicts(fields) if result.status else {})

    def _attribute_folder(self, attributes: Mapping[str, Entry]) -> Path:
        """Git reads attributes only from a work tree, so it gets one that holds nothing else."""
        key = frozenset(attributes.items())
        if key not in self._folders:
            folder = self._git.folder / f"attributes-{len(self._folders)}"
            folder.mkdir(exist_ok=True)
            for path, entry in attributes.items():
                *parents, _ = path.lower().split("/")
                if not {"", ".", "..", ".git", ".gitattributes"}.intersection(parents):
                    (folder / path).parent.mkdir(parents=True, exist_ok=True)
                    (folder / path).write_bytes(self._objects.read(entry.id))
            self._folders[key] = folder
        return self._folders[key]


def _conflicts(fields: list[str]) -> dict[str, Unmerged]:
    conflicts: dict[str, Unmerged] = {}
    rest = iter(fields)
    for row in iter(rest.__next__, ""):
        info, _, path = row.partition("\t")
        mode, oid, stage = info.split()
        conflicts.setdefault(path, Unmerged()).stages[int(stage)] = Entry(mode, oid)
    for size in rest:
        if not size.isdigit():
            break
        *paths, reason, _ = (next(rest) for _ in range(int(size) + 2))
        if reason.startswith("CONFLICT"):
            # Some conflicts, such as a folder split in two, have a message but no stages.
            for path in [path for path in paths if path in conflicts] or paths[:1]:
                conflicts.setdefault(path, Unmerged()).reasons.append(reason)
    return conflicts or {".": Unmerged()}


def merged_parts(content: bytes) -> tuple[bytes | Clash, ...]:
    """The stretches of a file that was merged with `show_base`. Nothing if it has no clash."""
    pieces = _CLASH.split(content)
    if len(pieces) == 1:
        return ()
    parts: list[bytes | Clash] = [pieces[0]]
    for index in range(1, len(pieces), 4):
        parts += [Clash(pieces[index], pieces[index + 1], pieces[index + 2]), pieces[index + 3]]
    return tuple(part for part in parts if part)


def plain_path(path: str) -> str:
    """Drops the suffix under which git sets a file aside."""
    return re.sub(r"~[0-9a-f]{40,64}$", "", path)
