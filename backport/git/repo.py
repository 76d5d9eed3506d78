"""The temporary repository that all work happens in, opened on a server or on a person's clone."""

import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Protocol

from backport.formats.quoting import code
from backport.git.history import History
from backport.git.merge import MARKER_SIZE, Merger
from backport.git.objects import Objects, Pair
from backport.git.process import Git, git_said
from backport.git.remote import Remote
from backport.git.stopping import removed_on_stop
from backport.model.commits import Commit
from backport.model.errors import BackportError
from backport.model.github import Repository, Server, Token
from backport.model.hints import Size

DEPTHS = (64, 512, 4096, 32768, 262144)
FOLDER = ".github/workflows"
_ROW = re.compile(r"100\d+ blob (\w+)\t((?:\.github/workflows/[^\0/]*|[^\0]*/action)\.ya?ml)\0")


class Supply(Protocol):
    """Where objects come from."""

    repository: str  # `owner/name`, or "" where that is not known

    def fetch_commits(self, ids: Collection[str], depth: int) -> None: ...

    def fetch_blobs(self, ids: Collection[str]) -> None: ...


class _AllHere:
    repository = ""

    def fetch_commits(self, ids: Collection[str], depth: int) -> None:
        """A local clone has what it has."""

    def fetch_blobs(self, ids: Collection[str]) -> None:
        """A local clone has what it has."""


class Repo:
    def __init__(self, git: Git) -> None:
        self.git = git
        self.objects = Objects(git)
        self.history = History(git, self.objects)
        self._promisors: dict[str, str] = {}
        self.merger = Merger(git, self.objects, self._promisors)
        self.source: Supply = _AllHere()
        self.target: Supply = self.source

    def connect(self, name: str, server: Server, repo: str, token: Token) -> Remote:
        remote = Remote(self.git, self.history, name, server, repo, token)
        self._promisors |= remote.promisor
        return remote

    @property
    def downloads(self) -> bool:
        """False in a person's clone, where there is no point in working out what to fetch."""
        return not isinstance(self.target, _AllHere)

    def need_blobs(self, source: Iterable[str], target: Iterable[str] = ()) -> None:
        """Downloads whichever are missing, with one request to each repository."""
        of_source = set(source)
        missing = self.objects.missing(of_source.union(target))
        if self.source is self.target:
            self.source.fetch_blobs(missing)
        else:
            self.source.fetch_blobs(missing & of_source)
            self.target.fetch_blobs(missing - of_source)

    def commits_between(self, supply: Supply, base: str, head: str) -> list[Commit]:
        """What `head` has and `base` lacks, oldest first, fetching as far back as that takes."""
        supply.fetch_commits([base, head], 1)
        depths = iter(DEPTHS)
        while (commits := self.history.between(base, head)) is None:
            if (depth := next(depths, None)) is None:
                raise BackportError(
                    f"{head[:7]} left its base more than {DEPTHS[-1]:,} commits ago.",
                    "Backport it by hand.",
                )
            supply.fetch_commits([base, head], depth)
        return commits

    def fetch_since(
        self,
        supply: Supply,
        tips: Sequence[str],
        time: int,
        exclude: Sequence[str] = (),
        limit: int = DEPTHS[-1],
    ) -> bool:
        """Fetches the tips' commits since then. False if `limit` generations were not enough."""
        supply.fetch_commits(tips, 1)
        # Git's own --shallow-since would cut off both sides of a merge that has one old parent.
        for depth in (depth for depth in DEPTHS if depth <= limit):
            moved = [tip for tip in tips if self.objects.commit(tip).time >= time]
            if not self.history.is_cut_since(moved, time, exclude):
                return True
            supply.fetch_commits(moved, depth)
        return not self.history.is_cut_since(tips, time, exclude)


@contextmanager
def temporary_repo(
    objects: Path | None = None, shallow: Path | None = None, object_format: str = "sha1"
) -> Iterator[Repo]:
    """An empty bare repository, or one that shares a clone's objects and nothing else of it."""
    with ExitStack() as cleanup:
        try:
            name = cleanup.enter_context(
                tempfile.TemporaryDirectory(prefix="backport-", ignore_cleanup_errors=True)
            )
            cleanup.enter_context(removed_on_stop(Path(name)))
            git = _initialise(Path(name).resolve(), shallow, object_format)
        except OSError as error:
            raise BackportError(
                "Could not write temporary files.",
                "Free some disk space, or set `TMPDIR` to a folder that has room.",
                detail=f"The system said: {code(error.strerror or str(error))}.",
            ) from error
        if objects:
            git.environment["GIT_OBJECT_DIRECTORY"] = str(objects)
        repo = Repo(git)
        cleanup.callback(repo.objects.close)
        yield repo


def _initialise(folder: Path, shallow: Path | None, object_format: str) -> Git:
    (folder / "info").mkdir()
    (folder / "info" / "attributes").write_text(f"* conflict-marker-size={MARKER_SIZE}\n")
    if shallow and shallow.exists():
        shutil.copyfile(shallow, folder / "shallow")
    home = str(folder)
    git = Git(folder, {"GIT_DIR": home, "HOME": home, "XDG_CONFIG_HOME": home})
    git.run("init", "--quiet", "--bare", "--template=", f"--object-format={object_format}")
    return git


