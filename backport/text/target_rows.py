"""What to say about one target: a line, and the details under it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

from backport.model.errors import BackportError
from backport.model.outcomes import Outcome
from backport.model.picks import AlreadyPresent, Applied, Conflict, Conflicted, Marked, Resolved
from backport.text import conflict_details, finishing_advice, prerequisite_advice
from backport.text.blocks import Block, Code, Heading, bullets, markdown
from backport.text.conflict_details import DETAILS, Detail
from backport.text.quoting import code, count, shell
from backport.text.recipes import Places


@dataclass(frozen=True)
class View:
    """Where a report is read, and what it may show."""

    previewing: bool = False  # the source is still open
    server: str = ""  # empty in a local clone
    source_repo: str = ""
    source_number: int = 0
    source_commit: str = ""
    status_only: bool = False
    ignore_line_ends: bool = False

    def places(self, outcome: Outcome) -> Places:
        repos = (self.source_repo, outcome.target.repo)
        source, target = (self.server and f"{self.server}/{repo}.git" for repo in repos)
        return Places(source, target, outcome.target.branch, outcome.branch, self.source_commit)

    def prefix(self, outcome: Outcome) -> str:
        repo = outcome.target.repo
        return "" if repo.casefold() == self.source_repo.casefold() else repo

    def explain(self, error: BackportError) -> str:
        shown = BackportError(error.cause, error.fix, error.link) if self.status_only else error
        return str(shown)


def headline(outcome: Outcome, view: View) -> str:
    backport, pick = outcome.backport, outcome.pick
    link = f"{view.prefix(outcome)}#{backport.number}" if backport else ""
    if outcome.error:
        return f"❌ {link + ': ' if link else ''}{view.explain(outcome.error)}"
    if backport and backport.state == "merged":
        return f"✅ Merged in {link}."
    if backport and backport.state == "closed":
        how = f"comment {code('/backport ' + outcome.target.branch)}"
        if any(ask.label for ask in outcome.target.asks):
            how = "remove the label and add it again"
        return f"⏹️ {link} was closed without merging. To ask anew, {how}."
    match pick:
        case None | Applied() if backport:
            return f"✅ {link} is open."
        case None | Applied():
            done = " No backport is open yet." if view.server and not view.previewing else ""
            return f"✅ {'Would apply' if view.previewing else 'Applies'} cleanly.{done}"
        case AlreadyPresent():
            return "✅ Already present: nothing to backport."
        case Resolved():
            if backport:
                return f"☑️ {link} is open with a proposed conflict resolution: review it."
            return "☑️ Conflicts, but a resolution can be proposed."
        case Marked() if backport:
            return f"❌ {link} is open with conflicts that a person must resolve."
        case Conflicted(conflict) | Marked(_, conflict):
            where = "" if view.status_only else f" in {count(len(conflict.files), 'file')}"
            return f"❌ {'Would conflict' if view.previewing else 'Conflicts'}{where}."
        case _:
            assert_never(pick)


def details(outcome: Outcome, view: View, limit: int | None = None) -> list[Block]:
    """As much as fits in `limit` characters. Our command is never what is left out."""
    for detail in DETAILS:
        blocks = [block for block in _details(outcome, view, detail) if block]
        if limit is None or len(markdown(blocks)) <= limit:
            break
    return [Heading(code(outcome.target.branch)), *blocks] if blocks else []


def _details(outcome: Outcome, view: View, detail: Detail) -> Iterator[Block]:
    pick, target = outcome.pick, outcome.target.branch
    yield bullets([*outcome.notes, *(f"⚠️ {view.explain(w)}" for w in outcome.warnings)])
    if outcome.error or not isinstance(pick, Resolved | Conflicted | Marked):
        return
    if view.status_only:
        yield "The target is private. To see the conflict, with a token for both repositories:"
        pull, where = f"{view.source_repo}#{view.source_number}", outcome.target
        words = ("backport", "run", pull, "--target-repository", where.repo, f"--to={where.branch}")
        yield Code("text", " ".join([*map(shell, words), "--dry-run"]))
        return
    prefix = view.prefix(outcome)
    if isinstance(pick, Resolved):
        yield f"{_culprit(pick.conflict)} conflicts with {code(target)}. Proposed, not tested:"
        yield from conflict_details.resolutions(pick.resolutions, target, detail, prefix)
    else:
        if view.server:
            repos = (view.source_repo, outcome.target.repo)
            line = finishing_advice.pick_line(view.source_number, *repos, target)
            yield from finishing_advice.with_our_command(line, previewing=view.previewing)
        yield f"{_culprit(pick.conflict)} conflicts with {code(target)}:"
        yield from conflict_details.conflicts(pick.files, target, detail, prefix)
        yield from conflict_details.already_settled(pick.resolutions, target, detail, prefix)
    if outcome.hints and detail != DETAILS[-1]:
        yield from prerequisite_advice.hints(
            outcome.hints, target, view.prefix(outcome), _retry(outcome, view)
        )
    if not isinstance(pick, Resolved) and detail != DETAILS[-1]:
        yield from _with_git(outcome, pick, view)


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


def _retry(outcome: Outcome, view: View) -> str:
    if not view.server:
        return "Then try again."
    if view.previewing:
        return "This is checked again on your next push, and when this merges."
    if outcome.backport:
        return "Then close this backport and add its label again, to get a clean one."
    return "Then retry: rerun the job, or remove this target's label and add it again."
