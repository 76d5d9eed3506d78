"""The one gatherer: the facts of many pairs, for the Action, the audit and the terminal alike."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, cached_property, partial

from backport.arrivals.finding import find_source_reverts
from backport.arrivals.leads import Question
from backport.config.labels import is_state, readings
from backport.config.target_globs import is_a_backports_branch
from backport.git.repository import Repo
from backport.git.workspace import Workspace
from backport.github.sides import Sides
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.model.evidence import Finding
from backport.model.options import Config
from backport.model.pairs import Facts, Link, Purpose, Standing, Statement, Target, Verb, Via, Visit
from backport.model.pulls import LabelEvent, PullRequest, is_bot
from backport.pairs import statements
from backport.pairs.containment import attempt
from backport.pairs.evidence import BranchEvidence
from backport.pairs.listings import Conversation, OneByOne, Reader
from backport.pairs.state import api_time, last_ending, last_verdict, standing_of
from backport.pairs.targets import (
    acts_on,
    branches_named,
    is_a_slip,
    match_targets,
    names_no_branch,
    why_unmatched,
)
from backport.text.backport_body import branch_name
from backport.text.quoting import code

_LISTS = (Via.SETTING, Via.DIRECT)


@dataclass(frozen=True)
class Carried:
    """A source, and the commits that it put on its base."""

    source: PullRequest
    landed: Landed


@dataclass(frozen=True)
class Asked:
    """What has been said about one source, before any branch is looked at."""

    source: PullRequest
    pairs: tuple[Facts, ...]  # those that the visit covers
    wanted: frozenset[str]  # every branch that is asked for or ruled on, covered or not
    notices: tuple[BackportError, ...] = ()  # on labels that only looked like requests


@dataclass(frozen=True)
class Clients:
    """For the functions that do input and output, and never for a pure one."""

    workspace: Workspace
    github: Sides
    config: Config

    def heads(self) -> dict[str, str]:
        """The target repository's branches."""
        return self.workspace.heads(self.github.target.repo)

    def gatherer(
        self, heads: Mapping[str, str] | None = None, reader: Reader | None = None
    ) -> "Gatherer":
        workspace, heads = self.workspace, self.heads() if heads is None else heads
        return Gatherer(
            heads, workspace.source.heads, workspace.repo, self.github, self.config, reader
        )


