"""Step 2: git's answer for each target. Nothing is published yet."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from backport.git.repository import Repo
from backport.model.errors import BackportError
from backport.model.options import PickOptions
from backport.model.picks import AlreadyPresent, Applied, HiddenCharacter, Marked, Pick, Resolved
from backport.model.pulls import LoggedCommit, PullRequest
from backport.model.requests import Target
from backport.picking import replay
from backport.picking.hidden_unicode import hidden_characters
from backport.pipeline.containment import Failures
from backport.pipeline.leftovers import Leftover, inspect_branch, still_marked
from backport.pipeline.sources import Carried
from backport.pipeline.survey import Survey, TargetSurvey
from backport.text.markers import Stamp, read_stamp
from backport.text.quoting import code
from backport.text.revert_claims import standing_revert

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Picked:
    result: Pick | None = None  # None where a backport exists and nothing is in doubt
    onto: str = ""
    carried: tuple[Carried, ...] = ()
    leftover: Leftover | None = None
    notes: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()  # notes that rule out auto-merge
    hidden: tuple[HiddenCharacter, ...] = ()


def pick(
    found: Survey, repo: Repo, options: PickOptions, failures: Failures
) -> dict[Target, Picked]:
    return failures.each(found.targets, lambda t: _pick(found, found.targets[t], repo, options))


def _pick(found: Survey, state: TargetSurvey, repo: Repo, options: PickOptions) -> Picked:
    backport, carried = state.backport, found.carried
    stamp = read_stamp(backport.body) if backport and backport.state == "open" else None
    if isinstance(carried, BackportError):
        if not backport or (stamp and stamp.kind == "conflicts"):
            raise carried
        return Picked()
    notes = tuple(note for each in carried for note in each.landed.notes)
    if backport and stamp:
        again = _pick_as_before(carried, backport, stamp, repo, options)
        return Picked(again, stamp.onto, carried, notes=notes, cautions=found.cautions)
    if backport and backport.state != "closed":
        return Picked()
    log.debug("Picking onto %s.", state.target.branch)
    result, cautions = _pick_in_turn(carried, state.tip, repo, options), found.cautions
    if not isinstance(result, AlreadyPresent) and _inherited(carried[-1], state.tip, result, repo):
        note = f"{code(state.target.branch)} has this merge in its history"
        if isinstance(result, Applied):
            cautions += (f"⚠️ {note}, yet the change applies. Check that it is not made twice.",)
        else:
            result, notes = (
                AlreadyPresent(),
                (*notes, f"{note}, and has changed those lines since."),
            )
    leftover = None
    if state.branch_tip and not state.name_problem and not isinstance(result, AlreadyPresent):
        landed = carried[-1].landed
        leftover = inspect_branch(repo, state.branch_tip, state.tip, landed, result, options)
    hidden: tuple[HiddenCharacter, ...] = ()
    if isinstance(result, Applied | Resolved | Marked):
        hidden = hidden_characters(repo, state.tip, result.head)
    return Picked(result, state.tip, carried, leftover, notes, cautions, hidden)


def _pick_in_turn(carried: Sequence[Carried], onto: str, repo: Repo, options: PickOptions) -> Pick:
    """Each source goes on top of the one before it."""
    so_far: Applied | Resolved | Marked | None = None
    for each in carried:
        result = replay.pick(repo, each.landed, so_far.head if so_far else onto, options)
        if isinstance(result, AlreadyPresent):
            continue
        if not isinstance(result, Applied | Resolved | Marked):
            return result
        if isinstance(so_far, Resolved) and isinstance(result, Resolved):
            result = replace(result, resolutions=so_far.resolutions + result.resolutions)
        elif isinstance(so_far, Marked) or (so_far and isinstance(result, Applied)):
            result = replace(so_far, head=result.head)
        so_far = result
    return so_far or AlreadyPresent()


def _pick_as_before(
    carried: Sequence[Carried],
    backport: PullRequest,
    stamp: Stamp,
    repo: Repo,
    options: PickOptions,
) -> Pick | None:
    """Repeats the pick behind an open draft, so that the report says what it said then."""
    if stamp.kind not in ("resolved", "conflicts"):
        return None
    marked = stamp.kind == "conflicts"
    repo.target.fetch_commits([stamp.onto], 1)
    options = replace(options, resolve=options.resolve or not marked, commit_markers=marked)
    again = _pick_in_turn(carried, stamp.onto, repo, options)
    pushed_to = backport.head_sha != stamp.head
    if not isinstance(again, Marked if marked else Resolved):  # the settings have changed
        if marked and not pushed_to:
            raise BackportError("It still holds conflicts.", "Its description says what to do.")
        return None
    if (
        marked
        and pushed_to
        and not still_marked(repo, backport.head_sha, carried[-1].landed, again)
    ):
        return None
    return again


def _inherited(carried: Carried, tip: str, result: Pick, repo: Repo) -> bool:
    """Whether the target got the merge as it was, say by being cut later, and kept it."""
    source = carried.source
    if source.merge_commit is None:
        return False
    # A clean pick is not worth a fetch: at worst it lacks a warning.
    since = repo.commits_since(source.merge_commit, tip, fetch=not isinstance(result, Applied))
    later = [LoggedCommit(commit.id, commit.message) for commit in since or ()]
    return since is not None and not standing_revert(later, source, carried.landed.ids)
