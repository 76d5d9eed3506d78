"""Replays what landed on a target's tip."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from backport.git.repo import Repo
from backport.model.commits import Change, Landed
from backport.model.options import PickOptions
from backport.model.picks import (
    AlreadyPresent,
    Applied,
    Conflict,
    Conflicted,
    Decline,
    FileConflict,
    Marked,
    Pick,
    Resolution,
    Resolved,
    Sibling,
    Step,
)
from backport.picking.merge import edits_of, merge_all, prefetch, trees_of
from backport.picking.message import picked_message, with_co_authors, with_trailers
from backport.picking.steps import Aids, apply_change
from backport.resolving.llm.resolver import AskModel

_NOTHING_LEFT = "nothing of the change would remain"


@dataclass
class _Replay:
    head: str
    first: Conflict | None = None  # where plain git stops
    blocking: Conflict | None = None
    open_files: dict[str, FileConflict] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()

    @property
    def resolutions(self) -> tuple[Resolution, ...]:
        return tuple(each for step in self.steps for each in step.resolutions)


def pick_in_turn(
    repo: Repo,
    sources: Sequence[Landed],
    onto: str,
    options: PickOptions,
    *,
    siblings: Callable[[Landed], Sequence[Sibling]] | None = None,
    model: AskModel | None = None,
    start_at: Change | None = None,
) -> Pick:
    """Picks each source on top of the one before it. `start_at` concerns the first."""
    so_far: Applied | Resolved | Marked | None = None
    for index, landed in enumerate(sources):
        result = pick(
            repo,
            landed,
            so_far.head if so_far else onto,
            options,
            siblings=partial(siblings, landed) if siblings else None,
            model=model,
            start_at=None if index else start_at,
        )
        if isinstance(result, AlreadyPresent):
            continue
        own_steps = (replace(step, source=index) for step in result.steps)
        steps = (*(so_far.steps if so_far else ()), *own_steps)
        if isinstance(result, Conflicted):
            return replace(result, steps=steps)
        so_far = replace(_joined(so_far, result) if so_far else result, steps=steps)
    return so_far or AlreadyPresent()


def _joined(
    earlier: Applied | Resolved | Marked, later: Applied | Resolved | Marked
) -> Applied | Resolved | Marked:
    """The worse of the two, with all that a reviewer must look at in either."""
    if isinstance(later, Applied):
        return replace(earlier, head=later.head)
    if isinstance(earlier, Applied):
        return later
    resolutions = earlier.resolutions + later.resolutions
    if isinstance(earlier, Resolved):
        return replace(later, resolutions=resolutions)
    files = earlier.files + (later.files if isinstance(later, Marked) else ())
    return replace(earlier, head=later.head, files=files, resolutions=resolutions)


def pick(
    repo: Repo,
    landed: Landed,
    onto: str,
    options: PickOptions,
    *,
    siblings: Callable[[], Sequence[Sibling]] | None = None,
    model: AskModel | None = None,
    start_at: Change | None = None,
) -> Pick:
    """`siblings` is called only on a conflict, and lists the nearest branch first.

    `start_at` goes on from one of the changes, when `onto` has those before it.
    """
    objects = repo.objects
    prefetch(repo, (landed.whole, *landed.changes), [onto], with_twins=True)
    aids = Aids(landed, onto, cache(siblings) if siblings else None, model)
    if start_at in landed.changes[1:]:
        rest = landed.changes[landed.changes.index(start_at) :]
        return _as_pick(_replay(repo, rest, onto, options, aids), options)
    start = objects.tree(onto)
    # One by one, the early commits of a change that is wholly there would conflict with the late.
    if len(landed.changes) > 1 and merge_all(repo, [landed.whole], start) == start:
        return AlreadyPresent()
    if len(landed.changes) > 1:
        # A preview sees only the net change, so it must get its turn before anything is guessed.
        plain = replace(options, resolve=False, commit_markers=False)
        replay = _replay(repo, landed.changes, onto, plain, aids)
        if replay.first and (net := _net_change(repo, landed)):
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
        if not whole.steps:
            return AlreadyPresent()
        return Applied(whole.head, as_one_commit=True, steps=whole.steps)
    without_model = replace(aids, model=None)
    replay = _replay(repo, aids.landed.changes, onto, options, without_model)
    is_half_kept = _edits_a_kept_file(repo, replay, onto)
    if replay.blocking or is_half_kept:
        if aids.siblings:
            whole = _replay(repo, [net], onto, options, without_model)
        if not whole.blocking and objects.tree(whole.head) != objects.tree(onto):
            return Resolved(
                whole.head, first, whole.resolutions, as_one_commit=True, steps=whole.steps
            )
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
    if replay.blocking or repo.objects.tree(replay.head) != repo.objects.tree(onto):
        return _as_pick(replay, options)
    if replay.first is None:
        return AlreadyPresent()
    # To call this "already present" would pass a guess off as an arrival.
    declines = {each.path: (each.declined(_NOTHING_LEFT),) for each in replay.resolutions}
    plain = replace(options, resolve=False)
    return _as_pick(_replay(repo, aids.landed.changes, onto, plain, aids, declines), options)


def _as_pick(replay: _Replay, options: PickOptions) -> Pick:
    head, steps, resolutions = replay.head, replay.steps, replay.resolutions
    if replay.first is None:
        return Applied(head, steps=steps) if steps else AlreadyPresent()
    if replay.blocking is None:
        return Resolved(head, replay.first, resolutions, steps=steps)
    earlier = replay.first if replay.first.change != replay.blocking.change else None
    if options.commit_markers:
        files = tuple(replay.open_files.values())
        return Marked(head, replay.blocking, files, resolutions, earlier, steps=steps)
    return Conflicted(replay.blocking, resolutions, earlier, steps=steps)


def _replay(
    repo: Repo,
    changes: Sequence[Change],
    onto: str,
    options: PickOptions,
    aids: Aids,
    declines: Mapping[str, tuple[Decline, ...]] | None = None,
) -> _Replay:
    """Stops at a conflict that blocks, unless its markers are to be committed.

    `declines` says, by path, why an earlier replay's resolutions were thrown away.
    """
    objects, committer = repo.objects, options.committer
    replay = _Replay(onto)
    for index, change in enumerate(changes):
        tree = objects.tree(replay.head)
        step = apply_change(repo, change, tree, options, aids, replay.open_files.keys())
        if step.tree == tree and not step.conflicts:
            continue
        if declines:
            files = (replace(f, declines=declines.get(f.path, ())) for f in step.blocking)
            step = replace(step, blocking=tuple(files))
        later = tuple(changes[index + 1 :])
        if step.conflicts and not replay.blocking and (step.blocking or not replay.first):
            before = tuple(earlier.change for earlier in replay.steps)
            after = tuple(each for each in later if edits_of(objects, each))
            conflict = Conflict(change, replay.head, step.conflicts, before, after)
            replay.first = replay.first or conflict
            replay.blocking = replace(conflict, files=step.blocking) if step.blocking else None
        for file in step.blocking:
            replay.open_files.setdefault(file.path, file)
        stops = bool(step.blocking) and not options.commit_markers
        like, key = change.commit, "" if stops else options.signing_key
        message = picked_message(like.message, like.id, committer if options.signoff else None)
        commit = objects.write_commit(step.tree, replay.head, like, message, committer, key)
        replay.steps += (replace(step, commit=commit, later=later),)
        if stops:
            break
        replay.head = commit
    return replay


def _net_change(repo: Repo, landed: Landed) -> Change | None:
    """The commits as one. None if they do not add up, as when merge commits were skipped."""
    before, after = trees_of(repo.objects, landed.whole)
    if merge_all(repo, landed.changes, before) != after:
        return None
    commits = [change.commit for change in landed.changes]
    message = "\n\n".join(commit.message.strip() for commit in commits)
    message = with_co_authors(message, commits[0].author, commits)
    # The last commit's line is added when the change is committed.
    originals = [f"(cherry picked from commit {commit.id})" for commit in commits[:-1]]
    message = with_trailers(message, originals)
    return replace(landed.whole, commit=replace(commits[0], id=commits[-1].id, message=message))
