"""The one test of whether a branch, as it is now, has all of a change's code."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import compress
from posixpath import basename, commonprefix, splitext

from backport.arrivals.branch import Branch, paths_of
from backport.arrivals.hunks import Hunk
from backport.arrivals.leads import Part
from backport.arrivals.patches import MAX_FILES, Contents, is_code, main_edits, mode_change
from backport.formats.lines import marker_lines
from backport.git.objects import Entry, FileEdit, blob_ids

_MAX_RELATIVES = 1000
_MAX_VERSIONS = 50
# The likeness that makes one edit an adaptation of another.
_IN_PLACE = 0.3
_ELSEWHERE = 0.6


@dataclass(frozen=True)
class Carrier:
    """A copy's hunk that stands for one of the source's."""

    position: int
    path: str
    hunk: Hunk


@dataclass
class Account:
    """What became of a part's edits, by the source's paths."""

    part: Part
    copies: Sequence[int]  # the commits that are said to have brought it
    is_vouched: bool  # they were whole when they were made
    present: set[str] = field(default_factory=set)
    left_out: set[str] = field(default_factory=set)
    removed_by: set[int] = field(default_factory=set)
    # Open questions: hunks whose place may be in another file, and those that came and changed.
    homeless: dict[str, list[Hunk]] = field(default_factory=dict)
    changed: list[tuple[str, list[Carrier]]] = field(default_factory=list)


class Wholeness:
    def __init__(self, branch: Branch, contents: Contents) -> None:
        self.branch = branch
        self.contents = contents
        self._settled: dict[tuple[object, ...], Account] = {}
        self._objects = branch.repo.objects
        self._marks = cache(lambda entry: marker_lines([self._objects.content(entry)]))
        self._now = cache(partial(self._objects.entry, branch.tree))

    def settle(self, accounts: Sequence[Account]) -> list[Account]:
        """The accounts filled in, in the same order. One that was asked before costs nothing."""
        keys = [(x.part.trees, x.part.whole, x.is_vouched, *x.copies) for x in accounts]
        new = {key: x for key, x in zip(keys, accounts, strict=True) if key not in self._settled}
        self._fill_in([account for account in new.values() if account.copies])
        self._settled |= new
        return [self._settled[key] for key in keys]

    def _fill_in(self, accounts: Sequence[Account]) -> None:
        """Each step downloads for all the accounts at once, and most need nothing."""
        self._fetch(
            entry
            for account in accounts
            for _, edit in self._copied_edits(account)
            for entry in (edit.old, edit.new, self._now(edit.path))
        )
        work = []
        for account in accounts:
            part = account.part
            spare = [x for x in self._copied_edits(account) if x[1].path not in part.paths]
            # Where a folder has moved, a file stands for its namesake and not for a sibling.
            moved = [path for path in part.paths if not self._now(path)]
            owners = [_namesakes(edit.path, moved) for _, edit in spare]
            for edit in (e for e in self._objects.edits(*part.trees) if e.path in part.paths):
                free = (not paths or edit.path in paths for paths in owners)
                work.append((account, edit, list(compress(spare, free))))
        # In this order, a version of a file is taken apart once for all who need it.
        for each in sorted(work, key=lambda each: (each[1].path, each[0].copies[0])):
            self._weigh(*each)
        self._look_in_other_files([account for account in accounts if account.homeless])
        self._follow_changes(accounts)

    def _fetch(self, entries: Iterable[Entry | None]) -> None:
        if self.branch.repo.downloads:
            self.branch.repo.need_blobs((), blob_ids(entries))

    # What the copies brought

    def _copied_edits(self, account: Account) -> Iterator[tuple[int, FileEdit]]:
        """The copies' edits of the source's files, and of code that the source leaves alone."""
        taken = set(paths_of(self._objects.edits(*account.part.whole)))
        for position in account.copies if len(taken) <= MAX_FILES else ():
            edits = self.branch.edits[position]
            spare = set(paths_of(main_edits(edits))) - taken if len(edits) <= MAX_FILES else set()
            paths = spare | account.part.paths
            yield from ((position, edit) for edit in edits if edit.path in paths)

    def _weigh(self, account: Account, edit: FileEdit, spare: list[tuple[int, FileEdit]]) -> None:
        part, branch, contents, tree = account.part, self.branch, self.contents, self.branch.tree
        path, now, made = edit.path, self._now(edit.path), branch.by_path.get(edit.path, {})
        if account.present and not (is_code(path) or account.is_vouched):
            return  # tests and notes may be left out, once some of the change is there
        own = [(at, made[at]) for at in account.copies if at in made]
        # The source edits the file, and the copy adds it whole, perhaps beside the one in use.
        if own and not any(e.old for _, e in own) and self._objects.entry(part.whole[0], path):
            account.homeless[path] = self._hunks_to_find(part, edit) or []
            if all(len(branch.claims[at].picked) == 1 for at, _ in own):
                account.left_out.add(path)  # no other change came with it that could add it
        if now != edit.new and any(self._leaves_markers(e, edit) for _, e in own):
            account.left_out.add(path)
        if (contents.has_edit(part.trees, edit, tree) and (now or own)) or any(
            contents.keeps(part.trees, edit, branch.trees(at), e, tree) for at, e in own
        ):
            account.present.add(path)
        elif (hunks := self._hunks_to_find(part, edit)) is not None:
            for hunk in hunks:
                if not (account.present and path in account.left_out):  # or all is known
                    self._weigh_hunk(account, edit, hunk, own + spare)
        elif any(self._does_the_same(account, edit, e) and e.old != now for _, e in own):
            account.present.add(path)
        elif (now or not edit.old) and (own or not account.is_vouched):
            account.left_out.add(path)

    def _does_the_same(self, account: Account, edit: FileEdit, made: FileEdit) -> bool:
        """For an edit with no words of code to compare."""
        contents, trees = self.contents, account.part.trees
        if contents.patch(trees).runs(edit):  # to comments or layout, so any edit will do
            return not contents.wants(trees, edit, self.branch.tree)
        if edit.old and edit.new and edit.old.id == edit.new.id:
            return mode_change(made) == mode_change(edit)
        return account.is_vouched or made.new == edit.new

    def _leaves_markers(self, made: FileEdit, edit: FileEdit) -> bool:
        """Between conflict markers, the source's lines are there and yet not in effect."""
        if not (marks := self._marks(self._now(made.path))):
            return False
        self._fetch([made.old, made.new, edit.new])
        return bool((marks & self._marks(made.new)) - self._marks(made.old) - self._marks(edit.new))

    def _hunks_to_find(self, part: Part, edit: FileEdit) -> list[Hunk] | None:
        """Not those that the change's own later commits rewrote. None if no lines tell."""
        if len(self._objects.edits(*part.whole)) > MAX_FILES:
            return None
        if not (hunks := [x for x in self.contents.hunks(edit) if x.brought or x.dropped]):
            return None
        hunks = [hunk for hunk in hunks if hunk.is_code] or hunks
        if (final := self._objects.entry(part.whole[1], edit.path)) == edit.new:
            return hunks
        return [hunk for hunk in hunks if hunk.lives_on_in(self.contents.text(final))]

    def _weigh_hunk(
        self, account: Account, edit: FileEdit, hunk: Hunk, copied: list[tuple[int, FileEdit]]
    ) -> None:
        now, text = self._now(edit.path), self.contents.text
        if now and hunk.is_written_in(text(now)):
            account.present.add(edit.path)
        elif carriers := [
            Carrier(position, theirs.path, each)
            for position, theirs in copied
            if theirs.path == edit.path or account.is_vouched or not hunk.is_wanted_in(text(now))
            for each in self._standing_for(hunk, edit, theirs, account.is_vouched)
        ]:
            if any(each.hunk.lives_on_in(text(self._now(each.path))) for each in carriers):
                account.present.add(edit.path)
            else:
                account.changed.append((edit.path, carriers))
        elif account.is_vouched:
            return
        elif hunk.may_belong_in(text(now)) if now else not edit.old:
            account.left_out.add(edit.path)
        else:
            account.homeless.setdefault(edit.path, []).append(hunk)

    def _standing_for(
        self, hunk: Hunk, edit: FileEdit, theirs: FileEdit, is_vouched: bool
    ) -> list[Hunk]:
        """Those of a copy's hunks in one file that are the source's hunk, adapted or moved."""
        hunks, before = self.contents.hunks(theirs), self.contents.text(theirs.old)
        home = before
        if basename(theirs.path) == basename(edit.path) or hunk.is_at_home_in(before):
            place = hunk.place_in(before)
            near = [each for each in hunks if each.touches(place)]
            is_adapted = hunk.likeness(near) >= _IN_PLACE or any(map(hunk.is_rewritten_by, near))
            if near and (is_vouched or (is_adapted and not hunk.is_untouched_in(near[0].new))):
                return [each for each in near if hunk.likeness([each])] or near
        else:
            home = self.contents.text(self._now(edit.path))
        alike = [each for each in hunks if hunk.likeness([each]) >= _ELSEWHERE]
        # With its own place untouched, a like edit elsewhere needs the very lines.
        has_place = home.lines and hunk.has_place_in(home)
        return list(filter(hunk.is_moved_to, alike)) if has_place else alike

    # Where the branch keeps the code in another file

    def _look_in_other_files(self, accounts: Sequence[Account]) -> None:
        text, tree = self.contents.text, self.branch.tree
        differences = self._objects.compare([(each.part.whole[0], tree) for each in accounts])
        searches = defaultdict(list)  # by the branch's file, so that each is taken apart once
        for account, differing in zip(accounts, differences, strict=True):
            for path in filter(is_code, account.homeless.keys() - account.left_out):
                others = _relatives(path, differing) if account.homeless[path] else []
                if len(others) > _MAX_RELATIVES:
                    account.left_out.add(path)  # its place may be in any of them
                    continue
                for other in others:
                    searches[other.new].append((account, path, other.old))
        self._fetch(searches)
        homes = [
            (account, path, hunk, in_source)
            for entry, sought in searches.items()
            for account, path, in_source in sought
            for hunk in account.homeless[path]
            if hunk.is_at_home_in(text(entry)) and not hunk.lives_on_in(text(entry))
        ]
        self.branch.repo.need_blobs(blob_ids(in_source for *_, in_source in homes))
        for account, path, hunk, in_source in homes:
            if not hunk.is_at_home_in(text(in_source)):  # or the source has it there too
                account.left_out.add(path)

    # What came after the copies

    def _follow_changes(self, accounts: Sequence[Account]) -> None:
        changed = {c for account in accounts for _, carriers in account.changed for c in carriers}
        self._fetch(x for c in changed for _, *versions in self._steps(c) for x in versions)
        # In this order, a version of a file is taken apart once for all the hunks in it.
        in_order = sorted(changed, key=lambda carrier: (carrier.path, carrier.position))
        removers = {c: at for c in in_order if (at := self._remover(c)) is not None}
        edits = (edit for c, at in removers.items() for edit in self._edits_like(at, c.path))
        self._fetch(entry for edit in edits for entry in (edit.old, edit.new))
        by_commit = sorted(removers.items(), key=lambda each: each[1])
        removers = {c: at for c, at in by_commit if not self._moves(at, c)}
        for account in accounts:
            for path, carriers in account.changed:
                if all(carrier in removers for carrier in carriers):
                    account.left_out.add(path)
                    account.removed_by.update(removers[carrier] for carrier in carriers)
                else:
                    account.present.add(path)

    def _steps(self, carrier: Carrier) -> Iterator[tuple[int, Entry | None, Entry | None]]:
        """The merges that brought it, then the later commits to its file, with its two versions."""
        branch, merges = self.branch, list(self.branch.merges_of(carrier.position))
        path, entry, edits = carrier.path, self._objects.entry, branch.by_path[carrier.path]
        for at in merges:
            for side in map(self._objects.tree, branch.commits[at].parents[1:]):
                yield at, entry(side, path), entry(branch.commits[at].tree, path)
        later = [at for at in edits if at > carrier.position and at not in merges]
        yield from ((at, edits[at].old, edits[at].new) for at in later[:_MAX_VERSIONS])
        if len(later) > _MAX_VERSIONS:  # the rest are taken as one
            yield later[-1], edits[later[_MAX_VERSIONS - 1]].new, self._now(path)

    def _remover(self, carrier: Carrier) -> int | None:
        """The commit that took the hunk out. None if it was only reworked, or its file went."""
        hunk, merges = carrier.hunk, set(self.branch.merges_of(carrier.position))
        text, lives_on_in = self.contents.text, cache(hunk.lives_on_in)
        is_gone_now = hunk.is_removed_from(text(self._now(carrier.path)))
        for at, old, new in self._steps(carrier):
            if lives_on_in(after := text(new)) or (hunk.old.lines and not after.lines):
                continue
            # What stands in for it after the merge that brought it is the other side, no rework.
            if at in merges and lives_on_in(text(old)):
                return at
            if hunk.is_removed_from(after) and not hunk.is_removed_from(text(old)):
                return at
            if not is_gone_now and lives_on_in(text(old)):
                break
        return None

    def _moves(self, position: int, carrier: Carrier) -> bool:
        """Whether the commit that took the hunk from its place put something like it in another."""
        hunk, hunks = carrier.hunk, self.contents.hunks
        if position in self.branch.merges_of(carrier.position) or not hunk.gained:
            return False
        return any(
            (edit.path == carrier.path and hunk.likeness(hunks(edit)) >= _ELSEWHERE)
            or any(hunk.likeness([each]) >= _ELSEWHERE for each in hunks(edit))
            for edit in self._edits_like(position, carrier.path)
        )

    def _edits_like(self, position: int, path: str) -> list[FileEdit]:
        """Code moves to code, and a release moves notes to the changelog."""
        edits = self.branch.edits[position][:MAX_FILES]
        return [edit for edit in edits if is_code(edit.path) == is_code(path)]


def _relatives(path: str, differing: Sequence[FileEdit]) -> list[FileEdit]:
    """The branch's files from which the source's base may have moved code to this one."""
    stem, suffix = splitext(path)
    return [
        other
        for other in differing
        if other.path.endswith(suffix) or other.path.startswith(f"{stem}.")
        if other.new and other.path != path and is_code(other.path)
    ]


def _namesakes(path: str, others: Iterable[str]) -> set[str]:
    """Those of its name that also share the most folders with it, counted from the end."""
    parts = path.split("/")[::-1]
    shared = {x: len(commonprefix([parts, x.split("/")[::-1]])) for x in others}
    most = max([1, *shared.values()])
    return {other for other in shared if shared[other] == most}
