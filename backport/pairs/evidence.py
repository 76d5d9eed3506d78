"""What one branch, and the pull requests into it, have of any number of sources."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from backport.arrivals.leads import Question
from backport.arrivals.search import find_arrivals, find_in_heads
from backport.formats.lines import marker_lines
from backport.git.objects import blob_ids
from backport.git.repo import Repo
from backport.github.client import GitHub
from backport.model.commits import Copy, Evidence, Finding, Landed
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.pairs import Attempt, Backport, Facts, Link, State, Verb, Watch
from backport.pairs.heads import Heads, OpenHead, file_names, merged_files, read_open_heads
from backport.pairs.links import Links, PullIndex, is_into, vouched_by
from backport.pairs.listings import Listing
from backport.pairs.state import last_verdict
from backport.picking.merge import edits_of

MAX_HEADS = 50
# While any one of its files stays as it is, a conflict stays too.
_WATCHED_PATHS = 3
_TOO_MANY_HEADS = f"Only {MAX_HEADS} of the branch's pull requests were read for a copy."
_NOT_SEARCHED = Finding(doubt="The branch could not be searched for the change.")


def watch_conflict(paths: Iterable[str], tip: str, repo: Repo) -> Watch:
    """Lets a later run tell, with no pick, whether the conflict could have changed."""
    chosen = tuple(sorted(paths, key=lambda path: (len(path), path))[:_WATCHED_PATHS])
    return Watch(chosen, _digest(chosen, tip, repo))


def watch_change(landed: Landed, tip: str, repo: Repo) -> Watch:
    """The same for a pick that changed nothing, which rests on all of the change's files."""
    return Watch((), _digest((e.path for e in edits_of(repo.objects, landed.whole)), tip, repo))


def has_moved(watch: Watch, tip: str, repo: Repo) -> bool:
    return _digest(watch.paths, tip, repo) != watch.digest


def _digest(paths: Iterable[str], tip: str, repo: Repo) -> str:
    entries = (repo.objects.entry(repo.objects.tree(tip), path) for path in paths)
    text = " ".join(entry.id if entry else "-" for entry in entries)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@dataclass(eq=False)
class _Case:
    """One pair, while its evidence is collected."""

    facts: Facts
    links: Links
    pointed_to: list[Copy]
    finding: Finding = _NOT_SEARCHED
    in_heads: dict[PullRequest, Copy] = field(default_factory=dict)
    gaps: list[str] = field(default_factory=list)


