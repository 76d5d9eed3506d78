"""Questions about the history that has been fetched so far."""

import os
import re
from collections.abc import Collection, Iterable, Sequence

from backport.git.objects import Objects, blob_ids, parse_edits
from backport.git.process import Git
from backport.model.commits import Commit, Identity


class History:
    def __init__(self, git: Git, objects: Objects) -> None:
        self._git = git
        self._objects = objects

    def edge(self) -> set[str]:
        """The commits whose parents were not fetched."""
        file = self._git.folder / "shallow"
        ids = file.read_text().split() if file.exists() else []
        return {oid for oid in ids if self._objects.commit(oid).parents}

    def between(self, base: str, head: str) -> list[Commit] | None:
        """What `head` has and `base` lacks, oldest first; None if the history is cut short."""
        options = ("--topo-order", "--reverse", "--left-right", "--timestamp")
        words = self._ids("rev-list", *options, f"{base}...{head}")
        dates = dict(zip(words[1::2], map(int, words[::2]), strict=True))
        own = {name[1:]: date for name, date in dates.items() if name.startswith(">")}
        oldest = min(own.values(), default=float("inf"))
        # Behind a recent edge of the base, there may be commits that seem to be the head's alone.
        if any(oid in own or dates.get(f"<{oid}", -1) >= oldest for oid in self.edge()):
            return None
        return [self._objects.commit(oid) for oid in own]

    def parents_in(self, tips: Sequence[str], exclude: Sequence[str]) -> dict[str, list[str]]:
        """Each commit that the tips have and the others lack, with its parents."""
        lines = [*tips, *(f"^{oid}" for oid in exclude), ""]
        listed = self._git.run("rev-list", "--parents", "--stdin", stdin="\n".join(lines).encode())
        return {oid: parents for oid, *parents in map(str.split, listed.text.splitlines())}

    def first_parents(self, tip: str) -> list[str]:
        """Newest first, starting with the tip."""
        return self._ids("rev-list", "--first-parent", tip, "--")

    def newest_of(self, ids: Iterable[str]) -> list[str]:
        """Those that are no ancestor of another."""
        return self._ids("merge-base", "--independent", *ids)

    def merge_bases(self, one: str, other: str) -> list[str]:
        return self._git.run("merge-base", "--all", one, other, check=False).text.split()

    def commits_named(self, ids: Iterable[str]) -> dict[str, str]:
        """The full id for each abbreviated one that stands for exactly one commit."""
        lines = "".join(f"{oid}^{{commit}} {oid}\n" for oid in ids).encode()
        found = self._git.run("cat-file", "--batch-check=%(rest) %(objectname)", stdin=lines).text
        return dict(re.findall(r"(?m)^(\w+) (\w{40,})$", found))

    def contains(self, head: str, commit: str) -> bool:
        return self._git.run("merge-base", "--is-ancestor", commit, head, check=False).status == 0

    def count_lacking(self, head: str, other: str) -> int:
        """How many commits along the first parents of `other` are not in `head`."""
        return int(self._ids("rev-list", "--count", "--first-parent", other, f"^{head}", "--")[0])

    def mend_edge(self) -> None:
        """A shallow fetch cuts the history at its own depth, even where we already have more."""
        file = self._git.folder / "shallow"
        ids = file.read_text().split() if file.exists() else []
        cut = [oid for oid in ids if self._objects.missing(self._objects.commit(oid).parents)]
        if not cut:
            file.unlink(missing_ok=True)
        elif cut != ids:
            file.write_text("".join(f"{oid}\n" for oid in cut))

    def is_cut_since(self, tips: Sequence[str], time: int, exclude: Sequence[str] = ()) -> bool:
        """Whether commits that were made since then may be missing from the tips' history."""
        recent = {oid for oid in self.edge() if self._objects.commit(oid).time >= time}
        if not recent or not tips:
            return False
        selection = (*tips, *(f"^{oid}" for oid in exclude))
        return not recent.isdisjoint(self._ids("rev-list", f"--max-age={time}", *selection))

    def read(self, tip: str, exclude: Sequence[str] = (), since: int = 0) -> list[Commit]:
        """A whole range from one process, oldest first. A commit at the edge has no parents."""
        fields = "%H%n%T%n%P%n%an%n%ae%n%ad%n%cn%n%ce%n%ct%n%B"
        options = ["-z", "--topo-order", "--reverse", "--date=raw", f"--format={fields}"]
        if since > 0:
            options.append(f"--max-age={since}")
        raw = self._git.run("log", *options, tip, *(f"^{oid}" for oid in exclude), "--").stdout
        commits = []
        for record in raw.split(b"\0")[:-1]:
            oid, tree, parents, *people, time, message = os.fsdecode(record).split("\n", 9)
            author, date, committer = Identity(*people[:2]), people[2], Identity(*people[3:])
            parent_ids = tuple(parents.split())
            commits.append(
                Commit(oid, tree, parent_ids, author, date, committer, int(time or 0), message)
            )
        self._objects.remember(commits)
        return commits

    def lacking(self, head: str, other: str) -> tuple[str, ...]:
        """Arguments that select the commits of `head` which `other` surely lacks."""
        # What is older than the edge of `other` could lie in the part that was not fetched.
        # An edge that `head` shares hides the same commits from both.
        edge = self.edge()
        cuts = edge.intersection(self._ids("rev-list", other, f"^{head}")) if edge else ()
        dates = sorted(self._objects.commit(oid).time for oid in cuts)
        return (head, f"^{other}", *(f"--max-age={date}" for date in dates[-1:]))

    def log(self, selection: Sequence[str], limit: int, paths: Sequence[str] = ()) -> list[str]:
        """Newest first, without merges."""
        options = ("--topo-order", "--no-merges", f"--max-count={limit}")
        return self._ids("rev-list", *options, *selection, "--", *paths)

    def versions(self, selection: Sequence[str], paths: Sequence[str]) -> set[str]:
        """Every blob that the selected commits had at these paths."""
        options = ("--raw", "-z", "-m", "--root", "--full-history", "--no-abbrev", "--no-renames")
        raw = self._git.run("log", "--format=", *options, *selection, "--", *paths).stdout
        return blob_ids(entry for edit in parse_edits(raw) for entry in (edit.old, edit.new))

    def writers(self, selection: Sequence[str], path: str, spans: Iterable[range]) -> list[str]:
        """The commits that changed these lines, which are counted from 0. Newest first."""
        ranges = [f"-L{span.start + 1},{span.stop}:{path}" for span in spans if span]
        options = ("--format=%x00%H", "--no-patch", "--no-renames", "--no-merges")
        if not ranges:
            return []
        # Git can abort on ranges that grow into each other, having listed the newest commits.
        output = self._git.run("log", *options, *ranges, *selection, check=False).stdout
        return [oid.decode() for oid in re.findall(rb"(?m)^\0(\w+)$", output)]

    def _ids(self, *args: str) -> list[str]:
        return os.fsdecode(self._git.run(*args).stdout).split()


