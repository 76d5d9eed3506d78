"""What one branch has of many sources. It weighs the same evidence as the main job, in bulk."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from backport.arrivals.branch import Branch
from backport.arrivals.judging import judge
from backport.arrivals.leads import Question
from backport.arrivals.pull_evidence import IsTrusted, Link, arrival_of, vouched_by
from backport.audit.pull_heads import PullHeads
from backport.audit.pull_index import PullIndex
from backport.model.commits import Landed
from backport.model.evidence import Copy, Evidence, Finding
from backport.model.markers import read_stamp
from backport.model.pulls import PullRequest
from backport.model.states import Arrival, State, Verdict
from backport.text.report_comment import Section
from backport.text.revert_claims import id_names

Links = dict[PullRequest, Link]


@dataclass(frozen=True, eq=False)
class Wanted:
    """A source that was asked for on a branch, and what GitHub says of that."""

    source: PullRequest
    landed: Landed
    branch_names: tuple[str, ...]  # what our backport's branch is, or may have been, called
    verdict: Verdict | None
    section: Section | None  # its row in our report
    is_only_listed: bool  # the main job would not take its request up


@dataclass(frozen=True)
class Arrivals:
    found: Mapping[Wanted, Arrival]
    stale: set[PullRequest]  # the open backports that no longer merge


def arrivals_on(
    branch: Branch, wanted: Sequence[Wanted], index: PullIndex, is_trusted: IsTrusted
) -> Arrivals:
    links = {each: index.links(each.source, each.landed, each.branch_names) for each in wanted}
    findings = _findings(branch, links, {}, index)
    # Heads need a download, so they are read only for what messages and markers leave unsettled.
    unsettled = [each for each in wanted if not findings[each].arrived]
    heads = PullHeads(branch.repo, branch.tip, _worth_reading(unsettled, links, findings, index))
    in_heads: dict[Wanted, dict[str, Copy]] = {}
    for each in unsettled:
        naming = heads.naming(each.landed)
        links[each] = dict.fromkeys(naming, Link.BY_COMMITS) | {
            pull: link
            for pull, link in links[each].items()
            if link is not Link.CLAIMED
            or pull.state != "open"
            or heads.shares_files(pull, each.landed)
        }
        if merged := [pull.head_sha for pull in naming if pull.state == "merged"]:
            in_heads[each] = {head: Copy(head, Evidence.NAMED, True) for head in merged}
    findings |= _findings(branch, {each: links[each] for each in in_heads}, in_heads, index)
    found = {
        each: arrival_of(each.source, links[each], findings[each], each.verdict, is_trusted)
        for each in wanted
    }
    opened = [a.backport for a in found.values() if a.state is State.OPEN and a.backport]
    return Arrivals(found, heads.no_longer_merging(opened))


def _findings(
    branch: Branch,
    links: Mapping[Wanted, Links],
    in_heads: Mapping[Wanted, Mapping[str, Copy]],
    index: PullIndex,
) -> dict[Wanted, Finding]:
    questions = [
        Question(
            each.landed,
            each.source.number,
            [*vouched_by(links[each], in_heads.get(each, {})), *_pointed_to(each, branch, index)],
        )
        for each in links
    ]
    return dict(zip(links, judge(branch, questions) if questions else (), strict=True))


def _pointed_to(wanted: Wanted, branch: Branch, index: PullIndex) -> list[Copy]:
    """The commit that a writer's `done` names, if the branch has it."""
    verdict, commits = wanted.verdict, []
    if verdict and verdict.pull and (pull := index.by_number.get(verdict.pull)):
        commits = [pull.merge_commit] if pull.merge_commit else []
    elif verdict and verdict.commit:
        near = (at for name in id_names([verdict.commit]) for at in branch.by_name.get(name, ()))
        ids = (branch.commits[position].id for position in near)
        commits = [oid for oid in ids if oid.startswith(verdict.commit)]
    number = verdict.pull if verdict else None
    return [Copy(commit, Evidence.WRITER, True, number) for commit in commits]


def _worth_reading(
    unsettled: Sequence[Wanted],
    links: Mapping[Wanted, Links],
    findings: Mapping[Wanted, Finding],
    index: PullIndex,
) -> list[PullRequest]:
    """The open backports, and the pull requests whose words do not say what they carry."""
    if not unsettled:
        return []
    known = {
        finding.copy.commit for finding in findings.values() if finding.copy if finding.arrived
    }
    earliest = min(each.source.closed_at for each in unsettled)
    linked = [
        pull
        for each in unsettled
        for pull, link in links[each].items()
        if pull.state == "open"
        or (pull.state == "merged" and link is Link.CLAIMED and read_stamp(pull.body))
    ]
    return linked + [
        pull
        for pull in index.unmarked
        if pull.state == "open"
        or (
            pull.state == "merged" and pull.closed_at >= earliest and pull.merge_commit not in known
        )
    ]
