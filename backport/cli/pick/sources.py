"""Which changes to pick: those that a person names, the audit's, or those ticked on a checklist."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cmp_to_key
from itertools import islice
from typing import NamedTuple

from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Source
from backport.cli.pick.remotes import Connection
from backport.failures import attempt
from backport.formats.quoting import change_name, clip, code, codes, visible
from backport.formats.references import read_reference
from backport.git.own.tree import WorkingTree
from backport.git.repo import Repo
from backport.github.transport import PAGE
from backport.landed.select import landed_by
from backport.model.errors import BackportError
from backport.model.github import PullRequest, Server
from backport.model.lists import Reason
from backport.model.outcomes import BranchAudit
from backport.model.pairs import State

log = logging.getLogger(__name__)

MAX_SOURCES = 100


@dataclass(frozen=True)
class Named:
    repo: str = ""  # if the words say which
    number: int | None = None
    commit: str = ""  # any name that git knows
    pull: PullRequest | None = None  # if it has been read already


def read_names(words: Sequence[str], server: Server, tree: WorkingTree) -> list[Named]:
    typed = list(dict.fromkeys(re.findall(r"[^\s,]+", " ".join(words))))
    if len(typed) > MAX_SOURCES:
        raise BackportError(f"The limit is {MAX_SOURCES} sources.", "Pick fewer at a time.")
    return [_named(word, server, tree) for word in typed]


def repository_named(names: Sequence[Named]) -> str:
    repos = list({name.repo.casefold(): name.repo for name in names if name.repo}.values())
    if len(repos) > 1:
        raise BackportError(
            f"The sources are in several repositories: {codes(repos)}.", "Pick from one at a time."
        )
    return repos[0] if repos else ""


def _named(word: str, server: Server, tree: WorkingTree) -> Named:
    # An id may have no letter in it, and a person's branch may be called `pr41`.
    if re.fullmatch(r"[0-9]{7,}|(?i:pr|gh-)[0-9]+", word) and tree.commit_of(word):
        return Named(commit=word)
    reference = read_reference(f"#{word}" if word.isdigit() else word)
    if reference and reference.is_on(server.web):
        return Named(reference.repo, reference.pull, reference.commit)
    if "://" in word:
        raise BackportError(
            f"{code(word)} is not a pull request or commit on {server.web}.",
            "For another server, set `GITHUB_SERVER_URL`.",
        )
    if ".." in word:
        raise BackportError(
            f"{code(word)} is a range.", "Name each commit, as `$(git rev-list A..B)` does."
        )
    return Named(commit=word)


def wanted_on_each_target(
    desk: Desk,
    names: Sequence[Named],
    to: Sequence[str],
    listed: Mapping[str, Sequence[Named]],
    tree: WorkingTree,
) -> dict[str, list[Source]]:
    """What the person named and what they took from the audit, in the order in which it merged."""
    connection = desk.connection
    every = dict.fromkeys([*names, *(name for each in listed.values() for name in each)])
    pulls = {name.pull.number: name.pull for name in every if name.pull}
    pulls |= _pulls([n.number for n in every if n.number is not None and not n.pull], connection)
    ends = (oid for p in pulls.values() if p.merge_commit for oid in (p.merge_commit, p.head_sha))
    connection.source.fetch_commits(list(ends), 1)
    by_number = (
        dict(zip(pulls, desk.inquiry.sources(list(pulls.values())), strict=True)) if pulls else {}
    )
    sources = {
        name: _commit(desk, name.commit, tree) if name.number is None else by_number[name.number]
        for name in every
    }
    wanted = {target: [sources[name] for name in each] for target, each in listed.items()}
    for source in (sources[name] for name in names):
        if not (targets := desk.inquiry.targets(source, to)):
            why = "has no backport label"
            if source.pull is None:
                why = "is no pull request, so it has no labels"
            raise BackportError(f"{source.name} {why}.", "Name a branch with `--to`.")
        for target in targets:
            wanted.setdefault(target, []).append(source)
    return {target: _in_order(each, connection.repo) for target, each in wanted.items() if each}


def _in_order(sources: Sequence[Source], repo: Repo) -> list[Source]:
    def compare(first: Source, second: Source) -> int:
        one, other = first.landed.whole.commit, second.landed.whole.commit
        if repo.history.contains(one.id, other.id):
            return 1
        return -1 if repo.history.contains(other.id, one.id) else one.time - other.time

    return sorted({source.name: source for source in sources}.values(), key=cmp_to_key(compare))


def _pulls(numbers: Sequence[int], connection: Connection) -> dict[int, PullRequest]:
    """Many are looked for in the listing first, at a tenth of the requests at most."""
    found: dict[int, PullRequest] = {}
    if pages := len(numbers) // 10:
        listed = connection.github.source.pulls.search(
            state="closed", sort="updated", direction="desc"
        )
        wanted = (pull for pull in islice(listed, pages * PAGE) if pull.number in numbers)
        found = {pull.number: pull for pull in islice(wanted, len(set(numbers)))}
    return {number: found.get(number) or _pull(number, connection) for number in numbers}


def _pull(number: int, connection: Connection) -> PullRequest:
    github = connection.github.source
    if (pull := github.pulls.find(number)) is None:
        raise BackportError(
            f"{code(github.repo.name)} has no pull request #{number} that the token can read.",
            "Check the number. For another repository, pass `--repo OWNER/NAME`.",
        )
    return pull


def _commit(desk: Desk, name: str, tree: WorkingTree) -> Source:
    """A commit that is all that a pull request landed counts as that pull request."""
    connection = desk.connection
    commit = _full_id(name, tree, connection)
    connection.source.fetch_commits([commit], 2)
    landed = landed_by(connection.repo, connection.repo.objects.commit(commit))
    if connection.project.is_online and not _is_private(commit, tree, connection):
        for listed in connection.github.source.pulls.with_commit(commit):
            if listed.merge_commit == commit:
                pull = connection.github.source.pulls.get(listed.number)
                (source,) = desk.inquiry.sources([pull])
                if source.landed.whole.base == landed.whole.base:
                    return source
    return Source(landed)


def _is_private(commit: str, tree: WorkingTree, connection: Connection) -> bool:
    """GitHub is not asked about a fix that only the clone's branches have, as under embargo."""
    repo, tips = connection.repo, set(connection.branches(connection.source).values())
    at_hand = list(tips - repo.objects.missing(tips))
    if not (repo.history.parents_in([commit], at_hand) and tree.is_on_a_branch(commit)):
        return False
    connection.source.fetch_commits(tips, 1)
    return bool(repo.history.parents_in([commit], list(tips)))


