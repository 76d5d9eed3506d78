"""Finishes each backport once, and takes up whatever an earlier run left undone."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from backport.model.outcomes import Ask, Mode, Outcome, Request, Target
from backport.model.pulls import is_bot
from backport.pipeline.decide import why_no_auto_merge
from backport.pipeline.finish import STEPS, Finisher
from backport.pipeline.pick import Carried
from backport.pipeline.report import Sections
from backport.pipeline.sides import Context
from backport.pipeline.targets import is_trusted_base
from backport.text.markers import read_stamp
from backport.triggers.asking import was_commanded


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
    section = earlier.get(outcome.target.key)
    steps = section.pending if section and section.pull == backport.number else STEPS
    if request.mode is not Mode.PUBLISH:
        return replace(outcome, pending=steps)

    def objection() -> str | None:
        trusted = is_trusted_base(source, ctx.options.targets)
        if reason := why_no_auto_merge(stamp, carried.suspect, trusted):
            return reason
        return None if asked_by_writer(outcome.target) else "nobody with write permission asked"

    warnings = Finisher(
        *(ctx.github, ctx.target_github, source, backport, stamp.kind == "conflicts"),
        *(ctx.options.finish, ctx.options.targets, objection),
    ).run(steps)
    return replace(outcome, warnings=tuple(warnings.values()), pending=tuple(warnings))


def writer_check(ctx: Context, request: Request) -> Callable[[Target], bool]:
    """Triage users and bots can add labels, so a label alone does not show permission."""
    issues, number = ctx.github.issues, request.source.number
    can_write = cache(ctx.github.can_write)
    labellers = cache(lambda: issues.labellers(number))
    defaults = {label.casefold() for label in ctx.options.chores.default_labels}

    def is_a_writers(ask: Ask) -> bool:
        if ask.label is None:  # with nobody named, it is `target_branches` on a merge
            return ask.by is None or can_write(ask.by)
        who = ask.by or labellers().get(ask.label)
        if not who or (not ask.by and ask.label.casefold() in defaults and issues.is_us(who)):
            return False
        return was_commanded(ctx, number, ask) if is_bot(who) else can_write(who)

    return lambda target: any(map(is_a_writers, target.asks))
