"""What the pull requests into a target say of a source. Nothing here makes a request."""

from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto

from backport.model.commits import Landed
from backport.model.evidence import Copy, Evidence, Finding
from backport.model.markers import Stamp, read_stamp
from backport.model.pulls import PullRequest, is_bot
from backport.model.states import Arrival, State, Verdict
from backport.text.backport_claims import claims_of_pull
from backport.text.quoting import code

IsTrusted = Callable[[str], bool]  # whether this login is ours or a writer's


class Link(Enum):
    """How a pull request is tied to a source."""

    MARKED = auto()  # our marker names it as the source
    CARRIED = auto()  # our marker has it in a chain, or as the original of the source
    NAMED = auto()  # its branch is in this repository, and has the name that we would give it
    CLAIMED = auto()  # it presents itself as the backport, as anyone's can
    BY_COMMITS = auto()  # only its commits tell


def link_of(
    pull: PullRequest,
    source: PullRequest,
    landed: Landed | None,
    branch_names: Collection[str],
    is_trusted: IsTrusted,
) -> Link | None:
    """`branch_names` starts with the name that we would give the backport's branch today.

    The others are those that our report remembers, which may be anyone's and prove nothing alone.
    """
    at_home = source.repo.is_named(pull.repo.name)
    has_our_name = not pull.from_fork and pull.head in branch_names
    stamp = read_stamp(pull.body)
    marked = stamp and stamp.is_from(source.repo.name, pull.repo.name)
    if stamp and marked and (link := _link_in_marker(stamp, source, landed)):
        # Anyone can edit their own description. An App that we used to run as may be known by name.
        former_app = has_our_name and is_bot(pull.author)
        if source.number in stamp.also and pull.head_sha != stamp.head:
            return Link.CLAIMED  # whoever pushed may have taken this prerequisite out
        return (
            link if not pull.from_fork and (former_app or is_trusted(pull.author)) else Link.CLAIMED
        )
    # Another repository has numbers of its own, and so old branches with our names.
    older = not at_home and pull.state != "open" and pull.closed_at < source.closed_at
    if has_our_name and pull.head == next(iter(branch_names)) and not stamp and not older:
        return Link.NAMED
    # The warnings and hints in our own backports name other pull requests.
    claims = claims_of_pull(pull.title, "" if stamp else pull.body, pull.head)
    commits = landed.ids if landed else ()
    if claims.names_pull(source.number, source.repo.name, at_home):
        return Link.CLAIMED
    return Link.CLAIMED if any(map(claims.names_commit, commits)) else None


def _link_in_marker(stamp: Stamp, source: PullRequest, landed: Landed | None) -> Link | None:
    if stamp.source_number == source.number:
        return Link.MARKED
    commits = {change.commit.id for change in landed.changes} if landed else set()
    is_copy = bool(commits) and commits <= set(stamp.copies)
    return Link.CARRIED if is_copy or source.number in stamp.also + stamp.originals else None


def vouched_by(links: Mapping[PullRequest, Link], in_heads: Mapping[str, Copy]) -> list[Copy]:
    """The merged pull requests as copies. A squash may have dropped what their commits said."""
    copies = []
    for pull, link in links.items():
        if pull.merge_commit:
            own = in_heads.get(pull.head_sha)
            if link in (Link.MARKED, Link.CARRIED, Link.NAMED):
                stamp = read_stamp(pull.body)
                is_as_pushed = stamp is not None and stamp.head == pull.head_sha
                evidence, certain = Evidence.BACKPORT, link is Link.MARKED and is_as_pushed
            else:
                evidence, certain = (
                    (own.evidence, own.certain) if own else (Evidence.CLAIMED, False)
                )
            copies.append(Copy(pull.merge_commit, evidence, certain, pull.number))
    return copies


def arrival_of(
    source: PullRequest,
    links: Mapping[PullRequest, Link],
    finding: Finding,
    verdict: Verdict | None,
    is_trusted: IsTrusted,
) -> Arrival:
    """Weighs git's finding, the pull requests and a writer's verdict into one state."""
    newest_first = sorted(links, key=lambda pull: (links[pull].value, -pull.number))

    def counts(pull: PullRequest) -> bool:
        return not pull.from_fork or pull.author == source.author or is_trusted(pull.author)

    def having(state: str) -> list[PullRequest]:
        return [pull for pull in newest_first if pull.state == state]

    opened = next(filter(counts, having("open")), None)
    # One that was closed before the source merged is no answer to a request.
    closings = [p for p in having("closed") if p.closed_at >= source.closed_at and counts(p)]
    closed = max(closings, key=lambda pull: pull.number, default=None)
    merged = max(having("merged"), key=lambda pull: pull.closed_at, default=None)
    copy = finding.copy
    brought = next((pull for pull in having("merged") if copy and pull.number == copy.pull), None)
    notes = []
    if verdict and (verdict.pull or verdict.commit) and not finding.arrived:
        what = f"#{verdict.pull}" if verdict.pull else code(verdict.commit)
        if not finding.reverted_by:
            notes.append(f"`/backport done` names {what}, which this branch does not have yet.")
        verdict = None
    if verdict and opened and verdict.time and verdict.time < opened.created_at:
        verdict = verdict if links[opened] is not Link.MARKED else None  # a writer asked again
    state, backport = State.MISSING, None
    if finding.arrived:
        state, backport = State.ARRIVED, brought
    elif verdict and verdict.kind == "done":
        state = State.ARRIVED
    elif opened and not (verdict and verdict.by):
        state, backport = State.OPEN, opened
    elif verdict:
        state, backport = State.SKIPPED, opened
    elif closed and not (merged and merged.closed_at > closed.closed_at):
        state, backport = State.CLOSED, closed
    elif copy or (merged and finding.doubt):
        state, backport = State.PROBABLY_ARRIVED, brought if copy else merged
    elif finding.reverted_by:
        state, backport = State.REVERTED, merged
    return Arrival(
        state=state,
        finding=finding,
        backport=backport,
        ours=opened if opened and links[opened] is Link.MARKED else None,
        verdict=verdict,
        strangers=tuple(pull for pull in having("open") if not counts(pull)),
        notes=tuple(notes),
        doubts=(finding.doubt,) if finding.doubt else (),
    )
