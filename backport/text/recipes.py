"""Commands that a person can paste."""

from collections.abc import Sequence
from dataclasses import dataclass

from backport.model.commits import Change
from backport.model.picks import Conflict
from backport.text.quoting import shell, visible

# Makes git stop in a `merge=union` file as it does in any other.
WITHOUT_UNION = "merge.union.driver=git merge-file -L ours -L base -L theirs %A %O %B"
_SHORTEST_RANGE = 4
_MAX_LISTED = 40
_COMMENT_CHARACTERS = "#;@!%^&|:~"
_NEW_MARKERS = "git diff-index -p HEAD | grep -E '^\\+(<{7}|>{7}) '"
_DRAFT_MARKERS = "git --no-pager grep -nE '^(<{7} the target|>{7} the change)' -- :/"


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
