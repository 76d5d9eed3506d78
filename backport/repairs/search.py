"""Which of a branch's changes repair one that a target has, by their words or their lines."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from backport.arrivals.branch import Branch
from backport.arrivals.judge import judge
from backport.arrivals.leads import Question
from backport.arrivals.patches import MAX_FILES, Contents
from backport.arrivals.reverts import NetChanges, net_changes
from backport.arrivals.wholeness import Wholeness
from backport.formats.claims import bare_title, own_pull, reverted_title, title_key, title_of
from backport.formats.references import Reference
from backport.formats.revert_sign import REVERT_SIGN
from backport.formats.reverts import id_names, names_of, reverted_commits, reverted_pulls
from backport.git.repo import DEPTHS, Repo
from backport.model.commits import Commit, Landed
from backport.model.github import PullRequest, is_bot
from backport.model.lists import Repaired, RepairEvidence
from backport.repairs.named import calls_itself_a_fix, named_as_repaired
from backport.resolving.rules.languages import TEST_OR_NOTE

SOON = 30 * 24 * 3600
_SHORT_LINE = 15  # lines of this many characters or fewer are the same by chance
# Rewriting these repairs nothing that a release ships as its own work.
_ROUTINE = re.compile(
    r"""(?:^|/) (?: vendor | third[_-]party | node_modules | \.github | \.?ci | \.circleci ) /
      | (?:^|/) (?: go\.(?:mod|sum) | [^/]*[.-]lock(?:\.\w+)? | \.(?:cirrus|travis|gitlab-ci)\.yml
                  | change(?:s|log)(?:\.(?:md|rst|txt))? ) $""",
    re.IGNORECASE | re.VERBOSE,
)
Pair = tuple[int, int]  # the positions of a fix and of an earlier change
_BEFORE_THE_CUT = 365 * 24 * 3600  # how far back a number is looked for
_RANK = {evidence: rank for rank, evidence in enumerate(RepairEvidence)}
Naming = tuple[int, Reference, RepairEvidence]  # a commit's position, and what its words name


def soon_after_in_the_same_files(
    branch: Branch, fixes: Collection[int], earlier: Iterable[int]
) -> list[Pair]:
    """The pairs that are worth comparing. Finding them needs no file's content."""
    commits = branch.commits
    if not (times := [commits[position].time for position in fixes]):
        return []
    start, end = min(times) - SOON, max(times)
    recent = [at for at in earlier if start <= commits[at].time <= end]
    recent = [at for at in recent if len(commits[at].parents) == 1]
    positions = list({*fixes, *recent})
    edits = branch.repo.objects.compare([branch.trees(position) for position in positions])
    paths = {
        position: [edit.path for edit in its if not _ROUTINE.search(edit.path)]
        for position, its in zip(positions, edits, strict=True)
        if len(its) <= MAX_FILES
    }
    touched_by = defaultdict(list)
    for position in recent:
        for path in paths.get(position, ()):
            touched_by[path].append(position)
    return [
        (fix, change)
        for fix in fixes
        for change in sorted({at for path in paths.get(fix, ()) for at in touched_by[path]})
        if change < fix and commits[fix].time - commits[change].time <= SOON
    ]


def rewriting(branch: Branch, pairs: Collection[Pair], contents: Contents) -> list[Pair]:
    """Those in which the fix takes out a line that the earlier change brought."""
    trees = [branch.trees(position) for position in sorted({at for pair in pairs for at in pair})]
    contents.fetch(trees, [], branch.tree)
    contents.read(trees)

    @cache
    def lines(position: int, sign: bytes, undoing: bytes) -> set[tuple[str, bytes]]:
        """Without those that only moved, or changed their indentation."""
        patch, found = contents.patch(branch.trees(position)), set()
        for edit in (edit for edit in patch.edits if not _ROUTINE.search(edit.path)):
            changed = patch.lines_of(edit)
            own = (line[1:] for line in changed if line.startswith(sign))
            found |= {(edit.path, line) for line in own if undoing + line not in changed}
        return {(path, line) for path, line in found if len(line) > _SHORT_LINE}

    return [(fix, at) for fix, at in pairs if lines(fix, b"-", b"+") & lines(at, b"+", b"-")]


@dataclass(frozen=True)
class Link:
    """By position in the source's branch."""

    repair: int
    earlier: int
    evidence: RepairEvidence


