"""Finishes each backport once, and keeps its auto-merge off while a reason stands against it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

from backport.config.labels import asks_of, is_our_own
from backport.failures import attempt
from backport.formats.quoting import code
from backport.github.client import GitHub, Sides
from backport.github.comments import say_once
from backport.github.transport import ApiError
from backport.model.errors import BackportError
from backport.model.github import PullRequest, is_bot
from backport.model.markers import Stamp, note, with_stamp
from backport.model.options import CONFLICT_LABEL, Config, FinishOptions, TargetOptions
from backport.model.pairs import Row, Standing
from backport.pairs.state import held_after, marked_backport, new_holds, unmarked_and_held
from backport.pipeline.decide import Decision, Keep, StandBack, why_no_auto_merge
from backport.text.rows import why_held

STEPS = ("labels", "milestone", "assignees", "reviewers", "auto-merge")
_AUTO_MERGE_REFUSALS = {
    "is not allowed for this repository": "Turn on “Allow auto-merge” under Settings → General.",
    "not allowed": "Allow that method under Settings → General, or change `auto_merge_method`.",
    "clean status": "Nothing is required of it, so there is nothing to wait for. Merge it, or "
    "require a check or review on the target.",
    "unstable status": "Only checks that are not required are pending or failing. Merge it "
    "yourself, or make them required on the target.",
    "rules not configured": "Give the target a rule that requires a check or a review.",
}


@dataclass(frozen=True)
class Finished:
    notes: tuple[str, ...] = ()
    problems: tuple[BackportError, ...] = ()  # the next visit tries these again
    merges_itself: bool = False  # this visit turned auto-merge on


def finish(standing: Standing, decision: Decision, github: Sides, config: Config) -> Finished:
    """`standing` is the pair's after whatever was published."""
    if unmarked := unmarked_and_held(standing):
        return _stop_unmarked(unmarked, standing, github.target)
    backport = marked_backport(standing)
    if backport is None or (stamp := backport.stamp) is None:
        return Finished()
    is_stopped = backport.auto_merge and bool(new_holds(standing))
    if is_stopped:
        github.target.pulls.disable_auto_merge(backport)
    done, problems = _done_before(backport, stamp, standing.facts.row), {}
    # Once a person has pushed, the pull request is theirs.
    is_theirs = isinstance(decision, Keep) and backport.has_left_our_head
    due: list[str] = []
    if standing.ours and standing.facts.purpose.publishes and not isinstance(decision, StandBack):
        if isinstance(decision, Keep) and decision.could_rebuild:
            say_once(github.target.issues, backport.number, "rebuild", _rebuild(standing))
        finisher = Finisher(
            source_github=github.source,
            target_github=github.target,
            source=standing.source,
            backport=backport,
            has_markers=stamp.kind == "conflicts",
            options=config.finish,
            rules=config.targets,
            no_auto_merge=why_no_auto_merge(standing, stamp.kind, config),
        )
        due = [] if is_theirs else [step for step in finisher.wanted_steps() if step not in done]
        problems = finisher.run(due)
    # What succeeded is never repeated, so what a person removes or turns off stays so.
    newly = [step for step in due if step not in problems]
    finished = tuple(step for step in STEPS if step in (*done, *newly)) if newly else stamp.finished
    now = replace(stamp, finished=finished, held=held_after(standing, stamp.held))
    if now != replace(stamp, held=tuple(sorted(stamp.held))):
        edit = partial(
            github.target.pulls.edit, backport.number, body=with_stamp(backport.body, now)
        )
        if isinstance(error := attempt(edit), BackportError):
            problems["record"] = error
    is_off = is_stopped or (config.finish.auto_merge and not backport.auto_merge)
    is_news = standing.holds and is_off and "auto-merge" not in problems
    notes = (_why_off(standing),) if is_news else ()
    return Finished(notes, tuple(problems.values()), "auto-merge" in newly)


def _stop_unmarked(backport: PullRequest, standing: Standing, github: GitHub) -> Finished:
    """With no marker to remember that we turned auto-merge off, a comment does."""
    key = "-".join(["held", *standing.holds])
    if github.issues.our_comments(backport.number, note(key)):
        return Finished()  # a person has turned it on again
    github.pulls.disable_auto_merge(backport)
    say_once(github.issues, backport.number, key, _why_off(standing))
    return Finished((_why_off(standing),))


def _why_off(standing: Standing) -> str:
    return f"⚠️ Auto-merge is off, as {why_held(standing.holds)}."


def _done_before(backport: PullRequest, stamp: Stamp, row: Row | None) -> tuple[str, ...]:
    if stamp.finished is not None:
        return stamp.finished
    # The first release kept this in the report. Without that, a person may have turned it off.
    if row and row.is_from_first_release and row.pull == backport.number:
        return tuple(step for step in STEPS if step not in row.pending)
    return ("auto-merge",)


