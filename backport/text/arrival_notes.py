"""What else a reader should know of what the target has."""

from collections.abc import Iterator, Sequence

from backport.model.pairs import Facts, Standing, State
from backport.text.conflict_details import limited
from backport.text.findings import reason_for
from backport.text.quoting import code, shell


def file_list(paths: Sequence[str], limit: int = 5) -> str:
    return ", ".join(limited([code(path) for path in paths], limit, "file"))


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
        files = "Some edits" if status_only else f"The edits to {file_list(copy.left_out, 20)}"
        yield (
            f"{files} seem to be left out. To carry the rest, comment "
            f"{code(f'/backport {branch}')}, or run "
            f"{code(f'backport pick {facts.source.number} --to {shell(branch)}')}. "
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
