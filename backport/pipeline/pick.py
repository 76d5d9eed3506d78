"""Gets one target ready to publish: picks, inspects any leftover branch, and plans."""

import logging
from dataclasses import dataclass, replace

from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.model.outcomes import Mode, Outcome, Request
from backport.model.picks import (
    AlreadyPresent,
    Applied,
    Conflicted,
    HiddenCharacter,
    Marked,
    Pick,
    Resolved,
)
from backport.model.pulls import LoggedCommit, PullRequest
from backport.picking.hidden_unicode import hidden_characters
from backport.picking.replay import pick
from backport.pipeline.decide import Publish, check_branch_name, plan
from backport.pipeline.sides import Context
from backport.pipeline.survey import inspect_branch, still_marked
from backport.text import backport_body
from backport.text.markers import Stamp, read_stamp
from backport.text.quoting import code
from backport.text.revert_claims import standing_revert

log = logging.getLogger(__name__)
_BY_HAND = "The branch has a person's commits, and is proposed as they left it."


@dataclass(frozen=True)
class Carried:
    """An outcome, with what later steps need to know of how it came about."""

    outcome: Outcome
    landed: Landed | None = None
    onto: str = ""
    suspect: bool = False  # it carries a warning that rules out auto-merge
    todo: Publish | None = None
    warnings: tuple[str, ...] = ()  # for the backport's body only


@dataclass(frozen=True)
class Preparer:
    ctx: Context
    request: Request
    heads: dict[str, str]
    landed: Landed | BackportError  # an error spares targets that already have a backport
    revert: LoggedCommit | None

    def prepare(
        self,
        outcome: Outcome,
        backport: PullRequest | None,
        reserved: set[str],
    ) -> Carried:
        landed, revert = self.landed, self.revert
        stamp = read_stamp(backport.body) if backport and backport.state == "open" else None
        if backport:
            outcome = replace(outcome, backport=backport, branch=backport.head)
            if not stamp or (isinstance(landed, BackportError) and stamp.kind != "conflicts"):
                return Carried(outcome, suspect=True)
        if isinstance(landed, BackportError):
            raise landed
        notes = landed.notes
        if revert:
            base = code(self.request.source.base)
            where = f"{self.request.source.repo.name}@" if self.ctx.is_cross_repo else ""
            notes += (f"⚠️ {base} has since reverted this change, in {where}{revert.id[:10]}.",)
        onto = stamp.onto if stamp else self.heads[outcome.target.branch]
        carried = Carried(replace(outcome, notes=notes), landed, onto, suspect=bool(revert))
        if backport and stamp:
            return self._recall(carried, landed, backport, stamp)
        return self._pick(carried, landed, reserved)

    def _recall(
        self, carried: Carried, landed: Landed, backport: PullRequest, stamp: Stamp
    ) -> Carried:
        """Repeats the pick behind an open draft, so that the report says what it said then."""
        if stamp.kind not in ("resolved", "conflicts"):
            return carried
        repo, marked = self.ctx.repo, stamp.kind == "conflicts"
        repo.target.fetch_commits([stamp.onto], 1)
        options = replace(self.ctx.options.picking, resolve=not marked, commit_markers=marked)
        again = pick(repo, landed, stamp.onto, options)
        pushed_to = backport.head_sha != stamp.head
        if not isinstance(again, Marked if marked else Resolved):  # the settings have changed
            if marked and not pushed_to:
                raise BackportError("It still holds conflicts.", "Its description says what to do.")
            return carried
        if marked and pushed_to and not still_marked(repo, backport.head_sha, landed, again):
            return carried
        return replace(carried, outcome=replace(carried.outcome, pick=again))

    def _pick(self, carried: Carried, landed: Landed, reserved: set[str]) -> Carried:
        repo, options, mode = self.ctx.repo, self.ctx.options.picking, self.request.mode
        if mode is not Mode.PUBLISH:
            options = replace(options, commit_markers=False, signing_key="")
        log.debug("Picking onto %s.", carried.outcome.target.branch)
        result = pick(repo, landed, carried.onto, options)
        outcome = replace(carried.outcome, pick=result)
        if not isinstance(result, AlreadyPresent) and self._inherited(carried.onto, landed, result):
            note = f"{code(outcome.target.branch)} has this merge in its history"
            if isinstance(result, Applied):
                note = f"⚠️ {note}, yet the change applies. Check that it is not made twice."
                carried = replace(carried, suspect=True)
            else:
                note, result = f"{note}, and has changed those lines since.", AlreadyPresent()
            outcome = replace(outcome, pick=result, notes=(*outcome.notes, note))
        if mode is Mode.PREVIEW or isinstance(result, AlreadyPresent):
            return replace(carried, outcome=outcome)
        check_branch_name(outcome.branch, self.heads, reserved)
        leftover = None
        if tip := self.heads.get(outcome.branch):
            leftover = inspect_branch(repo, tip, carried.onto, landed, result, options)
        hidden: tuple[HiddenCharacter, ...] = ()
        if isinstance(result, Applied | Resolved | Marked):
            hidden = hidden_characters(repo, carried.onto, result.head)
        todo = plan(result, leftover, outcome.branch, flagged=bool(hidden) or carried.suspect)
        warnings = backport_body.hidden_warnings(hidden)
        if todo and todo.kind == "by-hand":
            outcome, warnings = replace(outcome, pick=None), [_BY_HAND, *warnings]
        if isinstance(result, Conflicted):
            outcome = replace(outcome, leftover=tip)
        return replace(carried, outcome=outcome, todo=todo, warnings=tuple(warnings))

    def _inherited(self, tip: str, landed: Landed, result: Pick) -> bool:
        """Whether the target got the merge as it was, say by being cut later, and kept it."""
        repo, source = self.ctx.repo, self.request.source
        if source.merge_commit is None:
            return False
        # A clean pick is not worth a fetch: at worst it lacks a warning.
        since = repo.commits_since(source.merge_commit, tip, fetch=not isinstance(result, Applied))
        later = [LoggedCommit(commit.id, commit.message) for commit in since or ()]
        return since is not None and not standing_revert(later, source, landed.ids)
