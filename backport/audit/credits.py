"""Traces commits back to their original pull requests, titles and authors, from git alone."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property

from backport.arrivals.branch import Branch, authored_at, authorship, paths_of
from backport.arrivals.judge import judge
from backport.arrivals.leads import Question
from backport.formats.claims import (
    MERGED_PULL,
    Claims,
    claims_of_message,
    own_pull,
    plain_title,
    pull_trailers,
    reads_as_a_backport,
    title_key,
    title_of,
)
from backport.model.commits import Commit, Landed
from backport.model.github import is_bot
from backport.model.lists import Credit

_MAX_HOPS = 3
_LEAD_SECONDS = 90 * 24 * 3600  # how long before a backport we look for its original
_CO_AUTHOR = re.compile(r"(?im)^Co-authored-by: *([^<\n]{1,200}?) *<")


def credits_of(
    branch: Branch, positions: Sequence[int], trunk: str | None, project: str = ""
) -> dict[int, list[Credit]]:
    """At least one for each commit, and several where it holds a batch of backports.

    `trunk` is the tip of the branch on which originals are merged, and `project` the repository's
    name, where they are known.
    """
    tracer = _Tracer(branch, trunk, project)
    found = {at: [tracer.own(at)] for at in positions if tracer.is_original(branch, at)}
    found |= {at: tracer.by_own_words(at) for at in positions if at not in found}
    found |= tracer.by_content([at for at, credits in found.items() if not credits])
    rest = [at for at, credits in found.items() if not credits]
    found |= {at: tracer.by_its_merge(at, found) or [tracer.untraced(at)] for at in rest}
    return {
        position: [replace(each, commit=branch.commits[position].id) for each in found[position]]
        for position in positions
    }


class _Tracer:
    def __init__(self, branch: Branch, trunk: str | None, project: str) -> None:
        self._branch = branch
        self._objects = branch.repo.objects
        self._trunk_tip = trunk
        self._project = project
        self._credit = cache(self._credit_as_landed)

    @cached_property
    def _trunk(self) -> Branch | None:
        branch, tip = self._branch, self._trunk_tip
        if tip is None or tip == branch.tip:
            return branch if tip else None
        since = min(map(authored_at, branch.commits)) - _LEAD_SECONDS
        branch.repo.fetch_since(branch.repo.source, [tip], since, [branch.tip])
        return Branch(branch.repo, tip, [branch.tip], since)

    @cached_property
    def _trunk_line(self) -> set[str]:
        """The commits of the range that are among the trunk's first parents."""
        branch, trunk = self._branch, self._trunk
        if trunk is None:
            return set()
        oid, line = trunk.tip, set()
        for part in (trunk, branch):
            while (position := part.position.get(oid)) is not None:
                line.add(oid)
                oid, *_ = part.commits[position].parents or ("",)
        return line

    @cached_property
    def _names(self) -> set[str]:
        """What the repository is called, without its owner, as a fork's is another."""
        trailers = (each for c in self._branch.commits for each in pull_trailers(c.message))
        usual = [name for name, _ in Counter(each.repo for each in trailers).most_common(1)]
        return {_without_owner(name) for name in (self._project, *usual) if name}

    def _is_ours(self, repo: str) -> bool:
        return not repo or not self._names or _without_owner(repo) in self._names

    def is_original(self, branch: Branch, position: int) -> bool:
        """Whether it merged into the trunk itself, wherever its author took the commits from."""
        return branch.commits[_landed_as(branch, position)].id in self._trunk_line

    def own(self, position: int) -> Credit:
        return self._credit(self._branch, _landed_as(self._branch, position))

    def _credit_as_landed(self, branch: Branch, landed_as: int) -> Credit:
        commit = branch.commits[landed_as]
        inside = [branch.commits[at] for at in sorted(branch.side_of(landed_as))]
        written = [each for each in inside if len(each.parents) < 2] or [commit]
        titles = [title_of(each.message) for each in (commit, *written)]
        title = next((each for each in titles if not MERGED_PULL.match(each)), titles[0])
        author = Counter(map(_author, written)).most_common(1)[0][0]
        number = self._own_number(commit)
        return Credit(commit.id, plain_title(title), number, author)

    def _own_number(self, commit: Commit) -> int | None:
        """None if it is of another repository, such as one where security fixes are reviewed."""
        number = own_pull(commit.message)
        named = (each.repo for each in pull_trailers(commit.message) if each.pull == number)
        return number if all(map(self._is_ours, named)) else None

    def _original(self, position: int) -> Credit:
        assert self._trunk
        credit = self._credit(self._trunk, _landed_as(self._trunk, position))
        return replace(credit, is_backport=True, origin=credit.commit)

    def by_own_words(self, position: int) -> list[Credit]:
        """From its cherry-pick lines, the numbers that it names, or the authorship that it kept."""
        commit, claims = self._branch.commits[position], self._branch.claims[position]
        origins = self._origins(claims)
        on_trunk = self._trunk.position if origins and self._trunk else {}
        places = [on_trunk.get(origin.id, self._place_of(origin)) for origin in origins]
        credits = [self._original(at) for at in places if at is not None]
        is_traced = bool(credits) and all(each.pull for each in credits)
        numbers = self._claimed(claims, commit, is_traced)
        if not (credits or numbers) and (place := self._place_of(commit)) is not None:
            credits = [self._original(place)]
        numberless = [each for each in credits if each.pull is None]
        numbers = [number for number in numbers if all(each.pull != number for each in credits)]
        if len(numbers) == 1 and numberless and self._merged_as(numbers[0], commit) is None:
            return [replace(each, pull=each.pull or numbers[0]) for each in credits]  # by a rebase
        strays = [origin for origin, at in zip(origins, places, strict=True) if at is None]
        credits += [self._numbered(number, commit, strays) for number in numbers]
        if credits and not numbers and len(origins) > 1:  # so that a batch loses none
            credits += [as_it_says(origin, own_pull(origin.message)) for origin in strays]
        return credits

    def _claimed(self, claims: Claims, commit: Commit, is_traced: bool = False) -> list[int]:
        """The originals among the numbers, which may also be of issues and earlier backports."""
        numbers = sorted({number for repo, number in claims.pulls if self._is_ours(repo)})
        named = [number for number in numbers if number not in claims.gathered]
        if len(named) > 1:
            return named
        if is_traced:
            return [number for number in named if self._merged_as(number, commit) is not None]
        candidates = filter(None, (*named, self._own_number(commit), *reversed(numbers)))
        merged = [number for number in candidates if self._merged_as(number, commit) is not None]
        return merged[:1] or numbers[:1]

    def _numbered(self, number: int, copy: Commit, origins: Sequence[Commit] = ()) -> Credit:
        if (position := self._merged_as(number, copy)) is not None:
            return self._original(position)
        return as_it_says(origins[0] if len(origins) == 1 else copy, number)

    def _merged_as(self, number: int, copy: Commit) -> int | None:
        """Where the trunk has that pull request."""
        if (trunk := self._trunk) is None:
            return None
        merged = (at for at in trunk.by_name.get(number, ()) if trunk.numbers[at] == number)
        return next((at for at in merged if trunk.commits[at].id != copy.id), None)

    def _origins(self, claims: Claims, hops: int = _MAX_HOPS) -> list[Commit]:
        """The first commit in each line of backports, as far as this clone has them."""
        trunk = self._trunk if claims.commits else None
        ids = {oid for oid in claims.commits if len(oid) == len(self._branch.tip)}
        known = [self._objects.commit(oid) for oid in ids - self._objects.missing(ids)]
        if trunk:
            near = (at for oid in claims.commits - ids for at in trunk.by_name.get(oid[:7], ()))
            known += [trunk.commits[at] for at in near if claims.names_commit(trunk.commits[at].id)]
        firsts: dict[str, Commit] = {}
        for commit in known:
            at = trunk.position.get(commit.id) if trunk else None
            is_first = not hops or (trunk and at is not None and self.is_original(trunk, at))
            earlier = [] if is_first else self._origins(claims_of_message(commit.message), hops - 1)
            firsts |= {each.id: each for each in earlier or [commit]}
        return sorted(firsts.values(), key=lambda commit: (commit.time, commit.id))

    def _place_of(self, commit: Commit) -> int | None:
        """Where the trunk has the same work as another commit, picked or rebased."""
        if (trunk := self._trunk) is None:
            return None
        dated = trunk.by_date.get(commit.date.partition(" ")[0], ())
        others = (at for at in dated if trunk.commits[at].id != commit.id)
        same = (at for at in others if _is_same_work(commit, trunk.commits[at]))
        # The trunk's may itself be the copy.
        return next((at for at in same if not trunk.claims[at].names_commit(commit.id)), None)

    def by_content(self, positions: Iterable[int]) -> dict[int, list[Credit]]:
        """Asks, as `missing` does, which of the trunk's earlier changes these are copies of."""
        branch = self._branch
        asked = {branch.commits[at].id: at for at in positions if self._may_be_a_copy(at)}
        if not asked or (trunk := self._trunk) is None or trunk is branch:
            return {}
        times = [branch.commits[position].time for position in asked.values()]
        earlier = [
            at
            for at, commit in enumerate(trunk.commits)
            if len(commit.parents) == 1 and min(times) - _LEAD_SECONDS <= commit.time <= max(times)
        ]
        paths = {paths_of(branch.edits[at]) for at in asked.values()}
        titles = {title_key(branch.commits[at].subject) for at in asked.values()}
        edits = self._objects.compare([trunk.trees(at) for at in earlier])
        near = [
            at
            for at, its in zip(earlier, edits, strict=True)
            if paths_of(its) in paths or title_key(trunk.commits[at].subject) in titles
        ]
        questions = [Question(Landed.of(trunk.commits[at])) for at in near]
        found = {}
        for at, finding in zip(near, judge(branch, questions, read_tip=False), strict=True):
            copy = asked.get(finding.copy.commit) if finding.copy else None
            if copy is None or trunk.commits[at].time > branch.commits[copy].time:
                continue
            if self._is_a_copy(copy, self._original(at)):
                found[copy] = [self._original(at)]
        return found

    def _may_be_a_copy(self, position: int) -> bool:
        merge = _pull_merge(self._branch, position)
        if merge is not None and self._branch.claims[merge].pulls:
            return len(self._branch.claims[merge].pulls) > 1
        return self._says_it_is_one(position) or not is_bot(self.own(position).author)

    def _is_a_copy(self, position: int, original: Credit) -> bool:
        """The same chore may be done on each branch, by different people or by a bot."""
        own = self.own(position)
        return own.pull is None or own.author == original.author or self._says_it_is_one(position)

    def _says_it_is_one(self, position: int) -> bool:
        landed_as = self._branch.commits[_landed_as(self._branch, position)]
        return reads_as_a_backport(title_of(landed_as.message))

    def by_its_merge(self, position: int, found: dict[int, list[Credit]]) -> list[Credit]:
        """What its pull request says it is the backport of, and no other commit accounts for."""
        branch, commit = self._branch, self._branch.commits[position]
        if (merge := _pull_merge(branch, position)) is None:
            return []
        if (kept := self._own_number(commit)) is not None:  # written before this merge
            return [self._numbered(kept, commit)]
        numbers = self._claimed(branch.claims[merge], commit)
        others = [each for at in branch.side_of(merge) for each in found.get(at, ())]
        if len(numbers) > 1:
            traced = {each.pull for each in others if each.is_backport}
            numbers = [number for number in numbers if number not in traced]
        title = _words(plain_title(title_of(branch.commits[merge].message)))
        credits = [self._numbered(number, commit) for number in numbers]
        return credits or [each for each in others if _words(each.subject) == title][:1]

    def untraced(self, position: int) -> Credit:
        commit, claims = self._branch.commits[position], self._branch.claims[position]
        if origins := self._origins(claims):
            return as_it_says(origins[0], own_pull(origins[0].message))
        if not claims.commits:  # the others in its pull request may be other people's backports
            return replace(self.own(position), author=_author(commit))
        # The original is not here to say whose a number is. A tag marks a backport's.
        number = None if commit.subject.startswith("[") else own_pull(commit.message)
        return replace(as_it_says(commit, number), origin=min(claims.commits))


