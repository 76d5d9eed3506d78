"""Takes the sources from the audit: all that is outstanding, or what is ticked on a checklist."""

import logging
from collections.abc import Mapping, Sequence

from backport.cli.pick.desk import Desk
from backport.model.audits import BranchAudit
from backport.model.pairs import State
from backport.model.pulls import PullRequest
from backport.text.quoting import clip, code, visible

log = logging.getLogger(__name__)
MAX_SOURCES = 100
Listed = Mapping[str, Sequence[PullRequest]]  # by target
_TO_PICK = (State.MISSING, State.CONFLICTED, State.WAITING)


def outstanding(desk: Desk, to: Sequence[str], *, ask: bool) -> Listed:
    from backport.audit.scope import Since  # slow to import, and most picks need no audit
    from backport.audit.status import audit
    from backport.git.workspace import Workspace
    from backport.pairs.gather import Clients

    project, names = desk.connection.project, to or desk.config.audit.branches
    with Workspace(project.server, project.repo.name, (project.need_token(),) * 2) as workspace:
        found = audit(names, Since(), Clients(workspace, desk.connection.github, desk.config))
    for gap in found.gaps:  # a part of the list would pass for the whole
        raise gap
    listed = {
        each.branch: [row.source for row in each.rows if row.state in _TO_PICK]
        for each in found.branches
    }
    if ask:
        listed = _ticked(found.branches)
    for target, pulls in listed.items():
        if (left := len(pulls) - MAX_SOURCES) > 0:
            advice = "Run this again for the other %d."
            log.warning(f"One `pick` takes %d for %s. {advice}", MAX_SOURCES, code(target), left)
    return {target: pulls[:MAX_SOURCES] for target, pulls in listed.items()}


def _ticked(branches: Sequence[BranchAudit]) -> dict[str, list[PullRequest]]:
    from questionary import Choice, Separator, checkbox

    def choice(branch: str, pull: PullRequest, why: str, ticked: bool) -> Choice:
        line = visible(f"#{pull.number} {clip(pull.title, 56)} ({why})")
        return Choice(line, (branch, pull), checked=ticked)

    choices: list[Choice] = []
    for each in branches:
        own = [
            choice(
                each.branch,
                row.source,
                "reverted since" if row.facts.source_reverted_by else row.state,
                not row.facts.source_reverted_by,
            )
            for row in each.rows
            if row.state in _TO_PICK
        ]
        choices += [Separator(visible(each.branch)), *own] if own else []
    ticked: dict[str, list[PullRequest]] = {}
    if choices:
        log.info("Space ticks or unticks, Enter picks, and Ctrl-C leaves.")  # it ends the spinner
        question = checkbox("Which are to be backported?", choices, instruction=" ")
        for branch, pull in question.unsafe_ask():
            ticked.setdefault(branch, []).append(pull)
    return ticked
