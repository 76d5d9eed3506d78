"""The remotes of a person's clone, and which repository on the server each one is."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from backport.git.own_git import OwnGit
from backport.model.access import Server

_SSH = re.compile(
    r"(?:git\+)?ssh://(?:[^@/]+@)?([^/:]+)(?::\d+)?/(.*)|(?:[^@/]+@)?([^/:]+):(?!//)(.*)"
)
_NAME = re.compile(r"/?(\w[\w.-]*/(?!\.+$)[\w.-]+?)(?:\.git)?/?", re.ASCII)


@dataclass(frozen=True)
class CloneRemote:
    name: str
    repo: str  # `owner/name`, or "" if it is not on the server


def remotes_of(git: OwnGit, server: Server) -> list[CloneRemote]:
    """The likeliest to be the project itself comes first."""
    listed = git.run("config", "--get-regexp", r"^remote\..*\.(url|gh-resolved)$", check=False).text
    chosen = re.findall(r"(?m)^remote\.(.*)\.gh-resolved base$", listed)  # `gh repo set-default`
    remotes: dict[str, CloneRemote] = {}
    for name, url in re.findall(r"(?m)^remote\.(\S+)\.url (.*)$", listed):
        # An address may be a shorthand that `url.….insteadOf` spells out.
        repo = repository_at(url, server) or repository_at(
            git.run("remote", "get-url", "--", name, check=False).text, server
        )
        remotes.setdefault(name, CloneRemote(name, repo))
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
