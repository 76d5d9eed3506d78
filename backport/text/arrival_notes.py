"""What else a reader should know of what the target has."""

from backport.model.outcomes import Outcome
from backport.model.states import Arrival, State
from backport.text.findings import reason_for
from backport.text.quoting import code
from backport.text.view import View


def arrival_cautions(arrival: Arrival, branch: str) -> list[str]:
    """For a backport that opens although the branch may have, or once had, the change."""
    copy, reverted_by = arrival.finding.copy, arrival.finding.reverted_by
    if copy and not copy.certain:
        return [
            f"⚠️ This has probably arrived on {code(branch)} as {copy.commit[:10]}: "
            f"{reason_for(copy)}. Check that the change is not made twice."
        ]
    if reverted_by:
        return [f"⚠️ {code(branch)} had this change, and {reverted_by[:10]} reverted it."]
    return []


def arrival_notes(outcome: Outcome, view: View) -> list[str]:
    arrival, branch, prefix = outcome.arrival, outcome.target.branch, view.prefix(outcome)
    notes = []
    if outcome.state is State.PROBABLY_ARRIVED:
        notes.append(
            f"If the change is there, comment {code(f'/backport done {branch}')}, or remove this "
            "branch's label. If it is not, it needs a backport by hand."
        )
    elif not view.status_only and outcome.state not in (State.ARRIVED, State.REVERTED):
        notes += arrival_cautions(arrival, branch)
    if arrival.ours and outcome.state in (State.ARRIVED, State.SKIPPED):
        notes.append(f"⚠️ {prefix}#{arrival.ours.number} is still open. You can close it.")
    elif arrival.backport and outcome.state is State.SKIPPED:
        notes.append(
            f"⚠️ {prefix}#{arrival.backport.number} is still open, and carries this change."
        )
    if not view.status_only and outcome.state not in (State.ARRIVED, State.SKIPPED):
        notes += (
            f"{prefix}#{pull.number} seems to carry this change too. It comes from a fork, and "
            "from neither the author nor a writer, so we did not wait for it."
            for pull in arrival.strangers[:5]
        )
    return notes
