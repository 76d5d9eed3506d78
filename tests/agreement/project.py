"""A project that people act on, and a record of what they did that owes nothing to the product.

Each source makes two edits to a file: it inserts one line, which could end up there twice, and it
replaces another, which can conflict. So a branch's files say whether it has the source.
"""

from dataclasses import dataclass, field
from functools import partial

from tests.standin.runner import comment_event, push_event
from tests.standin.state import now
from tests.world import numbered

TARGETS = ("1.x", "2.x")
SOURCES = 3
FILES = {f"part{index}.txt": numbered(30) for index in range(SOURCES)}
SKIP_LABEL = "backport-skip"
WARNING = "Do not merge this before the migration has run."


@dataclass
class Pair:
    """What people have done about one source on one target."""

    said: list = field(default_factory=list)  # (word, login), oldest first
    by_hand: list = field(default_factory=list)  # people's own pull requests
    drifted: bool = False
    brought_by: tuple = ()  # the commits of the last copy
    brought_in: object = None  # and its pull request
    reverted_by: str | None = None
    had_it: bool = False


class Source:
    def __init__(self, index, is_neighbour):
        """A neighbour edits the line below the one that the source before it replaced."""
        self.path = f"part{index - is_neighbour}.txt"
        self.inserted, self.replacement = f"check_{index}(user)\n", f"limit_{index} = 8\n"
        self.above, self.replaced = (
            ("line 2\n", "line 21\n") if is_neighbour else ("line 6\n", "line 20\n")
        )
        self.drift = self.replaced.replace("\n", ", in the old way\n")
        self.pull = self.written_against = None
        self.pairs = {branch: Pair() for branch in ("main", *TARGETS)}

    def insert(self, text, above=None):
        above = above or self.above
        return text if self.inserted in text else text.replace(above, above + self.inserted)

    def apply(self, text, above=None):
        text = self.insert(text, above)
        return text.replace(self.replaced, self.replacement).replace(self.drift, self.replacement)

    def undo(self, text, branch):
        before = self.drift if self.pairs[branch].drifted else self.replaced
        return text.replace(self.inserted, "").replace(self.replacement, before)


