"""Reads and edits git's trees, one folder at a time."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from posixpath import join

FOLDER = b"40000"
_MAX_REMEMBERED_ROWS = 100_000
Row = tuple[bytes, bytes]  # a mode and a binary id
Listing = Mapping[bytes, Row]  # by name, in git's order


@dataclass(frozen=True, slots=True)
class Entry:
    mode: str
    id: str

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")

    @property
    def is_blob(self) -> bool:
        return self.is_file or self.mode == "120000"

    @property
    def is_folder(self) -> bool:
        return self.mode == FOLDER.decode()


class Trees:
    def __init__(self, read: Callable[[str], bytes], write: Callable[[str, bytes], str]) -> None:
        self._read = read
        self._write = write
        self._listings: dict[str, Listing] = {}
        self._remembered_rows = 0
        # The same change meets every target, so what it does to a folder is worked out once.
        self._differences = cache(self._find_differences)
        self._folder = lru_cache(4096)(self._find_folder)

    def entry(self, tree: str, path: str) -> Entry | None:
        parent, slash, name = path.rpartition("/")
        folder = self._folder(tree, parent) if slash else tree
        row = self._listing(folder).get(os.fsencode(name)) if folder else None
        return Entry(row[0].decode(), row[1].hex()) if row else None

    def files_in(self, tree: str, folder: str) -> list[str]:
        """The paths of the files that lie directly in a folder, which is "" for the top."""
        found = self._folder(tree, folder) if folder else tree
        rows = self._listing(found).items() if found else ()
        return [join(folder, os.fsdecode(name)) for name, row in rows if row[0].startswith(b"100")]

    def _find_folder(self, tree: str, path: str) -> str | None:
        found = self.entry(tree, path)
        return found.id if found and found.is_folder else None

    def with_entries(self, tree: str | None, entries: Mapping[str, Entry | None]) -> str:
        """The tree with these paths set, or removed where the entry is None."""
        return self._edited(tree, entries) or self._write("tree", b"")

    def _edited(self, tree: str | None, entries: Mapping[str, Entry | None]) -> str | None:
        listing = self._listing(tree) if tree else {}
        changed: dict[bytes, Row | None] = {}
        below: dict[bytes, dict[str, Entry | None]] = defaultdict(dict)
        for path, entry in entries.items():
            first, _, rest = path.partition("/")
            if rest:
                below[os.fsencode(first)][rest] = entry
            else:
                row = (entry.mode.encode(), bytes.fromhex(entry.id)) if entry else None
                changed[os.fsencode(first)] = row
        for name, inside in below.items():
            old_folder = _folder_id(listing.get(name))
            if new_folder := self._edited(old_folder, inside):
                changed[name] = (FOLDER, bytes.fromhex(new_folder))
            elif old_folder:
                changed.setdefault(name, None)  # unless a file takes the emptied folder's place
        return self._save(listing, changed)

    def merge_if_apart(self, base: str, ours: str, theirs: str) -> str | None:
        """What git would merge these to, if no file changed on both sides. Otherwise None.

        Renames and attributes cannot matter then. Git follows a file's rename only when the other
        side changed that file, and a folder's only when one side removed a folder in which the
        other added something. Both show here as a name that both sides changed.
        """
        listing = self._listing(ours)
        changed: dict[bytes, Row | None] = {}
        for name, before, after in self._differences(base, theirs):
            if (current := listing.get(name)) == before:
                changed[name] = after
                continue
            in_base, in_ours, in_theirs = map(_folder_id, (before, current, after))
            if not (in_base and in_ours and in_theirs):
                return None
            if (merged := self.merge_if_apart(in_base, in_ours, in_theirs)) is None:
                return None
            changed[name] = (FOLDER, bytes.fromhex(merged))
        return self._save(listing, changed)

    def _find_differences(self, old: str, new: str) -> list[tuple[bytes, Row | None, Row | None]]:
        before, after = self._listing(old), self._listing(new)
        names = {name for name, _ in before.items() ^ after.items()}
        return [(name, before.get(name), after.get(name)) for name in sorted(names)]

    def _save(self, listing: Listing, changed: Mapping[bytes, Row | None]) -> str | None:
        """None if nothing is left, as git keeps no empty folders."""
        rows = dict(listing)
        in_order = True
        for name, row in changed.items():
            if row is None:
                rows.pop(name, None)
            else:
                in_order &= name in rows and rows[name][0] == row[0]
                rows[name] = row
        if not rows:
            return None
        if not in_order:
            rows = dict(sorted(rows.items(), key=_sort_key))
        content = b"".join([b"%s %s\0%s" % (mode, name, oid) for name, (mode, oid) in rows.items()])
        tree = self._write("tree", content)
        self._remember(tree, rows)
        return tree

    def _listing(self, tree: str) -> Listing:
        if (listing := self._listings.get(tree)) is None:
            # Some old tools padded a folder's mode with a zero, which git drops when it rewrites.
            rows = re.findall(
                rb"(?s)0?(\d+) ([^\0]+)\0(.{%d})" % (len(tree) // 2), self._read(tree)
            )
            listing = {name: (mode, oid) for mode, name, oid in rows}
            self._remember(tree, listing)
        return listing

    def _remember(self, tree: str, listing: Listing) -> None:
        if self._remembered_rows > _MAX_REMEMBERED_ROWS:
            self._listings.clear()
            self._remembered_rows = 0
        self._listings[tree] = listing
        self._remembered_rows += len(listing)


def _folder_id(row: Row | None) -> str | None:
    return row[1].hex() if row and row[0] == FOLDER else None


def _sort_key(item: tuple[bytes, Row]) -> bytes:
    name, (mode, _) = item
    return name + b"/" if mode == FOLDER else name
