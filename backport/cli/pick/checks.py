"""What must hold of the person's working tree and of their fix before we go on."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from backport.cli.pick.journal import Job
from backport.git.objects import blob_ids
from backport.git.own_tree import WorkingTree
from backport.git.repository import Repo
from backport.model.errors import BackportError
from backport.picking.merging import edits_of
from backport.text.conflict_details import limited
from backport.text.quoting import code, shell


def refuse_if_busy(tree: WorkingTree, other_way: str = "") -> None:
    if operation := tree.operation():
        end = "git bisect reset" if operation == "bisect" else f"git {operation} --abort"
        raise BackportError(
            f"A `git {operation}` is under way.", f"Finish it, or end it with `{end}`{other_way}."
        )
    if paths := tree.uncommitted():
        names = ", ".join(limited([code(path) for path in paths], 5, "file"))
        raise BackportError(
            f"There are uncommitted changes in {names}.",
            f"Commit them, or set them aside with `git stash`{other_way}.",
        )


def refuse_if_elsewhere(tree: WorkingTree, branch: str) -> None:
    if tree.operation() not in (None, "cherry-pick"):
        refuse_if_busy(tree)
    if tree.branch() != branch:
        raise BackportError(
            f"The backport is on the branch {code(branch)}, which is not checked out.",
            f"Go back to it with {code(f'git switch {shell(branch)}')}.",
        )


_BRACKET = re.compile(rb"(?:<{7,}|>{7,}|\|{7,})(?: .*)?")
_DIVIDER = b"======="


def markers_in(repo: Repo, job: Job, tree: str, conflicted: Collection[str] = ()) -> dict[str, int]:
    """The line of the first one in each file. A lone divider counts only in `conflicted` files."""
    objects = repo.objects
    edits = objects.edits(objects.tree(job.onto), tree)
    changes = (change for source in job.sources for change in source.landed.changes)
    brought = [edit.new for change in changes for edit in edits_of(objects, change)]
    repo.need_blobs(blob_ids(brought), blob_ids(e for edit in edits for e in (edit.old, edit.new)))
    meant: Counter[bytes] = Counter()
    for blob in blob_ids(brought):
        meant |= Counter(line for _, line in _marker_lines(objects.read(blob)))
    found = {}
    for edit in edits:
        allowed = meant + Counter(line for _, line in _marker_lines(objects.content(edit.old)))
        for number, line in _marker_lines(objects.content(edit.new)):
            allowed[line] -= 1
            if allowed[line] < 0 and (line != _DIVIDER or edit.path in conflicted):
                found[edit.path] = number
                break
    return found


def as_sentences(marked: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(
        f"{code(path)} still has a conflict marker, on line {line}."
        for path, line in marked.items()
    )


def _marker_lines(content: bytes | None) -> list[tuple[int, bytes]]:
    if not content or b"\0" in content:
        return []
    lines = enumerate((line.rstrip() for line in content.split(b"\n")), 1)
    return [(n, line) for n, line in lines if line == _DIVIDER or _BRACKET.fullmatch(line)]
