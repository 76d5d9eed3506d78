"""Keeps the source's done, pending and failed labels in step with its report."""

from collections.abc import Collection, Iterable

from backport.github.issues_api import Issues
from backport.model.options import TargetOptions
from backport.model.pulls import PullRequest
from backport.model.states import State
from backport.text.report_comment import Section
from backport.text.templates import fill


def set_status_labels(
    source: PullRequest,
    sections: Collection[Section],
    branches: Collection[str],
    issues: Issues,
    options: TargetOptions,
) -> None:
    """`branches` are all that may have a label, with those whose row has just gone."""

    def labels(template: str, names: Iterable[str]) -> set[str]:
        return {fill(template, {"target_branch": name}) for name in names if template}

    failing = {s.target for s in sections if s.failed and not _is_a_slip(s)}
    opened = {s.target for s in sections if s.state == "open"}
    arrived = {s.target for s in sections if s.state in ("merged", "present")}
    ended = {s.target for s in sections if s.state == "closed" and s.status != State.SKIPPED}
    ended |= {s.target for s in sections if s.status == State.MISSING and not s.failed}
    pending = opened if options.pending_label else set()
    # A label without the branch's name in it speaks for all targets.
    not_done = labels(options.done_label, failing | ended | pending)
    wanted = labels(options.failed_label, failing) | labels(options.pending_label, pending)
    wanted |= labels(options.done_label, arrived | opened) - not_done
    skipped = {s.target for s in sections if s.status == State.SKIPPED}
    ours = labels(options.failed_label, branches) | labels(options.pending_label, branches)
    for label in sorted((ours | not_done | labels(options.done_label, skipped)) - wanted):
        if source.has_label(label):
            issues.remove_label(source.number, label)
    if missing := sorted(label for label in wanted if not source.has_label(label)):
        issues.add_labels(source.number, missing)


def _is_a_slip(section: Section) -> bool:
    """A branch that was mistyped in a comment is no unfinished backport."""
    return section.status == State.MISSING and section.by_label and not section.labels
