"""The temporary repository that all work happens in."""

import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol

from backport.git.history import History
from backport.git.merge import MARKER_SIZE, Merger
from backport.git.objects import Objects
from backport.git.process import Git
from backport.git.remote import Remote
from backport.git.stopping import removed_on_stop
from backport.model.access import Server, Token
from backport.model.commits import Commit
from backport.model.errors import BackportError
from backport.text.quoting import code

DEPTHS = (64, 512, 4096, 32768, 262144)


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
