"""Step 5: finishes each backport once, and takes up whatever an earlier run left undone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from backport.github.marked_comments import say_once
from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.markers import Stamp, read_stamp, with_stamp
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Target
from backport.pipeline.containment import attempt
from backport.pipeline.decide import Decision, Keep, StandBack, Withdraw
from backport.pipeline.finishing_touches import STEPS, Finisher
from backport.pipeline.publish import Published
from backport.pipeline.survey import Survey
from backport.text.quoting import code
from backport.text.report_comment import Section


@dataclass(frozen=True)
class Finished:
    problems: tuple[BackportError, ...] = ()  # the next run tries these again


def finish(
    found: Survey,
    decisions: Mapping[Target, Decision],
    published: Mapping[Target, Published],
    github: Sides,
    config: Config,
) -> dict[Target, Finished]:
    def finish_one(target: Target, decision: Decision) -> tuple[BackportError, ...]:
        state, source = found.targets[target], found.request.source
        if isinstance(decision, Withdraw):
            if decision.backport.auto_merge:
                github.target.pulls.disable_auto_merge(decision.backport)
            return ()
        if isinstance(decision, Keep):
            if decision.could_rebuild:
                text = _rebuild(target, source.number)
                say_once(github.target.issues, decision.backport.number, "rebuild", text)
            backport, reason = state.arrival.ours, decision.no_auto_merge
            # Once a person has pushed, the pull request is theirs.
            stamp = read_stamp(backport.body) if backport else None
            if not (backport and stamp and stamp.head == backport.head_sha):
                return ()
        elif target in published and not isinstance(decision, StandBack):
            backport, reason = published[target].backport, decision.offer.no_auto_merge
        else:
            return ()
        return _add_touches(source, backport, reason, state.section, github, config)

    results = {t: attempt(partial(finish_one, t, decision)) for t, decision in decisions.items()}
    return {t: Finished((r,) if isinstance(r, BackportError) else r) for t, r in results.items()}


def _add_touches(
    source: PullRequest,
    backport: PullRequest,
    no_auto_merge: str | None,
    section: Section | None,
    github: Sides,
    config: Config,
) -> tuple[BackportError, ...]:
    if (stamp := read_stamp(backport.body)) is None:
        return ()
    if backport.head_sha != stamp.head:
        no_auto_merge = "its branch holds a commit that we did not push"
    finisher = Finisher(
        source_github=github.source,
        target_github=github.target,
        source=source,
        backport=backport,
        has_markers=stamp.kind == "conflicts",
        options=config.finish,
        rules=config.targets,
        no_auto_merge=no_auto_merge,
    )
    done = _done_before(backport, stamp, section)
    due = [step for step in finisher.wanted_steps() if step not in done]
    problems = finisher.run(due)
    # What succeeded is never repeated, so what a person removes or turns off stays so.
    if newly := [step for step in due if step not in problems]:
        body = with_stamp(
            backport.body, replace(stamp, finished=tuple(s for s in STEPS if s in (*done, *newly)))
        )
        if isinstance(
            error := attempt(partial(github.target.pulls.edit, backport.number, body=body)),
            BackportError,
        ):
            problems["record"] = error
    return tuple(problems.values())


def _done_before(backport: PullRequest, stamp: Stamp, section: Section | None) -> tuple[str, ...]:
    if stamp.finished is not None:
        return stamp.finished
    # The first release kept this in the report. Without that, a person may have turned it off.
    if section and section.pull == backport.number and not section.status:
        return tuple(step for step in STEPS if step not in section.pending)
    return ("auto-merge",)


def _rebuild(target: Target, source: int) -> str:
    text = (
        f"{code(target.branch)} has moved, and this change no longer needs resolving by hand. This "
        "draft was left alone, as someone may be working on it. If nobody is, comment `/backport` "
        "here to rebuild it. That needs write permission."
    )
    if not target.labels:
        return text
    # The workflow may not listen for comments.
    label = code(target.labels[0])
    return f"{text} Or close this draft, then remove {label} from #{source} and add it again."
