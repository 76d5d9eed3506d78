"""How a target stands, in one line and in notes, and what the place where it is read may show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import assert_never

from backport.formats.quoting import code, count, limited_codes
from backport.model.commits import Evidence, Finding
from backport.model.errors import BackportError
from backport.model.outcomes import Outcome
from backport.model.pairs import Facts, Hold, Standing, State, Verb, Via, Wish
from backport.model.picks import Applied, Conflicted, Marked, Resolved
from backport.text.findings import reason_for
from backport.text.recipes import Places, pick_line

_HOLDS = {
    Hold.REVERTED: "the source has since been reverted",
    Hold.SKIPPED: "the source is skipped",
    Hold.UNASKED: "this branch is no longer asked for",
    Hold.THERE: "the change has arrived another way",
    Hold.PROBABLY_THERE: "the change has probably arrived",
    Hold.PUSHED: "its branch holds a commit that we did not push",
    Hold.RETARGETED: "it was picked for another base",
}


@dataclass(frozen=True)
class View:
    previewing: bool = False  # the source is still open
    server: str = ""  # empty in a local clone
    source_repo: str = ""
    source_number: int = 0
    source_commit: str = ""
    status_only: bool = False
    ignore_line_ends: bool = False
    follow_up: bool = False  # we try again by ourselves when the branch moves

    def places(self, outcome: Outcome) -> Places:
        repos = (self.source_repo, outcome.target.repo)
        source, target = (self.server and f"{self.server}/{repo}.git" for repo in repos)
        return Places(source, target, outcome.target.branch, outcome.branch, self.source_commit)

    def prefix(self, outcome: Outcome) -> str:
        repo = outcome.target.repo
        return "" if repo.casefold() == self.source_repo.casefold() else repo

    def link(self, outcome: Outcome) -> str:
        return f"{self.prefix(outcome)}#{outcome.backport.number}" if outcome.backport else ""

    def explain(self, error: BackportError) -> str:
        return error.told(self.status_only)


def cautions(facts: Facts) -> list[str]:
    """For a backport that opens although something speaks against it."""
    return [*reverted_on_its_base(facts), *_on_the_target(facts)]


def reverted_on_its_base(facts: Facts) -> Iterator[str]:
    if revert := facts.source_reverted_by:
        source = facts.source
        where = "" if source.repo.is_named(facts.target.repo) else f"{source.repo.name}@"
        yield f"⚠️ {code(source.lands_on)} has since reverted this change, in {where}{revert[:10]}."


def _on_the_target(facts: Facts) -> Iterator[str]:
    copy, branch = facts.finding.copy, code(facts.target.branch)
    if copy and not copy.certain:
        yield (
            f"⚠️ This has probably arrived on {branch} as {copy.commit[:10]}: "
            f"{reason_for(copy)}. Check that the change is not made twice."
        )
    elif facts.finding.reverted_by:
        yield f"⚠️ {branch} had this change, and {facts.finding.reverted_by[:10]} reverted it."


def arrival_notes(standing: Standing, prefix: str, status_only: bool) -> Iterator[str]:
    """`prefix` is the target's repository, if the reader is in another."""
    facts, state, branch = standing.facts, standing.state, standing.facts.target.branch
    copy, done = facts.finding.copy, code(f"/backport done {branch}")
    if standing.is_outstanding:
        yield from reverted_on_its_base(facts)
    if unmet := standing.wish.unmet:
        what = f"#{unmet.pull}" if unmet.pull else code(unmet.commit)
        yield f"`/backport done` names {what}, which this branch does not have yet."
    if state is State.PROBABLY_ARRIVED and copy and copy.left_out:
        files = "Some edits" if status_only else f"The edits to {limited_codes(copy.left_out, 20)}"
        pick = code(pick_line(facts.source.number, facts.source.repo.name, facts.target))
        yield (
            f"{files} seem to be left out. To carry the rest, comment "
            f"{code(f'/backport {branch}')}, or run {pick}. "
            f"If the branch has all that it needs, comment {done}."
        )
    elif state is State.PROBABLY_ARRIVED:
        yield (
            f"If the change is there, comment {done}, or remove this branch's label. If it is "
            "not, it needs a backport by hand."
        )
    elif not status_only and state not in (State.ARRIVED, State.REVERTED):
        yield from _on_the_target(facts)
    if standing.ours and not standing.is_outstanding:
        yield f"⚠️ {prefix}#{standing.ours.number} is still open. You can close it."
    elif standing.opened and state is State.SKIPPED:
        yield f"⚠️ {prefix}#{standing.opened.pull.number} is still open, and carries this change."
    strangers = [b.pull for b in facts.backports if b.pull.state == "open" and not b.is_trusted]
    for pull in strangers[:5] if standing.is_outstanding and not status_only else ():
        yield (
            f"{prefix}#{pull.number} seems to carry this change too. It comes from a fork, and "
            "from neither the author nor a writer, so we did not wait for it."
        )