class Gatherer:
    """It holds for one listing of the branches, and asks nothing twice."""

    def __init__(
        self,
        heads: Mapping[str, str],
        source_heads: Callable[[], Mapping[str, str]],
        repo: Repo,
        github: Sides,
        config: Config,
        reader: Reader | None = None,
    ) -> None:
        """`heads` are the target's branches. `source_heads` matters for another repository."""
        self.heads, self.repo, self.github, self.config = heads, repo, github, config
        self._source_heads = cache(source_heads)
        self._reader = reader or OneByOne(heads, repo, github, config.picking)
        self._conversations: dict[int, Conversation] = {}
        self._histories: dict[int, list[LabelEvent]] = {}
        self._landed: dict[int, Landed] = {}
        self._reverts: dict[int, Finding] = {}

    def about(self, source: PullRequest, branch: str, *, with_git: bool = True) -> Standing:
        """One pair that nobody is asking for just now. Without git, only GitHub's word counts."""
        if failure := self.conversation(source).failure:
            raise failure
        (asked,) = self.asked([Visit(source, branches=(branch,))])
        target = Target(self.github.target_name, branch)
        (facts,) = self.facts(asked.pairs or [Facts(source, target)], with_git=with_git)
        if facts.failure:
            raise facts.failure
        return standing_of(facts)

    def conversation(self, source: PullRequest) -> Conversation:
        if source.number not in self._conversations:
            self._conversations[source.number] = self._reader.conversation(source)
        return self._conversations[source.number]

    def carried(self, source: PullRequest, tips: Sequence[str] = ()) -> Carried:
        if source.number not in self._landed:
            self._landed[source.number] = self._reader.landed(source, tips)
        return Carried(source, self._landed[source.number])

    def branch_name(self, source: PullRequest, branch: str) -> str:
        return branch_name(self.config.templates, source, branch, self.github.server.web)

    # What was said

    def asked(self, visits: Sequence[Visit]) -> list[Asked]:
        """Label history and permissions cost requests, so they are read only where they matter."""
        pulls = self.github.source.pulls
        sources = [pulls.get(v.source) if isinstance(v.source, int) else v.source for v in visits]
        said = [attempt(partial(self._said, *each)) for each in zip(sources, visits, strict=True)]
        self._read_histories(
            source
            for source, visit, own in zip(sources, visits, said, strict=True)
            if not isinstance(own, BackportError) and self._needs_history(source, visit, own)
        )
        return [self._asked(*each) for each in zip(sources, visits, said, strict=True)]

    def _without_comments(self, source: PullRequest, visit: Visit) -> list[Statement]:
        options = self.config.targets
        if not acts_on(source.lands_on, options):
            return []
        now = [s for s in visit.said_now if not s.label or source.has_label(s.label)]
        rows = [
            row
            for row in self.conversation(source).rows.values()
            if row.target.repo.casefold() == self.github.target_name.casefold()
            if not is_a_backports_branch(
                row.target.branch, self.heads, self.config.templates.branch
            )
        ]
        return [
            *statements.by_labels(source, options),
            # Someone who lists branches in this event stands in for the setting.
            *(
                ()
                if any(s.via in _LISTS for s in now)
                else statements.by_setting(source, self.config)
            ),
            *statements.by_veto(source, options),
            *statements.by_rows(source, rows, options),
            *(replace(each, is_new=True) for each in now),
        ]

    def _said(self, source: PullRequest, visit: Visit) -> list[Statement]:
        said, conversation = self._without_comments(source, visit), self.conversation(source)
        if acts_on(source.lands_on, self.config.targets):
            said += statements.by_commands(
                *(source, conversation.comments, conversation.rows.values()),
                *(self.heads, self.github.target_name, self.github.source.can_write),
            )
        if self.github.source.guesses_writers:
            return statements.without_untaken_verdicts(said, conversation.rows.values())
        return said

    def _is_weighed(self, visit: Visit) -> bool:
        """Whether it matters that a writer asked: for auto-merge, or for the user's model."""
        return visit.purpose.publishes and bool(self.config.finish.auto_merge or self.config.model)

    def _needs_history(self, source: PullRequest, visit: Visit, said: list[Statement]) -> bool:
        new = {each.label for each in said if each.is_new}
        has_old_label = any(each.label not in new for each in said if each.via is Via.LABEL)
        is_weighed = self._is_weighed(visit) and has_old_label
        return is_weighed or statements.needs_label_history(source, said, self.config)

    def _read_histories(self, sources: Iterable[PullRequest]) -> None:
        unread = list(dict.fromkeys(each for each in sources if each.number not in self._histories))
        found = attempt(partial(self.github.source.issues.label_histories, unread))
        # After a failure each is asked for alone, so that the error belongs to its source.
        self._histories |= {} if isinstance(found, BackportError) else found

    def _history(self, source: PullRequest) -> list[LabelEvent]:
        if source.number not in self._histories:
            self._histories[source.number] = self.github.source.issues.label_events(source.number)
        return self._histories[source.number]

    def _weighed(self, source: PullRequest, visit: Visit, said: list[Statement]) -> list[Statement]:
        """With who stands behind each, where that matters."""
        if self._needs_history(source, visit, said):
            said = statements.with_label_history(said, self._history(source), self.config.targets)
        said = statements.without_our_own(source, said, self.config)
        is_weighed = self._is_weighed(visit)
        ruled_at = min(
            (s.time for s in said if s.verb in (Verb.DONE, Verb.SKIP) and s.time), default=None
        )
        return [
            replace(each, by_writer=self._is_a_writers(source, each))
            if not each.by_writer
            and each.verb in (Verb.BACKPORT, Verb.AGAIN)
            and (is_weighed or (ruled_at and each.label and each.time > ruled_at))
            else each
            for each in said
        ]

    def _is_a_writers(self, source: PullRequest, said: Statement) -> bool:
        """Triage users and bots can add labels, so a label alone does not show permission."""
        github, who = self.github.source, said.by
        if not who and said.via is Via.MILESTONE:
            who = github.issues.milestone_setter(source.number) or ""
        if not who:
            return said.via in (Via.SETTING, Via.DIRECT)
        is_default = said.label.casefold() in map(str.casefold, self.config.chores.default_labels)
        if is_default and not is_bot(who) and github.issues.is_us(who):
            return False  # we added it, under a personal token
        return github.can_write(who)

    def _asked(
        self, source: PullRequest, visit: Visit, said: list[Statement] | BackportError
    ) -> Asked:
        if not isinstance(said, BackportError):
            said = attempt(partial(self._weighed, source, visit, said))
        failure = said if isinstance(said, BackportError) else None
        if isinstance(said, BackportError):
            said = self._without_comments(source, visit)
        repo, conversation = self.github.target_name, self.conversation(source)
        match = partial(
            match_targets,
            source=source,
            repo=repo,
            branches=self.heads,
            templates=self.config.templates,
        )
        matched = match(each for each in said if each.branch)
        by_branch = matched.by_branch
        if self.config.targets.and_newer:
            newer = match(Statement(name, Via.SETTING) for name in self.supported).by_branch
            by_branch = statements.with_newer_branches(by_branch, newer)
        covered = [
            branch
            for branch, own in by_branch.items()
            if visit.branches is None or any(each.is_new for each in own)
        ]
        covered += match(Statement(name, Via.DIRECT) for name in visit.branches or ()).by_branch
        unread = conversation.failure
        gaps = (f"The comments could not be read. {unread.cause}",) if unread else ()

        def facts(target: Target, own: Iterable[Statement], failure: BackportError | None) -> Facts:
            of_all = [each for each in said if not each.branch]
            own = (*own, *of_all, *self._unless_supported(target))
            row = conversation.rows.get(target.key)
            return Facts(source, target, own, visit.purpose, row, gaps=gaps, failure=failure)

        pairs = [
            facts(Target(repo, b), by_branch.get(b, ()), failure) for b in dict.fromkeys(covered)
        ]
        unknown, notices = self._unknown(source, visit, matched.unmatched)
        pairs += (
            facts(Target(repo, name, False), [s], error) for name, (s, error) in unknown.items()
        )
        wanted = {b for b, own in by_branch.items() if any(s.verb is not Verb.AGAIN for s in own)}
        return Asked(source, tuple(pairs), frozenset(wanted), tuple(notices))

    @cached_property
    def supported(self) -> tuple[str, ...]:
        names, templates = self.config.targets.supported, self.config.templates
        return tuple(branches_named(names, self.github.target_name, self.heads, templates)[0])

    def _unless_supported(self, target: Target) -> list[Statement]:
        is_refused = self.config.targets.supported and target.branch not in self.supported
        return [Statement("", Via.SETTING, Verb.SKIP)] if is_refused and target.exists else []

    def _unknown(
        self, source: PullRequest, visit: Visit, unmatched: Iterable[Statement]
    ) -> tuple[dict[str, tuple[Statement, BackportError]], list[BackportError]]:
        """The names that are no branch. They are reported when they are given, and not again."""
        unknown, notices = {}, []
        is_fresh = visit.purpose is Purpose.ASKED or source.state == "open"
        for each in unmatched if is_fresh else ():
            is_standing = each.via not in (Via.COMMAND, Via.REMEMBERED) and visit.branches is None
            if each.verb is not Verb.BACKPORT or not (each.is_new or is_standing):
                continue
            error, label = (
                why_unmatched(each, self.github.target_name, self.heads),
                code(each.label),
            )
            is_guess = (
                each.spelling == "guessed" and not is_state(each) and source.state == "merged"
            )
            if error is None and is_guess:
                notices.append(names_no_branch(each, source))
            elif is_guess and self.config.targets.branches and not is_a_slip(each, self.heads):
                cause = f"The label {label} names no branch, so `target_branches` stands for it."
                notices.append(BackportError(cause))
            elif error:
                unknown[readings(each)[0]] = each, error
        return unknown, notices

    # What exists

    def facts(self, pairs: Sequence[Facts], *, with_git: bool = True) -> list[Facts]:
        """Completes the pairs. One that cannot be looked at comes back with its failure."""
        readable = [each for each in pairs if not each.failure]
        by_branch: dict[str, list[Facts]] = defaultdict(list)
        for each in self._with_commits(readable) if with_git else readable:
            by_branch[each.target.branch].append(each)
        found: list[Facts] = []
        for branch, own in by_branch.items():
            seen = attempt(partial(self._on_branch, branch, own))
            found += (
                [replace(f, failure=seen) for f in own] if isinstance(seen, BackportError) else seen
            )
        found = self._with_times(self._with_reverts(found))
        by_pair = {(each.source.number, each.target): each for each in found}
        return [by_pair.get((each.source.number, each.target), each) for each in pairs]

    def _with_commits(self, pairs: Sequence[Facts]) -> list[Facts]:
        """Without them, a backport that exists can still be reported."""
        tips: dict[PullRequest, list[str]] = defaultdict(list)
        for each in pairs:
            self._landed |= {each.source.number: each.landed} if each.landed else {}
            tips[each.source].append(self.heads[each.target.branch])
        # Its base comes with the same fetch, as that may have reverted it.
        for source, own in () if self.github.is_cross_repo else tips.items():
            own += [self.heads[source.lands_on]] if source.lands_on in self.heads else []
        carried = {source: attempt(partial(self.carried, source, tips[source])) for source in tips}
        return [
            replace(each, failure=found)
            if isinstance(found := carried[each.source], BackportError)
            else replace(each, landed=found.landed)
            for each in pairs
        ]

    def _on_branch(self, branch: str, pairs: Sequence[Facts]) -> list[Facts]:
        names: dict[PullRequest, Sequence[str]] = {
            each.source: [self.branch_name(each.source, branch)]
            + ([each.row.branch] if each.row and each.row.branch else [])
            for each in pairs
        }
        listing = self._reader.pulls_into(branch, names)
        evidence = BranchEvidence(
            branch, self.heads[branch], listing, self.repo, self.github.target
        )
        return evidence.about(pairs, names)

    def _with_reverts(self, pairs: Sequence[Facts]) -> list[Facts]:
        """Whether the source's own base has taken the change back, where it is still to come."""
        coming = {
            each.source: each.landed
            for each in pairs
            if each.landed and each.tip and each.source.merge_commit and not each.finding.arrived
        }
        by_tip: dict[str, dict[int, Question]] = defaultdict(dict)
        for source, landed in coming.items():
            if source.number not in self._reverts:
                tip = attempt(partial(self.tip_of_base, source))
                if isinstance(tip, BackportError):
                    doubt = (
                        f"Could not check whether this change has since been reverted. {tip.cause}"
                    )
                    self._reverts[source.number] = Finding(doubt=doubt)
                else:
                    by_tip[tip][source.number] = Question(landed, source.number)
        for tip, questions in by_tip.items():
            findings = find_source_reverts(self.repo, list(questions.values()), tip)
            self._reverts |= zip(questions, findings, strict=True)

        def with_revert(facts: Facts) -> Facts:
            if facts.source not in coming or facts.finding.arrived:
                return facts
            found = self._reverts[facts.source.number]
            return replace(
                facts,
                source_reverted_by=found.reverted_by,
                has_left_its_base=self._reader.has_left_its_base(facts.source),
                gaps=(*facts.gaps, *filter(None, [found.doubt])),
            )

        return list(map(with_revert, pairs))

    def tip_of_base(self, source: PullRequest) -> str:
        """A base may have been deleted, or renamed as when `master` becomes `main`."""
        bases = self._source_heads() if self.github.is_cross_repo else self.heads
        return (
            bases.get(source.lands_on)
            or bases.get(source.repo.default_branch)
            or str(source.merge_commit)
        )

    def _with_times(self, pairs: Sequence[Facts]) -> list[Facts]:
        """A request overrides a closing or a revert only if it came later."""

        def lacks_times(facts: Facts) -> bool:
            requests = (s for s in facts.statements if s.verb is Verb.BACKPORT)
            return last_ending(facts) is not None and any(s.label and not s.time for s in requests)

        def with_times(facts: Facts) -> Facts:
            said = facts.statements
            if lacks_times(facts):
                history = attempt(partial(self._history, facts.source))
                if isinstance(history, BackportError):
                    return replace(facts, failure=history)
                said = tuple(statements.with_label_history(said, history, self.config.targets))
            dated = (_dated(each, facts) for each in said)
            return replace(facts, statements=(*dated, *_said_by_opening(facts)))

        self._read_histories(each.source for each in pairs if lacks_times(each))
        return list(map(with_times, pairs))


