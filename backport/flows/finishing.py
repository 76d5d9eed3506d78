"""Finishes each backport once, and takes up whatever an earlier run left undone."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from backport.delivery.finish import STEPS, Finisher
from backport.delivery.plan import why_no_auto_merge
from backport.flows.carry import Carried
from backport.flows.context import Context
from backport.flows.report import Sections
from backport.model.outcomes import Mode, Outcome, Request, Target
from backport.targets import is_trusted_base
from backport.text.markers import read_stamp


def finish(
    ctx: Context,
    request: Request,
    carried: Carried,
    earlier: Sections,
    asked_by_writer: Callable[[Target], bool],
) -> Outcome:
    outcome, source = carried.outcome, request.source
    backport = outcome.backport
    stamp = read_stamp(backport.body) if backport and backport.state == "open" else None
    # Once a person has pushed, the pull request is theirs.
    if not (backport and stamp) or (backport.head_sha != stamp.head and not outcome.created):
        return outcome
    # The report is written last, so if it names this backport, only its pending steps are left.
    section = earlier.get((outcome.target.repo.casefold(), outcome.target.branch))
    steps = section.pending if section and section.pull == backport.number else STEPS
    if request.mode is not Mode.PUBLISH:
        return replace(outcome, pending=steps)

    def objection() -> str | None:
        trusted = is_trusted_base(source, ctx.options.targets)
        if reason := why_no_auto_merge(stamp, carried.reverted, trusted):
            return reason
        return None if asked_by_writer(outcome.target) else "nobody with write permission asked"

    warnings = Finisher(
        *(ctx.github, ctx.target_github, source, backport, stamp.kind == "conflicts"),
        *(ctx.options.finish, ctx.options.targets, objection),
    ).run(steps)
    return replace(outcome, warnings=tuple(warnings.values()), pending=tuple(warnings))


def writer_check(ctx: Context, request: Request) -> Callable[[Target], bool]:
    """Triage users and bots can add labels, so a label alone does not show permission."""
    can_write = cache(ctx.github.can_write)
    labellers = cache(lambda: ctx.github.issues.labellers(request.source.number))

    def asked_by_writer(target: Target) -> bool:
        for ask in target.asks:
            if ask.label is None and request.asker is None:
                return True  # `target_branches`, on a merge
            own_ask = ask.label is None or request.trigger in (None, ask.label)
            asker = request.asker if own_ask else None
            if (who := asker or labellers().get(ask.label or "")) and can_write(who):
                return True
        return False

    return asked_by_writer
