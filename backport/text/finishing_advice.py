"""How a person finishes a conflicted backport: with our command, or with git alone."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from backport.model.picks import Conflicted, Marked
from backport.text.blocks import Block, Code, Folded
from backport.text.quoting import code, codes, shell
from backport.text.recipes import Places, finish, finish_draft, open_draft, reproduce

_WITH_GIT = "With git alone"


def pick_line(number: int, source_repo: str, target_repo: str, target: str) -> str:
    words = ["backport", "pick", str(number), "--to", target]
    if source_repo.casefold() != target_repo.casefold():
        words += ["--repo", source_repo, "--target-repository", target_repo]
    return " ".join(map(shell, words))


def with_our_command(line: str, *, previewing: bool = False) -> Iterator[Block]:
    when = "Once this has merged, finish" if previewing else "Finish"
    yield f"{when} it in your clone with this, which stops at the conflict:"
    yield Code("shell", line)
    yield f"Then fix the files and run `backport continue`. {_installing()}"


def _installing() -> str:
    """Never by name: an unrelated package has ours on the Python index."""
    # The runner says where it got this very code from.
    server = os.environ.get("GITHUB_SERVER_URL", "").rstrip("/") or "https://github.com"
    repo, ref = (os.environ.get(f"GITHUB_ACTION_{name}", "") for name in ("REPOSITORY", "REF"))
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", repo):
        return "To get the command, run `pipx install .` in a clone of this action's repository."
    address = f"git+{server}/{repo}{'@' if ref else ''}{ref}"
    return f"To get the command, run {code(f'pipx install {shell(address)}')}."


def in_a_local_clone(pick: Conflicted | Marked, places: Places) -> Iterator[Block]:
    yield "To stop at this conflict in your own clone:"
    yield Code("bash", reproduce(pick.first, places, ignore_line_ends=False))
    yield from _fixing(pick, places, None)


def with_git_before_the_merge(
    pick: Conflicted | Marked, places: Places, ignore_line_ends: bool
) -> Folded:
    # The backport's own name stays free for the real thing.
    trial = replace(places, branch=f"trial-{places.branch}")
    commands = Code("bash", reproduce(pick.first, trial, ignore_line_ends))
    return Folded(_WITH_GIT, ("To stop at this conflict now, in your own clone:", commands))


def with_git(
    pick: Conflicted | Marked, places: Places, leftover: str | None, ignore_line_ends: bool
) -> Folded:
    span = f"{quote(places.target)}...{quote(places.branch)}"
    url = f"{places.target_url.removesuffix('.git')}/compare/{span}?expand=1"
    return Folded(
        _WITH_GIT,
        (
            "To stop at this conflict in your own clone:",
            Code("bash", reproduce(pick.first, places, ignore_line_ends)),
            *_fixing(pick, places, leftover),
            f"Then [open the pull request]({url}). {_from_a_fork(places)}",
        ),
    )


def with_git_on_the_draft(places: Places) -> Folded:
    return Folded(
        _WITH_GIT,
        (
            "Check out the branch in any clone:",
            Code("bash", open_draft(places)),
            "Fix the files listed, `git add` any new ones, and run this:",
            Code("bash", finish_draft(places)),
            f"Then mark the draft as ready. {_from_a_fork(places)}",
        ),
    )


def _fixing(pick: Conflicted | Marked, places: Places, leftover: str | None) -> Iterator[Block]:
    if pick.resolutions:
        yield "Git also stops in the files for which a resolution is proposed above."
    for file in pick.files:
        if file.moved_from:
            origins, home = codes(file.moved_from), code(file.path)
            yield f"Git stops in {origins} instead. Undo that edit there, and make it in {home}."
    again = " (again, if a later commit conflicts too)" if pick.first.after else ""
    yield f"Fix the files, `git add` any new ones, then run this{again}:"
    yield Code("bash", finish(pick.first, places, leftover))


def _from_a_fork(places: Places) -> str:
    return (
        f"If you may not push here, run {code(f'git push origin {shell(places.branch)}')}, where "
        f"`origin` is your fork, and open a pull request from there to {code(places.target)}."
    )
