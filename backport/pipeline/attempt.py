"""Tries a pair: git's answer for the target, and for an open backport. It publishes nothing."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from backport.git.process import GitError
from backport.landed import topic
from backport.model.commits import Landed
from backport.model.github import PullRequest
from backport.model.hints import CarriedAlong, Hints, Lack
from backport.model.options import PickOptions
from backport.model.pairs import Backport, Purpose, Standing, State, Verb, Via, Watch
from backport.model.picks import (
    AlreadyPresent,
    Applied,
    Conflicted,
    Marked,
    Pick,
    Resolved,
    Sibling,
)
from backport.pairs.evidence import watch_change, watch_conflict
from backport.pairs.gather import Carried, Gatherer
from backport.pairs.state import may_open
from backport.picking.compare import compare
from backport.picking.merge import edits_of
from backport.picking.replay import pick_in_turn
from backport.pipeline.inspection import Inspection, inspect_result
from backport.pipeline.ownership import Leftover, inspect_branch
from backport.pipeline.prerequisites import Chain, Needs, described
from backport.pipeline.repairs import Lacked, LaterRepairs
from backport.pipeline.siblings import Siblings
from backport.resolving.llm.resolver import ModelResolver

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Picked:
    result: Pick | None = None  # on the target's tip; None where no fresh pick is called for
    carried: tuple[Carried, ...] = ()
    prerequisites: tuple[CarriedAlong, ...] = ()
    left_out: tuple[str, ...] = ()  # why an open chain may not keep all of its prerequisites
    hints: Hints | None = None  # if they had to be made before publishing
    as_opened: Pick | None = None  # the pick behind an open draft, while the draft still holds it
    dropped: tuple[str, ...] = ()  # the files whose edits a person's push took out of the backport
    leftover: Leftover | None = None  # the branch that we would push to, if it exists
    inspection: Inspection = field(default=Inspection())
    repairs: Lacked = field(default=Lacked())
    notes: tuple[str, ...] = ()
    watch: Watch | None = None


def is_queued(standing: Standing) -> bool:
    """Whether its refresh waits its turn. A visit that may publish is that turn."""
    purpose = standing.facts.purpose
    is_waiting = purpose is Purpose.QUEUE or (standing.is_queued and not purpose.publishes)
    return is_waiting and bool(standing.ours and standing.opened and standing.opened.clashes_in)


def is_commanded(standing: Standing, *verbs: Verb) -> bool:
    """Whether a writer's command started this visit."""
    said = (each for each in standing.facts.statements if each.is_new and each.via is Via.COMMAND)
    return any(each.verb in verbs or not verbs for each in said)


