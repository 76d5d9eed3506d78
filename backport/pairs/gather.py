"""The one gatherer: the facts of many pairs, for the Action, the audit and the terminal alike."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from backport.arrivals.leads import Question
from backport.arrivals.search import find_source_reverts
from backport.failures import attempt
from backport.git.repo import Repo, Workspace
from backport.github.client import Sides
from backport.model.commits import Finding, Landed
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.options import Config
from backport.model.pairs import Facts, Standing, Target, Visit
from backport.pairs.evidence import BranchEvidence
from backport.pairs.listings import Conversation, OneByOne, Reader
from backport.pairs.state import standing_of
from backport.pairs.wishes import Asked, Wishes
from backport.text.backport import branch_name


@dataclass(frozen=True)
class Carried:
    """A source, and the commits that it put on its base."""

    source: PullRequest
    landed: Landed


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
        self.wishes = Wishes(heads, self.conversation, github, config)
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

    def asked(self, visits: Sequence[Visit]) -> list[Asked]:
        get = self.github.source.pulls.get
        return self.wishes.of(
            [(get(v.source) if isinstance(v.source, int) else v.source, v) for v in visits]
        )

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
        found = self.wishes.with_times(self._with_reverts(found))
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
        by_base: dict[str, dict[PullRequest, Landed]] = defaultdict(dict)
        for source in (each for each in coming if each.number not in self._reverts):
            by_base[source.lands_on][source] = coming[source]
        for sources in by_base.values():
            questions = [Question(landed, source.number) for source, landed in sources.items()]
            tip = attempt(partial(self.tip_of_base, next(iter(sources))))
            if isinstance(tip, BackportError):
                doubt = f"Could not check whether this change has since been reverted. {tip.cause}"
                findings = [Finding(doubt=doubt)] * len(questions)
            else:
                findings = find_source_reverts(self.repo, questions, tip)
            self._reverts |= zip((source.number for source in sources), findings, strict=True)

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
