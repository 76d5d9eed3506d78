"""Builds real git histories, sealed from the machine's configuration and clock."""

import copy
import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

SEALED = {
    "PATH": os.environ["PATH"],
    "LC_ALL": "C.UTF-8",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_NAME": "author",
    "GIT_AUTHOR_EMAIL": "author@example.com",
    "GIT_COMMITTER_NAME": "committer",
    "GIT_COMMITTER_EMAIL": "committer@example.com",
}


class History:
    """A repository whose HEAD stays detached, so that any branch can be pushed to."""

    def __init__(self, path: Path, clone_of=None):
        self.path = path
        self.clock = 1_700_000_000
        path.mkdir(parents=True, exist_ok=True)
        if clone_of:
            self.git("clone", "-q", str(clone_of), ".")
        else:
            self.git("init", "-q", "--template=")
        with (path / ".git/config").open("a") as config:
            config.write(
                "[gc]\nauto = 0\n[maintenance]\nauto = false\n[core]\nfsync = none\n"
                "[uploadpack]\nallowFilter = true\nallowAnySHA1InWant = true\n"
                "[receive]\nhideRefs = refs/pull\nautogc = false\n[http]\nreceivepack = true\n"
            )

    def copy_to(self, path):
        twin = copy.copy(self)
        twin.path = shutil.copytree(self.path, path, symlinks=True, copy_function=shutil.copy)
        return twin

    def environment(self, extra=None):
        """Each call is a second later than the last."""
        self.clock += 1
        date = f"{self.clock} +0100"
        return {**SEALED, "GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date, **(extra or {})}

    def run(self, *command, stdin=None, env=None):
        environment = self.environment(env)
        return subprocess.run(
            command, cwd=self.path, env=environment, input=stdin or b"", capture_output=True
        )

    def git(self, *args, stdin=None, env=None):
        done = self.run("git", *args, stdin=stdin, env=env)
        assert done.returncode == 0, (args, done.stdout, done.stderr)
        return os.fsdecode(done.stdout).strip()

    def _loose_tip(self, name):
        """Reads HEAD or a branch from its file where that is all it takes, sparing a process."""
        folder = f"{self.path}/.git"
        if name != "HEAD" and not name.startswith("refs/"):
            if os.path.exists(f"{folder}/packed-refs") or os.path.exists(
                f"{folder}/refs/tags/{name}"
            ):
                return None  # a tag of that name would win
            name = f"refs/heads/{name}"
        with suppress(OSError), open(f"{folder}/{name}") as file:
            if ".." not in name and re.fullmatch("[0-9a-f]{40}", commit := file.read().strip()):
                return commit
        return None

    def tip(self, name):
        if commit := self._loose_tip(name):
            return commit
        done = self.run("git", "rev-parse", "--verify", "-q", name)
        return done.stdout.decode().strip() or None

    def tree(self, name):
        return self.tip(f"{name}^{{tree}}")

    def branches(self):
        rows = self.git("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
        return dict(row.split(" ") for row in rows.split("\n") if row)

    def branch(self, name, start="main"):
        commit = start if re.fullmatch("[0-9a-f]{40}", start) else self._loose_tip(start)
        file = self.path / ".git/refs/heads" / name
        if commit and file.is_file():
            draft = self.path / ".git/next-tip"
            draft.write_text(f"{commit}\n")
            draft.replace(file)  # at once, as the server may be reading it
        else:
            self.git("update-ref", f"refs/heads/{name}", start)

    def switch(self, name):
        self.git("checkout", "-q", "--force", "--detach", name)

    def save(self, branch):
        commit = self.tip("HEAD")
        self.branch(branch, commit)
        (self.path / ".git/HEAD").write_text(f"{commit}\n")
        return commit

    def write(self, files):
        """None deletes a file."""
        for name, content in files.items():
            file = self.path / name
            if content is None:
                self.git("--literal-pathspecs", "rm", "-rqf", "--", name)
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, branch, files, message="Change files", author=None):
        """`files` is a dict for `write`, or a function that changes the work tree."""
        if tip := self.tip(f"refs/heads/{branch}"):
            self.switch(tip)
        else:
            self.git("symbolic-ref", "HEAD", f"refs/heads/{branch}")
        files(self) if callable(files) else self.write(files)
        self.git("add", "--ignore-removal", "--force", ".")
        options = ["--allow-empty", "--cleanup=verbatim", *([f"--author={author}"] * bool(author))]
        self.git("commit", "-q", *options, "-F-", stdin=os.fsencode(message + "\n"))
        return self.save(branch)

    def merge(self, branch, other, files=None, message="Merge"):
        """`files` resolves conflicts, or slips an edit into the merge."""
        self.switch(branch)
        self.run("git", "merge", "--no-ff", "--no-commit", other)
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "-q", "-m", message)
        return self.save(branch)

    def read(self, ref, path):
        done = self.run("git", "cat-file", "blob", f"{ref}:{path}")
        return os.fsdecode(done.stdout) if done.returncode == 0 else None

    def commits(self, base, head):
        return self.git("rev-list", "--reverse", "--topo-order", f"{base}..{head}").split()

    def message(self, commit):
        return self.git("log", "-1", "--format=%B", commit)

    def cherry_picked(self, onto, *args):
        """The tree that plain git makes, or None on a conflict."""
        self.switch(onto)
        pick = ("-c", "merge.directoryRenames=true", "cherry-pick", "--keep-redundant-commits")
        if self.run("git", *pick, *args).returncode:
            self.git("cherry-pick", "--abort")
            return None
        return self.tree("HEAD")

    def hook(self, name, script):
        file = self.path / ".git/hooks" / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(f"#!/bin/sh\n{script}\n")
        file.chmod(0o755)
        return file
