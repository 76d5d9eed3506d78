"""The remotes of a person's clone: which repository each is, fetching from it and pushing to it."""

import re
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from backport.formats.quoting import code
from backport.git.own.process import OwnGit
from backport.git.process import GitError, Result, git_said
from backport.git.remote import Push
from backport.git.repo import Repo
from backport.model.github import Server

_SSH = re.compile(
    r"(?:git\+)?ssh://(?:[^@/]+@)?([^/:]+)(?::\d+)?/(.*)|(?:[^@/]+@)?([^/:]+):(?!//)(.*)"
)
_NAME = re.compile(r"/?(\w[\w.-]*/(?!\.+$)[\w.-]+?)(?:\.git)?/?", re.ASCII)
_FETCH = (
    *("fetch", "--quiet", "--stdin", "--no-tags", "--no-prune", "--no-write-fetch-head"),
    *("--no-auto-maintenance", "--no-recurse-submodules"),
)
_DENIED = re.compile(r"error: 403|Permission to \S+ denied|access to repository not granted")


@dataclass(frozen=True)
class CloneRemote:
    name: str
    repo: str  # `owner/name`, or "" if it is not on the server
    pushes_to: str  # the same, unless it has another address for pushing


def remotes_of(git: OwnGit, server: Server) -> list[CloneRemote]:
    """The likeliest to be the project itself comes first."""
    listed = git.look_up("config", "--get-regexp", r"^remote\..*\.(url|pushurl|gh-resolved)$")
    chosen = re.findall(r"(?m)^remote\.(.*)\.gh-resolved base$", listed)  # `gh repo set-default`
    urls = dict(reversed(re.findall(r"(?m)^remote\.(\S+)\.url (.*)$", listed)))
    push_urls = dict(re.findall(r"(?m)^remote\.(\S+)\.pushurl (.*)$", listed))

    def repository(name: str, url: str, *options: str) -> str:
        # An address may be a shorthand that `url.….insteadOf` spells out.
        return repository_at(url, server) or repository_at(
            git.run("remote", "get-url", *options, "--", name, check=False).text, server
        )

    remotes = {}
    for name in reversed(urls):
        repo = repository(name, urls[name])
        pushes_to = repository(name, push_urls[name], "--push") if name in push_urls else repo
        remotes[name] = CloneRemote(name, repo, pushes_to)
    order = [*chosen, "upstream", "origin", *remotes]
    return sorted(remotes.values(), key=lambda remote: order.index(remote.name))


def repository_at(url: str, server: Server) -> str:
    """`owner/name`, or "" for an address on another host."""
    ours = urlsplit(server.web)
    if ssh := _SSH.fullmatch(url):
        host, path = (ssh[1] or ssh[3]).lower(), ssh[2] or ssh[4] or ""
        # People with two accounts give the host a nickname in their SSH settings.
        is_nickname = "." not in host or host.startswith(f"{ours.hostname}-")
        if host not in (ours.hostname, f"ssh.{ours.hostname}") and not is_nickname:
            return ""
    else:
        prefix = rf"https?://(?:[^@/]+@)?(?:www\.)?{re.escape(ours.netloc + ours.path)}/"
        if not (start := re.match(prefix, url, re.IGNORECASE)):
            return ""
        path = url[start.end() :]
    return name[1] if (name := _NAME.fullmatch(path)) else ""


def known_default_branch(git: OwnGit, remote: str | None) -> str | None:
    """The commit of the default branch, as the clone last saw it."""
    prefixes = [f"refs/remotes/{remote}"] if remote else []
    for prefix in (*prefixes, "refs/heads"):
        for name in ("HEAD", "main", "master"):
            found = git.run("rev-parse", "--verify", "--quiet", f"{prefix}/{name}", check=False)
            if found.status == 0:
                return found.text
    return None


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
