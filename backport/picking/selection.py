"""Works out which commits a pull request landed, and proves that they add up to its change."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from backport.git.repository import Repo
from backport.model.commits import Change, Commit, Landed
from backport.model.errors import BackportError
from backport.model.options import PickOptions
from backport.model.pulls import PullRequest
from backport.picking import proof
from backport.picking import topic as topics
from backport.picking.merging import edits_of, merge_change, prefetch, trees_of
from backport.picking.message import with_trailers
from backport.picking.topic import Topic

_NET = (
    "The commits do not add up to the merged change one by one, so their net change is carried "
    "as one commit."
)
_PARTLY_THERE = (
    "Part of the pull request was already on its base branch when it merged. That part came "
    "another way and is not carried."
)
_ALL_THERE = (
    "The base branch had the whole change before this merged, so the pull request's own change "
    "is carried."
)
_EDITED = "The merged commit differs from the pull request's last push. What merged is carried."
_SKIPPED = "`merge_commits: skip` leaves out any edits that were made inside merge commits."


@dataclass(frozen=True)
class PullLookups:
    """What only GitHub knows. Asked just when git leaves doubt."""

    commits: Callable[[], list[str]]  # the pull request's, up to the listing limit
    merged_by: Callable[[str], PullRequest | None]  # the pull request that landed a commit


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
    merged = repo.objects.commit(pull.merge_commit)
    return _Selection(repo, pull, merged, lookups, options, tips).run()


def proposed(repo: Repo, pull: PullRequest, tips: Sequence[str]) -> Landed:
    """An open pull request's net change: how it will be merged is not known yet."""
    topics.fetch_ends(repo, pull, [pull.head_sha], tips)
    topic = topics.counted(repo, pull.head_sha, pull.commit_count)
    if (topic := topic or topics.walked(repo, pull.base_sha, pull.head_sha)) is None:
        return Landed((), Change(pull.head_sha, pull.head_sha, repo.objects.commit(pull.head_sha)))
    prefetch(repo, [topic.whole], tips)
    return Landed((topic.whole,), topic.whole, originals=frozenset(c.id for c in topic.commits))