def _rebuild(standing: Standing) -> str:
    text = (
        f"{code(standing.facts.target.branch)} has moved, and this change no longer needs "
        "resolving by hand. This draft was left alone, as someone may be working on it. If nobody "
        "is, comment `/backport` here to rebuild it. That needs write permission."
    )
    if not standing.wish.own_label:
        return text
    # The workflow may not listen for comments.
    label, source = code(standing.wish.own_label), standing.source.number
    return f"{text} Or close this draft, then remove {label} from #{source} and add it again."


@dataclass(frozen=True)
class Finisher:
    """Labels, milestone, assignees, reviewers and auto-merge. None of these fails a backport."""

    source_github: GitHub
    target_github: GitHub
    source: PullRequest
    backport: PullRequest
    has_markers: bool
    options: FinishOptions
    rules: TargetOptions
    no_auto_merge: str | None  # the reason

    def wanted_steps(self) -> list[str]:
        """Those that the settings ask for."""
        options = self.options
        copies_reviewers = options.copy_requested_reviewers or options.copy_all_reviewers
        wanted = (
            options.labels or options.copy_labels or self.has_markers,
            options.copy_milestone,
            options.copy_assignees or options.assign_author,
            options.reviewers or options.teams or options.author_reviews or copies_reviewers,
            options.auto_merge,
        )
        return [step for step, is_wanted in zip(STEPS, wanted, strict=True) if is_wanted]

    def run(self, steps: Collection[str]) -> dict[str, BackportError]:
        """What went wrong, by step."""
        actions = (
            self._labels,
            self._milestone,
            self._assignees,
            self._reviewers,
            self._auto_merge,
        )
        warnings = {}
        for step, action in zip(STEPS, actions, strict=True):
            if step in steps and (error := attempt(action)):
                warnings[step] = error
        return warnings

    def _labels(self) -> None:
        pattern = self.options.copy_labels
        copied = (
            label
            for label in self.source.labels
            if pattern and pattern.search(label)
            if not (asks_of(label, self.rules) or is_our_own(label, self.rules))
        )
        labels = [*self.options.labels, *copied, *([CONFLICT_LABEL] if self.has_markers else [])]
        if missing := [name for name in dict.fromkeys(labels) if not self.backport.has_label(name)]:
            self.target_github.issues.add_labels(self.backport.number, missing)

    def _milestone(self) -> None:
        if not (self.options.copy_milestone and self.source.milestone) or self.backport.milestone:
            return
        if (
            milestone := self.target_github.milestone_like(
                self.source_github, self.source.milestone
            )
        ) is None:
            raise BackportError("The target repository has no milestone like the source's.")
        self.target_github.issues.set_milestone(self.backport.number, milestone)

    def _assignees(self) -> None:
        users = [*self.source.assignees] if self.options.copy_assignees else []
        if self.options.assign_author:
            users.append(self.source.author)
        if users := self._people(users, self.backport.assignees):
            self.target_github.issues.assign(self.backport.number, users)

    def _reviewers(self) -> None:
        options, source, backport = self.options, self.source, self.backport
        users, teams = [*options.reviewers], [*options.teams]
        if options.copy_requested_reviewers or options.copy_all_reviewers:
            users += source.reviewers
            teams += source.teams
        if options.copy_all_reviewers:
            # An author who answers a review is listed as having reviewed.
            users += self._people(
                self.source_github.pulls.past_reviewers(source.number), [source.author]
            )
        if options.author_reviews:
            users.append(source.author)
        users = self._people(users, [backport.author, *backport.reviewers])
        teams = self._people(teams, backport.teams)
        if not (users or teams) or self._refusal(users, teams) is None:
            return
        # GitHub refuses the whole list over one name.
        singles: list[tuple[list[str], list[str]]] = [([user], []) for user in users]
        singles += [([], [team]) for team in teams]
        refused = {(u + t)[0]: error for u, t in singles if (error := self._refusal(u, t))}
        if refused:
            raise BackportError(
                f"Could not request a review from {', '.join(map(code, refused))}.",
                "Reviewers need access to the repository, and teams an App or personal token.",
                detail=next(iter(refused.values())).detail,
            )

    def _refusal(self, users: list[str], teams: list[str]) -> ApiError | None:
        try:
            self.target_github.pulls.request_reviews(self.backport.number, users, teams)
        except ApiError as error:
            if not error.status:
                raise
            return error
        return None

    @staticmethod
    def _people(names: list[str], but: Collection[str]) -> list[str]:
        excluded = {name.casefold() for name in (*but, "ghost")}
        unique = {name.casefold(): name for name in names if not is_bot(name)}
        return [name for key, name in unique.items() if key not in excluded]

    def _auto_merge(self) -> None:
        if not self.options.auto_merge or self.backport.auto_merge:
            return
        if self.no_auto_merge:
            raise BackportError(f"Auto-merge stays off: {self.no_auto_merge}.")
        try:
            self.target_github.pulls.enable_auto_merge(self.backport, self.options.auto_merge)
        except ApiError as error:
            fixes = (fix for words, fix in _AUTO_MERGE_REFUSALS.items() if words in error.said)
            error.fix = next(fixes, error.fix)
            raise