def as_it_says(commit: Commit, number: int | None) -> Credit:
    """For an original that the trunk does not show."""
    title = plain_title(title_of(commit.message))
    return Credit(commit.id, title, number, _author(commit), is_backport=True, origin=commit.id)


def _pull_merge(branch: Branch, position: int) -> int | None:
    merges = branch.merges_of(position)
    return next((at for at in merges if branch.numbers[at]), None)


def _landed_as(branch: Branch, position: int) -> int:
    merge = _pull_merge(branch, position)
    return position if merge is None else merge


def _is_same_work(one: Commit, other: Commit) -> bool:
    """A pick keeps the author and the date. Whoever adapts it may shorten the subject."""
    (*ours, our_title), (*theirs, their_title) = authorship(one), authorship(other)
    return ours == theirs and (our_title in their_title or their_title in our_title)


def _words(title: str) -> list[str]:
    return re.findall(r"\w+", title.casefold())


def _without_owner(repo: str) -> str:
    return repo.rpartition("/")[2].casefold()


def _author(commit: Commit) -> str:
    """Not whoever merged it, nor the bot that carried it, where the message names someone else."""
    if (merged := MERGED_PULL.match(commit.subject)) and merged["owner"]:
        return merged["owner"]
    if not is_bot(commit.author.name):
        return commit.author.name
    names = [commit.author.name]
    claims = claims_of_message(commit.message)
    if claims.pulls or claims.picked or reads_as_a_backport(commit.subject):
        names += _CO_AUTHOR.findall(commit.message)
    return next((name for name in names if not is_bot(name)), names[0])