def why_held(holds: Iterable[Hold]) -> str:
    return ", and ".join(_HOLDS[hold] for hold in holds)


def _finding(outcome: Outcome) -> Finding:
    return outcome.standing.facts.finding if outcome.standing else Finding()


def _wish(outcome: Outcome) -> Wish:
    return outcome.standing.wish if outcome.standing else Wish()


def headline(outcome: Outcome, view: View) -> str:
    link, state = view.link(outcome), outcome.state
    if outcome.error:
        return f"❌ {link + ': ' if link else ''}{view.explain(outcome.error)}"
    match state:
        case State.ARRIVED:
            return f"✅ Arrived. {_how_it_arrived(outcome, view)}"
        case State.PROBABLY_ARRIVED:
            return f"❔ Probably arrived{_as_what(outcome, view)}. Please confirm."
        case State.OPEN:
            return _open(outcome, view)
        case State.STALE:
            return f"⚠️ Stale. {link} is open, but no longer merges."
        case State.WAITING:
            return f"⏳ Waiting for {_awaited(outcome, view)}."
        case State.CONFLICTED:
            return _conflicted(outcome, view)
        case State.CLOSED:
            return f"⏹️ {link} was closed without merging. {_ask_again(outcome)}"
        case State.REVERTED:
            commit = _finding(outcome).reverted_by or ""
            where = "" if view.status_only else f" in {_commit(commit, outcome, view)}"
            return f"↩️ Reverted{where}. {_ask_again(outcome)}"
        case State.SKIPPED:
            return f"⏭️ Skipped{_why_skipped(outcome)}."
        case State.MISSING:
            return _not_opened(outcome, view)
        case _:
            assert_never(state)


def _commit(commit: str, outcome: Outcome, view: View) -> str:
    return f"{prefix}@{commit[:10]}" if (prefix := view.prefix(outcome)) else commit[:10]


def _as_what(outcome: Outcome, view: View) -> str:
    copy = _finding(outcome).copy
    if view.status_only or copy is None:
        return f" in {view.link(outcome)}" if outcome.backport else ""
    pull = f" ({view.prefix(outcome)}#{copy.pull})" if copy.pull else ""
    return f" as {_commit(copy.commit, outcome, view)}{pull}: {reason_for(copy)}"


def _how_it_arrived(outcome: Outcome, view: View) -> str:
    finding, verdict = _finding(outcome), _wish(outcome).verdict
    if outcome.backport and outcome.backport.state == "merged":
        return f"Merged in {view.link(outcome)}."
    if verdict and verdict.verb is Verb.DONE and not finding.arrived:
        return f"{code(verdict.by)} says that it is done."
    if finding.arrived and finding.copy and finding.copy.evidence is not Evidence.CHANGES_NOTHING:
        return f"Already present{_as_what(outcome, view)}."
    return "Already present: nothing to backport."