class BranchEvidence:
    def __init__(self, branch: str, tip: str, listing: Listing, repo: Repo, github: GitHub) -> None:
        """`github` is the target's."""
        self._branch, self._tip, self._listing = branch, tip, listing
        self._repo, self._github = repo, github
        self._pulls = [pull for pull in listing.pulls if is_into(pull, branch)]
        self._by_number = {pull.number: pull for pull in listing.pulls}

    def about(
        self, pairs: Sequence[Facts], names: Mapping[PullRequest, Sequence[str]]
    ) -> list[Facts]:
        """`names` are those of each source's backport's branch. Git needs a pair's commits."""
        index = PullIndex(self._pulls, self._github.is_us_or_a_writer)
        cases = [
            _Case(
                each, index.links(each.source, each.landed, names[each.source]), self._named(each)
            )
            for each in pairs
        ]
        readable = {case: case.facts.landed for case in cases if case.facts.landed}
        self._find(readable)
        # Heads need a download, so they are read only for what is still unsettled.
        unsettled = {case: landed for case, landed in readable.items() if not case.finding.arrived}
        self._read_other_heads(unsettled)
        self._find({case: landed for case, landed in unsettled.items() if case.in_heads})
        opened = self._read_open_backports(unsettled)
        return [self._facts(case, opened, names[case.facts.source][0]) for case in cases]

    def _named(self, facts: Facts) -> list[Copy]:
        """The commit that a writer's `done` names. Whether the branch has it is checked later."""
        done, commit = last_verdict(facts.statements), None
        if done is None or done.verb is not Verb.DONE:
            return []
        if done.pull:
            pull = self._by_number.get(done.pull) or self._github.pulls.find(done.pull)
            commit = pull.merge_commit if pull else None
        elif done.commit and (found := self._github.commit(done.commit)):
            commit = found.id
        return [Copy(commit, Evidence.WRITER, True, done.pull)] if commit else []

    def _find(self, cases: Mapping[_Case, Landed]) -> None:
        questions = [
            Question(
                landed, c.facts.source.number, [*vouched_by(c.links, c.in_heads), *c.pointed_to]
            )
            for c, landed in cases.items()
        ]
        findings = find_arrivals(self._repo, questions, self._tip, self._listing.since)
        for case, finding in zip(cases, findings, strict=True):
            case.finding = finding

    def _read_other_heads(self, cases: Mapping[_Case, Landed]) -> None:
        """Looks for copies in the pull requests whose words do not settle what they carry."""
        try:
            candidates = self._candidates(cases)
            heads = Heads(self._repo, self._tip, set().union(*candidates.values()))
            by_sign = heads.by_sign(heads.commits)
            asked: dict[PullRequest, dict[_Case, Question]] = defaultdict(dict)
            for case, landed in cases.items():
                number = case.facts.source.number
                signs = heads.signs_of(landed, number) if candidates[case] else ()
                likely = {pull for sign in signs for pull in by_sign.get(sign, ())}
                pulls = [pull for pull in candidates[case] if pull in likely or pull in case.links]
                for pull in pulls[:MAX_HEADS]:
                    asked[pull][case] = Question(landed, number)
                case.gaps += [_TOO_MANY_HEADS] if len(pulls) > MAX_HEADS else []
            self._look_in(asked)
        except BackportError as error:
            for case in cases:
                case.gaps.append(
                    f"The branch's pull requests could not be read for a copy. {error.cause}"
                )

    def _candidates(self, cases: Mapping[_Case, Landed]) -> dict[_Case, list[PullRequest]]:
        by_hand = [pull for pull in self._pulls if not pull.stamp]
        earliest = min((case.facts.source.closed_at for case in cases), default="9999")
        merged = [p for p in by_hand if p.merge_commit and p.closed_at >= earliest]
        files = merged_files(self._repo, merged)

        def worth_reading(case: _Case, landed: Landed) -> list[PullRequest]:
            source, row = case.facts.source, case.facts.row
            own = file_names(edits_of(self._repo.objects, landed.whole)) if merged else frozenset()
            unlinked = [
                pull
                for pull in by_hand
                if pull not in case.links and pull.updated_at >= source.created_at
                if pull.state == "open"
                or (pull.state == "closed" and row and pull.number == row.pull)
                or (pull.closed_at >= source.closed_at and own & files.get(pull, frozenset()))
            ]
            claimed = (pull for pull, link in case.links.items() if link is Link.CLAIMED)
            return [*(pull for pull in claimed if pull.state != "closed"), *unlinked]

        return {case: worth_reading(case, landed) for case, landed in cases.items()}

    def _look_in(self, asked: Mapping[PullRequest, Mapping[_Case, Question]]) -> None:
        by_head: dict[str, dict[_Case, Question]] = defaultdict(dict)
        for pull, questions in asked.items():
            by_head[pull.head_sha] |= questions
        listed = {head: list(questions.values()) for head, questions in by_head.items()}
        found = find_in_heads(self._repo, listed, self._tip) if listed else {}
        for pull, questions in asked.items():
            copies = dict(zip(by_head[pull.head_sha], found[pull.head_sha], strict=True))
            for case in questions:
                if copy := copies[case]:
                    case.in_heads |= {pull: copy} if pull.state == "merged" else {}
                    case.links[pull] = Link.BY_COMMITS if copy.certain else Link.CLAIMED

    def _read_open_backports(self, cases: Mapping[_Case, Landed]) -> dict[PullRequest, OpenHead]:
        pulls = {pull for case in cases for pull in case.links if pull.state == "open"}
        found = read_open_heads(pulls, self._branch, self._tip, self._repo)
        for case, landed in cases.items():
            own = file_names(edits_of(self._repo.objects, landed.whole)) if found else frozenset()
            for pull, link in list(case.links.items()):
                # Words alone do not make an open backport: it must at least edit the same files.
                is_doubtful = link is Link.CLAIMED or (
                    link is Link.CARRIED and pull.has_left_our_head
                )
                if is_doubtful and pull in found and own.isdisjoint(found[pull].files):
                    del case.links[pull]
        return found

    def _facts(self, case: _Case, opened: Mapping[PullRequest, OpenHead], name: str) -> Facts:
        facts, finding = case.facts, case.finding
        gaps = (*self._listing.gaps, *case.gaps, *filter(None, [finding.doubt]))
        taking = (p for p in self._listing.pulls if p.state == "open" and p.head == name)
        return replace(
            facts,
            tip=self._tip,
            finding=finding,
            backports=tuple(
                self._backport(pull, link, facts, opened.get(pull))
                for pull, link in case.links.items()
            ),
            remembered=self._remembered(facts),
            name_is_taken=any(p.stamp and not p.from_fork and p not in case.links for p in taking),
            newest_pull=max(self._by_number, default=0),
            gaps=facts.gaps + (() if finding.arrived else gaps),
        )

    def _backport(
        self, pull: PullRequest, link: Link, facts: Facts, head: OpenHead | None
    ) -> Backport:
        is_trusted = (
            pull.state == "merged"
            or not pull.from_fork
            or pull.author == facts.source.author
            or self._github.is_us_or_a_writer(pull.author)
        )
        opened_with_markers = pull.stamp is not None and pull.stamp.kind == "conflicts"
        if head is None or facts.landed is None:
            has_markers = (
                pull.state == "open" and opened_with_markers and not pull.has_left_our_head
            )
            return Backport(pull, link, is_trusted, has_markers=has_markers)
        has_markers = opened_with_markers if head.markers is None else bool(head.markers)
        if head.markers:  # the change itself may have such lines
            objects, edits = self._repo.objects, edits_of(self._repo.objects, facts.landed.whole)
            self._repo.need_blobs(blob_ids(edit.new for edit in edits))
            has_markers = bool(head.markers - marker_lines(objects.content(e.new) for e in edits))
        return Backport(pull, link, is_trusted, head.is_pushed_to, has_markers, head.clashes_in)

    def _remembered(self, facts: Facts) -> Attempt | None:
        """What the last pick found. It holds for as long as the branch's side of it does."""
        row, repo = facts.row, self._repo
        if row is None or row.status is None or facts.landed is None:
            return None
        if row.status is State.ARRIVED:
            holds = row.watch == watch_change(facts.landed, self._tip, repo) if row.watch else False
            return Attempt(State.ARRIVED) if holds else None
        if row.is_queued:
            return Attempt(State.OPEN, is_queued=True, retry="due")
        if row.status is State.WAITING:
            awaited = self._by_number.get(row.awaits or 0) or self._github.pulls.find(
                row.awaits or 0
            )
            if awaited and awaited.state == "open":
                return Attempt(State.WAITING, awaited.number)
            return Attempt(State.MISSING, retry="due")
        if row.status is not State.STALE and (not row.failed or row.pull):
            return None
        if row.watch is None:
            return Attempt(row.status, retry="doubtful")
        return Attempt(row.status, retry="due" if has_moved(row.watch, self._tip, repo) else "no")
