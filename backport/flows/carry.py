"""One pass over a request's targets: survey, pick, plan, publish."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from backport.delivery import publish
from backport.delivery.plan import Publish, check_branch_name, plan, stands
from backport.delivery.survey import find_backport, inspect_branch, still_marked
from backport.errors import BackportError
from backport.flows.containment import attempt
from backport.flows.context import Context
from backport.flows.report import Sections
from backport.git.remote import Push
from backport.model.commits import Landed
from backport.model.outcomes import Mode, Outcome, Request, Target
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
from backport.picking.commits import Witness, proposed, select
from backport.picking.hidden import hidden_characters
from backport.picking.pick import pick
from backport.quoting import code
from backport.text import backports
from backport.text.markers import Stamp, read_stamp
from backport.text.reverts import standing_revert

log = logging.getLogger(__name__)
REVERT_HORIZON = 200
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


def landed_of(ctx: Context, pull: PullRequest, tips: Sequence[str]) -> Landed:
    if pull.state == "open":
        return proposed(ctx.repo, pull, tips)
    pulls = ctx.github.pulls
    witness = Witness(
        commits=lambda: list(pulls.commits(pull.number)),
        merged_by=lambda commit: pulls.merged_by(commit, pull.base),
    )
    return select(ctx.repo, pull, witness, ctx.options.picking, tips)


def branch_for(ctx: Context, source: PullRequest, target: str) -> str:
    return backports.branch_name(ctx.options.templates, source, target, ctx.server.web)


@dataclass(frozen=True)
class Pass:
    ctx: Context
    request: Request
    heads: dict[str, str]
    earlier: Callable[[], Sections]

    def run(self, targets: Sequence[Target]) -> list[Carried]:
        ctx, source = self.ctx, self.request.source
        surveys = ctx.meanwhile(lambda: [attempt(partial(self._survey, t)) for t in targets])
        later = ctx.meanwhile(lambda: attempt(self._later_commits))
        tips = [self.heads[target.branch] for target in targets]
        landed = attempt(lambda: landed_of(ctx, source, tips))
        revert = None
        if isinstance(landed, Landed) and isinstance(commits := later.result(), list):
            revert = standing_revert(commits, source, landed.ids)
        reserved = {
            source.base,
            ctx.target_github.repo.default_branch,
            *(t.branch for t in targets),
        }
        carried = []
        for target, found in zip(targets, surveys.result(), strict=True):
            blank = Outcome(target, branch_for(ctx, source, target.branch))
            if isinstance(found, BackportError):
                carried.append(Carried(replace(blank, error=found)))
                continue
            blank = replace(blank, surveyed=True)
            step = partial(self._prepare, blank, found, landed, revert, reserved)
            carried.append(_contained(Carried(replace(blank, backport=found)), step))
            reserved.add(blank.branch)
        return self._publish(carried) if self.request.mode is Mode.PUBLISH else carried

    def _survey(self, target: Target) -> PullRequest | None:
        """The backport that settles this target, if there is one."""
        if self.request.mode is Mode.PREVIEW:
            return None
        source = self.request.source
        number = re.compile(rf"(?<![\d.]){source.number}(?![\d.])")
        former = [name for name in self.heads if target.branch in name and number.search(name)]
        former = [name for name in former if name != target.branch][:3]
        section = self.earlier().get((target.repo.casefold(), target.branch))
        if section and section.branch:
            former.append(section.branch)
        branch = branch_for(self.ctx, source, target.branch)
        found = find_backport(self.ctx.target_github.pulls, source, target.branch, branch, former)
        return found if found and stands(found, target, self.request) else None

    def _later_commits(self) -> list[LoggedCommit]:
        source = self.request.source
        tip = source.base if self.ctx.is_cross_repo else self.heads.get(source.base)
        if not source.merge_commit or tip is None or tip == source.merge_commit:
            return []
        return self.ctx.github.commits_after(source.merge_commit, tip, REVERT_HORIZON)

    def _prepare(
        self,
        outcome: Outcome,
        backport: PullRequest | None,
        landed: Landed | BackportError,
        revert: LoggedCommit | None,
        reserved: set[str],
    ) -> Carried:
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
        if not isinstance(again, Marked if marked else Resolved):
            return carried
        pushed_to = backport.head_sha != stamp.head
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
        warnings = backports.hidden_warnings(hidden)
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

    def _publish(self, carried: list[Carried]) -> list[Carried]:
        pushes = [
            (Push(each.outcome.branch, each.todo.head, each.todo.replaces), each.onto)
            for each in carried
            if each.todo and each.todo.push
        ]
        refused = attempt(lambda: publish.push(self.ctx.repo, self.ctx.target_remote, pushes))
        if isinstance(refused, BackportError):
            refused = dict.fromkeys((push.branch for push, _ in pushes), refused)
        return [_contained(each, partial(self._open, each, refused)) for each in carried]

    def _open(self, carried: Carried, refused: dict[str, BackportError]) -> Carried:
        ctx, source, outcome, todo = self.ctx, self.request.source, carried.outcome, carried.todo
        if todo is None:
            return carried
        if outcome.branch in refused:
            raise refused[outcome.branch]
        target = outcome.target
        stamp = Stamp(
            source.repo.name,
            source.number,
            source.author,
            target.repo,
            target.branch,
            todo.kind,
            carried.onto,
            todo.head,
        )
        backport, created = publish.open_backport(
            ctx.target_github.pulls,
            ctx.options.templates,
            backports.plain_values(source, target.branch, ctx.server.web),
            stamp,
            outcome.pick,
            ctx.view(source, Mode.PUBLISH, status_only=False).places(outcome),
            (*carried.warnings, *outcome.notes),
            todo.draft,
        )
        return replace(carried, outcome=replace(outcome, backport=backport, created=created))


def _contained(before: Carried, step: Callable[[], Carried]) -> Carried:
    result = attempt(step)
    if isinstance(result, BackportError):
        return Carried(replace(before.outcome, error=result))
    return result
