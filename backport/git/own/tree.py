"""A person's working tree, index and local branches, changed through their own git.

Whatever could discard a file, an edit or a commit either keeps it under a ref first, or refuses.
"""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from backport.formats.quoting import codes
from backport.git.own.process import OwnGit
from backport.git.process import Result
from backport.model.commits import Identity
from backport.model.errors import BackportError

_LITERAL = {"GIT_LITERAL_PATHSPECS": "1"}
KEPT = "refs/backport/kept"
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

    def tip(self, ref: str) -> str | None:
        return self.git.look_up("rev-parse", "--verify", "--quiet", ref) or None

    def branch_tip(self, branch: str) -> str | None:
        return self.tip(f"refs/heads/{branch}")

    def head(self) -> str:
        if (commit := self.tip("HEAD")) is None:
            raise BackportError("This clone has no commit checked out.", "Switch to a branch.")
        return commit

    def branch(self) -> str | None:
        return self.git.run("branch", "--show-current").text or None

    def branch_names(self) -> set[str]:
        """Those of the clone, and those of its remotes as it last saw them."""
        refs = self.git.run(
            "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"
        ).text
        return set(re.findall(r"(?m)^refs/(?:heads|remotes/[^/]+)/(?!HEAD$)(.+)$", refs))

    def is_on_a_branch(self, commit: str) -> bool:
        """A detached `HEAD` counts, and so do the remotes' branches."""
        return bool(self.git.run("branch", "--all", "--contains", commit).text)

    def operation(self) -> str | None:
        """The git command that is under way."""
        own = Path(self.git.run("rev-parse", "--absolute-git-dir").text)
        found = (command for name, command in _OPERATIONS.items() if (own / name).exists())
        return next(found, "cherry-pick" if self.tip("CHERRY_PICK_HEAD") else None)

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

    def holds_unseen_work(self) -> bool:
        """Ignored files, and files that git was told not to look at."""
        rows = self.git.words("ls-files", "-v", "--cached", "--others", "-z")
        return any(row[0] != "H" and os.path.lexists(self.folder / row[2:]) for row in rows)

    def refuse_if_in_the_way(self, tree: str) -> None:
        """Asked to check out these files, git would overwrite ignored ones without a word."""
        args = ("diff-index", "--cached", "--name-only", "--diff-filter=D", "-z", tree, "--")
        new = [Path(path) for path in self.git.words(*args)]
        folders = {folder for path in new for folder in path.parents}
        taken = [*new, *(each for each in folders if not _is_folder(self.folder / each))]
        if paths := [str(path) for path in taken if os.path.lexists(self.folder / path)]:
            others = self.git.words(
                "--literal-pathspecs", "ls-files", "--others", "-z", "--", *paths
            )
            # A submodule's folder is listed with a slash, and git leaves it alone.
            if mine := [path for path in others if path[:-1] not in paths]:
                raise BackportError(
                    f"This would overwrite {codes(mine[:5])}, which git does not track here.",
                    "Move that out of the way.",
                )

    def stage_tracked(
        self, environment: Mapping[str, str] | None = None, *, edits: bool = True
    ) -> None:
        """Without `edits`, only the files that are in conflict."""
        unmerged = self.unmerged()
        # A submodule in conflict has no file to stage.
        files = [path for path in unmerged if not _is_folder(self.folder / path)]
        edited = [path for path in self.edited() if edits and path not in unmerged]
        for options, paths in (
            (["--force-remove"], set(unmerged) - set(files)),
            (["--add", "--remove"], {*files, *edited}),
        ):
            if paths:
                args = ("update-index", *options, "-z", "--stdin")
                self.git.run(*args, stdin=_listed(paths), environment=environment)

    def snapshot(self, *, edits: bool = True) -> str:
        """The tracked files as they are now, as a tree. The index stays as it is."""
        with tempfile.TemporaryDirectory(prefix="backport-") as folder:
            copy = {"GIT_INDEX_FILE": str(shutil.copy2(self._path("index"), folder))}
            self.stage_tracked(copy, edits=edits)
            return self.git.run("write-tree", environment=copy).text

    def is_copy(self, commit: str, original: str) -> bool:
        """Whether both have the same files and message."""
        show = ("rev-list", "-1", "--no-commit-header", "--format=%T%n%B")
        return self.git.run(*show, commit).stdout == self.git.run(*show, original).stdout

    def commit_edits(self, ours: str) -> str | None:
        """A commit on no branch with what is uncommitted, unless that is just the tree `ours`."""
        head = commit = self.head()
        known = (ours, self.git.run("rev-parse", "HEAD^{tree}").text)
        # What is staged may be a third version of a file, so it gets a commit of its own.
        for tree in dict.fromkeys((self.snapshot(edits=False), self.snapshot())):
            if tree not in known:
                args = ("commit-tree", "-p", commit, "-m", "Unfinished backport", tree)
                commit = self.git.run(*args).text
        return None if commit == head else commit

    def keep(self, commit: str) -> str:
        """Puts it under a ref, so that git never collects it."""
        self.git.run("update-ref", ref := f"{KEPT}/{commit[:10]}", commit)
        return ref

    def start_branch(self, branch: str, start: str) -> None:
        self.git.run(
            "switch", "--quiet", "--no-overwrite-ignore", "--no-track", "-C", branch, start
        )

    def return_to(self, branch: str | None, commit: str) -> None:
        """Only to the branch's commit if another worktree has it, and to `commit` if it is gone."""
        tip = self.branch_tip(branch) if branch else None
        is_free = branch not in self.worktrees().values()
        place = (
            ("--no-guess", branch) if branch and tip and is_free else ("--detach", tip or commit)
        )
        self.git.run("switch", "--quiet", "--no-overwrite-ignore", *place)

    def set_branch(self, branch: str, commit: str | None) -> None:
        """None deletes it. Git refuses either while the branch is checked out."""
        if commit:
            self.git.run("branch", "--quiet", "--force", "--no-track", branch, commit)
        elif self.branch_tip(branch):
            self.git.run("branch", "--quiet", "-D", branch)

    def pick_finished(self, commit: str) -> Result:
        """A commit whose parent has our files. It gets the hooks of any clean cherry-pick."""
        self.refuse_if_in_the_way(commit)
        options = ("--allow-empty-message", "--cleanup=verbatim")
        return self.git.run("cherry-pick", *options, commit, check=False)

    def merge_in(self, commit: str, result: str, *settings: str) -> Result:
        """Git's own cherry-pick, so that `rerere` and merge tools work. It commits nothing."""
        self.refuse_if_in_the_way(result)
        options = [
            word for each in ("merge.directoryRenames=true", *settings) for word in ("-c", each)
        ]
        return self.git.run(*options, "cherry-pick", "--no-commit", commit, check=False)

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

    def commit(self, *options: str, message: str = "", verify: bool) -> Result:
        """With the person's hooks and signature."""
        options += ("--file=-",) * bool(message) + ("--no-verify",) * (not verify)
        args = ("commit", "--quiet", "--allow-empty", "--cleanup=verbatim", *options)
        return self.git.run(*args, stdin=os.fsencode(message), check=False)

    def reset(self, commit: str) -> None:
        """Drops what is uncommitted, and ends a cherry-pick."""
        self.stage_tracked()
        self.refuse_if_in_the_way(commit)
        # `--hard` would also overwrite the edits that `--assume-unchanged` hides.
        self.git.run("reset", "--quiet", "--merge", "--no-recurse-submodules", commit)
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
        """False if it holds files of the person's."""
        if (folder / ".git").exists() and WorkingTree(folder).holds_unseen_work():
            return False
        return self.git.run("worktree", "remove", "--", str(folder), check=False).status == 0


def _listed(paths: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(path) + b"\0" for path in paths)


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()
