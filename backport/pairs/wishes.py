"""The gatherer's first half: what has been said about each source, and of which branches."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial

from backport.config.labels import is_a_backports_branch, is_state, readings
from backport.failures import attempt
from backport.formats.patterns import in_version_order
from backport.formats.quoting import code
from backport.github.client import Sides
from backport.model.errors import BackportError
from backport.model.github import LabelEvent, PullRequest, is_bot
from backport.model.options import Config
from backport.model.pairs import Facts, Link, Purpose, Row, Statement, Target, Verb, Via, Visit
from backport.pairs import statements, targets
from backport.pairs.links import is_backport
from backport.pairs.listings import Conversation
from backport.pairs.state import api_time, last_ending, last_verdict

_STANDING = (Via.LABEL, Via.MILESTONE, Via.SETTING)


@dataclass(frozen=True)
class Asked:
    """What has been said about one source, before any branch is looked at."""

    source: PullRequest
    pairs: tuple[Facts, ...]  # those that the visit covers
    wanted: frozenset[str]  # every branch that is asked for or ruled on, covered or not
    notices: tuple[BackportError, ...] = ()  # on labels that only looked like requests
    gone: frozenset[Target] = frozenset()  # deleted or renamed while its backport was open


class Wishes:
    """Label history and permissions cost requests, so they are read only where they matter."""

    def __init__(
        self,
        heads: Collection[str],
        conversation: Callable[[PullRequest], Conversation],
        github: Sides,
        config: Config,
    ) -> None:
        self._heads, self._conversation, self._config = heads, conversation, config
        self._github, self._repo = github.source, github.target_name
        self._histories: dict[int, list[LabelEvent]] = {}

    def of(self, visits: Sequence[tuple[PullRequest, Visit]]) -> list[Asked]:
        said = [attempt(partial(self._said, *each)) for each in visits]
        self._read_histories(
            source
            for (source, visit), own in zip(visits, said, strict=True)
            if isinstance(own, list) and self._needs_history(source, visit, own)
        )
        return [self._asked(*each, own) for each, own in zip(visits, said, strict=True)]

    def _rows(self, source: PullRequest) -> list[Row]:
        rows = self._conversation(source).rows.values()
        return [row for row in rows if row.target.repo.casefold() == self._repo.casefold()]

    def _without_commands(self, source: PullRequest, visit: Visit) -> list[Statement]:
        options, template = self._config.targets, self._config.templates.branch
        if not targets.acts_on(source.lands_on, options):
            return []
        now = [each for each in visit.said_now if statements.still_stands(each, source, options)]
        rows = [
            row
            for row in self._rows(source)
            if not is_a_backports_branch(row.target.branch, self._heads, template)
        ]
        # Someone who lists branches in this event stands in for the setting.
        has_list = any(each.via in (Via.SETTING, Via.DIRECT) for each in now)
        return [
            *statements.by_labels(source, options),
            *(() if has_list else statements.by_setting(source, self._config)),
            *statements.by_veto(source, options),
            *statements.by_rows(source, rows, options),
            *(replace(each, is_new=True) for each in now),
        ]

    def _said(self, source: PullRequest, visit: Visit) -> list[Statement]:
        said, talk = self._without_commands(source, visit), self._conversation(source)
        rows, can_write = talk.rows.values(), self._github.can_write
        if targets.acts_on(source.lands_on, self._config.targets):
            said += statements.by_commands(
                source, talk.comments, rows, self._heads, self._repo, can_write
            )
        return (
            statements.without_untaken_verdicts(said, rows)
            if self._github.guesses_writers
            else said
        )

    def _needs_a_writer(self, visit: Visit) -> bool:
        """Auto-merge and the user's model are only for what a writer asked for."""
        config = self._config
        return visit.purpose.publishes and bool(config.finish.auto_merge or config.model)

    def _needs_history(self, source: PullRequest, visit: Visit, said: list[Statement]) -> bool:
        new = {each.label for each in said if each.is_new}
        has_old_label = any(each.label not in new for each in said if each.via is Via.LABEL)
        is_weighed = has_old_label and self._needs_a_writer(visit)
        return is_weighed or statements.needs_label_history(source, said, self._config)

    def _read_histories(self, sources: Iterable[PullRequest]) -> None:
        unread = list(dict.fromkeys(each for each in sources if each.number not in self._histories))
        found = attempt(partial(self._github.issues.label_histories, unread))
        # After a failure each is asked for alone, so that the error belongs to its source.
        self._histories |= {} if isinstance(found, BackportError) else found

    def _with_history(self, source: PullRequest, said: Sequence[Statement]) -> list[Statement]:
        if source.number not in self._histories:
            self._histories[source.number] = self._github.issues.label_events(source.number)
        history = self._histories[source.number]
        return statements.with_label_history(said, history, self._config.targets)

    def _weighed(self, source: PullRequest, visit: Visit, said: list[Statement]) -> list[Statement]:
        """With who stands behind each, where that matters."""
        if self._needs_history(source, visit, said):
            said = self._with_history(source, said)
        verdicts = [each for each in said if each.verb in (Verb.DONE, Verb.SKIP) and each.time]

        def matters(each: Statement) -> bool:
            could_overrule = each.label and any(each.time > other.time for other in verdicts)
            is_unknown = each.verb in (Verb.BACKPORT, Verb.AGAIN) and not each.by_writer
            return is_unknown and bool(could_overrule or self._needs_a_writer(visit))

        return [
            replace(each, by_writer=self._is_a_writers(source, each)) if matters(each) else each
            for each in statements.without_our_own(source, said, self._config)
        ]

    def _is_a_writers(self, source: PullRequest, said: Statement) -> bool:
        """Triage users and bots can add labels, so a label alone does not show permission."""
        github, who = self._github, said.by
        if not who and said.via is Via.MILESTONE:
            who = github.issues.milestone_setter(source.number) or ""
        if not who:
            return said.via in (Via.SETTING, Via.DIRECT)
        is_default = said.label.casefold() in map(str.casefold, self._config.chores.default_labels)
        if is_default and not is_bot(who) and github.issues.is_us(who):
            return False  # we added it, under a personal token
        return github.can_write(who)

    def _asked(
        self, source: PullRequest, visit: Visit, said: list[Statement] | BackportError
    ) -> Asked:
        read = (
            attempt(partial(self._weighed, source, visit, said)) if isinstance(said, list) else said
        )
        failure = read if isinstance(read, BackportError) else None
        said = read if isinstance(read, list) else self._without_commands(source, visit)
        matched = self._match((each for each in said if each.branch), source)
        by_branch, talk = matched.by_branch, self._conversation(source)
        if self._config.targets.and_newer:
            by_branch = statements.with_newer_branches(by_branch, self._could_follow(source))
        covered = [branch for branch, own in by_branch.items() if _covers(visit, own)]
        covered += self._match(
            (Statement(b, Via.DIRECT) for b in visit.branches or ()), source
        ).by_branch
        gaps = (f"The comments could not be read. {talk.failure.cause}",) if talk.failure else ()

        def begun(target: Target, own: Iterable[Statement], failure: BackportError | None) -> Facts:
            own = [*own, *(each for each in said if not each.branch)]
            if self._config.targets.supported and target.branch not in self.supported:
                own += [Statement("", Via.SETTING, Verb.SKIP)] if target.exists else []
            row = talk.rows.get(target.key)
            return Facts(source, target, tuple(own), visit.purpose, row, gaps=gaps, failure=failure)

        pairs = {b: begun(Target(self._repo, b), by_branch.get(b, ()), failure) for b in covered}
        notices = []
        # A name that is no branch is reported when it is given, and not again.
        is_fresh = visit.purpose is Purpose.ASKED or source.state == "open"
        for each in matched.unmatched if is_fresh else ():
            if each.verb is Verb.BACKPORT and (
                each.is_new or (each.via in _STANDING and visit.branches is None)
            ):
                error, name = (
                    targets.why_unmatched(each, self._repo, self._heads),
                    readings(each)[0],
                )
                if notice := self._excuse(each, error, source):
                    notices.append(notice)
                elif error:
                    pairs[name] = begun(Target(self._repo, name, exists=False), [each], error)
        wanted = {b for b, own in by_branch.items() if any(s.verb is not Verb.AGAIN for s in own)}
        were_open = (row.target for row in self._rows(source) if row.is_open and self._heads)
        gone = frozenset(target for target in were_open if target.branch not in self._heads)
        return Asked(source, tuple(pairs.values()), frozenset(wanted), tuple(notices), gone)

    def _could_follow(self, source: PullRequest) -> list[str]:
        """Above a backport's own base, its original has been asked for, or ruled on."""
        supported = self._match(targets.listed(self.supported, Via.SETTING), source).by_branch
        if not is_backport(source, self._config.templates):
            return list(supported)
        return [b for b in supported if in_version_order(b) < in_version_order(source.lands_on)]

    def _match(self, said: Iterable[Statement], source: PullRequest) -> targets.Matched:
        return targets.match_targets(said, source, self._repo, self._heads, self._config.templates)

    @cached_property
    def supported(self) -> tuple[str, ...]:
        names, templates = self._config.targets.supported, self._config.templates
        return tuple(targets.branches_named(names, self._repo, self._heads, templates)[0])

    def _excuse(
        self, said: Statement, error: BackportError | None, source: PullRequest
    ) -> BackportError | None:
        """A notice for a label that only looks like ours, where that is no failure."""
        if said.spelling != "guessed" or is_state(said) or source.state != "merged":
            return None
        if error is None:
            return targets.names_no_branch(said, source)
        if self._config.targets.branches and not targets.is_a_slip(said, self._heads):
            cause = "names no branch, so `target_branches` stands for it."
            return BackportError(f"The label {code(said.label)} {cause}")
        return None

    def with_times(self, pairs: Sequence[Facts]) -> list[Facts]:
        """A request overrides a closing or a revert only if it is later, so those need times."""

        def lacks_times(facts: Facts) -> bool:
            requests = (each for each in facts.statements if each.verb is Verb.BACKPORT)
            return last_ending(facts) is not None and any(s.label and not s.time for s in requests)

        def dated(facts: Facts) -> Facts:
            read = partial(self._with_history, facts.source, facts.statements)
            said = attempt(read) if lacks_times(facts) else facts.statements
            if isinstance(said, BackportError):
                return replace(facts, failure=said)
            times = (replace(each, time=each.time or _time_of(each, facts)) for each in said)
            return replace(facts, statements=(*times, *_said_by_opening(facts)))

        self._read_histories(each.source for each in pairs if lacks_times(each))
        return list(map(dated, pairs))


