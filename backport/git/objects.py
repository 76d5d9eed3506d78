"""Reads and writes git objects. Nothing here touches the network."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from backport.git.process import Batch, Git, GitError, failed, git_said
from backport.model.commits import Commit, Identity
from backport.model.errors import BackportError

_FOLDER = "40000"
_SIGNATURE = re.compile(r"(.*?) ?<(.*)> ?(.*)")
_RAW_DIFF = re.compile(rb":(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0")
Pair = tuple[str, str]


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


@dataclass(frozen=True, slots=True)
class FileEdit:
    path: str
    old: Entry | None
    new: Entry | None


def blob_ids(entries: Iterable[Entry | None]) -> set[str]:
    return {entry.id for entry in entries if entry and entry.is_blob}


def parse_edits(raw: bytes) -> tuple[FileEdit, ...]:
    def entry(mode: bytes, oid: bytes) -> Entry | None:
        return Entry(mode.decode(), oid.decode()) if int(mode) else None

    return tuple(
        FileEdit(os.fsdecode(path), entry(old_mode, old), entry(new_mode, new))
        for old_mode, new_mode, old, new, path in _RAW_DIFF.findall(raw)
    )


class Objects:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._reader = Batch(git, "cat-file", "--batch")
        self._checker = Batch(git, "cat-file", "--batch-check")
        self._writer = Batch(git, "hash-object", "-t", "commit", "-w", "--stdin-paths")
        self._edits: dict[Pair, tuple[FileEdit, ...]] = {}
        self._present: set[str] = set()
        self.commit = cache(self._read_commit)
        self.scaffold = cache(self._write_scaffold)
        self._listing = lru_cache(256)(self._read_listing)

    def close(self) -> None:
        for batch in (self._reader, self._checker, self._writer):
            batch.close()

    def read(self, oid: str) -> bytes:
        answer = self._reader.ask(oid)
        header = answer.readline().split()
        if len(header) != 3:
            raise GitError(f"The git object {oid} is missing.", "Fetch it and try again.")
        return answer.read(int(header[2]) + 1)[:-1]

    def missing(self, ids: Iterable[str]) -> set[str]:
        asked = set(ids) - self._present
        absent = {oid for oid in asked if self._checker.ask(oid).readline().endswith(b"missing\n")}
        self._present |= asked - absent
        return absent

    def _read_commit(self, oid: str) -> Commit:
        # Read raw, so that a commit at the edge of a shallow fetch keeps its parents.
        head, _, message = os.fsdecode(self.read(oid)).partition("\n\n")
        headers = [line.partition(" ")[::2] for line in head.split("\n")]
        fields = dict(headers)
        author, date = _signature(fields["author"])
        parents = tuple(value for key, value in headers if key == "parent")
        committer, committed = _signature(fields["committer"])
        time = int(re.sub(r"\D.*", "", committed) or 0)
        encoding = fields.get("encoding", "UTF-8")
        return Commit(
            oid, fields["tree"], parents, author, date, committer, time, message, encoding
        )

    def tree(self, commit: str | None) -> str:
        return self.commit(commit).tree if commit else self._empty_tree

    @cached_property
    def _empty_tree(self) -> str:
        return self.write("tree", b"")

    def _read_listing(self, tree: str) -> dict[bytes, tuple[bytes, bytes]]:
        rows = re.findall(rb"(?s)(\d+) ([^\0]+)\0(.{%d})" % (len(tree) // 2), self.read(tree))
        return {name: (mode, oid) for mode, name, oid in rows}

    def entry(self, tree: str, path: str) -> Entry | None:
        found = Entry(_FOLDER, tree)
        for name in os.fsencode(path).split(b"/"):
            row = self._listing(found.id).get(name) if found.mode.endswith(_FOLDER) else None
            if row is None:
                return None
            found = Entry(row[0].decode(), row[1].hex())
        return found

    def content(self, entry: Entry | None) -> bytes | None:
        return self.read(entry.id) if entry and entry.is_blob else None

    def compare(self, pairs: Sequence[Pair]) -> list[tuple[FileEdit, ...]]:
        """The files that differ within each pair of trees, from one process. Reads no blob."""
        if unknown := [pair for pair in dict.fromkeys(pairs) if pair not in self._edits]:
            lines = [f"{old} {new}\n".encode() for old, new in unknown]
            raw = self._git.run(
                "diff-tree", "--stdin", "-r", "-z", "--no-renames", stdin=b"".join(lines)
            ).stdout
            end = 0
            for pair, line in zip(unknown, lines, strict=True):
                start = end = end + len(line)  # git echoes the line before its edits
                while match := _RAW_DIFF.match(raw, end):
                    end = match.end()
                self._edits[pair] = parse_edits(raw[start:end])
        return [self._edits[pair] for pair in pairs]

    def edits(self, old: str, new: str) -> tuple[FileEdit, ...]:
        return self.compare([(old, new)])[0]

    def write(self, kind: str, content: bytes) -> str:
        args = ("hash-object", "-w", "--literally", "-t", kind, "--stdin")
        return self._git.run(*args, stdin=content).text

    def with_contents(self, tree: str, contents: Mapping[str, bytes]) -> str:
        """The tree with new contents in files that it already has."""
        rows = dict(self._listing(tree))
        folders: dict[str, dict[str, bytes]] = {}
        ids = {}
        for path, content in contents.items():
            name, _, rest = path.partition("/")
            if rest:
                folders.setdefault(name, {})[rest] = content
            else:
                ids[os.fsencode(name)] = self.write("blob", content)
        for name, inside in folders.items():
            ids[os.fsencode(name)] = self.with_contents(rows[os.fsencode(name)][1].hex(), inside)
        rows |= {key: (rows[key][0], bytes.fromhex(oid)) for key, oid in ids.items()}
        return self.write("tree", b"".join(b"%s %s\0%s" % (m, n, o) for n, (m, o) in rows.items()))

    def _write_scaffold(self, tree: str, parent: str | None) -> str:
        """A throwaway commit, for git commands that take no bare trees."""
        parents = f"parent {parent}\n" if parent else ""
        nobody = "backport <> 0 +0000"
        file = self._git.folder / "scaffold"
        file.write_text(f"tree {tree}\n{parents}author {nobody}\ncommitter {nobody}\n\nscaffold\n")
        return self._writer.ask(file.name).readline().decode().strip()

    def write_commit(
        self, tree: str, parent: str, like: Commit, message: str, committer: Identity, key: str
    ) -> str:
        config = {"i18n.commitEncoding": like.encoding}
        if key:
            file = self._git.folder / "signing-key"
            file.touch(mode=0o600)
            file.write_text(key)
            config |= {"gpg.format": "ssh", "user.signingKey": str(file)}
        result = self._git.run(
            *("commit-tree", "-S" if key else "--no-gpg-sign", "-p", parent, tree),
            stdin=os.fsencode(message),
            config=config,
            environment={
                "GIT_AUTHOR_NAME": like.author.name or like.author.email,
                "GIT_AUTHOR_EMAIL": like.author.email,
                "GIT_AUTHOR_DATE": f"@{like.date}",
                "GIT_COMMITTER_NAME": committer.name,
                "GIT_COMMITTER_EMAIL": committer.email,
            },
            check=False,
        )
        if result.status and key:
            raise BackportError(
                "Could not sign with `signing_key`.",
                "Give an SSH private key that has no passphrase.",
                detail=git_said(result.stderr.replace(str(self._git.folder), "")),
            )
        if result.status:
            raise failed("commit-tree", result)
        return result.text


def _signature(line: str) -> tuple[Identity, str]:
    name, email, date = match.groups() if (match := _SIGNATURE.match(line)) else (line, "", "0")
    return Identity(name, email), date
