"""Step 5: finishes each backport once, and takes up whatever an earlier run left undone."""

from collections.abc import Mapping
from dataclasses import dataclass

from backport.github.sides import Sides
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.requests import Target
from backport.pipeline.decide import Decision, Keep, StandBack
from backport.pipeline.finishing_touches import STEPS, Finisher
from backport.pipeline.publish import Published
from backport.pipeline.survey import Survey
from backport.text.markers import read_stamp


@dataclass(frozen=True)
class Finished:
    problems: Mapping[str, BackportError]  # by step; the next run tries these again


def finish(
    found: Survey,
    decisions: Mapping[Target, Decision],
    published: Mapping[Target, Published],
    github: Sides,
    config: Config,
) -> dict[Target, Finished]:
    finished = {}
    for target, decision in decisions.items():
        if isinstance(decision, Keep):
            backport, no_auto_merge, is_new = decision.backport, decision.no_auto_merge, False
        elif target in published and not isinstance(decision, StandBack):
            backport, is_new = published[target].backport, published[target].created
            no_auto_merge = decision.proposal.no_auto_merge
        else:
            continue
        stamp = read_stamp(backport.body) if backport.state == "open" else None
        # Once a person has pushed, the pull request is theirs.
        if not stamp or (backport.head_sha != stamp.head and not is_new):
            continue
        # The report is written last, so if it names this backport, only its pending steps are left.
        section = found.targets[target].section
        steps = section.pending if section and section.pull == backport.number else STEPS
        finisher = Finisher(
            source_github=github.source,
            target_github=github.target,
            source=found.request.source,
            backport=backport,
            has_markers=stamp.kind == "conflicts",
            options=config.finish,
            rules=config.targets,
            no_auto_merge=no_auto_merge,
        )
        finished[target] = Finished(finisher.run(steps))
    return finished
