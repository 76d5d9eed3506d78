"""The main job: a request in, backports and a report out."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from backport.config.labels import asks_in, is_state, readings
from backport.github.marked_comments import say_once
from backport.model.errors import BackportError, TransientError
from backport.model.outcomes import Mode, Outcome, Report, Request, Target
from backport.pipeline.carry import Pass
from backport.pipeline.containment import attempt
from backport.pipeline.explain import with_hints
from backport.pipeline.finishing import finish, writer_check
from backport.pipeline.pick import Carried
from backport.pipeline.report import Sections, post_report, read_report, set_status_labels
from backport.pipeline.sides import Context
from backport.pipeline.targets import refuse_if_too_many, resolve
from backport.text.report_comment import Section
from backport.triggers.asking import labelled

_PAUSES = (0.2, 1.0, 3.0)


def deliver(ctx: Context, request: Request) -> Report:
    if ctx.options.dry_run and request.mode is Mode.PUBLISH:
        request = replace(request, mode=Mode.OBSERVE)
    source, issues = request.source, ctx.github.issues
    _check_size(ctx, request)
    stored = ctx.meanwhile(lambda: attempt(lambda: read_report(issues, source.number)))

    @cache
    def earlier() -> Sections | None:
        sections = stored.result()
        return {} if isinstance(sections, BackportError) else sections

    outcomes = _outcomes(ctx, request, lambda: earlier() or {})
    report = Report(source, request.mode, tuple(outcomes or ()), ctx.is_status_only(source))
    if outcomes is None or ctx.options.dry_run:
        return report
    return _tell(ctx, request, report, earlier())


def _check_size(ctx: Context, request: Request) -> None:
    try:
        refuse_if_too_many(len({readings(ask)[0] for ask in request.asks if not is_state(ask)}))
    except BackportError as error:
        if not ctx.options.dry_run:
            attempt(
                partial(say_once, ctx.github.issues, request.source.number, "limit", str(error))
            )
        raise


def _outcomes(
    ctx: Context, request: Request, earlier: Callable[[], Sections]
) -> list[Outcome] | None:
    """None if the label that started the run turns out to name no target."""
    source = request.source
    asks = [ask for ask in request.asks if not is_state(ask)]
    if not request.asks:
        return []
    try:
        ctx.refuse_if_exposing(source)
        heads = ctx.heads()
    except BackportError as error:
        if not asks:  # a branch's name may hold a word such as "candidate"
            raise
        by_name = {readings(ask)[0]: ask for ask in asks}
        return [Outcome(Target(ctx.target_name, n, (a,)), error=error) for n, a in by_name.items()]
    found = resolve(request.asks, source, ctx.target_name, heads)
    if request.trigger and request.trigger not in found.labels:
        return None
    if not found.targets:
        return list(found.unknown)
    carried = _carry(Pass(ctx, request, heads, earlier), found.targets)
    writer = writer_check(ctx, request)
    for index, each in enumerate(carried):
        finished = attempt(partial(finish, ctx, request, each, earlier(), writer))
        if isinstance(finished, BackportError):
            finished = replace(each.outcome, warnings=(finished,))
        carried[index] = replace(each, outcome=finished)
    return [*(each.outcome for each in with_hints(ctx, source, carried)), *found.unknown]


def _carry(first: Pass, targets: Sequence[Target]) -> list[Carried]:
    """A push that lost a race, or its reply, is never repeated blindly: its target starts over."""
    results = dict(zip(targets, first.run(targets), strict=True))
    for pause in _PAUSES:
        unsure = [
            t for t, each in results.items() if isinstance(each.outcome.error, TransientError)
        ]
        if not unsure:
            break
        time.sleep(pause)
        heads = attempt(first.ctx.heads)
        if not isinstance(heads, BackportError):
            unsure = [target for target in unsure if target.branch in heads]
            results.update(zip(unsure, replace(first, heads=heads).run(unsure), strict=True))
    return list(results.values())


def _tell(ctx: Context, request: Request, report: Report, earlier: Sections | None) -> Report:
    source, issues, options = request.source, ctx.github.issues, ctx.options.targets
    names = {name.casefold() for ask in asks_in(source.labels, options) for name in readings(ask)}

    def is_wanted(section: Section) -> bool:
        return not section.by_label or section.target.casefold() in names

    view = ctx.view(source, request.mode, report.status_only)
    writes = attempt(
        lambda: post_report(issues, source.number, report.outcomes, view, earlier, is_wanted)
    )
    results: list[object] = [writes]
    if request.mode is not Mode.PREVIEW:
        final = [o for o in report.outcomes if o.backport or request.mode is Mode.PUBLISH]
        others = {
            s.target: bool(s.pull) or is_wanted(s) for s in (earlier or {}).values() if s.failed
        }
        results.append(attempt(lambda: set_status_labels(issues, source, final, options, others)))
    if request.mode is Mode.PUBLISH and isinstance(writes, set) and "edited" in writes:
        results.append(attempt(lambda: _restore_newer_targets(ctx, request)))
    warnings = tuple(result for result in results if isinstance(result, BackportError))
    return replace(report, commented=isinstance(writes, set) and bool(writes), warnings=warnings)


def _restore_newer_targets(ctx: Context, request: Request) -> None:
    """Our edit may have replaced the rows of a run for a label that was added meanwhile."""
    fresh = ctx.github.pulls.get(request.source.number)
    if added := set(fresh.labels) - set(request.source.labels):
        asks = tuple(ask for ask in labelled(ctx, fresh) if ask.label in added)
        if asks:
            deliver(ctx, Request(fresh, asks))