def _covers(visit: Visit, said: Sequence[Statement]) -> bool:
    """A run's result is that of what it was asked, not of what others asked for earlier."""
    if any(each.is_new for each in said):
        return True
    is_everything = any(each.verb is Verb.AGAIN for each in visit.said_now)
    is_everything = is_everything or visit.purpose is not Purpose.ASKED
    return visit.branches is None and (is_everything or any(s.via in _STANDING for s in said))


def _time_of(said: Statement, facts: Facts) -> str:
    """For a request of which GitHub keeps no record."""
    if said.via is Via.DIRECT and said.is_new:
        # Our clock may differ from GitHub's, so it simply follows all that we have seen.
        earlier = (last_ending(facts), last_verdict(facts.statements))
        closings = (facts.source.closed_at, *(each.pull.closed_at for each in facts.backports))
        latest = max([*closings, *(each.time for each in earlier if each)])
        return latest and api_time(datetime.fromisoformat(latest).timestamp() + 1)
    row = facts.row
    if said.via is Via.REMEMBERED and row and row.is_from_first_release and row.is_open:
        # An earlier release kept no time, so the backport that it opened must tell.
        pulls = (each.pull for each in facts.backports)
        return next((pull.created_at for pull in pulls if pull.number == row.pull), "")
    return ""


def _said_by_opening(facts: Facts) -> Iterable[Statement]:
    """A writer who opens a backport from the terminal has overruled an earlier `done` or `skip`."""
    for each in facts.backports:
        pull, is_marked = each.pull, each.link in (Link.MARKED, Link.CARRIED)
        if is_marked and pull.state == "open" and pull.stamp and pull.stamp.kind == "by-hand":
            yield Statement(facts.target.branch, Via.DIRECT, Verb.EARLY, time=pull.created_at)
