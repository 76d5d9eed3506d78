"""Asks about changes, fetching no more of the target than the answer needs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace

from backport.arrivals.branch import Branch, authored_at
from backport.arrivals.file_contents import Contents
from backport.arrivals.judging import changes_nothing, judge
from backport.arrivals.leads import Question
from backport.git.repository import Repo
from backport.model.commits import Change, Landed
from backport.model.errors import BackportError
from backport.model.evidence import Copy, Finding
from backport.picking.merging import edits_of, merge_all, prefetch, trees_of
from backport.text.backport_claims import claims_of_message

MAX_DEPTH = 4096
_HEAD_DEPTHS = (64, 512)
# A squash gives a change a new date, so in a clone, where it costs no download, we look further.
_EARLIER_SECONDS = 90 * 24 * 3600


def fetch_recent(repo: Repo, landed: Landed, tips: Sequence[str]) -> None:
    """One fetch for several targets. If it fails, `find_arrival` tries again and says so."""
    exclude = _base([Question(landed)])
    with suppress(BackportError):
        repo.fetch_since(repo.target, tips, _written_at(repo, landed), exclude, MAX_DEPTH)


def find_arrival(
    repo: Repo, landed: Landed, tip: str, *, pull: int | None, vouched: Sequence[Copy] = ()
) -> Finding:
    return find_arrivals(repo, [Question(landed, pull, vouched)], tip)[0]


def find_arrivals(repo: Repo, questions: Sequence[Question], tip: str) -> list[Finding]:
    """Whether the branch at `tip` has each change. A failure comes back as a finding's doubt."""
    try:
        findings = _in_history(repo, questions, tip) if questions else []
    except BackportError as error:
        doubt = f"Could not check whether the change is there. {error.cause}"
        findings = [Finding(doubt=doubt)] * len(questions)
    unsettled = {
        index: question.landed.whole
        for index, (question, finding) in enumerate(zip(questions, findings, strict=True))
        if not finding.arrived
    }
    with suppress(BackportError):  # the pick itself will meet the same failure, and report it
        for index in _picks_that_change_nothing(repo, unsettled, tip):
            findings[index] = changes_nothing(findings[index], tip)
    return findings


def find_source_reverts(repo: Repo, questions: Sequence[Question], tip: str) -> list[Finding]:
    """Whether their own base, now at `tip`, has taken each change back, in words or by hand."""
    older = [question for question in questions if question.landed.whole.tip != tip]
    if not older:
        return [Finding()] * len(questions)
    at_home = copy(repo)
    at_home.target = repo.source
    since = min(change.commit.time for each in older for change in each.landed.changes)
    try:
        complete = repo.fetch_since(repo.source, [tip], since, _base(older), MAX_DEPTH)
        findings = judge(Branch(at_home, tip, _base(older), since), questions, read_tip=False)
    except BackportError as error:
        doubt = f"Could not check whether this change has since been reverted. {error.cause}"
        return [Finding(doubt=doubt)] * len(questions)
    doubt = "" if complete else "Its base's older commits were not searched for a revert."
    return [replace(each, copy=None, doubt="" if each.copy else doubt) for each in findings]


def copies_in_heads(
    repo: Repo, landed: Landed, tip: str, heads: Sequence[str], *, pull: int | None
) -> dict[str, Copy]:
    """Those of the pull requests' heads whose own commits, beyond `tip`, carry the change."""
    unsettled, found = list(dict.fromkeys(heads)), {}
    for depth in _HEAD_DEPTHS:
        if unsettled:
            repo.target.fetch_commits([tip, *unsettled], depth)
            unsettled = [head for head in unsettled if repo.history.between(tip, head) is None]
    for head in dict.fromkeys(heads):
        (finding,) = judge(Branch(repo, head, [tip]), [Question(landed, pull)], read_tip=False)
        if finding.copy:
            # Without the point where it forked, the copy may be an old commit of the target's.
            certain = finding.copy.certain and head not in unsettled
            found[head] = replace(finding.copy, certain=certain)
    return found


def _in_history(repo: Repo, questions: Sequence[Question], tip: str) -> list[Finding]:
    objects, exclude = repo.objects, _base(questions)
    since = min(_written_at(repo, question.landed) for question in questions)
    complete = repo.fetch_since(repo.target, [tip], since, exclude, MAX_DEPTH)
    if vouched := {each.commit for question in questions for each in question.vouched}:
        repo.target.fetch_commits(objects.missing(vouched), 1)
        known = vouched - objects.missing(vouched)
        since = min([since, *(objects.commit(oid).time for oid in known)])
        complete = repo.fetch_since(repo.target, [tip], since, exclude, MAX_DEPTH)
    if not repo.downloads:
        since -= _EARLIER_SECONDS
    if objects.commit(tip).time < since:
        return [Finding()] * len(questions)
    branch = Branch(repo, tip, exclude, since)
    # On a fresh merge, this spares a download of files that could not change the answer.
    is_fresh = repo.downloads and len(questions) == 1 and not branch.reverts
    compare = not (is_fresh and _plainly_lacks(branch, questions[0].landed))
    read_tip = any(len(question.landed.changes) > 1 for question in questions)
    findings = judge(branch, questions, read_tip=read_tip, compare=compare)
    if repo.downloads:
        doubt = f"Only the branch's last {MAX_DEPTH:,} commits were searched for this change."
    else:
        doubt = "This clone is shallow, so the branch's older commits were not searched."
    return [each if complete or each.arrived else replace(each, doubt=doubt) for each in findings]


def _plainly_lacks(branch: Branch, landed: Landed) -> bool:
    """Whether the tip's files read as the source's did before the change."""
    contents, trees = Contents(branch.repo), trees_of(branch.repo.objects, landed.whole)
    contents.fetch([trees], [], branch.tree)
    contents.read([trees])
    patch = contents.patch(trees)
    return contents.all_read_as_before(patch, patch.edits, branch.tree)


def _picks_that_change_nothing(repo: Repo, changes: Mapping[int, Change], tip: str) -> list[int]:
    objects, tree = repo.objects, repo.objects.tree(tip)
    possible = {
        index: change
        for index, change in changes.items()
        if (edits := edits_of(objects, change))
        and not any(edit.old and objects.entry(tree, edit.path) == edit.old for edit in edits)
    }
    prefetch(repo, list(possible.values()), [tip])
    return [index for index, change in possible.items() if merge_all(repo, [change], tree) == tree]


def _base(questions: Sequence[Question]) -> list[str]:
    """What the source's branch had before a change cannot be its copy, but may be another's."""
    bases = {question.landed.whole.base for question in questions}
    return [base for base in bases if base and len(bases) == 1]


def _written_at(repo: Repo, landed: Landed) -> int:
    """No copy is older than the change's first commit, or than what that was picked from."""
    objects = repo.objects
    commits = [change.commit for change in (landed.whole, *landed.changes)]
    named = {oid for commit in commits for oid in claims_of_message(commit.message).picked}
    earlier = {oid for oid in named | landed.originals if len(oid) == len(commits[0].id)}
    commits += map(objects.commit, earlier - objects.missing(earlier))
    return min(map(authored_at, commits))
