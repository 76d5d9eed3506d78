"""One pass over a request's targets: survey, pick, plan, publish."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from backport.git.remote import Push
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.model.outcomes import Mode, Outcome, Request, Target
from backport.model.pulls import LoggedCommit, PullRequest
from backport.pipeline import publish
from backport.pipeline.containment import attempt
from backport.pipeline.decide import stands
from backport.pipeline.pick import Carried, Preparer
from backport.pipeline.report import Sections
from backport.pipeline.sides import Context
from backport.pipeline.sources import branch_for, landed_of
from backport.pipeline.survey import find_backport
from backport.text import backport_body
from backport.text.markers import Stamp
from backport.text.revert_claims import standing_revert

REVERT_HORIZON = 200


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
        preparer = Preparer(ctx, self.request, self.heads, landed, revert)
        carried = []
        for target, found in zip(targets, surveys.result(), strict=True):
            blank = Outcome(target, branch_for(ctx, source, target.branch))
            if isinstance(found, BackportError):
                carried.append(Carried(replace(blank, error=found)))
                continue
            blank = replace(blank, surveyed=True)
            step = partial(preparer.prepare, blank, found, reserved)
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
        section = self.earlier().get(target.key)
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
            backport_body.plain_values(source, target.branch, ctx.server.web),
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
