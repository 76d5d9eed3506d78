"""A person's own clone: we look up names in it and add objects, and change nothing else."""

from contextlib import AbstractContextManager
from pathlib import Path

from backport.git.process import Git, git_said
from backport.git.repository import Repo, temporary_repo
from backport.model.errors import BackportError
from backport.text.quoting import code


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