def _dated(said: Statement, facts: Facts) -> Statement:
    """GitHub dates no dispatch, and our clock may differ, so it follows all that we have seen."""
    if not said.time and said.via is Via.REMEMBERED and said.verb is Verb.BACKPORT:
        # An earlier release kept no time, so the backport that it opened must tell.
        opened = (
            b.pull.created_at
            for b in facts.backports
            if facts.row and b.pull.number == facts.row.pull
        )
        return replace(said, time=next(opened, "") if facts.row and facts.row.is_open else "")
    if said.time or not (said.via is Via.DIRECT and said.is_new):
        return said
    ending, verdict = last_ending(facts), last_verdict(facts.statements)
    latest = max(
        facts.source.closed_at, ending.time if ending else "", verdict.time if verdict else ""
    )
    return replace(
        said, time=api_time(datetime.fromisoformat(latest).timestamp() + 1) if latest else ""
    )


def _said_by_opening(facts: Facts) -> Iterable[Statement]:
    """A writer who opens a backport from the terminal has overruled an earlier `done` or `skip`."""
    for each in facts.backports:
        pull, is_marked = each.pull, each.link in (Link.MARKED, Link.CARRIED)
        if is_marked and pull.state == "open" and pull.stamp and pull.stamp.kind == "by-hand":
            yield Statement(facts.target.branch, Via.DIRECT, Verb.EARLY, time=pull.created_at)