def _full_id(name: str, tree: WorkingTree, connection: Connection) -> str:
    if commit := tree.commit_of(name):
        return commit
    # It may have merged since the clone last fetched.
    if re.fullmatch(r"[0-9a-fA-F]{7,64}", name):
        branches = connection.branches(connection.source)
        connection.source.fetch_commits(list(branches.values()), 1)
        if len(name) >= 40:  # or lie beyond a shallow clone's edge
            attempt(lambda: connection.source.fetch_commits([name.lower()], 1))
        if commit := tree.commit_of(name):
            return commit
    raise BackportError(
        f"There is no commit named {code(name)}.", "Check the name, or fetch it first."
    )


_TO_PICK = (State.MISSING, State.CONFLICTED, State.WAITING)


class _Entry(NamedTuple):
    name: Named
    title: str
    why: str
    is_ticked: bool


def outstanding(
    desk: Desk, to: Sequence[str], named: Sequence[Named], *, ask: bool
) -> dict[str, list[Named]]:
    """For each target. The `named` sources are taken in any case."""
    from backport.audit.scope import Since  # slow to import, and most picks need no audit
    from backport.audit.status import audit
    from backport.pairs.gather import Clients

    names = to or desk.config.audit.branches
    with desk.connection.project.workspace() as workspace:
        found = audit(names, Since(), Clients(workspace, desk.connection.github, desk.config))
    for gap in found.gaps:  # a part of the list would pass for the whole
        raise gap
    listed = {each.branch: _entries(each, with_suggestions=ask) for each in found.branches}
    chosen = _ticked(listed) if ask else _as_proposed(listed, {each.number for each in named})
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


def _as_proposed(
    listed: Mapping[str, Sequence[_Entry]], named: set[int | None]
) -> dict[str, list[Named]]:
    """What the checklist would start with."""
    unticked = (each.name.pull for own in listed.values() for each in own if not each.is_ticked)
    for pull in dict.fromkeys(pull for pull in unticked if pull and pull.number not in named):
        log.warning(
            "#%d is left out, as %s has reverted it. Name it to take it all the same, or comment "
            "`/backport skip` on it.",
            pull.number,
            code(pull.lands_on),
        )
    return {b: [each.name for each in own if each.is_ticked] for b, own in listed.items()}


def _ticked(listed: Mapping[str, Sequence[_Entry]]) -> dict[str, list[Named]]:
    from questionary import Choice, Separator, checkbox

    choices: list[Choice] = []
    for branch, entries in listed.items():
        choices += [Separator(visible(branch))] if entries else []
        for name, title, why, is_ticked in entries:
            line = visible(f"{change_name(name.number, name.commit)} {clip(title, 56)} ({why})")
            choices.append(Choice(line, (branch, name), checked=is_ticked))
    ticked: dict[str, list[Named]] = {}
    if choices:
        log.info("Space ticks or unticks, Enter picks, and Ctrl-C leaves.")  # it ends the spinner
        question = checkbox("Which are to be backported?", choices, instruction=" ")
        for branch, name in question.unsafe_ask():
            ticked.setdefault(branch, []).append(name)
    return ticked
