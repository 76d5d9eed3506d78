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
