"""Traces a commit back to its original pull request, title and author, from git alone."""

import re
from functools import cached_property

from backport.arrivals.branch import Branch, authored_at
from backport.model.commits import Commit
from backport.model.release_lists import Credit
from backport.text.backport_claims import Claims, claims_of_message
from backport.text.titles import MERGED_PULL, own_pull, plain_title, split_numbers, title_of

_MAX_HOPS = 3
_LEAD_SECONDS = 90 * 24 * 3600  # how long before a backport we look for its original
_CO_AUTHOR = re.compile(r"(?im)^Co-authored-by: *([^<\n]{1,200}?) *<")


class Originals:
    def __init__(self, branch: Branch, trunk: str | None) -> None:
        """`trunk` is the tip of the branch on which originals are merged, if it is known."""
        self._branch = branch
        self._objects = branch.repo.objects
        self._trunk_tip = trunk

    @cached_property
    def _trunk(self) -> Branch | None:
        branch, tip = self._branch, self._trunk_tip
        if tip is None or tip == branch.tip:
            return branch if tip else None
        since = min(map(authored_at, branch.commits)) - _LEAD_SECONDS
        branch.repo.fetch_since(branch.repo.source, [tip], since, [branch.tip])
        return Branch(branch.repo, tip, [branch.tip], since)

    def credit(self, position: int) -> Credit:
        branch, commit = self._branch, self._branch.commits[position]
        brought_by = branch.pull_of(position)
        merge = _pull_merge(branch, position)
        claims = branch.claims[position]
        numbers = _numbers(claims)
        if merge is not None:
            # A subject that ends in a number was written before this merge, by the original's.
            numbers = numbers or split_numbers(commit.subject)[1][:1]
            of_merge = _numbers(branch.claims[merge])
            numbers = numbers or (of_merge if len(of_merge) == 1 else [])
        if not numbers and not claims.commits:
            if merge is not None and branch.claims[merge].pulls:  # of several, and not said which
                return Credit(commit.id, plain_title(commit.subject), None, _author(commit), True)
            title = _title(branch, position)
            return Credit(commit.id, title, brought_by, _author(commit), brought_by=brought_by)
        origin = self._origin(claims)
        pull, title, author = self._original(origin, numbers[0] if numbers else None, commit)
        named = origin.id if origin else min(claims.commits, default=None)
        return Credit(commit.id, title, pull, author, True, named, brought_by)

    def _origin(self, claims: Claims) -> Commit | None:
        """The first commit in a line of backports, as far as this clone has them."""
        trunk, origin = self._trunk, None
        for _ in range(_MAX_HOPS):
            ids = {oid for oid in claims.commits if len(oid) == len(self._branch.tip)}
            known = [self._objects.commit(oid) for oid in ids - self._objects.missing(ids)]
            if trunk and not known:
                near = (trunk.by_name.get(oid[:7], ()) for oid in claims.commits)
                commits = (trunk.commits[position] for each in near for position in each)
                known = [commit for commit in commits if claims.names_commit(commit.id)]
            if not known:
                break
            origin = min(known, key=lambda commit: (commit.time, commit.id))
            claims = claims_of_message(origin.message)
        return origin

    def _original(
        self, origin: Commit | None, number: int | None, copy: Commit
    ) -> tuple[int | None, str, str]:
        trunk = self._trunk
        position = trunk.position.get(origin.id) if trunk and origin else None
        if trunk and position is None and number:
            merged = (p for p in trunk.by_name.get(number, ()) if trunk.numbers[p] == number)
            position = next(merged, None)
        if trunk and position is not None:
            written = trunk.commits[min(trunk.side_of(position), default=position)]
            return trunk.pull_of(position) or number, _title(trunk, position), _author(written)
        if origin:
            pull = number or own_pull(origin.message)
            return pull, plain_title(title_of(origin.message)), _author(origin)
        # One number, and the original is not here to say whose it is. A tag marks a backport's.
        if number is None and not copy.subject.startswith("["):
            number = own_pull(copy.message)
        return number, plain_title(copy.subject), _author(copy)


def _pull_merge(branch: Branch, position: int) -> int | None:
    merges = branch.merges_of(position)
    return next((at for at in merges if MERGED_PULL.match(branch.commits[at].subject)), None)


def _title(branch: Branch, position: int) -> str:
    """Its pull request's, unless the merge's message leaves that out."""
    places = (_pull_merge(branch, position), position, *sorted(branch.side_of(position)))
    titles = [title_of(branch.commits[at].message) for at in places if at is not None]
    return plain_title(next((each for each in titles if not MERGED_PULL.match(each)), titles[0]))


def _numbers(claims: Claims) -> list[int]:
    """Lowest first, as an original is older than its backports."""
    return sorted({number for _, number in claims.pulls})


def _author(commit: Commit) -> str:
    """A squash of a bot's backport has the bot as its author, and the person in a trailer."""
    names = [commit.author.name]
    if claims_of_message(commit.message).pulls or "cherry picked" in commit.message:
        names += _CO_AUTHOR.findall(commit.message)
    return next((name for name in names if not name.endswith("[bot]")), names[0])
