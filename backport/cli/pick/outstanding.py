"""Takes the sources from the audit: all that is outstanding, or what is ticked on a checklist."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from backport.cli.pick.desk import Desk
from backport.cli.pick.sources import MAX_SOURCES, Named
from backport.model.audits import BranchAudit
from backport.model.pairs import State
from backport.model.repairs import Reason
from backport.text.quoting import clip, code, visible

log = logging.getLogger(__name__)
_TO_PICK = (State.MISSING, State.CONFLICTED, State.WAITING)


class _Entry(NamedTuple):
    name: Named
    title: str
    why: str
    is_ticked: bool


def outstanding(desk: Desk, to: Sequence[str], *, ask: bool) -> dict[str, list[Named]]:
    """For each target."""
    from backport.audit.scope import Since  # slow to import, and most picks need no audit
    from backport.audit.status import audit
    from backport.git.workspace import Workspace
    from backport.pairs.gather import Clients

    project, names = desk.connection.project, to or desk.config.audit.branches
    with Workspace(project.server, project.repo.name, (project.need_token(),) * 2) as workspace:
        found = audit(names, Since(), Clients(workspace, desk.connection.github, desk.config))
    for gap in found.gaps:  # a part of the list would pass for the whole
        raise gap
    listed = {each.branch: _entries(each, with_suggestions=ask) for each in found.branches}
    chosen = (
        _ticked(listed) if ask else {b: [each.name for each in own] for b, own in listed.items()}
    )
    for target, own in chosen.items():
        if len(own) > MAX_SOURCES:
            log.warning(
                "This takes the first %d for %s. Run it again for the rest.",
                MAX_SOURCES,
                code(target),
            )
    return {target: own[:MAX_SOURCES] for target, own in chosen.items()}


def _entries(branch: BranchAudit, with_suggestions: bool) -> list[_Entry]:
    entries = []
    for row in (each for each in branch.rows if each.state in _TO_PICK):
        pull, is_reverted = row.source, bool(row.facts.source_reverted_by)
        why = "reverted since" if is_reverted else row.state
        entries.append(
            _Entry(Named(number=pull.number, pull=pull), pull.title, why, not is_reverted)
        )
    for each in (branch.suggestions or ()) if with_suggestions else ():
        if each.reason is not Reason.NOT_MERGED:
            name = Named(number=each.number) if each.number else Named(commit=each.commit)
            entries.append(_Entry(name, each.title, f"suggested: {each.reason}", is_ticked=False))
    return entries


def _ticked(listed: Mapping[str, Sequence[_Entry]]) -> dict[str, list[Named]]:
    from questionary import Choice, Separator, checkbox

    choices: list[Choice] = []
    for branch, entries in listed.items():
        choices += [Separator(visible(branch))] if entries else []
        for name, title, why, is_ticked in entries:
            line = f"#{name.number}" if name.number else name.commit[:10]
            line += visible(f" {clip(title, 56)} ({why})")
            choices.append(Choice(line, (branch, name), checked=is_ticked))
    ticked: dict[str, list[Named]] = {}
    if choices:
        log.info("Space ticks or unticks, Enter picks, and Ctrl-C leaves.")  # it ends the spinner
        question = checkbox("Which are to be backported?", choices, instruction=" ")
        for branch, name in question.unsafe_ask():
            ticked.setdefault(branch, []).append(name)
    return ticked
