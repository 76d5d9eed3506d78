"""Replays what landed on a target's tip."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from backport.git.repository import Repo
from backport.model.commits import Change, Landed
from backport.model.conflicts import Resolution, Sibling
from backport.model.options import PickOptions
from backport.model.picks import (
    AlreadyPresent,
    Applied,
    Conflict,
    Conflicted,
    FileConflict,
    Marked,
    Pick,
    Resolved,
)
from backport.picking.merging import edits_of, merge_all, prefetch
from backport.picking.message import picked_message
from backport.picking.net_change import net_change
from backport.picking.steps import Aids, apply_change
from backport.resolving.model_types import AskModel

_NOTHING_LEFT = "nothing of the change would remain"


@dataclass
class _Replay:
    head: str
    first: Conflict | None = None  # where plain git stops
    blocking: Conflict | None = None
    open_files: dict[str, FileConflict] = field(default_factory=dict)
    resolutions: list[Resolution] = field(default_factory=list)


def pick(
    repo: Repo,
    landed: Landed,
    onto: str,
    options: PickOptions,
    *,
    siblings: Callable[[], Sequence[Sibling]] | None = None,
    model: AskModel | None = None,
) -> Pick:
    """`siblings` is called only on a conflict, and lists the nearest branch first."""
    objects = repo.objects
    prefetch(repo, (landed.whole, *landed.changes), [onto])
    start = objects.tree(onto)
    # One by one, the early commits of a change that is wholly there would conflict with the late.
    if len(landed.changes) > 1 and merge_all(repo, [landed.whole], start) == start:
        return AlreadyPresent()
    aids = Aids(landed, cache(siblings) if siblings else None, model)
    if len(landed.changes) > 1:
        # A preview sees only the net change, so it must get its turn before anything is guessed.
        plain = replace(options, resolve=False, commit_markers=False)
        replay = _replay(repo, landed.changes, onto, plain, aids)
        if replay.first and (net := net_change(repo, landed)):
            return _by_commits_or_whole(repo, net, onto, options, aids, replay.first)
        if not replay.first:
            return _result(repo, replay, onto, options, aids)
    return _result(repo, _replay(repo, landed.changes, onto, options, aids), onto, options, aids)


def _by_commits_or_whole(
    repo: Repo, net: Change, onto: str, options: PickOptions, aids: Aids, first: Conflict
) -> Pick:
    """A later commit may undo the edit that conflicts, and a sibling may be a squash."""
    objects = repo.objects
    whole = _replay(repo, [net], onto, options, replace(aids, siblings=None, model=None))
    if not whole.first:
        is_there = objects.tree(whole.head) == objects.tree(onto)
        return AlreadyPresent() if is_there else Applied(whole.head, as_one_commit=True)
    without_model = replace(aids, model=None)
    replay = _replay(repo, aids.landed.changes, onto, options, without_model)
    is_half_kept = _edits_a_kept_file(repo, replay, onto)
    if replay.blocking or is_half_kept:
        if aids.siblings:
            whole = _replay(repo, [net], onto, options, without_model)
        if not whole.blocking and objects.tree(whole.head) != objects.tree(onto):
            return Resolved(whole.head, first, tuple(whole.resolutions), as_one_commit=True)
        if not whole.blocking and is_half_kept:
            replay = whole
        elif aids.model:
            replay = _replay(repo, aids.landed.changes, onto, options, aids)
    return _result(repo, replay, onto, options, aids)


def _edits_a_kept_file(repo: Repo, replay: _Replay, onto: str) -> bool:
    """Whether `keep-target` left out one commit's edits to a file, and another's applied."""
    objects = repo.objects
    return any(
        objects.entry(objects.tree(replay.head), each.path)
        != objects.entry(objects.tree(onto), each.path)
        for each in replay.resolutions
        if each.policy and each.policy.action == "keep-target"
    )


def _result(repo: Repo, replay: _Replay, onto: str, options: PickOptions, aids: Aids) -> Pick:
    changed = repo.objects.tree(replay.head) != repo.objects.tree(onto)
    if replay.first is None:
        return Applied(replay.head) if changed else AlreadyPresent()
    resolutions = tuple(replay.resolutions)
    if replay.blocking is None and changed:
        return Resolved(replay.head, replay.first, resolutions)
    if replay.blocking is None:
        # To call this "already present" would pass a guess off as an arrival.
        plain = _replay(repo, aids.landed.changes, onto, replace(options, resolve=False), aids)
        replay, resolutions = _with_reason(plain, resolutions), ()
    assert replay.first and replay.blocking
    earlier = replay.first if replay.first.change != replay.blocking.change else None
    if options.commit_markers:
        files = tuple(replay.open_files.values())
        return Marked(replay.head, replay.blocking, files, resolutions, earlier)
    return Conflicted(replay.blocking, resolutions, earlier)


def _with_reason(replay: _Replay, discarded: Sequence[Resolution]) -> _Replay:
    declines = {each.path: (each.declined(_NOTHING_LEFT),) for each in discarded}
    files = {
        path: replace(file, declines=declines.get(path, ()))
        for path, file in replay.open_files.items()
    }
    assert replay.blocking
    blocking = replace(replay.blocking, files=tuple(files[f.path] for f in replay.blocking.files))
    return replace(replay, blocking=blocking, open_files=files)


def _replay(
    repo: Repo, changes: Sequence[Change], onto: str, options: PickOptions, aids: Aids
) -> _Replay:
    """Stops at a conflict that blocks, unless its markers are to be committed."""
    objects = repo.objects
    replay = _Replay(onto)
    carried: list[Change] = []
    for index, change in enumerate(changes):
        tree = objects.tree(replay.head)
        step = apply_change(repo, change, tree, options, aids, marked=replay.open_files.keys())
        if step.conflicts and not replay.blocking and (step.blocking or not replay.first):
            after = tuple(later for later in changes[index + 1 :] if edits_of(objects, later))
            conflict = Conflict(change, replay.head, step.conflicts, tuple(carried), after)
            replay.first = replay.first or conflict
            replay.blocking = replace(conflict, files=step.blocking) if step.blocking else None
        replay.resolutions += step.resolutions
        for file in step.blocking:
            replay.open_files.setdefault(file.path, file)
        if step.blocking and not options.commit_markers:
            break
        if step.tree != tree or step.conflicts:
            like, committer = change.commit, options.committer
            message = picked_message(like.message, like.id, committer if options.signoff else None)
            replay.head = objects.write_commit(
                step.tree, replay.head, like, message, committer, options.signing_key
            )
            carried.append(change)
    return replay