def mentioning(
    git: Git, tips: Iterable[str], beyond: str, since: int, phrases: Iterable[str]
) -> set[str]:
    """The commits whose messages hold any of the phrases, whatever their case."""
    patterns = (f"--grep={phrase}" for phrase in phrases if phrase)
    options = ("--fixed-strings", "--regexp-ignore-case", f"--max-age={since}", *patterns)
    return set(_walk(git, tips, beyond, *options).split())


def held_by(
    git: Git, tips: Collection[str], beyond: str, commits: Collection[str]
) -> dict[str, frozenset[str]]:
    """For each tip, which of the commits it has. `beyond` itself may be one of them."""
    none: frozenset[str] = frozenset()
    held = {beyond: none.union([beyond] if beyond in commits else [])}
    for row in _walk(git, tips, beyond, "--topo-order", "--reverse", "--parents").splitlines():
        oid, *parents = row.split()
        inherited = [held.get(parent, none) for parent in parents]
        if len(inherited) == 1 and oid not in commits:
            held[oid] = inherited[0]
        else:
            held[oid] = none.union(*inherited, [oid] if oid in commits else [])
    return {tip: held.get(tip, none) for tip in tips}


def _walk(git: Git, tips: Iterable[str], beyond: str, *options: str) -> str:
    selection = "".join(f"{word}\n" for word in (*tips, f"^{beyond}"))
    return git.run("rev-list", *options, "--stdin", stdin=selection.encode()).text
