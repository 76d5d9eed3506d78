"""Refuses to work in a tree where a person's own work is in the way."""

from backport.git.own_tree import WorkingTree
from backport.model.errors import BackportError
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
