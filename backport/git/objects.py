"""Reads and writes git objects. Nothing here touches the network."""

import hashlib
import os
import re
import time
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from backport.git.process import Batch, Git, GitError, answer_lines, failed, git_said
from backport.git.trees import Entry as Entry
from backport.git.trees import Trees
from backport.model.commits import Commit, Identity
from backport.model.errors import BackportError

_RAW_DIFF = re.compile(rb":(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0")
_MAX_SINGLE_QUESTIONS = 100  # for more, a process of their own is quicker than taking turns
Pair = tuple[str, str]
_SIGNATURE = re.compile(r"(.*?) ?<(.*)> ?(.*)")
# Git trims punctuation from the ends of a name or an address, and drops some from inside it.
_UNTRIMMED = re.compile(r"""(?![\0- .,:;"'\\])[^<>\n]+(?<![\0- .,:;"'\\])""")
_USUAL_DATE = re.compile(r"[1-9]\d{0,9} (?!-0000)[+-][01]\d[0-5]\d")
# Git refuses NUL, and respells bytes that are not UTF-8 and Unicode's noncharacters.
_NONCHARACTERS = "".join(chr(plane << 16 | end) for plane in range(17) for end in (0xFFFE, 0xFFFF))
_RESPELLED = re.compile(f"[\0\ud800-\udfff\ufdd0-\ufdef{_NONCHARACTERS}]")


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
        self._writer = _LooseWriter(git)
        self.write = self._writer.write
        self._trees = Trees(self.read, self.write)
        self._edits: dict[Pair, tuple[FileEdit, ...]] = {}
        self._known_trees: dict[str, str] = {}
        self._present: set[str] = set()
        self.commit = cache(self._read_commit)
        self.entry = self._trees.entry
        self.files_in = self._trees.files_in
        self.with_entries = self._trees.with_entries
        self.merge_if_apart = self._trees.merge_if_apart

    def close(self) -> None:
        self._reader.close()
        self._checker.close()

    def read(self, oid: str) -> bytes:
        answer = self._reader.ask(oid)
        header = answer.readline().split()
        if len(header) != 3:
            raise GitError(f"The git object {oid} is missing.", "Fetch it and try again.")
        return answer.read(int(header[2]) + 1)[:-1]

    def missing(self, ids: Iterable[str]) -> set[str]:
        asked = set(ids) - self._present - self._writer.written
        if len(asked) > _MAX_SINGLE_QUESTIONS:
            listed = self._git.run("cat-file", "--batch-check", stdin="\n".join(asked).encode())
            answers = listed.stdout.splitlines()
        else:
            answers = [self._checker.ask(oid).readline().rstrip() for oid in asked]
        absent = {
            oid for oid, said in zip(asked, answers, strict=True) if said.endswith(b"missing")
        }
        self._present |= asked - absent
        return absent

    def _read_commit(self, oid: str) -> Commit:
        # Read raw, so that a commit at the edge of a shallow fetch keeps its parents.
        return parse_commit(oid, self.read(oid))

    def tree(self, commit: str | None) -> str:
        if not commit:
            return self._empty_tree
        return self._known_trees.get(commit) or self.commit(commit).tree

    def remember(self, commits: Iterable[Commit]) -> None:
        """Spares reading, for their trees alone, commits that were listed in bulk."""
        self._known_trees.update((commit.id, commit.tree) for commit in commits)

    @cached_property
    def _empty_tree(self) -> str:
        return self.write("tree", b"")

    def content(self, entry: Entry | None) -> bytes | None:
        return self.read(entry.id) if entry and entry.is_blob else None

    def compare(self, pairs: Sequence[Pair]) -> list[tuple[FileEdit, ...]]:
        """The files that differ within each pair of trees, in bulk. Reads no blob."""
        if unknown := [pair for pair in dict.fromkeys(pairs) if pair not in self._edits]:
            lines = [f"{old} {new}\n".encode() for old, new in unknown]
            args = ("diff-tree", "--stdin", "-r", "-z", "--no-renames")
            raw = answer_lines(self._git, args, lines)
            end = 0
            for pair, line in zip(unknown, lines, strict=True):
                start = end = end + len(line)  # git echoes the line before its edits
                while match := _RAW_DIFF.match(raw, end):
                    end = match.end()
                self._edits[pair] = parse_edits(raw[start:end])
        return [self._edits[pair] for pair in pairs]

    def edits(self, old: str, new: str) -> tuple[FileEdit, ...]:
        return self._edits.get((old, new)) or self.compare([(old, new)])[0]

    def with_contents(self, tree: str, contents: Mapping[str, bytes | None]) -> str:
        """The tree with new contents in these files, which keep their modes. None removes one."""
        entries: dict[str, Entry | None] = dict.fromkeys(contents)
        for path, content in contents.items():
            if content is not None:
                old = self.entry(tree, path)
                mode = old.mode if old and old.is_blob else "100644"
                entries[path] = Entry(mode, self.write("blob", content))
        return self.with_entries(tree, entries)

    def scaffold(self, tree: str, parent: str | None) -> str:
        """A throwaway commit, for git commands that take no bare trees."""
        parents = f"parent {parent}\n" if parent else ""
        nobody = "backport <> 0 +0000"
        text = f"tree {tree}\n{parents}author {nobody}\ncommitter {nobody}\n\nscaffold\n"
        return self.write("commit", text.encode())

    def write_commit(
        self, tree: str, parent: str, like: Commit, message: str, committer: Identity, key: str
    ) -> str:
        """A commit with the author and date of `like`, signed if there is a key."""
        if not key and (text := plain_commit(tree, parent, like, message, committer)):
            return self.write("commit", text)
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


def parse_commit(oid: str, raw: bytes) -> Commit:
    head, _, message = os.fsdecode(raw).partition("\n\n")
    headers = [line.partition(" ")[::2] for line in head.split("\n")]
    fields = dict(headers)
    author, date = _signature(fields["author"])
    parents = tuple(value for key, value in headers if key == "parent")
    committer, committed = _signature(fields["committer"])
    seconds = int(re.sub(r"\D.*", "", committed) or 0)
    encoding = fields.get("encoding", "UTF-8")
    return Commit(oid, fields["tree"], parents, author, date, committer, seconds, message, encoding)


def _signature(line: str) -> tuple[Identity, str]:
    name, email, date = match.groups() if (match := _SIGNATURE.match(line)) else (line, "", "0")
    return Identity(name, email), date


def plain_commit(
    tree: str, parent: str, like: Commit, message: str, committer: Identity
) -> bytes | None:
    """The bytes that `git commit-tree` would write now, or None where it might tidy something."""
    now = time.strftime(f"{int(time.time())} %z")
    text = (
        f"tree {tree}\nparent {parent}\n"
        f"author {like.author} {like.date}\ncommitter {committer} {now}\n\n{message}"
    )
    words = (like.author.name, like.author.email, committer.name, committer.email)
    is_plain = (
        like.encoding == "UTF-8"
        and all(map(_UNTRIMMED.fullmatch, words))
        and _USUAL_DATE.fullmatch(like.date)
        and not _RESPELLED.search(text)
    )
    return os.fsencode(text) if is_plain else None


class _LooseWriter:
    """Writes objects in git's loose format, which spares a process for each of them."""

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
