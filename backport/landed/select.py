"""Works out which commits a pull request, or a lone commit, landed. It refuses to guess.

GitHub names one commit and does not say how the pull request was merged. So we take the pull
request's own commits, the `Topic`, and look on the base branch for what they became. What cannot be
proved is refused.
"""

from collections.abc import Sequence
from dataclasses import replace

from backport.formats.claims import ADVISORY_MERGE
from backport.git.repo import Repo
from backport.landed import proof
from backport.landed import topic as topics
from backport.landed.topic import MergedPull, Topic
from backport.landed.topic import PullLookups as PullLookups
from backport.model.commits import Change, Commit, Landed
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.options import PickOptions
from backport.picking.merge import edits_of, merge_all, prefetch, trees_of
from backport.picking.message import with_co_authors

_ALL_THERE = (
    "The base branch had the whole change before this merged, so the pull request's own change "
    "is carried."
)
_STACKED = (
    "This pull request merged as part of a stack. Only its own change is carried, so check "
    "whether it needs the pull requests below it."
)


def select(
    repo: Repo,
    pull: PullRequest,
    lookups: PullLookups,
    options: PickOptions,
    tips: Sequence[str] = (),
) -> Landed:
    """What to carry. What picking it onto `tips` will read is fetched in the same requests."""
    if pull.merge_commit is None:
        raise BackportError(
            f"GitHub does not name the commit that merged #{pull.number}.", "Rerun the job."
        )
    topics.fetch_ends(repo, pull, [pull.merge_commit, pull.head_sha], tips)
    commit = repo.objects.commit(pull.merge_commit)
    landed = _find(MergedPull(repo, pull, commit, lookups, options, tips))
    if pull.base != pull.lands_on:
        return replace(landed, notes=(*landed.notes, _STACKED))
    return landed


def proposed(repo: Repo, pull: PullRequest, tips: Sequence[str]) -> Landed:
    """An open pull request's net change: how it will be merged is not known yet."""
    topics.fetch_ends(repo, pull, [pull.head_sha], tips)
    topic = topics.counted(repo, pull.head_sha, pull.commit_count)
    if (topic := topic or topics.walked(repo, pull.base_sha, pull.head_sha)) is None:
        return Landed((), Change(pull.head_sha, pull.head_sha, repo.objects.commit(pull.head_sha)))
    prefetch(repo, [topic.whole], tips, with_twins=True)
    return topic.landed_as((topic.whole,), topic.whole)


def _find(merged: MergedPull) -> Landed:
    head, commit = _landed_head(merged), merged.commit
    by_merge_commit = head in commit.parents[1:]

    # Counting back from the head needs no history of the base, and nearly always proves right.
    counted = topics.counted(merged.repo, head, merged.pull.commit_count)
    if head == commit.id:
        return proof.own_change(merged, topics.inside_base(merged, counted))
    if counted and (landed := _proved(merged, counted, by_merge_commit)):
        return landed

    trunk = commit.parents[0] if by_merge_commit else commit.id
    if (arrived := topics.walked(merged.repo, trunk, head)) is None:
        return proof.own_change(merged, topics.inside_base(merged, counted))
    topic = topics.without_stack_below(merged, arrived)
    if by_merge_commit and len(topic.commits) < len(arrived.commits):
        # One merge commit stands for the whole stack, so it is no measure of this one's change.
        return proof.own_change(merged, topic)
    return _proved(merged, topic, by_merge_commit) or _last_resort(merged, topic, by_merge_commit)


def _landed_head(merged: MergedPull) -> str:
    """The pull request's head, or its rebased copy where a tool rebased and then merged."""
    repo, head, parents = merged.repo, merged.pull.head_sha, merged.commit.parents
    if len(parents) != 2 or head in parents:
        return head
    looks_alike = repo.objects.commit(parents[1]).identity == repo.objects.commit(head).identity
    # A commit that is built on the head is a later one, however alike the two look.
    if looks_alike and repo.commits_between(repo.source, parents[1], head):
        return parents[1]
    return head


def _proved(merged: MergedPull, topic: Topic, by_merge_commit: bool) -> Landed | None:
    if merged.options.from_head:
        landed = proof.own_commits(merged, topic)
    elif by_merge_commit:
        landed = proof.behind_merge_commit(merged, topic)
    else:
        landed = proof.squashed_or_rebased(merged, topic)
    objects = merged.repo.objects
    if landed and not edits_of(objects, landed.whole) and edits_of(objects, topic.whole):
        # A merge that changed nothing would otherwise pass for present on every target.
        return replace(proof.as_it_was_proposed(merged, topic), notes=(_ALL_THERE,))
    return landed


def _last_resort(merged: MergedPull, topic: Topic, by_merge_commit: bool) -> Landed:
    repo, commit = merged.repo, merged.commit
    if merged.options.from_head:
        return proof.as_one_commit(merged, topic, topic.whole)
    if by_merge_commit and len(commit.parents) == 2:
        return proof.as_one_commit(merged, topic, Change.of(commit))
    if landed := proof.made_by_a_tool(merged, topic):
        return landed
    # The base has the change, by commits that we cannot name. A rebase lands the commits without
    # their merges, so that is the change only if the merges made no difference to it.
    may_be_rebased = len(commit.parents) == 1
    if proof.is_within(repo, topic, commit) and not (
        may_be_rebased and proof.merges_matter(repo, topic)
    ):
        return proof.as_it_was_proposed(merged, topic)
    raise merged.cannot_tell()


def landed_by(repo: Repo, commit: Commit) -> Landed:
    """GitHub merges a security advisory's fix under a subject that says nothing of it."""
    whole = Change.of(commit)
    if not ADVISORY_MERGE.match(commit.subject):
        return Landed.of(commit)
    if len(commit.parents) == 1:  # a squash, whose body has the real messages
        message = commit.message.strip().partition("\n")[2].strip().removeprefix("* ")
        is_only_trailers = message.partition(":")[0].casefold().endswith("-by")
        real = (
            replace(commit, message=f"{message}\n") if message and not is_only_trailers else commit
        )
        return Landed((replace(whole, commit=real),), whole)
    side = repo.commits_between(repo.source, *commit.parents[:2])
    own = [each for each in side if len(each.parents) == 1] or [commit]
    changes = tuple(map(Change.of, own))
    before, after = trees_of(repo.objects, whole)
    if merge_all(repo, changes, before) == after:
        return Landed(changes, whole)
    message = with_co_authors("\n\n".join(c.message.strip() for c in own), own[0].author, own)
    return Landed((replace(whole, commit=replace(own[0], id=commit.id, message=message)),), whole)