class Links:
    """How the changes on one branch repair one another, whatever a target has."""

    def __init__(self, source: Branch, pulls: Iterable[PullRequest] = ()) -> None:
        """Merged `pulls` add their descriptions, and the numbers that git does not show."""
        self.source, pulls = source, list(pulls)
        self._pulls = {
            source.position[pull.merge_commit]: pull
            for pull in pulls
            if pull.merge_commit and pull.merge_commit in source.position
        }
        self._merged_as = {pull.number: position for position, pull in self._pulls.items()}
        # A backport stands for its source, though a squash may have dropped every word of that.
        self._merged_as |= {
            pull.number: self._merged_as[stamp.source_number]
            for pull in pulls
            if (stamp := pull.stamp) and stamp.source_number in self._merged_as
            if not (stamp.source_prefix or pull.number in self._merged_as)
        }

    @cached_property
    def net(self) -> NetChanges:
        return net_changes(self.source)

    def pull_of(self, position: int) -> int | None:
        places = (position, *self.source.merges_of(position))
        known = (self._pulls[at].number for at in places if at in self._pulls)
        return next(known, None) or self.source.pull_of(position)

    def landed_as(self, position: int) -> int:
        """The merge of its pull request, or else the commit itself."""
        merges = self.source.merges_of(position)
        return next((at for at in merges if self.source.numbers[at] or at in self._pulls), position)

    def inside(self, position: int) -> list[int]:
        """The commit, and all that it brought in if it is a merge."""
        found = [position]
        for each in found:
            found += self.source.side_of(each)
        return found

    def words_of(self, position: int) -> list[str]:
        """Its own, and those of its pull request. Below its title, a bot quotes other projects."""
        places = dict.fromkeys([*self.inside(position), self.landed_as(position)])
        texts = [self.source.commits[at].message for at in places]
        texts += (f"{p.title}\n\n{p.body}" for p in map(self._pulls.get, places) if p)
        is_a_bots = is_bot(self.source.commits[position].author.name)
        return [title_of(t) if is_a_bots and not reverted_commits(t) else t for t in texts]

    def in_words(self, positions: Iterable[int]) -> tuple[list[Link], list[Naming]]:
        """The links within the range, and what is named outside it."""
        links, outside = [], []
        for position in positions:
            own = self.inside(position)
            for text in self.words_of(position):
                for named, evidence in self._named(text, position):
                    if (earlier := self.place_of(named)) is None:
                        outside.append((position, named, evidence))
                    elif earlier < position and earlier not in own:
                        links.append(Link(position, earlier, evidence))
        return links, outside

    def _named(self, text: str, position: int) -> Iterator[tuple[Reference, RepairEvidence]]:
        repo, title = self.source.repo.source.repository, title_of(text)
        if "revert" in text.lower():
            reverted = [Reference(None, oid, "", "") for oid in reverted_commits(text)]
            reverted += [Reference(n, "", "", "") for n in reverted_pulls(title, text, repo)]
            for named in reverted or self._by_title(reverted_title(title) or "", position):
                yield named, RepairEvidence.REVERTS
        for named in named_as_repaired(text, repo, closing=True):
            if self.place_of(named) is not None or named in named_as_repaired(text, repo):
                yield named, RepairEvidence.NAMES

    def _by_title(self, title: str, before: int) -> list[Reference]:
        source = self.source
        earlier = (source.commits[at] for at in source.by_title.get(title_key(title), ()))
        same = [each for each in earlier if bare_title(each.subject) == bare_title(title)]
        ids = [each.id for each in same if source.position[each.id] < before]
        return [Reference(None, oid, "", "") for oid in ids[-1:]]

    def place_of(self, named: Reference) -> int | None:
        source = self.source
        if named.pull is not None:
            merged = (at for at in source.by_name.get(named.pull, ()))
            known = self._merged_as.get(named.pull)
            return next((at for at in merged if source.numbers[at] == named.pull), known)
        near = (at for name in id_names([named.commit]) for at in source.by_name.get(name, ()))
        return next((at for at in near if source.commits[at].id.startswith(named.commit)), None)

    def fixes_among(self, positions: Iterable[int]) -> list[int]:
        return [at for at in positions if any(map(calls_itself_a_fix, self.words_of(at)))]

    def best(self, links: Iterable[Link]) -> dict[int, list[Repaired]]:
        """For each repair, each earlier change once, with its most telling evidence."""
        found: dict[int, dict[int | str, Repaired]] = defaultdict(dict)
        for link in sorted(links, key=lambda link: (_RANK[link.evidence], link.earlier)):
            commit, pull = self.source.commits[link.earlier].id, self.pull_of(link.earlier)
            found[link.repair].setdefault(pull or commit, Repaired(commit, link.evidence, pull))
        return {repair: list(each.values()) for repair, each in found.items()}