class Picker:
    """For one source, on each of its targets."""

    def __init__(
        self,
        carried: Carried,
        options: PickOptions,
        model: ModelResolver | None,
        gatherer: Gatherer,
    ) -> None:
        self._carried = carried
        self._options = options
        self._model = model
        self._gatherer = gatherer
        self._repo = gatherer.repo
        self.needs = Needs(carried, gatherer)
        self._repairs = LaterRepairs(carried, gatherer)

    @cached_property
    def _siblings(self) -> Siblings:
        return Siblings(self._carried, self._gatherer)

    def pick(self, standing: Standing, branch_tip: str | None) -> Picked:
        """`branch_tip` is that of a branch that has the backport's name already."""
        if standing.opened and standing.is_outstanding:
            return self._for_open(standing, standing.opened)
        if standing.state is State.ARRIVED and standing.attempt:
            return Picked(watch=watch_change(self._carried.landed, standing.facts.tip, self._repo))
        if not may_open(standing):
            return Picked()
        options = self._options
        if standing.state is State.PROBABLY_ARRIVED:  # it gets no draft, so nothing is resolved
            options = replace(options, resolve=False, commit_markers=False)
        return self._fresh(standing, options, branch_tip)

    def _for_open(self, standing: Standing, opened: Backport) -> Picked:
        backport, tip, stamp = opened.pull, standing.facts.tip, opened.pull.stamp
        watch = watch_conflict(opened.clashes_in, tip, self._repo) if opened.clashes_in else None
        if not (standing.ours and stamp) or is_queued(standing):
            return Picked(watch=watch)
        kept = Picked(
            carried=(self._carried,),
            as_opened=self._as_opened(opened),
            dropped=self._dropped(backport, tip) if opened.is_pushed_to else (),
            notes=self._carried.landed.notes,
            watch=watch,
        )
        wants_more = is_commanded(standing) and standing.wish.with_prerequisites
        is_asked = wants_more or is_commanded(standing, Verb.REFRESH)
        # After a refresh that was cut short, the marker is behind the branch.
        is_in_question = opened.clashes_in or opened.has_markers or backport.has_left_our_head
        is_in_question = is_in_question or stamp.failed_inspection
        if backport.base != standing.facts.target.branch or not (is_asked or is_in_question):
            return replace(kept, result=kept.as_opened if stamp.onto == tip else None)
        options = replace(self._options, commit_markers=False)
        fresh = self._fresh(standing, options, backport.head_sha, stamp.also)
        return replace(
            fresh,
            as_opened=kept.as_opened,
            dropped=kept.dropped,
            watch=watch or fresh.watch,
        )

    def _as_opened(self, opened: Backport) -> Pick | None:
        """Repeats the pick behind an open draft, so that the report says what it said then."""
        backport, stamp, repo = opened.pull, opened.pull.stamp, self._repo
        if stamp is None or not (opened.has_markers or stamp.kind == "resolved"):
            return None
        repo.target.fetch_commits([stamp.onto, backport.head_sha], 1)
        options = replace(self._options, signing_key="", commit_markers=opened.has_markers)
        again = pick_in_turn(repo, [self._carried.landed], stamp.onto, options)
        if not opened.has_markers:  # a sibling, a model or a person may have settled it otherwise
            trees = repo.objects.tree
            is_same = isinstance(again, Resolved) and trees(again.head) == trees(backport.head_sha)
            return again if is_same else None
        if not isinstance(again, Marked):  # the draft was made with fewer resolvers than we have
            plain = replace(options, resolve=False)
            again = pick_in_turn(repo, [self._carried.landed], stamp.onto, plain)
        return again if isinstance(again, Marked) else None

    def _dropped(self, backport: PullRequest, tip: str) -> tuple[str, ...]:
        repo, landed = self._repo, self._carried.landed
        commits = repo.commits_between(repo.target, tip, backport.head_sha)
        fork = topic.of_commits(repo, commits).fork if commits else None
        comparison = compare(repo, landed, fork, backport.head_sha) if fork else None
        if comparison is None or not comparison.shares_files:
            return tuple(edit.path for edit in edits_of(repo.objects, landed.whole))
        # A draft is there to be adapted, so its lines may differ.
        was_clean = backport.stamp is not None and backport.stamp.kind in ("clean", "held")
        return tuple(each.path for each in comparison.lacking) if was_clean else ()

    def _fresh(
        self,
        standing: Standing,
        options: PickOptions,
        branch_tip: str | None,
        carried_before: tuple[int, ...] = (),
    ) -> Picked:
        repo, branch, tip = self._repo, standing.facts.target.branch, standing.facts.tip
        log.debug("Picking onto %s.", branch)
        may_ask_model = standing.wish.by_writer and not standing.opened
        model = self._model.for_target(branch) if self._model and may_ask_model else None

        def siblings(_: Landed) -> Sequence[Sibling]:
            return self._siblings.nearest_to(branch, look_further=not standing.opened)

        own = self._carried
        result = alone = pick_in_turn(
            repo, [own.landed], tip, options, siblings=siblings, model=model
        )
        inspection = inspect_result(alone, (own,), tip, repo)
        chain = self._chain(standing, alone, inspection.lacks, carried_before)
        along = chain.prerequisites
        if along:
            together = [each.landed for each in (*along, own)]
            longer = pick_in_turn(repo, together, tip, replace(options, commit_markers=False))
            # An open chain that no longer applies shows its own conflict, not the one it settles.
            is_stale = carried_before and isinstance(alone, Conflicted)
            if isinstance(longer, Applied | Resolved) or is_stale:
                result = longer
            else:
                names = ", ".join(f"#{each.source.number}" for each in along)
                refused = chain.refused(f"picking {names} first meets a conflict too")
                chain, along = chain if carried_before else refused, ()
        leftover = None
        if branch_tip and not isinstance(result, AlreadyPresent):
            pulls = filter(None, map(self.needs.pull, carried_before))
            earlier = [self._gatherer.carried(pull) for pull in pulls] or along
            landed = [each.landed for each in (*earlier, own)]
            leftover = self._leftover(standing, branch_tip, landed, result, options)
            if along and not carried_before and not leftover.untouched:
                chain = chain.refused("the backport's branch has a person's commits")
                result, along = alone, ()
            elif carried_before and not leftover.untouched:  # a person's, which is never refreshed
                chain = replace(chain, refusals=())
        carried = (*along, own)
        notes = dict.fromkeys(note for each in carried for note in each.landed.notes)
        hints = None if along else chain.hints
        if isinstance(result, Applied) and inspection.lacks and not (along or hints):
            # The description names the prerequisites, so this cannot wait until it is published.
            hints = self.needs.explain({standing: None}).get(standing.facts.target)
        conflicted = conflicted_paths(alone)
        repairs = Lacked()
        if standing.source.state == "merged" and not isinstance(result, AlreadyPresent):
            repairs = self._repairs.lacked_on(standing)
        return Picked(
            result=result,
            carried=carried,
            prerequisites=tuple(described(e, conflicted, inspection.lacks, repo) for e in along),
            left_out=chain.refusals if carried_before else (),
            hints=hints,
            leftover=leftover,
            inspection=inspection
            if result is alone
            else inspect_result(result, carried, tip, repo),
            repairs=repairs,
            notes=(*notes, *chain.refusals, *repairs.warnings),
            watch=self._watch(result, tip),
        )

    def _leftover(
        self,
        standing: Standing,
        branch_tip: str,
        landed: Sequence[Landed],
        result: Pick,
        options: PickOptions,
    ) -> Leftover:
        backports = standing.facts.backports
        if any((b.pull.state, b.pull.head_sha) == ("merged", branch_tip) for b in backports):
            return Leftover(branch_tip, untouched=True, usable=False)  # all of it has been merged
        return inspect_branch(self._repo, branch_tip, standing.facts.tip, landed, result, options)

    def _watch(self, result: Pick, tip: str) -> Watch | None:
        if isinstance(result, AlreadyPresent):
            return watch_change(self._carried.landed, tip, self._repo)
        if isinstance(result, Conflicted | Marked):
            return watch_conflict((file.path for file in result.files), tip, self._repo)
        return None

    def _chain(
        self,
        standing: Standing,
        alone: Pick,
        lacks: Sequence[Lack],
        carried_before: tuple[int, ...],
    ) -> Chain:
        target, wish = standing.facts.target, standing.wish
        if carried_before:
            return self.needs.still_to_carry(carried_before, target.branch)
        conflict = alone.conflict if isinstance(alone, Conflicted | Marked | Resolved) else None
        if standing.source.state != "merged" or not (conflict or lacks):
            return Chain()
        # The setting alone adds nothing where a resolution will do, nor to an open backport.
        by_setting = self._gatherer.config.carry_prerequisites and not isinstance(alone, Resolved)
        wanted = wish.with_prerequisites or (by_setting and not standing.ours)
        if not wanted or standing.state is State.PROBABLY_ARRIVED:
            return Chain()
        try:
            chain = self.needs.chain(conflict, target.branch, wish.labels)
        except GitError as error:
            # It may have run out of time. The conflict is still worth telling.
            refusal = f"No prerequisite was carried, as the search failed. {error.cause}"
            return Chain(refusals=(refusal,))
        is_coming = chain.hints and any(origin.backport for origin in chain.hints.enough)
        return Chain(hints=chain.hints) if is_coming and not wish.with_prerequisites else chain


def conflicted_paths(result: Pick) -> set[str]:
    if isinstance(result, Applied | AlreadyPresent):
        return set()
    blocking = () if isinstance(result, Resolved) else result.files
    return {file.path for file in blocking} | {each.path for each in result.resolutions}