@dataclass(frozen=True)
class _Selection:
    repo: Repo
    pull: PullRequest
    merged: Commit
    lookups: PullLookups
    options: PickOptions
    tips: Sequence[str]

    def run(self) -> Landed:
        head, merged = self._landed_head(), self.merged
        topic = topics.counted(self.repo, head, self.pull.commit_count)
        if head == merged.id:
            return self._fast_forward(topic)
        by_merge = head in merged.parents[1:]
        prove = self._merge_commit if by_merge else self._rewritten
        if self.options.from_head:
            prove = self._own_commits
        if topic and (landed := prove(topic)):
            return self._unless_empty(topic, landed)
        base = merged.parents[0] if by_merge else merged.id
        if (walked := topics.walked(self.repo, base, head)) is None:
            return self._fast_forward(topic)  # it reached the base inside another's merge
        if landed := prove(walked):
            return self._unless_empty(walked, landed)
        if self.options.from_head:
            return self._net(walked, walked.whole)
        if by_merge and len(merged.parents) == 2:
            return self._net(walked, Change.of(merged))
        return self._unproven(walked)

    def _landed_head(self) -> str:
        """The pull request's head, or its rebased copy where a tool rebased and then merged."""
        head, parents = self.pull.head_sha, self.merged.parents
        if len(parents) == 2 and head not in parents:
            copy, original = (self.repo.objects.commit(oid) for oid in (parents[1], head))
            if copy.identity == original.identity:
                return copy.id
        return head

    def _merge_commit(self, topic: Topic) -> Landed | None:
        if len(self.merged.parents) > 2:  # its siblings' changes are in this merge too
            return self._own_commits(topic)
        return self._replayed(topic, Change.of(self.merged))

    def _own_commits(self, topic: Topic) -> Landed | None:
        return self._replayed(topic, topic.whole)

    def _fast_forward(self, topic: Topic | None) -> Landed:
        if topic is None:
            topic = self._listed_topic()
        elif not self.options.from_head:
            own = self._without_neighbours(topic.commits)
            topic = Topic(own, own[0].parents[0])
        return self._own_commits(topic) or self._net(topic, topic.whole)

    def _listed_topic(self) -> Topic:
        """After a fast-forward, git alone cannot tell where the base ended."""
        pull, count = self.pull, self.pull.commit_count
        topic = topics.walked(self.repo, pull.base_sha, pull.head_sha)
        if topic and count in (None, len(topic.commits)):
            return topic
        listed = self.lookups.commits()
        if pull.head_sha in listed and len(listed) < topics.LISTING_LIMIT:
            return topics.of_commits(self.repo, [self.repo.objects.commit(oid) for oid in listed])
        if topic and count == topics.LISTING_LIMIT < len(topic.commits):
            return topic
        raise self._cannot_tell()

    def _replayed(self, topic: Topic, whole: Change) -> Landed | None:
        """The topic's commits, if making them one by one gives `whole`."""
        if topic.has_merges and self.options.merge_commits == "fail":
            raise BackportError(
                "The pull request has merge commits, and `merge_commits` is `fail`.",
                "Remove that input to have them handled, or set it to `skip`.",
            )
        changes = tuple(Change.of(commit) for commit in topic.plain)
        self._prefetch(topic, whole, changes)
        if (
            not topic.has_merges
            and proof.lands(self.repo, topic, whole)
            and proof.is_all_new(self.repo, topic, whole)
        ):
            return _landed(topic, changes, whole)
        objects = self.repo.objects
        tree, goal = trees_of(objects, whole)
        needed = []
        notes: tuple[str, ...] = ()
        for change in changes:
            step = merge_change(self.repo, trees_of(objects, change), tree, as_github=True)
            if step.conflicts:
                return None
            if step.tree != tree:
                needed.append(change)
            elif edits_of(objects, change):
                notes = (_PARTLY_THERE,)
            tree = step.tree
        return _landed(topic, tuple(needed), whole, *notes) if tree == goal else None

    def _rewritten(self, topic: Topic) -> Landed | None:
        """A rebase or a squash: new commits in a line, ending at the merged one."""
        if len(self.merged.parents) != 1:
            return None
        copies = self._copies(topic)
        chain = self._without_neighbours(copies or (self.merged,))
        start = chain[0].parents[0]
        whole = Change(start, self.merged.id, self.merged)
        changes = tuple(Change.of(commit) for commit in chain)
        self._prefetch(topic, whole, changes)
        if not proof.lands(self.repo, topic, whole):
            # A rebase drops merge commits, so edits made inside them never landed.
            objects = self.repo.objects
            needed = (c.identity for c in topic.plain if edits_of(objects, Change.of(c)))
            complete = topic.has_merges and Counter(needed) <= Counter(
                copy.identity for copy in copies
            )
            return _landed(topic, changes, whole) if copies and complete else None
        if len(chain) == len(topic.commits) or proof.is_all_new(self.repo, topic, whole):
            return _landed(topic, changes, whole)
        earlier = self.lookups.merged_by(start)
        if earlier and earlier.number == self.pull.number:
            return None  # a rebased commit that we did not recognise
        overlap = proof.undone(self.repo, topic, whole) is not None
        return _landed(topic, changes, whole, *([_PARTLY_THERE] if overlap else []))

    def _copies(self, topic: Topic) -> tuple[Commit, ...]:
        """The commits up to the merged one that keep the identity of one of the topic's."""
        unmatched = Counter(commit.identity for commit in topic.plain)
        self.repo.source.fetch_commits([self.merged.id], len(topic.plain) + 1)
        chain: list[Commit] = []
        commit = self.merged
        while len(commit.parents) == 1 and commit.id != topic.fork and unmatched[commit.identity]:
            unmatched[commit.identity] -= 1
            chain.append(commit)
            commit = self.repo.objects.commit(commit.parents[0])
        return tuple(reversed(chain))

    def _without_neighbours(self, chain: tuple[Commit, ...]) -> tuple[Commit, ...]:
        """A stacked pull request that merged just before has commits that look like ours."""
        while len(chain) > 1:
            ids = [commit.id for commit in chain[:-1]]
            if self.pull.base_sha in ids:
                last: str | None = self.pull.base_sha
            else:
                other = self.lookups.merged_by(ids[0])
                last = other.merge_commit if other else None
            if last is None or last not in ids:
                break
            chain = chain[ids.index(last) + 1 :]
        return chain

    def _unproven(self, topic: Topic) -> Landed:
        merged = self.merged
        if self._names_us(merged) and not self._copies(topic):
            # A merge tool may land several commits that each name the pull request.
            chain = [merged]
            for _ in topic.plain[1:]:
                if not self._names_us(parent := self.repo.objects.commit(chain[0].parents[0])):
                    break
                chain.insert(0, parent)
            whole = Change(chain[0].parents[0], merged.id, merged)
            notes = () if proof.lands(self.repo, topic, whole) else (_EDITED,)
            return _landed(topic, tuple(map(Change.of, chain)), whole, *notes)
        if proof.lands(self.repo, topic, Change(merged.id, merged.id, merged)):
            return self._own_net(topic)
        raise self._cannot_tell()

    def _names_us(self, commit: Commit) -> bool:
        return len(commit.parents) == 1 and commit.subject.endswith(f"(#{self.pull.number})")

    def _unless_empty(self, topic: Topic, landed: Landed) -> Landed:
        """A merge that changed nothing would otherwise pass for present on every target."""
        objects = self.repo.objects
        if edits_of(objects, landed.whole) or not edits_of(objects, topic.whole):
            return landed
        return replace(self._own_net(topic), notes=(_ALL_THERE,))

    def _own_net(self, topic: Topic) -> Landed:
        on_base = replace(topic.whole.commit, id=self.merged.id)
        return self._net(topic, replace(topic.whole, commit=on_base))

    def _net(self, topic: Topic, whole: Change) -> Landed:
        if self.options.merge_commits == "skip" and topic.has_merges:
            changes = tuple(Change.of(commit) for commit in topic.plain)
            return _landed(topic, changes, whole, _SKIPPED)
        commit = whole.commit
        if not whole.is_one_commit:
            commit = replace(commit, message=f"{self.pull.title} (#{self.pull.number})\n")
        authors = dict.fromkeys(c.author for c in topic.plain if c.author != commit.author)
        if authors:
            credits = [f"Co-authored-by: {author}" for author in authors]
            commit = replace(commit, message=with_trailers(commit.message, credits))
        change = replace(whole, commit=commit)
        return _landed(topic, (change,), change, _NET)

    def _prefetch(self, topic: Topic, whole: Change, changes: tuple[Change, ...]) -> None:
        bases = [oid for oid in (whole.base, whole.tip) if oid]
        prefetch(self.repo, (whole, topic.whole, *changes), self.tips, bases)

    def _cannot_tell(self) -> BackportError:
        return BackportError(
            f"Could not prove which commits #{self.pull.number} landed: those ending at "
            f"{self.merged.id[:7]} do not add up to its change.",
            "Backport it by hand, or set `cherry_picking: pull_request_head` to carry the pull "
            "request's own commits.",
        )


def _landed(topic: Topic, changes: tuple[Change, ...], whole: Change, *notes: str) -> Landed:
    return Landed(changes, whole, notes, frozenset(commit.id for commit in topic.commits))
