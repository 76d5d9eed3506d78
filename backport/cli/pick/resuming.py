"""Takes the working tree back from the person: checks their fix, and commits it."""

import logging
from collections.abc import Iterator

from backport.cli.pick.journal import Journal, Unfinished
from backport.cli.pick.leftover_markers import as_sentences, markers_in
from backport.cli.pick.stepping import Stop, check_commit
from backport.git.own_tree import WorkingTree
from backport.git.repository import Repo
from backport.model.commits import Commit
from backport.model.errors import BackportError
from backport.picking.message import picked_from, with_trailers
from backport.text.conflict_details import limited
from backport.text.quoting import code, codes, shell

log = logging.getLogger(__name__)
_DRAFT_FIXED = "Resolve the conflicts\n"


def resume(repo: Repo, journal: Journal, tree: WorkingTree, unfinished: Unfinished) -> Stop | None:
    """None once the commit is made, or is back in the queue to be picked again."""
    job, head = journal.job, tree.head()
    if not repo.history.contains(head, unfinished.base):
        raise BackportError(
            f"{code(job.branch)} has lost commits since the backport stopped.",
            f"Bring them back with {code(f'git reset --keep {unfinished.base[:10]}')}.",
        )
    files = tree.snapshot()
    is_dirty = files != repo.objects.tree(head) or bool(tree.unmerged())
    if head == unfinished.base and unfinished.like:
        was_called_off = not is_dirty and tree.operation() is None
        if was_called_off or not unfinished.tree:
            _start_over(journal, tree, files if is_dirty else None)
            return None
    if problems := tuple(_problems(repo, journal, tree, unfinished, files)):
        return Stop(problems=problems, is_repeated=True)
    if unfinished.conflicts or unfinished.proposed:
        _warn_of_new_files(tree, unfinished)
    tree.stage_tracked()
    if not unfinished.like:
        if is_dirty:
            check_commit(tree.commit_as(_DRAFT_FIXED))
    elif head == unfinished.base:
        check_commit(tree.commit_like(unfinished.like))
    else:  # they committed it with git
        like, made = repo.objects.commit(unfinished.like), repo.objects.commit(head)
        message = _mended_message(like, made, repo.history.read(head, [unfinished.base]))
        if is_dirty or message != made.message:
            check_commit(tree.commit_as(message, amend=True))
    notes = tuple(dict.fromkeys((*job.notes, *unfinished.notes)))
    journal.record(unfinished=None, queue=job.queue[1:], notes=notes, status="picking")
    return None


def _start_over(journal: Journal, tree: WorkingTree, files: str | None) -> None:
    """Skipping the commit in silence would lose part of the backport."""
    log.warning("The last commit was interrupted or called off, so it is picked again.")
    if files:
        log.warning("The files as they were are kept in the commit %s.", tree.keep(files)[:10])
    tree.discard()
    journal.record(unfinished=None, status="picking")


def _problems(
    repo: Repo, journal: Journal, tree: WorkingTree, unfinished: Unfinished, files: str
) -> Iterator[str]:
    marked = markers_in(repo, journal.job, files, unfinished.conflicts)
    yield from as_sentences(marked)
    entry = repo.objects.entry
    for path in tree.unmerged():
        # Some conflicts have no markers, so only a word or an edit shows that one was looked at.
        untouched = entry(files, path) == entry(unfinished.tree, path)
        if path not in marked and untouched and path not in tree.resolved_by_rerere():
            yield f"{code(path)} is not resolved. {keep_or_remove(path)}"


def keep_or_remove(path: str) -> str:
    add, remove = (code(f"git {verb} -- {shell(path)}") for verb in ("add", "rm"))
    return f"Keep it with {add}, or remove it with {remove}."


def _warn_of_new_files(tree: WorkingTree, unfinished: Unfinished) -> None:
    new = (path for path in tree.untracked() if path not in unfinished.untracked)
    if paths := [path for path in new if not path.endswith((".orig", "~", ".swp"))]:
        names = codes(limited(paths, 10, "file"))
        log.warning("These new files are left out, as `git add` was not run on them: %s.", names)


def _mended_message(like: Commit, made: Commit, all_made: list[Commit]) -> str:
    """Git drops lines that look like comments, and a new message lacks the cherry-pick line."""
    if _without_comments(made.message) == _without_comments(like.message):
        return like.message
    named = {oid for commit in all_made for oid in picked_from(commit.message)}
    missing = sorted(picked_from(like.message) - named)
    lines = [f"(cherry picked from commit {oid})" for oid in missing]
    return with_trailers(made.message, lines) if lines else made.message


def _without_comments(message: str) -> list[str]:
    lines = (line.rstrip() for line in message.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]
