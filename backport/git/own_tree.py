"""A person's working tree, index and local branches, changed through their own git."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from backport.git.own_git import OwnGit
from backport.git.process import Result
from backport.model.commits import Identity
from backport.model.errors import BackportError

_LITERAL = {"GIT_LITERAL_PATHSPECS": "1"}
_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply/applying": "am",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "REVERT_HEAD": "revert",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "sequencer": "cherry-pick",
    "BISECT_LOG": "bisect",
}


class WorkingTree:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.git = OwnGit(folder)

    @staticmethod
    def around(folder: Path) -> "WorkingTree":
        found = OwnGit(folder).run("rev-parse", "--show-toplevel", check=False)
        if found.status:
            raise BackportError(
                "This folder is not in the working tree of a git clone.",
                "Run the command inside one.",
            )
        return WorkingTree(Path(found.text))

    def shared_folder(self) -> Path:
        """The git directory that all of the clone's worktrees share."""
        return Path(self.git.run("rev-parse", "--path-format=absolute", "--git-common-dir").text)

    def _path(self, name: str) -> Path:
        return Path(self.git.run("rev-parse", "--path-format=absolute", "--git-path", name).text)

    def committer(self) -> Identity:
        found = self.git.run("var", "GIT_COMMITTER_IDENT", check=False)
        if found.status:
            raise BackportError(
                "Git does not know who you are.",
                "Set `user.name` and `user.email` with `git config`.",
            )
        name, _, rest = found.text.partition(" <")
        return Identity(name, rest.partition(">")[0])

    def commit_of(self, name: str) -> str | None:
        args = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
        found = self.git.run(*args, check=False)
        return found.text if found.status == 0 and found.text.isalnum() else None

    def head(self) -> str:
        if (commit := self.commit_of("HEAD")) is None:
            raise BackportError("This clone has no commit checked out.", "Switch to a branch.")
        return commit

    def branch(self) -> str | None:
        return self.git.run("branch", "--show-current").text or None

    def operation(self) -> str | None:
        """The git command that is under way."""
        own = Path(self.git.run("rev-parse", "--absolute-git-dir").text)
        found = (command for name, command in _OPERATIONS.items() if (own / name).exists())
        return next(found, "cherry-pick" if self.commit_of("CHERRY_PICK_HEAD") else None)

    def edited(self) -> list[str]:
        """The tracked files that differ from the index. Switching branches leaves submodules so."""
        args = ("diff", "--name-only", "-z", "--no-renames", "--ignore-submodules=all")
        return list(dict.fromkeys(self.git.words(*args)))

    def uncommitted(self) -> list[str]:
        staged = self.git.words("diff", "--cached", "--name-only", "-z", "--no-renames")
        return list(dict.fromkeys([*staged, *self.edited()]))

    def unmerged(self) -> list[str]:
        rows = self.git.words("ls-files", "--unmerged", "-z")
        return list(dict.fromkeys(row.partition("\t")[2] for row in rows))

    def untracked(self) -> list[str]:
        options = ("--others", "--exclude-standard", "--directory", "--no-empty-directory")
        return self.git.words("ls-files", *options, "-z")

    def resolved_by_rerere(self) -> list[str]:
        """The unmerged files in which git has repeated an earlier resolution."""
        if not self._path("MERGE_RR").exists():
            return []
        left = os.fsdecode(self.git.run("rerere", "remaining").stdout).split("\n")
        return [path for path in self.unmerged() if path not in left]

    def stage_tracked(self, environment: Mapping[str, str] | None = None) -> None:
        unmerged = self.unmerged()
        # A submodule in conflict has no file to stage.
        files = [path for path in unmerged if not _is_folder(self.folder / path)]
        edited = [path for path in self.edited() if path not in unmerged]
        for options, paths in (
            (["--force-remove"], set(unmerged) - set(files)),
            (["--add", "--remove"], {*files, *edited}),
        ):
            if paths:
                args = ("update-index", *options, "-z", "--stdin")
                self.git.run(*args, stdin=_listed(paths), environment=environment)

    def snapshot(self) -> str:
        """The tracked files as they are now, as a tree. The index stays as it is."""
        with tempfile.TemporaryDirectory(prefix="backport-") as folder:
            copy = {"GIT_INDEX_FILE": str(shutil.copy2(self._path("index"), folder))}
            self.stage_tracked(copy)
            return self.git.run("write-tree", environment=copy).text

    def keep(self, tree: str) -> str:
        """A commit on no branch, from which the person can get these files back."""
        return self.git.run("commit-tree", "-p", "HEAD", "-m", "Unfinished backport", tree).text

    def start_branch(self, branch: str, start: str) -> None:
        self.git.run(
            "switch", "--quiet", "--no-overwrite-ignore", "--no-track", "-C", branch, start
        )

    def return_to(self, branch: str | None, commit: str) -> None:
        """To the commit, if there was no branch or it is gone."""
        exists = branch and self.commit_of(f"refs/heads/{branch}")
        place = ("--no-guess", branch) if branch and exists else ("--detach", commit)
        self.git.run("switch", "--quiet", "--no-overwrite-ignore", *place)

    def set_branch(self, branch: str, commit: str | None) -> None:
        """None deletes it. Git refuses either while the branch is checked out."""
        if commit:
            self.git.run("branch", "--quiet", "--force", "--no-track", branch, commit)
        elif self.commit_of(f"refs/heads/{branch}"):
            self.git.run("branch", "--quiet", "-D", branch)

    def merge_in(self, commit: str, *, is_merge: bool) -> Result:
        """Git's own cherry-pick, so that `rerere` and merge tools work. It commits nothing."""
        options = ("--no-commit", *(("--mainline", "1") if is_merge else ()))
        settings = ("-c", "merge.directoryRenames=true")
        return self.git.run(*settings, "cherry-pick", *options, commit, check=False)

    def settle(self, contents: Mapping[str, bytes | None]) -> None:
        """Gives conflicted files these contents. None removes the file."""
        rows = self.git.words("ls-files", "--stage", "-z")
        modes = {row.partition("\t")[2]: row[:6] for row in rows}
        for path, content in contents.items():
            if content is None:
                remove = ("rm", "--quiet", "--force", "--ignore-unmatch", "--", path)
                self.git.run(*remove, environment=_LITERAL)
                continue
            blob = self.git.run("hash-object", "-w", "--stdin", stdin=content).text
            entry = f"{modes.get(path, '100644')},{blob},{path}"
            self.git.run("update-index", "--add", "--cacheinfo", entry)
            self.git.run("checkout-index", "--force", "--index", "--", path)

    def mark_as_picking(self, commit: str, message: str) -> None:
        """What `git status` and `git cherry-pick --continue` read."""
        self._path("MERGE_MSG").write_bytes(os.fsencode(message))
        self.git.run("update-ref", "--no-deref", "CHERRY_PICK_HEAD", commit)

    def commit_like(self, commit: str) -> Result:
        """With that commit's message and author, and the person's hooks and signature."""
        return self._commit(f"--reuse-message={commit}")

    def commit_as(self, message: str, *, amend: bool = False) -> Result:
        return self._commit("--file=-", *(["--amend"] if amend else []), stdin=os.fsencode(message))

    def _commit(self, *options: str, stdin: bytes = b"") -> Result:
        args = ("commit", "--quiet", "--allow-empty", "--cleanup=verbatim", *options)
        return self.git.run(*args, stdin=stdin, check=False)

    def discard(self) -> None:
        """Drops what is uncommitted, and ends a cherry-pick."""
        self.git.run("reset", "--quiet", "--hard", "--no-recurse-submodules")
        self.git.run("rerere", "clear", check=False)

    def worktrees(self) -> dict[Path, str | None]:
        """Each working tree of the clone, and the branch that it has checked out."""
        found: dict[Path, str | None] = {}
        for row in self.git.words("worktree", "list", "--porcelain", "-z"):
            if row.startswith("worktree "):
                found[folder := Path(row.removeprefix("worktree "))] = None
            elif row.startswith("branch "):
                found[folder] = row.removeprefix("branch refs/heads/")
        return found

    def add_worktree(self, folder: Path, start: str) -> None:
        self.git.run("worktree", "add", "--quiet", "--detach", "--", str(folder), start)

    def remove_worktree(self, folder: Path) -> bool:
        """False if it holds files that git would not throw away."""
        return self.git.run("worktree", "remove", "--", str(folder), check=False).status == 0


def _listed(paths: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(path) + b"\0" for path in paths)


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()
