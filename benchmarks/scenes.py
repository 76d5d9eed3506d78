"""Repositories to measure on, streamed into git with no work tree."""

import os
import random
import subprocess

from tests.standin.history import SEALED

FILES_PER_FOLDER = 25


def path_of(index):
    folder = index // FILES_PER_FOLDER
    return f"src/part{folder // FILES_PER_FOLDER}/unit{folder}/file{index}.py"


def text_of(index, lines, **edits):
    """Hex digits compress about as well as code does."""
    digits = random.Random(index).randbytes(lines * 28).hex()
    rows = [f"v{n} = '{digits[n * 56 : n * 56 + 56]}'\n" for n in range(lines)]
    for name, value in edits.items():
        rows[{"first": 0, "last": -1}[name]] = f"{name} = {value!r}\n"
    return "".join(rows)


class Stream:
    """Writes commits through `git fast-import`."""

    def __init__(self, git):
        self.git = git
        command = ["git", "-c", "pack.compression=1", "fast-import", "--quiet"]
        self.process = subprocess.Popen(command, cwd=git.path, env=SEALED, stdin=subprocess.PIPE)

    def commit(self, branch, message, files, start=None):
        """`files` yields (path, text); a text of None deletes."""
        write = self.process.stdin.write
        self.git.clock += 1
        who = f"author <author@example.com> {self.git.clock} +0000"
        write(f"commit refs/heads/{branch}\ncommitter {who}\n".encode())
        write(f"data {len(message)}\n{message}\n".encode())
        write(f"from refs/heads/{start}\n".encode() if start else b"")
        for path, text in files:
            line = f"M 100644 inline {path}\ndata {len(text)}\n{text}\n" if text else f"D {path}\n"
            write(line.encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        assert self.process.wait() == 0


def release_branches(hub, files, lines=60, targets=3, commits=1, moved=0, conflict=False):
    """A merged pull request, labelled for branches that have drifted from main.

    Since they split, main and each branch changed 1% of the files over 20 commits, and each
    branch changed the last line of a file whose first line the pull request changes.
    """
    repo = hub.add_repo("acme/app")
    names = [f"{n}.x" for n in range(1, targets + 1)]
    touched = [index * 7 for index in range(max(3, commits))]
    others = range(touched[-1] + 1, files)
    with Stream(repo.git) as stream:
        stream.commit("main", "Start", ((path_of(i), text_of(i, lines)) for i in range(files)))
        for name in (*names, "main"):
            drift = random.Random(name).sample(others, max(files // 100, 20))
            for step in range(20):
                changed = ((path_of(i), text_of(i, lines, last=name)) for i in drift[step::20])
                start = "main" if step == 0 and name != "main" else None
                stream.commit(name, f"Drift {step} on {name}", changed, start)
            if name != "main":
                stream.commit(name, "Adapt", [(path_of(0), text_of(0, lines, last=name))])
            if moved and name != "main":
                gone = [(path_of(i), None) for i in range(moved)]
                come = [(f"old/{path_of(i)}", text_of(i, lines, last=name)) for i in range(moved)]
                stream.commit(name, "Move files", gone + come)
        if conflict:
            stream.commit("main", "Prepare", [(path_of(0), text_of(0, lines, first="prepared"))])
        for step in range(commits):
            changed = [
                (path_of(i), text_of(i, lines, first="fixed")) for i in touched[step::commits]
            ]
            stream.commit("topic", f"Fix {step}", changed, "main" if step == 0 else None)
    return merge_topic(repo, [f"backport {name}" for name in names], squash=commits == 1)


def many_conflicts(hub, files, lines=60):
    """A pull request that changes one line in every file, which its target changed too."""
    repo = hub.add_repo("acme/app")

    def every_file(value):
        return ((path_of(i), text_of(i, lines, first=value)) for i in range(files))

    with Stream(repo.git) as stream:
        stream.commit("main", "Start", every_file("old"))
        stream.commit("1.x", "Adapt", every_file("adapted"), "main")
        stream.commit("topic", "Fix", every_file("fixed"), "main")
    return merge_topic(repo, ["backport 1.x"])


def merge_topic(repo, labels, squash=True):
    """Merges `topic`, which is ahead of main, by squashing or with a merge commit."""
    git, pull = repo.git, repo.open("topic", labels=labels)
    before = git.tip("main")
    parents = ["-p", before] if squash else ["-p", before, "-p", pull.head_sha]
    git.branch("main", git.git("commit-tree", *parents, "-m", "Fix the pool (#41)", "topic^{tree}"))
    git.git("update-ref", "--no-deref", "HEAD", "main")
    return pull.mark_merged(before, git.tip("main"))


def from_clone(hub, clone, commit, *targets):
    """A real commit as a pull request, for real commits that stand for release branches."""
    repo = hub.add_repo("acme/app")
    names = [f"{n}.x" for n in range(1, len(targets) + 1)]
    refspecs = [f"{oid}:refs/heads/{name}" for oid, name in zip(targets, names, strict=True)]
    repo.git.git(
        "fetch", "--no-tags", os.path.abspath(clone), f"{commit}:refs/heads/topic", *refspecs
    )
    repo.git.branch("main", "topic^")
    return merge_topic(repo, [f"backport {name}" for name in names])