class Project:
    """Each verb returns the events that it causes, or None if it makes no sense just now."""

    def __init__(self, world):
        self.world, self.git, self.repo = world, world.git, world.repo
        self.sources = {}
        self.settings = set()
        self.peoples_heads = {}  # by pull request
        self.warned = set()
        self._texts, self._merges = {}, {}

    # --- Facts

    def text(self, source, ref):
        key = (self.git.tip(ref), source.path)
        if key not in self._texts:
            self._texts[key] = self.git.read(*key)
        return self._texts[key]

    def has(self, source, ref):
        text = self.text(source, ref)
        return source.inserted in text and source.replacement in text

    def is_sound(self, ref):
        """No edit is there twice, and no conflict marker."""
        texts = [(each, self.text(each, ref)) for each in self.sources.values()]
        return not any(
            "<<<<<<<" in text or max(map(text.count, (each.inserted, each.replacement))) > 1
            for each, text in texts
        )

    def merged_tree(self, pull):
        """None if it conflicts."""
        key = (self.git.tip(pull.base), pull.head_sha)
        if key not in self._merges:
            done = self.git.run("git", "merge-tree", "--write-tree", *key)
            self._merges[key] = None if done.returncode else done.stdout.decode().strip()
        return self._merges[key]

    def ours(self, source, target):
        name = f"backport-{source.pull.number}-to-{target}"
        return [pull for pull in self.repo.pulls.values() if pull.head.startswith(name)]

    def backports(self, source, target, state):
        every = self.ours(source, target) + source.pairs[target].by_hand
        return [pull for pull in every if pull.state == state]

    def work_out_mergeability(self):
        """The stand-in would say that every pull request merges."""
        for pull in self.repo.pulls.values():
            pull.ask_mergeable = partial(lambda pull: bool(self.merged_tree(pull)), pull)

    # --- Before the merge, and asking

    def setting(self, _index, _target, name):
        self.settings.add(name)
        return []

    def propose(self, index, _target, shape):
        earlier = self.sources.get(index - 1)
        is_neighbour = shape == "neighbour"
        has_room = earlier and earlier.path == f"part{index - 1}.txt" and self.has(earlier, "main")
        if index in self.sources or (is_neighbour and not has_room):
            return None
        source = self.sources[index] = Source(index, is_neighbour)
        text = source.written_against = self.text(source, "main")
        texts = [source.insert(text)] * (shape == "two-commits") + [source.apply(text)]
        changes = ({source.path: text} for text in texts)
        source.pull = self.repo.propose(*changes, title=f"Fix part {index}")
        return []

    def merge(self, source, _target, method):
        return self._merge(source, source.pull, method) if source.pull.state == "open" else None

    def label(self, source, target, by):
        if (name := f"backport {target}") in source.pull.labels:
            return None
        source.pull.label(name, by=by)
        source.pairs[target].said.append(("label", by))
        return [self.world.event(source.pull, "labeled", name, by=by)]

    def unlabel(self, source, target, _how):
        if (name := f"backport {target}") not in source.pull.labels:
            return None
        source.pull.unlabel(name)
        source.pairs[target].said.append(("unlabel", "maintainer"))
        return [self.world.event(source.pull, "unlabeled", name)]

    def veto(self, source, _target, how):
        if (SKIP_LABEL in source.pull.labels) == (how == "on"):
            return None
        change, action = ("label", "labeled") if how == "on" else ("unlabel", "unlabeled")
        getattr(source.pull, change)(SKIP_LABEL)
        return [self.world.event(source.pull, action, SKIP_LABEL)]

    def ask(self, source, target, by):
        return self._say(source, target, "ask", f"/backport {target}", by)

    def skip(self, source, target, by):
        return self._say(source, target, "skip", f"/backport skip {target}", by)

    def done(self, source, target, by):
        """A writer is believed, so only a stranger says it falsely."""
        if by == "maintainer" and not self.has(source, target):
            return None
        return self._say(source, target, "done", f"/backport done {target}", by)

    def _say(self, source, target, word, comment, by):
        if not source.pull.merge_commit:
            return None
        source.pairs[target].said.append((word, by))
        source.pull.updated_at = now()
        return [comment_event(self.world.hub, source.pull, comment, by)]

    # --- Backports

    def land(self, source, target, method):
        ready = [pull for pull in self.backports(source, target, "open") if not pull.draft]
        return self._merge(source, ready[-1], method) if ready else None

    def close(self, source, target, _how):
        for pull in self.backports(source, target, "open"):
            pull.close()
            pull.auto_merge = None
            source.pairs[target].said.append(("close", "maintainer"))
            return [self.world.event(pull)]
        return None

    def reopen(self, source, target, _how):
        for pull in self.ours(source, target)[-1:]:
            if pull.state == "closed" and self.git.tip(pull.head) == pull.head_sha:
                pull.state, pull.closed_at, pull.updated_at = "open", None, now()
                return [self.world.event(pull, "reopened")]
        return None

    def edit(self, source, target, how):
        """Someone works on our open backport."""
        pull = next((each for each in self.ours(source, target) if each.state == "open"), None)
        if pull is None:
            return None
        pull.updated_at = now()
        if how == "description":
            pull.body = f"{WARNING}\n\n{pull.body}"
            self.warned.add(pull)
            return []
        text = self.text(source, target)
        files = {
            "add-commit": {f"extra{pull.number}.txt": f"{pull.head_sha}\n"},
            "force-other": {f"other{pull.number}.txt": f"{pull.head_sha}\n"},
            "force-half": {source.path: source.insert(text)},
            "force-whole": {source.path: source.apply(text)},
        }[how]
        if files.get(source.path) == text:
            return None
        if how != "add-commit":
            self.git.branch(pull.head, target)
        self.peoples_heads[pull] = self.git.commit(pull.head, files, "My own work")
        pull.sync()
        return [self.world.event(pull, "synchronize")]

    def finish(self, source, target, _how):
        """Someone settles any markers in our draft, and marks it as ready."""
        for pull in self.backports(source, target, "open"):
            if pull.draft:
                pull.draft, pull.updated_at = False, now()
                if self.is_sound(pull.head_sha):
                    return []
                start = self.git.git("merge-base", target, pull.head_sha)
                files = {source.path: source.apply(self.text(source, start))}
                self.peoples_heads[pull] = self.git.commit(pull.head, files, "Settle the conflict")
                pull.sync()
                return [self.world.event(pull, "synchronize")]
        return None

    def copy(self, source, target, how):
        """Someone backports it by hand, with a push."""
        if not (made := self._by_hand(source, target, how)):
            return None
        events = self._push(target, *made)
        self._note_arrival(source, target, [self.git.tip(target)], None)
        return events

    def offer(self, source, target, how):
        """Someone backports it by hand, in a pull request."""
        if not (made := self._by_hand(source, target, how)):
            return None
        pull = self.world.by_hand(*made, base=target, head=f"port-{len(self.repo.pulls)}")
        source.pairs[target].by_hand.append(pull)
        self.peoples_heads[pull] = pull.head_sha
        return [self.world.event(pull, "opened")]

    def _by_hand(self, source, target, how):
        """The files and the message."""
        text = self.text(source, target)
        if not source.pull.merge_commit or source.inserted in text:
            return None
        commits = [source.pull.merge_commit]
        if len(source.pull.landed) == len(source.pull.commits):  # it was rebased
            commits = source.pull.landed
        lines = "".join(f"\n(cherry picked from commit {commit})" for commit in commits)
        text, message = {
            "named": (source.apply(text), f"Port it\n{lines}"),
            "adapted": (source.apply(text, above="line 12\n"), f"Port it\n{lines}"),
            "unnamed": (source.apply(text), "Check the user and raise the limit"),
            "half": (source.insert(text), "Check the user"),
        }[how]
        return {source.path: text}, message

    # --- Branches

    def drift(self, source, target, _how):
        """The target changes the line that the source replaces, or changes it back."""
        text, pair = self.text(source, target), source.pairs[target]
        if source.replacement in text:
            return None
        pair.drifted = source.drift not in text
        old, new = (source.replaced, source.drift)[:: 1 if pair.drifted else -1]
        return self._push(target, {source.path: text.replace(old, new)}, "Tend the branch")

    def withdraw(self, source, _target, how):
        return self.revert(source, "main", how)

    def revert(self, source, branch, how):
        pair = source.pairs[branch]
        if not self.has(source, branch) or (how == "pull" and not pair.brought_in):
            return None
        files = {source.path: source.undo(self.text(source, branch), branch)}
        if how == "pull":
            title, head = f'Revert "{pair.brought_in.title}"', f"revert-{len(self.repo.pulls)}"
            body = f"Reverts {self.repo.name}#{pair.brought_in.number}"
            pull = self.world.by_hand(files, title, branch, head, title=title, body=body)
            events = self._merged(pull.merge())
        else:
            lines = "".join(f"\nThis reverts commit {commit}." for commit in pair.brought_by)
            events = self._push(branch, files, f"Undo\n{lines}" if how == "named" else "Tidy up")
        pair.reverted_by = self.git.tip(branch)
        pair.said.append(("revert", "maintainer"))
        return events

    def restore(self, source, target, _how):
        """Someone reverts the target's revert."""
        pair, text = source.pairs[target], self.text(source, target)
        if not pair.reverted_by or source.inserted in text:
            return None
        message = f"Redo\n\nThis reverts commit {pair.reverted_by}."
        events = self._push(target, {source.path: source.apply(text)}, message)
        self._note_arrival(source, target, [self.git.tip(target)], None)
        return events

    def _push(self, branch, files, message):
        before = self.git.tip(branch)
        self.git.commit(branch, files, message)
        return [push_event(self.repo, before, branch)]

    def _merge(self, source, pull, method):
        """People merge only what is sound, and changes something."""
        tree = self.merged_tree(pull)
        if not tree or not self.is_sound(tree) or tree == self.git.tree(pull.base):
            return None
        had_it = self.has(source, pull.base)
        if method == "rebase" and not self._can_rebase(pull):
            return None
        pull.merge(method)
        pull.auto_merge = None
        source.pairs[pull.base].said.append(("merge", "maintainer"))
        if not had_it:
            commits = pull.landed if method == "rebase" else [pull.merge_commit]
            self._note_arrival(source, pull.base, commits, pull)
        return self._merged(pull)

    def _can_rebase(self, pull):
        """One commit rebases wherever it merges. Of several, an early one may conflict."""
        if len(pull.commits) == 1:
            return True
        return self.git.cherry_picked(pull.base, *pull.commits) == self.merged_tree(pull)

    def _merged(self, pull):
        events = [self.world.event(pull)]
        if "pushes" in self.settings:
            events.append(push_event(self.repo, pull.before_merge, pull.base))
        return events

    def _note_arrival(self, source, branch, commits, pull):
        if self.has(source, branch):
            pair = source.pairs[branch]
            pair.brought_by, pair.brought_in, pair.had_it = commits, pull, True
            pair.reverted_by = None