class RepairSearch:
    def __init__(
        self,
        links: Links,
        target: Branch,
        has: Mapping[str, bool] | None = None,
        contents: Contents | None = None,
    ) -> None:
        """Both branches run from where they parted. `has` is what is known of commits so far."""
        self._links, self._source, self._target = links, links.source, target
        self._repo = target.repo
        self._has = dict(has or {})
        self._wholeness = Wholeness(target, contents or Contents(self._repo))

    def among(
        self,
        positions: Collection[int],
        reverts: Mapping[int, int] | None = None,
        backported: Iterable[int] | None = None,
    ) -> dict[int, list[Repaired]]:
        """What each repairs.

        `reverts` gives the changes that were undone, in words or by hand. `backported` narrows
        those whose lines are compared.
        """
        source, (links, outside) = self._source, self._links.in_words(positions)
        links += [
            Link(revert, change, RepairEvidence.REVERTS)
            for change, revert in (reverts or {}).items()
            if revert in positions
        ]
        links += self._through_the_target(outside)
        earlier = range(len(source.commits)) if backported is None else backported
        possible = (at for at in earlier if self._has.get(source.commits[at].id, True))
        pairs = soon_after_in_the_same_files(source, self._links.fixes_among(positions), possible)
        pairs = [(fix, at) for fix, at in pairs if at not in self._links.inside(fix)]
        had = self.had({link.earlier for link in links} | {at for _, at in pairs})
        pairs = rewriting(source, [x for x in pairs if x[1] in had], self._wholeness.contents)
        links += [Link(fix, at, RepairEvidence.REWRITES) for fix, at in pairs]
        found = self._links.best(link for link in links if link.earlier in had)
        for position, repaired in self._before_the_cut(outside):
            others = found.setdefault(position, [])
            if all(each.commit != repaired.commit for each in others):
                others.append(repaired)
                others.sort(key=lambda each: _RANK[each.evidence])
        return found

    def had(self, positions: Collection[int]) -> set[int]:
        """Those of which the target has a copy, or of a merge, a copy of any part."""
        source = self._source

        def stands_for(position: int) -> list[Commit]:
            merge = self._links.landed_as(position)
            return [source.commits[at] for at in (*self._links.inside(position), merge)]

        def has(commit: Commit) -> bool:
            return self._has.get(commit.id, False)

        parts = {at: stands_for(at) for at in positions if not has(source.commits[at])}
        unknown = {c.id: c for each in parts.values() for c in each if c.id not in self._has}
        if questions := [Question(Landed.of(commit)) for commit in unknown.values()]:
            findings = judge(self._target, questions, read_tip=False, wholeness=self._wholeness)
            self._has |= {oid: bool(f.copy) for oid, f in zip(unknown, findings, strict=True)}
        return {at for at in positions if at not in parts or any(map(has, parts[at]))}

    def _through_the_target(self, outside: Sequence[Naming]) -> Iterator[Link]:
        """A backport ties its own id and number, and a rebased pull request's, to the source."""
        target = self._target
        for position, named, evidence in outside:
            (name,) = [named.pull] if named.pull is not None else id_names([named.commit])
            copies = target.by_name.get(name, ())
            inside = (each for at in copies for each in (at, *target.side_of(at)))
            for oid in {oid for at in inside for oid in target.claims[at].picked}:
                earlier = self._links.place_of(Reference(None, oid, "", ""))
                if earlier is not None and earlier < position:
                    yield Link(position, earlier, evidence)

    def _before_the_cut(self, outside: Sequence[Naming]) -> Iterator[tuple[int, Repaired]]:
        """Of commits that both branches have in their history, and the target has not reverted."""
        history, target = self._repo.history, self._target
        # The branch has lived with these from its start, so mending only a test does not count.
        outside = [each for each in outside if self._changes_code(each[0])]
        if not outside:
            return
        self._repo.fetch_since(self._repo.source, self._cut, self._oldest, limit=DEPTHS[1])
        ids = history.commits_named({named.commit for _, named, _ in outside if named.commit})
        elsewhere = history.parents_in(list(ids.values()), self._cut) if ids else {}
        for position, named, evidence in outside:
            oid = ids.get(named.commit) if named.pull is None else self._numbered.get(named.pull)
            if oid and oid not in elsewhere:
                message = self._repo.objects.commit(oid).message
                if target.reverts.standing(names_of(oid, message), [], target.names_at) is None:
                    yield position, Repaired(oid, evidence, own_pull(message))

    def _changes_code(self, position: int) -> bool:
        edits = self._repo.objects.edits(*self._source.trees(position))
        return not all(TEST_OR_NOTE.search(edit.path) for edit in edits)

    @cached_property
    def _cut(self) -> Sequence[str]:
        """The newest commits that are in the history of both."""
        return self._repo.history.merge_bases(self._source.tip, self._target.tip)

    @cached_property
    def _oldest(self) -> int:
        times = (self._repo.objects.commit(oid).time for oid in self._cut)
        return min(times, default=0) - _BEFORE_THE_CUT

    @cached_property
    def _numbered(self) -> dict[int | None, str]:
        shared = (self._repo.history.read(oid, since=self._oldest) for oid in self._cut)
        return {own_pull(commit.message): commit.id for commits in shared for commit in commits}


def repaired_by(repo: Repo, commit: str, onto: str) -> list[Repaired]:
    """What one commit repairs, of what `onto` has."""
    parents = repo.objects.commit(commit).parents
    own = repo.history.read(commit, parents[:1])
    words = "\n\n".join(each.message for each in own)
    may_undo = REVERT_SIGN.search(words)
    is_naming = may_undo or named_as_repaired(words, closing=True)
    if not (is_naming or calls_itself_a_fix(words)):
        return []
    source = Branch(repo, commit, [onto], 0 if is_naming else own[-1].time - SOON)
    if (position := source.position.get(commit)) is None:
        return []
    search = RepairSearch(Links(source), Branch(repo, onto, [commit]))
    # Finding back-outs by hand compares every commit's files, so it takes a word that suggests one.
    undone = net_changes(source).undone if may_undo else {}
    return search.among([position], undone).get(position, [])
