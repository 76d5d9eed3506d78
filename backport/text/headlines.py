"""The one line that says how a target stands, and the easiest next step."""

from collections.abc import Iterable
from typing import assert_never

from backport.model.evidence import Evidence, Finding
from backport.model.outcomes import Outcome
from backport.model.pairs import Hold, State, Verb, Via, Wish
from backport.model.picks import Applied, Conflicted, Marked, Resolved
from backport.text.arrival_notes import file_list
from backport.text.findings import reason_for
from backport.text.quoting import code, count
from backport.text.view import View

_HOLDS = {
    Hold.REVERTED: "the source has since been reverted",
    Hold.SKIPPED: "the source is skipped",
    Hold.UNASKED: "this branch is no longer asked for",
    Hold.THERE: "the change has arrived another way",
    Hold.PROBABLY_THERE: "the change has probably arrived",
    Hold.PUSHED: "its branch holds a commit that we did not push",
}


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
    if outcome.dropped:
        files = "" if view.status_only else f" to {file_list(outcome.dropped)}"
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
    command, labels = code(f"/backport {outcome.target.branch}"), _wish(outcome).labels
    other = f"remove the label {code(labels[0])} and add it again" if labels else "add its label"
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
        return (
            f"⚠️ {'Would apply' if view.previewing else 'Applies'}, but {_lacking(outcome, view)}."
        )
    if view.previewing:
        return "✅ Would apply cleanly."
    return (
        "Missing: no backport is open yet. Applies cleanly."
        if view.server
        else "✅ Applies cleanly."
    )