class Workspace(ExitStack):
    def __init__(self, server: Server, source: str, tokens: tuple[Token, Token]) -> None:
        super().__init__()
        self._server = server
        self._source_name = source
        self._tokens = tokens
        self._other: Remote | None = None
        self._heads: dict[str, str] | None = None
        self.last_heads: dict[str, str] = {}  # good enough for telling which names are branches

    @cached_property
    def repo(self) -> Repo:
        return self.enter_context(temporary_repo())

    @cached_property
    def source(self) -> Remote:
        remote = self.repo.connect("source", self._server, self._source_name, self._tokens[0])
        self.repo.source = self.repo.target = remote
        return remote

    def remote(self, target: Repository) -> Remote:
        """This also connects `repo` to both sides."""
        source = self.source
        if self._other is None and not target.is_named(self._source_name):
            self._other = self.repo.connect("target", self._server, target.name, self._tokens[1])
            self.repo.target = self._other
        return self._other or source

    def heads(self, target: Repository) -> dict[str, str]:
        """The target repository's branches, listed once until `expire_heads` is called."""
        if self._heads is None:
            self._heads = self.remote(target).heads()
        return self._heads

    def expire_heads(self) -> None:
        self.last_heads = self._heads or self.last_heads
        self._heads = None


class Clone:
    def __init__(self, folder: Path) -> None:
        self._git = Git(folder, {"GIT_ALLOW_PROTOCOL": "none"})
        # The person's `safe.directory` settings decide whether git trusts this folder.
        del self._git.environment["GIT_CONFIG_GLOBAL"], self._git.environment["GIT_CONFIG_NOSYSTEM"]
        paths = ("--path-format=absolute", "--git-path", "objects", "--git-path", "shallow")
        found = self._git.run("rev-parse", "--show-object-format", *paths, check=False)
        if found.status:
            raise BackportError(
                "This folder is not a git clone that git will read.",
                "Run the command inside one.",
                detail=git_said(found.stderr),
            )
        self._format, self._objects, self._shallow = found.text.split("\n")

    def find(self, name: str, remote: str | None = None) -> tuple[str, str]:
        """The name that git knows it by, and its commit."""
        # A fresh clone knows release branches only as origin's.
        for candidate in (name, f"{remote or 'origin'}/{name}", f"origin/{name}"):
            args = ("rev-parse", "--verify", "--quiet", "--end-of-options")
            found = self._git.run(*args, f"{candidate}^{{commit}}", check=False)
            if found.status == 0 and found.text.isalnum():
                return candidate, found.text
        raise BackportError(
            f"This clone has no commit or branch named {code(name)}.",
            "Check the name, or fetch it first.",
        )

    def ambiguity(self, name: str) -> str:
        """A sentence if both a tag and a branch have this name. Like git, we take the tag."""
        tag, branches = f"refs/tags/{name}", (f"refs/heads/{name}", f"refs/remotes/origin/{name}")
        refs = self._git.run("for-each-ref", "--format=%(refname)", tag, *branches).text.split("\n")
        branch = next((ref for ref in branches if ref in refs), None)
        if tag not in refs or branch is None:
            return ""
        return (
            f"{code(name)} is both a tag and a branch, and the tag was taken. "
            f"For the branch, write {code(branch)}."
        )

    def staleness(self, name: str) -> str:
        """A sentence if this is a local branch that is behind the one it follows."""
        fields = "--format=%(refname:lstrip=2) %(upstream:trackshort) %(upstream:short)"
        words = self._git.run("for-each-ref", fields, f"refs/heads/{name}").text.split(" ")
        if len(words) != 3 or words[0] != name or "<" not in words[1]:
            return ""
        return f"Your {code(name)} is behind {code(words[2])}. Pull it, or name that one."

    def branches(self) -> dict[str, str]:
        """The tips of the local branches, and then of the remotes'."""
        fields = "--format=%(refname:lstrip=2) %(objectname) %(symref)"
        rows = self._git.run("for-each-ref", fields, "refs/heads", "refs/remotes").text
        return {row[0]: row[1] for row in map(str.split, rows.splitlines()) if len(row) == 2}

    def setting(self, key: str) -> str:
        return self._git.run("config", "--get", key, check=False).text

    def open(self) -> AbstractContextManager[Repo]:
        return temporary_repo(Path(self._objects), Path(self._shallow), self._format)


def default_workflows(workspace: Workspace, tip: str | None) -> dict[str, bytes]:
    """`tip` is the default branch's, which an empty repository lacks."""
    if not tip:
        return {}
    workspace.source.fetch_commits([tip], 1)
    return workflows_at(workspace.repo, tip)


def workflows_at(repo: Repo, commit: str) -> dict[str, bytes]:
    """By path. Those that a partial clone lacks and cannot download are left out."""
    listing = os.fsdecode(repo.git.run("ls-tree", "-rz", commit, "--", ".github/").stdout)
    ids = {path: oid for oid, path in _ROW.findall(listing)}
    repo.need_blobs(ids.values())
    absent = repo.objects.missing(ids.values())
    return {path: repo.objects.read(oid) for path, oid in ids.items() if oid not in absent}


def size_of(repo: Repo, trees: Pair) -> Size:
    """The files' contents must have been fetched. A binary file counts no lines."""
    listing = repo.git.run("diff-tree", "-r", "-z", "--no-renames", "--numstat", *trees).stdout
    rows = re.findall(rb"(\d*)-?\t(\d*)-?\t[^\0]*\0", listing)
    added, removed = (sum(int(row[side] or 0) for row in rows) for side in (0, 1))
    return Size(len(rows), added, removed)
