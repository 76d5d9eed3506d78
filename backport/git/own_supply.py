"""One repository as the person's own git reaches it. Fetching moves none of their refs."""

import re
import shutil
from collections.abc import Collection
from pathlib import Path

from backport.git.own_git import OwnGit
from backport.git.process import GitError, Result, git_said
from backport.git.remote import Push
from backport.git.repository import Repo
from backport.text.quoting import code

_FETCH = (
    *("fetch", "--quiet", "--stdin", "--no-tags", "--no-prune", "--no-write-fetch-head"),
    *("--no-auto-maintenance", "--no-recurse-submodules"),
)
_DENIED = re.compile(r"error: 403|Permission to \S+ denied|access to repository not granted")


class PushDenied(GitError):
    """The person may not write to that repository at all."""


class OwnSupply:
    def __init__(self, git: OwnGit, repo: Repo, address: str, repository: str) -> None:
        """`address` is a remote's name, a URL, or "" if there is nowhere to fetch from."""
        self._git = git
        self._repo = repo
        self.address = address
        self.repository = repository
        self._shown = code(repository or address)
        self._deepened: dict[str, int] = {}
        where = ("rev-parse", "--path-format=absolute", "--git-path", "shallow")
        self._shallow = Path(git.run(*where).text)

    def heads(self) -> dict[str, str]:
        # Given patterns instead of `--heads`, the server would send every pull request's ref too.
        doing = f"Asking {self._shown} for its branches."
        listed = self._read(doing, "ls-remote", "--heads", "--", self.address).text
        return {name: oid for oid, name in re.findall(r"(?m)^(\w+)\trefs/heads/(.+)$", listed)}

    def default_branch(self) -> str:
        """As the clone last saw it, if it did."""
        prefix = f"refs/remotes/{self.address}/"
        return self._git.run("symbolic-ref", f"{prefix}HEAD", check=False).text.removeprefix(prefix)

    def last_seen_heads(self) -> dict[str, str]:
        """What the clone knows with no network: its own branches, and the remote's above them."""
        heads: dict[str, str] = {}
        for prefix in ("refs/heads/", f"refs/remotes/{self.address}/"):
            listed = self._git.run("for-each-ref", "--format=%(objectname) %(refname)", prefix).text
            rows = (row.split(" ") for row in listed.split("\n") if row)
            heads |= {name.removeprefix(prefix): oid for oid, name in rows}
        return {name: oid for name, oid in heads.items() if name != "HEAD"}

    def fetch_commits(self, ids: Collection[str], depth: int) -> None:
        if not self.address:
            return
        if missing := self._repo.objects.missing(ids):
            self._fetch(missing)
        # `--deepen`, because `--depth` could cut off history that the person has.
        short = [oid for oid in ids if self._deepened.get(oid, 1) < depth]
        if short and self._shallow.exists() and self._repo.history.is_cut_since(short, 0, ()):
            self._fetch(short, f"--deepen={depth}")
            self._deepened |= dict.fromkeys(short, depth)

    def fetch_blobs(self, ids: Collection[str]) -> None:
        """Only a partial clone lacks any."""
        if ids and self.address:
            self._fetch(ids, settings=("-c", "fetch.negotiationAlgorithm=noop"))

    def fetch_moved_files(self, base: str, tip: str) -> None:
        """In a partial clone, has git download the files in which a merge looks for renames."""
        if self.address and self._git.setting(f"remote.{self.address}.promisor") == "true":
            compare = ("diff-tree", "-r", "--find-renames", "--name-status", base, tip)
            self._git.online(f"Fetching moved files from {self._shown}.", *compare)

    def _fetch(self, ids: Collection[str], *options: str, settings: tuple[str, ...] = ()) -> None:
        args = (*settings, *_FETCH, *options, "--", self.address)
        self._read(f"Fetching from {self._shown}.", *args, stdin="\n".join(sorted(ids)).encode())
        copy = self._repo.git.folder / "shallow"
        copy.unlink(missing_ok=True)
        if self._shallow.exists():
            shutil.copyfile(self._shallow, copy)

    def _read(self, doing: str, *args: str, stdin: bytes = b"") -> Result:
        result = self._git.online(doing, *args, stdin=stdin)
        if result.status:
            raise GitError(
                f"Could not fetch from {self._shown}.",
                "Check your connection, and that `git fetch` works in this clone.",
                detail=git_said(result.stderr),
            )
        return result

    def push(self, push: Push, *, verify: bool) -> None:
        ref = f"refs/heads/{push.branch}"
        options = [f"--force-with-lease={ref}:{push.replaces or ''}", "--no-follow-tags"]
        options += [] if verify else ["--no-verify"]
        if ":" not in self.address:  # a remote's name
            options.append("--set-upstream")
        doing = f"{code(push.branch)} to {self._shown}"
        args = ("push", "--quiet", *options, "--", self.address, f"{ref}:{ref}")
        result = self._git.online(f"Pushing {doing}.", *args)
        if result.status:
            kind = PushDenied if _DENIED.search(result.stderr) else GitError
            raise kind(
                f"Could not push {doing}.", detail=git_said(f"{result.text}\n{result.stderr}")
            )
