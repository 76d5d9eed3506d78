"""Writes objects in git's loose format, which spares a process for each of them."""

import hashlib
import os
import zlib
from functools import cached_property

from backport.git.process import Git, GitError


class LooseWriter:
    def __init__(self, git: Git) -> None:
        self._git = git
        self.written: set[str] = set()

    @cached_property
    def _store(self) -> tuple[str, str]:
        """The repository's hash algorithm, and the folder that holds its objects."""
        question = ("--show-object-format", "--path-format=absolute", "--git-path", "objects")
        algorithm, _, folder = self._git.run("rev-parse", *question).text.partition("\n")
        return algorithm, folder

    def write(self, kind: str, content: bytes) -> str:
        algorithm, store = self._store
        data = b"%s %d\0%s" % (kind.encode(), len(content), content)
        oid = hashlib.new(algorithm, data).hexdigest()
        if oid not in self.written:
            try:
                _save(f"{store}/{oid[:2]}", oid[2:], zlib.compress(data, 1))
            except OSError as error:
                raise GitError(
                    f"Could not write a git object: {error.strerror}.",
                    "Check that the disk has room and that the repository is writable.",
                ) from None
            self.written.add(oid)
        return oid


def _save(folder: str, name: str, data: bytes) -> None:
    if not os.path.isdir(folder):
        os.makedirs(folder, exist_ok=True)
    # Renamed once it is whole. `git gc` clears away a file of this name that a crash left behind.
    unfinished = f"{folder}/tmp_obj_{os.urandom(8).hex()}"
    with open(os.open(unfinished, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o444), "wb") as file:
        file.write(data)
    os.replace(unfinished, f"{folder}/{name}")
