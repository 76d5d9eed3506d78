"""The visits for `/backport` in a comment, and our answer where its writer will look."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from backport.config.labels import label_for, vetoing
from backport.events.pulls import on_number, preview
from backport.events.queue import Queue
from backport.failures import attempt
from backport.formats.commands import has_command, not_understood, parse_commands, remark_notice
from backport.formats.quoting import code, codes
from backport.github.comments import say_once
from backport.model.errors import BackportError
from backport.model.events import (
    BackportCommand,
    Command,
    CommentEvent,
    DoneCommand,
    SkipCommand,
    UnclearCommand,
)
from backport.model.outcomes import Outcome
from backport.model.pairs import Purpose, State, Statement, Verb, Via, Visit
from backport.model.picks import Conflicted
from backport.pairs.links import source_of
from backport.pairs.statements import by_labels, once_merged
from backport.pairs.targets import (
    acts_on,
    listed,
    match_targets,
    no_targets,
    refuse_if_too_many,
    why_not,
    why_unmatched,
)
from backport.pipeline.report import view_of
from backport.text.rows import headline


def on_comment(event: CommentEvent, queue: Queue) -> None:
    config = queue.clients.config
    number = config.source_number or (event.number if config.like_korthout else None)
    is_command = has_command(event.body)
    # With a number given, the workflow may have a command of its own. A quoted one is still none.
    if not is_command and (number is None or "/backport" in event.body.lower()):
        cause = "The comment has no `/backport` at the start of a line, outside quotes and code."
        queue.notices.append(BackportError(cause))
    elif not queue.clients.github.source.can_write(event.author):
        cause = f"Ignoring the comment, as {code(event.author)} lacks write permission."
        queue.notices.append(BackportError(cause))
    elif not is_command or number not in (None, event.number):
        configured = listed(config.targets.branches, Via.SETTING, event.author)
        on_number(number or event.number, configured, queue)
    else:
        _Commands(event, queue).obey()


class _Commands:
    """Those in one writer's comment."""

    def __init__(self, event: CommentEvent, queue: Queue) -> None:
        self._event, self._queue = event, queue
        self._github, self._config = queue.clients.github, queue.clients.config
        self._source = self._github.source.pulls.get(event.number)
        self._heads = queue.clients.heads()
        self._said = Statement("", Via.COMMAND, by=event.author, time=event.time, by_writer=True)
        self._answer: list[str] = []
        self._has_asked = False

    def obey(self) -> None:
        queue, event, issues = self._queue, self._event, self._github.source.issues
        commands, earlier = parse_commands(event.body, self._heads), len(queue.reports)
        self._answer += dict.fromkeys(self._remarks_on(commands))
        wishes = [command for command in commands if isinstance(command, BackportCommand)]
        if self._source.state == "open":
            wishes = self._before_the_merge(wishes)
        if wishes and (refusal := self._request(wishes)):
            self._answer.append(f"Nothing was backported. {refusal}")
        if self._source.state == "merged":
            self._take_verdicts(commands)
        if (self._has_asked or not self._answer) and not self._config.dry_run:
            attempt(partial(issues.acknowledge, event.comment_id))
        if self._answer and not any(report.outcomes for report in queue.reports[earlier:]):
            queue.warnings.append(BackportError(self._answer[0].partition("\n")[0]))
        if self._answer and not self._config.dry_run:
            key, text = f"reply-{event.comment_id}", "\n\n".join(self._answer)
            queue.contain(partial(say_once, issues, event.number, key, text), fails=False)

    def _match(self, names: Collection[str]) -> tuple[list[str], list[str]]:
        """The branches, and what to say of the names that are none."""
        repo, said = self._github.target_name, (replace(self._said, branch=name) for name in names)
        matched = match_targets(said, self._source, repo, self._heads, self._config.templates)
        errors = (why_unmatched(each, repo, self._heads) for each in matched.unmatched)
        explain = view_of(self._source, self._github, self._config).explain
        return list(matched.by_branch), [explain(error) for error in errors if error]

    def _remarks_on(self, commands: Sequence[Command]) -> Iterator[str]:
        """What was not understood, or was understood in a way that the writer may not expect."""
        here = ("", self._github.target_name.casefold())
        for command in commands:
            if isinstance(command, UnclearCommand):
                yield f"Nothing was done for that command. {not_understood(command)}"
            if isinstance(command, BackportCommand) and command.remark:
                yield remark_notice(command.remark)
            if isinstance(command, DoneCommand | SkipCommand):
                yield from self._match(command.branches)[1]
            if isinstance(command, DoneCommand) and command.repo.casefold() not in here:
                yield f"That was not recorded, as {code(command.repo)} is another repository."

    def _before_the_merge(self, wishes: list[BackportCommand]) -> list[BackportCommand]:
        """Returns those that are still to be dealt with."""
        options, base = self._config.targets, self._source.base
        here = [wish for wish in wishes if wish.branches in ((), (base,))]
        if here and self._refresh(any(wish.with_prerequisites for wish in here)):
            wishes = [wish for wish in wishes if wish not in here]
        if vetoing(self._source.labels, options) or not acts_on(self._source.lands_on, options):
            return wishes
        self._answer += self._add_labels(wishes)
        # It may have merged before the labels were on it, and they start no workflow themselves.
        self._source = self._github.source.pulls.get(self._source.number)
        preview(self._source, self._queue)
        return wishes if self._source.state == "merged" else []

    def _add_labels(self, wishes: Sequence[BackportCommand]) -> list[str]:
        """Labels carry the wish, where everyone can see and change it. Returns any problems."""
        source, github, options = self._source, self._github.source, self._config.targets
        named = list(dict.fromkeys(name for wish in wishes for name in wish.branches))
        refuse_if_too_many(len(named))
        branches, problems = self._match(named)
        existing = attempt(github.label_names) if branches else []
        known = [*source.labels, *([] if isinstance(existing, BackportError) else existing)]
        labels = {branch: label_for(branch, options, known) for branch in branches}
        if lost := [branch for branch, label in labels.items() if label is None]:
            problems.append(
                f"No label maps to {codes(lost)}, so that cannot be remembered. {_later(lost)}"
            )
        if wishes and not (labels or problems or (by_labels(source, options) and not named)):
            configured = [each.branch for each in once_merged(source, self._config)]
            promise = f"This will be backported to {codes(configured)} when it merges."
            problems.append(promise if configured and not named else str(no_targets(source, named)))
        new = {b: label for b, label in labels.items() if label and not source.has_label(label)}
        add = partial(github.issues.add_labels, source.number, list(new.values()))
        if new and not self._config.dry_run and (refusal := attempt(add)):
            problems.append(f"{refusal} {_later(list(new))}")
        return problems

    def _request(self, wishes: Sequence[BackportCommand]) -> BackportError | None:
        """Returns why nothing was asked for, if so."""
        source, config = self._source, self._config
        original = source_of(source, config.templates)
        if source.state == "closed" and original:
            fix = f"Reopen it, or comment {code(f'/backport {source.base}')} on #{original}."
            return BackportError(f"This is a closed backport of #{original}.", fix)
        if refusal := why_not(source, config.targets):
            return refusal
        configured = listed(config.targets.branches, Via.SETTING, self._event.author)
        said = list(configured)
        for wish in wishes:
            each = replace(self._said, with_prerequisites=wish.with_prerequisites)
            # A workflow may have worked `release/1.4` out from `/backport 1.4`.
            names = (
                n
                for n in wish.branches
                if n in self._heads or not any(n in s.branch for s in configured)
            )
            said += (replace(each, branch=name) for name in names)
            if not wish.branches or config.like_korthout:
                said.append(replace(each, verb=Verb.AGAIN))
        branches = None if any(each.verb is Verb.AGAIN for each in said) else ()
        report = self._queue.visit(Visit(source, Purpose.ASKED, branches, tuple(said)))
        if report is None or report.outcomes:
            self._has_asked = True
            return None
        named = [name for wish in wishes for name in wish.branches]
        if original and not named:
            cause = f"This is a merged backport of #{original}, so there is nothing to refresh."
            return BackportError(cause, "To take it further, name a branch.")
        return no_targets(source, named)

    def _refresh(self, with_prerequisites: bool) -> bool:
        """`/backport` on one of our open backports, bare or with that backport's own target."""
        backport, github = self._source, self._github
        number = None if github.is_cross_repo else source_of(backport, self._config.templates)
        source = github.source.pulls.find(number) if number else None
        if source is None or source.state != "merged":
            return False
        said = replace(
            self._said,
            branch=backport.base,
            verb=Verb.REFRESH,
            with_prerequisites=with_prerequisites,
        )
        report, self._has_asked = (
            self._queue.visit(Visit(source, Purpose.FOLLOW_UP, (), (said,))),
            True,
        )
        for outcome in report.outcomes if report else ():
            if report and not outcome.refreshed:  # a refresh announces itself
                why = _why_not_refreshed(outcome) or headline(outcome, report.view)
                self._answer.append(
                    f"This was not refreshed. {why} The report is on #{source.number}."
                )
        return True

    def _take_verdicts(self, commands: Sequence[Command]) -> None:
        """The visit reads the comment for itself."""
        verdicts = (each for each in commands if isinstance(each, DoneCommand | SkipCommand))
        branches, _ = self._match([name for verdict in verdicts for name in verdict.branches])
        # An earlier command in this comment may have changed the labels.
        source = self._source.number if self._has_asked else self._source
        report = self._queue.visit(Visit(source, branches=tuple(branches))) if branches else None
        for standing in report.standings if report else ():
            if (done := standing.wish.unmet) and standing.state is not State.ARRIVED:
                named, branch = (
                    f"#{done.pull}" if done.pull else code(done.commit),
                    standing.facts.target.branch,
                )
                self._answer.append(
                    f"That does not count yet, as {named} was not found on {code(branch)}. "
                    f"Correct it, or comment only {code(f'/backport done {branch}')}."
                )


def _later(branches: Sequence[str]) -> str:
    return f"Comment {code('/backport ' + ' '.join(branches))} again after the merge."


def _why_not_refreshed(outcome: Outcome) -> str:
    standing = outcome.standing
    if outcome.error or not (standing and standing.opened and standing.is_outstanding):
        return ""
    ours = standing.ours
    if not ours or ours.has_left_our_head or (ours.stamp and ours.stamp.kind == "by-hand"):
        return "It holds a person's commits, and we never push over those."
    if outcome.state is State.CONFLICTED or isinstance(outcome.pick, Conflicted):
        return f"The change conflicts with {code(outcome.target.branch)}."
    if outcome.left_out:
        return " ".join([*outcome.left_out, "The change conflicts without that."])
    return f"It is up to date with {code(outcome.target.branch)}."
