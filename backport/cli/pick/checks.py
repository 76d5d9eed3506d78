"""What must hold of the person's working tree and of their fix before we go on."""

import logging
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from backport.arrivals.leads import Question
from backport.arrivals.search import find_arrivals
from backport.cli.pick.journal import Job, Source, Unfinished
from backport.formats.lines import MARKER
from backport.formats.quoting import code, codes, limited, limited_codes, shell
from backport.git.objects import blob_ids
from backport.git.own.tree import WorkingTree
from backport.git.repo import Repo
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.picking.merge import edits_of
from backport.pipeline.inspection import inspect_edit

log = logging.getLogger(__name__)
_DIVIDER = b"======="


def refuse_if_busy(tree: WorkingTree, other_way: str = "") -> None:
    if operation := tree.operation():
        end = "git bisect reset" if operation == "bisect" else f"git {operation} --abort"
        raise BackportError(
            f"A `git {operation}` is under way.", f"Finish it, or end it with `{end}`{other_way}."
        )
    if paths := tree.uncommitted():
        raise BackportError(
            f"There are uncommitted changes in {limited_codes(paths)}.",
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


def taken_off(repo: Repo, job: Job, head: str) -> list[Source]:
    """The sources that the person has dropped or reverted since the branch was finished."""
    if not job.head or job.head == head:
        return []
    questions = [Question(source.landed) for source in job.carried]
    then, now = (find_arrivals(repo, questions, tip) for tip in (job.head, head))
    objects = repo.objects
    changed = {edit.path for edit in objects.edits(objects.tree(job.head), objects.tree(head))}
    gone = []
    for source, had, has in zip(job.carried, then, now, strict=True):
        if had.copy and not (has.copy or has.doubt):
            # A squash hides an adapted copy too, but leaves its files as they were.
            copy = Landed.of(objects.commit(had.copy.commit)).whole
            gone += [source] if changed & {edit.path for edit in edits_of(objects, copy)} else []
    # If something is left and none of it is known, they have written the backport anew.
    is_empty = objects.tree(head) == objects.tree(job.onto)
    return gone if is_empty or len(gone) < len(job.carried) else []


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
    return [(n, line) for n, line in lines if line == _DIVIDER or MARKER.fullmatch(line)]


def problems_with_fix(
    repo: Repo, job: Job, tree: WorkingTree, stopped: Unfinished, files: str
) -> Iterator[str]:
    """Why these files cannot be committed yet."""
    marked = markers_in(repo, job, files, stopped.conflicts)
    yield from as_sentences(marked)
    entry = repo.objects.entry
    for path in tree.unmerged():
        # Some conflicts have no markers, so only a word or an edit shows that one was looked at.
        untouched = entry(files, path) == entry(stopped.tree, path)
        if path not in marked and untouched and path not in tree.resolved_by_rerere():
            yield f"{code(path)} is not resolved. {keep_or_remove(path)}"


def keep_or_remove(path: str) -> str:
    add, remove = (code(f"git {verb} -- {shell(path)}") for verb in ("add", "rm"))
    return f"Keep it with {add}, or remove it with {remove}."


def warn_about_fix(
    repo: Repo, job: Job, tree: WorkingTree, stopped: Unfinished, files: str
) -> None:
    """Of new files that were not staged, and of what would make us drop a proposal."""
    new = (path for path in tree.untracked() if path not in stopped.untracked)
    if paths := [path for path in new if not path.endswith((".orig", "~", ".swp"))]:
        names = codes(limited(paths, 10, "file"))
        log.warning("These new files are left out, as `git add` was not run on them: %s.", names)
    change = (job.queue and job.queue[0].change) or job.sources[-1].landed.whole
    for warning in inspect_edit(repo, change, stopped.base, files) if files != stopped.tree else ():
        log.warning("%s", warning)
