"""What must hold after any run, and after the catch-up. The oracle is the branches' files."""

from collections import Counter

from tests.agreement.answers import PICK_SAYS, in_a_dry_pick, in_status, in_the_report, reports
from tests.agreement.project import SKIP_LABEL, TARGETS, WARNING
from tests.cli.people import Person

CLEARED = ("arrived", "skipped")


class Broken(AssertionError):
    """`promise` has no numbers in it, so a shorter story can break the same one."""

    def __init__(self, promise, detail):
        super().__init__(f"{promise}: {detail}")
        self.promise = promise


class PairCheck:
    """One source on one target, as it stands now."""

    def __init__(self, project, source, target):
        self.project, self.source, self.target = project, source, target
        self.record, self.labels = source.pairs[target], source.pull.labels
        self.has_it = project.has(source, target)
        self.is_withdrawn = not project.has(source, "main")
        self.open = project.backports(source, target, "open")
        self.ours = [pull for pull in project.ours(source, target) if pull.state == "open"]
        # A person's commits on the branch of a closed backport stop a new one, with an error.
        self.is_in_the_way = any(
            pull.state == "closed" and not pull.merge_commit and pull in project.peoples_heads
            for pull in project.ours(source, target)[-1:]
        )
        self.words = [word for word, by in self.record.said if by == "maintainer"]
        self.is_labelled = f"backport {target}" in self.labels
        self.is_asked = self.is_labelled or "ask" in self.words
        self.is_skipped = SKIP_LABEL in self.labels or self._last("skip", "ask", "label", "done")

    def _last(self, wanted, *others):
        """Whether a writer said `wanted`, and none of the others since."""
        return [word for word in self.words if word in (wanted, *others)][-1:] == [wanted]

    def require(self, holds, promise, detail=""):
        if not holds:
            raise Broken(promise, f"#{self.source.pull.number} on {self.target} {detail}")

    def opening(self):
        self.require(self.is_asked, "A backport opened that nobody asks for")
        self.require(not self.is_skipped, "A backport opened although it is skipped")
        self.require(not self.has_it, "A backport opened although the branch has the change")
        asking = ("ask", "label")
        # Whoever merges a backport after a revert wants the change back.
        endings = [word for word, _ in self.record.said if word in ("revert", "merge", *asking)]
        self.require(endings[-1] != "revert", "A reverted backport opened again unasked")
        earlier = self.project.ours(self.source, self.target)[:-1]
        if earlier and not earlier[-1].merge_commit:
            asks = Counter(word in asking for word, _ in self.record.said)[True]
            self.require(asks > 1 or self.record.by_hand, "A closed backport opened again unasked")

    def pushed(self, pull):
        if not pull.draft:
            self.require(self.project.is_sound(pull.head_sha), "A backport doubles a line")
            self.require(self.project.has(self.source, pull.head_sha), "A backport is not whole")

    def auto_merge(self, pull):
        labellers = [by for word, by in self.record.said if word == "label"]
        by_writer = "ask" in self.words or (self.is_labelled and "maintainer" in labellers)
        against = {
            "a person pushed to it": pull in self.project.peoples_heads,
            "it is a draft": pull.draft,
            "main took the source back": self.is_withdrawn,
            "it is skipped": self.is_skipped,
            "no writer asks for it": not by_writer,
            "the branch has the change": self.has_it,
        }
        for reason, holds in against.items():
            self.require(not holds, f"Auto-merge is on although {reason}", f"in #{pull.number}")

    def state(self, where, state):
        closed = self.project.backports(self.source, self.target, "closed")
        differs = self.project.text(self.source, self.target) != self.source.written_against
        # The catch-up only lists what main has taken back, and does not try it again.
        is_true = {
            "arrived": self.has_it,
            "skipped": self.is_skipped,
            "open": self.open,
            "stale": any(not self.project.merged_tree(pull) for pull in self.open),
            "conflicted": differs or self.open or self.is_withdrawn,
            "waiting": differs,
            "closed": any(not pull.merge_commit for pull in closed),
            "reverted": self.record.had_it and not self.has_it,
            "missing": self.is_withdrawn or self.is_in_the_way or not self.is_asked,
        }
        self.require(is_true.get(state, True), f"{where} wrongly says {state}")

    def agreement(self, row, listed):
        is_surely_asked = self.is_labelled or self._last("ask", "unlabel")
        if not (self.has_it or self.is_skipped) and (is_surely_asked or self.ours):
            self.require(listed, "The audit leaves out what is outstanding")
        if row and listed and not (row == "preview" and listed in ("missing", *CLEARED)):
            self.require(row == listed, f"The report says {row} and the audit {listed}")
        elif listed:
            self.require(not self.ours, "The report has no row for our open backport")
        elif row:
            is_over = row not in ("conflicted", "waiting", "probably-arrived")
            self.require(is_over, f"The report says {row} and the audit nothing")

    def status_labels(self, row):
        wanted = {
            "done": row == "arrived",
            "pending": row in ("open", "stale") or (row == "conflicted" and bool(self.ours)),
            "failed": row in ("probably-arrived", "waiting", "conflicted"),
        }
        wanted["failed"] |= row == "missing" and self.is_in_the_way
        if row is None and self.has_it:
            del wanted["done"]  # the label may outlive a row that nobody asks for
        for word, is_wanted in wanted.items():
            is_on = f"{word} {self.target}" in self.labels
            self.require(is_on == is_wanted, f"The {word} label is wrong for the state {row}")