def _open(outcome: Outcome, view: View) -> str:
    link, standing = view.link(outcome), outcome.standing
    if outcome.backport and outcome.backport.base != outcome.target.branch:
        base = "another branch" if view.status_only else code(outcome.backport.base)
        return f"⚠️ {link} is open, but someone has changed its base to {base}."
    if outcome.dropped:
        files = "" if view.status_only else f" to {limited_codes(outcome.dropped)}"
        return f"⚠️ {link} is open, but since someone's push it lacks the source's edits{files}."
    if standing and standing.is_queued:
        jump = "To jump the queue, comment `/backport` on it."
        return f"⏳ {link} is open, and is queued to be picked again. {jump}"
    ours = standing.ours if standing else None
    if ours and ours.stamp and not ours.has_left_our_head:
        if ours.stamp.kind == "chain":
            carried = ", ".join(f"#{number}" for number in ours.stamp.also)
            return f"☑️ {link} is open, and also carries {carried}: review it."
        if ours.stamp.kind == "resolved":
            return f"☑️ {link} is open with a proposed conflict resolution: review it."
        if outcome.lacks:
            return f"⚠️ {link} is open, but {_lacking(outcome, view)}."
        if ours.stamp.failed_inspection:
            return f"⚠️ {link} is open, with a warning in its description."
    return f"✅ {link} is open."


def _lacking(outcome: Outcome, view: View) -> str:
    names = [code(name) for name in dict.fromkeys(lack.name for lack in outcome.lacks)]
    if view.status_only or len(names) > 3:
        return f"uses {count(len(names), 'name')} that this branch lacks"
    origins = outcome.hints.bringers if outcome.hints else ()
    pulls = ", ".join(dict.fromkeys(f"#{origin.pull}" for origin in origins if origin.pull))
    return f"uses {', '.join(names)}{pulls and f' from {pulls}'}, which this branch lacks"


def _awaited(outcome: Outcome, view: View) -> str:
    origins = outcome.hints.enough if outcome.hints else ()
    if view.status_only:
        return "another backport"
    first = f"{view.prefix(outcome)}#{origins[0].backport}, the backport of #{origins[0].pull}"
    return first + "".join(f", and then #{origin.pull}" for origin in origins[1:])


def _conflicted(outcome: Outcome, view: View) -> str:
    pick = outcome.pick
    if outcome.backport:
        return (
            f"❌ Conflicted. {view.link(outcome)} is open with conflicts for a person to resolve."
        )
    files = len(pick.conflict.files) if isinstance(pick, Conflicted | Marked) else 0
    where = "" if view.status_only else f" in {count(files, 'file')}"
    return f"❌ {'Would conflict' if view.previewing else 'Conflicted'}{where}."


def _ask_again(outcome: Outcome) -> str:
    command, label = code(f"/backport {outcome.target.branch}"), _wish(outcome).own_label
    other = f"remove the label {code(label)} and add it again" if label else "add its label"
    return f"To ask again, comment {command}, or {other}."


def _why_skipped(outcome: Outcome) -> str:
    verdict = _wish(outcome).verdict
    if verdict is None or verdict.via is Via.SETTING:
        return ", as this branch is not in `supported_branches`"
    if verdict.label:
        return f" by the label {code(verdict.label)}"
    return f" by {code(verdict.by)}" + (f": {code(verdict.reason)}" if verdict.reason else "")


def _not_opened(outcome: Outcome, view: View) -> str:
    if outcome.prerequisites:
        return "☑️ Applies together with its prerequisites."
    if isinstance(outcome.pick, Resolved):
        return "☑️ Conflicts, but a resolution can be proposed."
    if not isinstance(outcome.pick, Applied):
        return "Missing, and nobody has asked for it."
    if outcome.lacks:
        applies = "Would apply" if view.previewing else "Applies"
        return f"⚠️ {applies}, but {_lacking(outcome, view)}."
    if view.previewing:
        return "✅ Would apply cleanly."
    if view.server:
        return "Missing: no backport is open yet. Applies cleanly."
    return "✅ Applies cleanly."
