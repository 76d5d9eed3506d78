"""How a person finishes a conflicted backport, with commands to paste."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from backport.formats.quoting import code, codes, shell, visible
from backport.model.commits import Change
from backport.model.pairs import Target
from backport.model.picks import Conflict, Conflicted, Marked
from backport.text.blocks import Block, Code, Folded

# Makes git stop in a `merge=union` file as it does in any other.
WITHOUT_UNION = "merge.union.driver=git merge-file -L ours -L base -L theirs %A %O %B"
_SHORTEST_RANGE = 4
_MAX_LISTED = 40
_COMMENT_CHARACTERS = "#;@!%^&|:~"
_NEW_MARKERS = "git diff-index -p HEAD | grep -E '^\\+(<{7}|>{7}) '"
_DRAFT_MARKERS = "git --no-pager grep -nE '^(<{7} the target|>{7} the change)' -- :/"
_WITH_GIT = "With git alone"


@dataclass(frozen=True)
class Places:
    """Addresses, not remote names: a person's `origin` may be a fork. Empty in a local clone."""

    source_url: str
    target_url: str
    target: str
    branch: str
    fetch: str = ""  # a commit of the source that leads to all those picked


def reproduce(conflict: Conflict, places: Places, ignore_line_ends: bool) -> str:
    """Stops at the same conflict, with the remaining commits queued."""
    changes = conflict.changes
    steps = [f"git switch --no-track -c {shell(places.branch)} {shell(places.target)}"]
    if places.source_url:
        ends = " ".join(filter(None, dict.fromkeys([places.fetch, changes[-1].tip])))
        steps = [f"git fetch {shell(places.source_url)} {ends}", _check_out(places, places.target)]
    options = ["-Xignore-space-at-eol"] if ignore_line_ends else []
    if len(changes) > 1:
        options.append("--keep-redundant-commits")
    steps.append(" ".join([_git(conflict), "cherry-pick", *options, *_picks(changes)]))
    return " &&\n".join(steps)


def finish(conflict: Conflict, places: Places, leftover: str | None) -> str:
    # Not `cherry-pick --continue`, which refuses a commit that the fix has left empty.
    commit = " ".join(
        ["git", *_keep_hashes(conflict), "commit --allow-empty --no-edit --cleanup=strip"]
    )
    steps = [_unless_markers(_NEW_MARKERS), "git add --update", commit]
    if conflict.after:
        queue = '"$(git rev-parse --git-path sequencer)"'
        steps.append(f"if test -d {queue}; then\n  {_git(conflict)} cherry-pick --continue\nfi")
    if places.target_url:
        lease = [shell(f"--force-with-lease={places.branch}:{leftover}")] if leftover else []
        steps.append(_push(places, *lease))
    return " &&\n".join(steps)


def open_draft(places: Places) -> str:
    return _check_out(places, places.branch)


def _check_out(places: Places, start: str) -> str:
    """Onto a local branch with the backport's name, unless that would lose commits."""
    own = shell(f"refs/heads/{places.branch}")
    has_commits = f"git rev-list --ignore-missing {own} --not FETCH_HEAD -- | grep -q ."
    steps = [
        f"git fetch {shell(places.target_url)} {shell('refs/heads/' + start)}",
        _unless(has_commits, "You have a branch of this name already, with other commits."),
        f"git switch --no-track -C {shell(places.branch)} FETCH_HEAD",
    ]
    return " &&\n".join(steps)


def finish_draft(places: Places) -> str:
    commit = "git commit --all --allow-empty -m 'Resolve the conflicts'"
    return " &&\n".join([_unless_markers(_DRAFT_MARKERS), commit, _push(places)])


def _unless_markers(search: str) -> str:
    return _unless(search, "Remove these conflict markers first.")


def _unless(condition: str, complaint: str) -> str:
    return f"if {condition}; then\n  echo {shell(complaint)}; false\nfi"


def _push(places: Places, *options: str) -> str:
    refspec = shell(f"HEAD:refs/heads/{places.branch}")
    return " ".join(["git push", *options, shell(places.target_url), refspec])


def _git(conflict: Conflict) -> str:
    words = ["git -c merge.directoryRenames=true", *_keep_hashes(conflict)]
    if any(file.despite_union for file in conflict.files):
        words.append(f"-c {shell(WITHOUT_UNION)}")
    return " ".join(words)


def _keep_hashes(conflict: Conflict) -> list[str]:
    """After a conflict, git drops the lines of a message that look like comments."""
    messages = "\n".join(change.commit.message for change in (conflict.change, *conflict.after))
    starts = {line[:1] for line in messages.split("\n")}
    if "#" not in starts:
        return []
    unused = next((char for char in _COMMENT_CHARACTERS if char not in starts), "auto")
    return [f"-c {shell(f'core.commentChar={unused}')}"]


def _picks(changes: Sequence[Change]) -> list[str]:
    first = changes[0]
    if not first.is_one_commit:
        # A net change is no commit yet, so make one, under the name of what landed.
        parent = f" -p {first.base}" if first.base else ""
        author = first.commit.author
        who = f"GIT_AUTHOR_NAME={shell(author.name)} GIT_AUTHOR_EMAIL={shell(author.email)}"
        lines = (visible(first.commit.subject), f"(cherry picked from commit {first.commit.id})")
        message = " ".join(f"-m {shell(line)}" for line in lines)
        return [f'"$({who} git commit-tree{parent} {message} {first.tip}^{{tree}})"']
    if len(first.commit.parents) > 1:
        return ["-x -m 1", first.tip]
    runs: list[list[Change]] = []
    for change in changes:
        if runs and runs[-1][0].base and runs[-1][-1].tip == change.base:
            runs[-1].append(change)
        else:
            runs.append([change])
    words = []
    for run in runs:
        if len(run) >= _SHORTEST_RANGE and len(changes) > _MAX_LISTED:
            # Listed by a command: given a range, cherry-pick would reorder and drop the others.
            words.append(f"$(git rev-list --reverse {run[0].base}..{run[-1].tip})")
        else:
            words += (change.tip for change in run)
    return ["-x", *words]


def pick_line(source: int | str, source_repo: str, target: Target) -> str:
    """The terminal never takes `target_repository` from a workflow, so the line must name it."""
    words = ["backport", "pick", str(source), "--to", target.branch]
    if source_repo.casefold() != target.repo.casefold():
        words += ["--repo", source_repo, "--target-repository", target.repo]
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
