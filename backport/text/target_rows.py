"""The details under a target's line in the report."""

from collections.abc import Iterator

from backport.model.outcomes import Outcome
from backport.model.pairs import Backport, Link, State
from backport.model.picks import Conflict, Conflicted, Marked, Resolved
from backport.text import conflict_details, finishing_advice, prerequisite_advice
from backport.text.arrival_notes import arrival_notes, file_list
from backport.text.blocks import Block, Code, Heading, bullets, markdown
from backport.text.conflict_details import DETAILS, Detail
from backport.text.quoting import code, shell
from backport.text.view import View


def details(outcome: Outcome, view: View, limit: int | None = None) -> list[Block]:
    """As much as fits in `limit` characters. Our command is never what is left out."""
    for detail in DETAILS:
        blocks = [block for block in _details(outcome, view, detail) if block]
        if limit is None or len(markdown(blocks)) <= limit:
            break
    return [Heading(code(outcome.target.branch)), *blocks] if blocks else []


def _details(outcome: Outcome, view: View, detail: Detail) -> Iterator[Block]:
    pick, target = outcome.pick, outcome.target.branch
    standing, prefix = outcome.standing, view.prefix(outcome)
    notes = [
        *outcome.notes,
        *(arrival_notes(standing, prefix, view.status_only) if standing else ()),
    ]
    notes += () if view.status_only else outcome.target_notes
    yield bullets([*notes, *(f"⚠️ {view.explain(warning)}" for warning in outcome.warnings)])
    has_conflict = isinstance(pick, Resolved | Conflicted | Marked) or outcome.state is State.STALE
    if outcome.hints and outcome.lacks and not (has_conflict or view.status_only):
        yield from prerequisite_advice.hints(outcome.hints, outcome, view)
    if outcome.error or not has_conflict:
        return
    if view.status_only:
        yield "The target is private. To see the conflict, with a token for both repositories:"
        pull, where = f"{view.source_repo}#{view.source_number}", outcome.target
        words = ("backport", "run", pull, "--target-repository", where.repo, f"--to={where.branch}")
        yield Code("text", " ".join([*map(shell, words), "--dry-run"]))
        return
    if outcome.state is State.WAITING:
        yield prerequisite_advice.while_waiting(outcome, view)
    if isinstance(pick, Resolved):
        yield f"{_culprit(pick.conflict)} conflicts with {code(target)}. Proposed, not tested:"
        yield from conflict_details.resolutions(pick.resolutions, target, detail, prefix)
    elif isinstance(pick, Conflicted | Marked):
        if view.server and outcome.state is State.CONFLICTED:
            repos = (view.source_repo, outcome.target.repo)
            line = finishing_advice.pick_line(view.source_number, *repos, target)
            yield from finishing_advice.with_our_command(line, previewing=view.previewing)
        yield f"{_culprit(pick.conflict)} conflicts with {code(target)}:"
        yield from conflict_details.conflicts(pick.files, target, detail, prefix)
        yield from conflict_details.already_settled(pick.resolutions, target, detail, prefix)
    if outcome.hints and detail != DETAILS[-1]:
        yield from prerequisite_advice.hints(outcome.hints, outcome, view)
    if standing and standing.opened and outcome.state is State.STALE:
        yield _stale(outcome, standing.opened, view, detail)
    elif isinstance(pick, Conflicted | Marked) and detail != DETAILS[-1]:
        yield from _with_git(outcome, pick, view)


def _stale(outcome: Outcome, backport: Backport, view: View, detail: Detail) -> str:
    files = file_list(backport.clashes_in, min(detail.names, 20))
    branch = code(outcome.target.branch)
    advice = f"Merge {branch} into its branch, settle the conflict, and push."
    if (
        backport.link is Link.MARKED
        and not view.follow_up
        and not isinstance(outcome.pick, Conflicted)
    ):
        advice += " Or, if nobody has pushed to it, comment `/backport` there to refresh it."
    return f"{view.link(outcome)} now conflicts with {branch} in {files}. {advice}"


def _with_git(outcome: Outcome, pick: Conflicted | Marked, view: View) -> Iterator[Block]:
    places = view.places(outcome)
    if not view.server:
        yield from finishing_advice.in_a_local_clone(pick, places)
    elif isinstance(pick, Marked) and outcome.backport:
        yield finishing_advice.with_git_on_the_draft(places)
    elif view.previewing:
        yield finishing_advice.with_git_before_the_merge(pick, places, view.ignore_line_ends)
    else:
        yield finishing_advice.with_git(pick, places, outcome.leftover, view.ignore_line_ends)


def _culprit(conflict: Conflict) -> str:
    commit = conflict.change.commit
    if not conflict.change.is_one_commit:
        return f"The change as of {commit.id[:10]}"
    return f"Commit {commit.id[:10]} ({code(commit.subject, 72)})"
