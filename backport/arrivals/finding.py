"""Asks about one change, fetching no more of the target than the answer needs."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from backport.arrivals.branch import Branch, authored_at
from backport.arrivals.file_contents import Contents
from backport.arrivals.judging import changes_nothing, judge
from backport.arrivals.leads import Question
from backport.git.repository import Repo
from backport.model.commits import Landed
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
    with suppress(BackportError):
        repo.fetch_since(repo.target, tips, _written_at(repo, landed), _base(landed), MAX_DEPTH)


def find_arrival(
    repo: Repo, landed: Landed, tip: str, *, pull: int | None, vouched: Sequence[Copy] = ()
) -> Finding:
    """Whether the branch at `tip` has the change. A failure comes back as the finding's doubt."""
    try:
        finding = _in_history(repo, Question(landed, pull, vouched), tip)
    except BackportError as error:
        finding = Finding(doubt=f"Could not check whether the change is there. {error.cause}")
    with suppress(BackportError):  # the pick itself will meet the same failure, and report it
        if not finding.arrived and _pick_changes_nothing(repo, landed, tip):
            return changes_nothing(finding, tip)
    return finding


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


def _in_history(repo: Repo, question: Question, tip: str) -> Finding:
    landed, objects = question.landed, repo.objects
    since, exclude = _written_at(repo, landed), _base(landed)
    complete = repo.fetch_since(repo.target, [tip], since, exclude, MAX_DEPTH)
    if vouched := [copy.commit for copy in question.vouched]:
        repo.target.fetch_commits(objects.missing(vouched), 1)
        known = set(vouched) - objects.missing(vouched)
        since = min([since, *(objects.commit(oid).time for oid in known)])
        complete = repo.fetch_since(repo.target, [tip], since, exclude, MAX_DEPTH)
    if not repo.downloads:
        since -= _EARLIER_SECONDS
    if objects.commit(tip).time < since:
        return Finding()
    branch = Branch(repo, tip, exclude, since)
    # On a fresh merge, this spares a download of files that could not change the answer.
    compare = not repo.downloads or bool(branch.reverts) or not _plainly_lacks(branch, landed)
    (finding,) = judge(branch, [question], read_tip=len(landed.changes) > 1, compare=compare)
    if complete or finding.arrived:
        return finding
    if repo.downloads:
        doubt = f"Only the branch's last {MAX_DEPTH:,} commits were searched for this change."
    else:
        doubt = "This clone is shallow, so the branch's older commits were not searched."
    return replace(finding, doubt=doubt)


def _plainly_lacks(branch: Branch, landed: Landed) -> bool:
    """Whether the tip's files read as the source's did before the change."""
    contents, trees = Contents(branch.repo), trees_of(branch.repo.objects, landed.whole)
    contents.fetch([trees], [], branch.tree)
    contents.read([trees])
    patch = contents.patch(trees)
    return contents.all_read_as_before(patch, patch.edits, branch.tree)


def _pick_changes_nothing(repo: Repo, landed: Landed, tip: str) -> bool:
    tree, edits = repo.objects.tree(tip), edits_of(repo.objects, landed.whole)
    if not edits or any(e.old and repo.objects.entry(tree, e.path) == e.old for e in edits):
        return False
    prefetch(repo, [landed.whole], [tip])
    return merge_all(repo, [landed.whole], tree) == tree


def _base(landed: Landed) -> list[str]:
    """What the source's branch had before the change cannot be a copy of it."""
    return [landed.whole.base] if landed.whole.base else []


def _written_at(repo: Repo, landed: Landed) -> int:
    """No copy is older than the change's first commit, or than what that was picked from."""
    objects = repo.objects
    commits = [change.commit for change in (landed.whole, *landed.changes)]
    named = {oid for commit in commits for oid in claims_of_message(commit.message).picked}
    earlier = {oid for oid in named | landed.originals if len(oid) == len(commits[0].id)}
    commits += map(objects.commit, earlier - objects.missing(earlier))
    return min(map(authored_at, commits))