def pairs_of(project):
    merged = [source for source in project.sources.values() if source.pull.merge_commit]
    return [PairCheck(project, source, target) for source in merged for target in TARGETS]


def snapshot(project):
    return {pull: (pull.head_sha, pull.auto_merge) for pull in project.repo.pulls.values()}


def check_run(project, before):
    """A run sees all that has happened, so no lost event excuses what it writes."""
    for pull, head in project.peoples_heads.items():
        if pull.head_sha != head:
            raise Broken("A person's commit was overwritten", f"#{pull.number}")
    for pull in project.warned:
        if WARNING not in pull.body:
            raise Broken("A person's words were erased", f"#{pull.number}")
    for pair in pairs_of(project):
        pair.require(len(pair.ours) <= 1, "Two of our backports are open")
        pair.require(len(reports(pair.source.pull)) <= 1, "There are two reports")
        for pull in pair.open:
            head, auto_merge = before.get(pull, (None, None))
            if pull not in before:
                pair.opening()
            if pull.head_sha != head and pull not in project.peoples_heads:
                pair.pushed(pull)
            if pull.auto_merge and not auto_merge:
                pair.auto_merge(pull)


def check_ending(project):
    listed, all_clear = in_status(project.world, *TARGETS)
    if all_clear != all(state in CLEARED for state in listed.values()):
        raise Broken("The exit code disagrees with the list", listed)
    for pair in pairs_of(project):
        row = in_the_report(pair.source.pull).get(pair.target)
        state = listed.get((pair.source.pull.number, pair.target))
        pair.state("The audit", state)
        for pull in pair.open:
            if pull.auto_merge:
                pair.auto_merge(pull)
        pair.state("The report", row)
        pair.agreement(row, state)
        pair.status_labels(row)
    if "terminal" in project.settings:
        _check_terminal(project, listed)


def _check_terminal(project, listed):
    person = Person(project.world)
    for source in project.sources.values():
        asked = [target for target in TARGETS if f"backport {target}" in source.pull.labels]
        if not (asked and source.pull.merge_commit) or SKIP_LABEL in source.pull.labels:
            continue
        for target, status in in_a_dry_pick(person, source.pull).items():
            state = listed.get((source.pull.number, target))
            is_mended = project.text(source, target) == source.written_against
            if state == "conflicted" and is_mended and project.ours(source, target):
                continue  # the draft keeps its markers although the branch has been mended
            # The audit picks nothing, so what it calls missing may conflict.
            if state not in (None, "missing") and status not in PICK_SAYS[state]:
                promise = f"The audit says {state} and pick {status}"
                raise Broken(promise, f"#{source.pull.number} on {target}")
