"""Which pull requests are tied to a source, going by markers, names and words. All pure."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from backport.formats.claims import Claims, claims_of_pull
from backport.formats.reverts import Name, id_names
from backport.model.commits import Copy, Evidence, Landed
from backport.model.github import PullRequest, is_bot
from backport.model.markers import Stamp
from backport.model.options import Templates
from backport.model.pairs import Link
from backport.text.backport import source_named_by

IsTrusted = Callable[[str], bool]  # whether this login is ours or a writer's
Links = dict[PullRequest, Link]


def source_of(pull: PullRequest, templates: Templates) -> int | None:
    """The pull request in this repository that this one is a backport of."""
    if pull.from_fork:
        return None
    if stamp := pull.stamp:
        return stamp.source_number if stamp.source_repo == stamp.target_repo else None
    return source_named_by(templates, pull.head, pull.base)


def is_backport(pull: PullRequest, templates: Templates) -> bool:
    return not pull.from_fork and bool(pull.stamp or source_of(pull, templates))


def claims_of(pull: PullRequest) -> Claims:
    """The warnings and hints in our own backports name other pull requests."""
    return claims_of_pull(pull.title, "" if pull.stamp else pull.body, pull.head)


def is_into(pull: PullRequest, branch: str) -> bool:
    """A person may have changed our backport's base."""
    return pull.base == branch or (pull.stamp is not None and pull.stamp.target == branch)


class PullIndex:
    """Finds, among the pull requests into a branch, those that speak of one source."""

    def __init__(self, pulls: Iterable[PullRequest], is_trusted: IsTrusted) -> None:
        self._is_trusted = is_trusted
        self._by_name: dict[Name, list[PullRequest]] = defaultdict(list)
        self._by_head: dict[str, list[PullRequest]] = defaultdict(list)
        for pull in pulls:
            claims = claims_of(pull)
            names = id_names(claims.commits) | {number for _, number in claims.pulls}
            if stamp := pull.stamp:
                names |= {stamp.source_number, *stamp.also, *stamp.originals}
                names |= id_names(stamp.copies)
            for name in names:
                self._by_name[name].append(pull)
            self._by_head[pull.head].append(pull)

    def links(self, source: PullRequest, landed: Landed | None, names: Sequence[str]) -> Links:
        """`names` starts with the name that we would give the backport's branch today.

        The others are those that our row remembers, which may be anyone's and prove nothing alone.
        """
        own = {source.number, *id_names(landed.ids if landed else ())}
        own |= _originals(source)
        pulls = [pull for name in own for pull in self._by_name.get(name, ())]
        pulls += [pull for name in names for pull in self._by_head.get(name, ())]
        links = {pull: self._link(pull, source, landed, names) for pull in dict.fromkeys(pulls)}
        return {pull: link for pull, link in links.items() if link}

    def _link(
        self, pull: PullRequest, source: PullRequest, landed: Landed | None, names: Sequence[str]
    ) -> Link | None:
        at_home = source.repo.is_named(pull.repo.name)
        has_our_name = not pull.from_fork and pull.head in names
        stamp = pull.stamp
        is_marked = stamp and stamp.is_from(source.repo.name, pull.repo.name)
        if stamp and is_marked and (link := _link_in_marker(pull, stamp, source, landed)):
            # Anyone can edit their own description. An App that we once ran as is known by name.
            is_former_app = has_our_name and is_bot(pull.author)
            is_ours = not pull.from_fork and (is_former_app or self._is_trusted(pull.author))
            return link if is_ours else Link.CLAIMED
        # Another repository has numbers of its own, and so old branches with our names.
        is_older = not at_home and pull.state != "open" and pull.closed_at < source.closed_at
        if has_our_name and pull.head == names[0] and not stamp and not is_older:
            return Link.NAMED
        claims = claims_of(pull)
        names_a_commit = landed is not None and any(map(claims.names_commit, landed.ids))
        names_it = claims.names_pull(source.number, source.repo.name, at_home)
        return Link.CLAIMED if names_it or names_a_commit else None


def _originals(source: PullRequest) -> set[int]:
    """What the source carries, if it is itself one of our backports."""
    stamp = None if source.from_fork else source.stamp
    return {stamp.source_number, *stamp.also} if stamp and not stamp.source_prefix else set()


def _link_in_marker(
    pull: PullRequest, stamp: Stamp, source: PullRequest, landed: Landed | None
) -> Link | None:
    if stamp.source_number == source.number:
        return Link.MARKED
    commits = {change.commit.id for change in landed.changes} if landed else set()
    is_copy = bool(commits) and commits <= set(stamp.copies)
    carried, originals = {stamp.source_number, *stamp.also, *stamp.originals}, _originals(source)
    is_a_twin = pull.state == "open" and bool(originals) and originals <= carried
    return Link.CARRIED if is_copy or is_a_twin or source.number in carried else None


def vouched_by(links: Links, in_heads: Mapping[PullRequest, Copy]) -> list[Copy]:
    """The merged pull requests as copies. A squash may have dropped what their commits said."""
    copies = []
    for pull, link in links.items():
        if not pull.merge_commit:
            continue
        if link in (Link.MARKED, Link.CARRIED, Link.NAMED):
            evidence, certain = Evidence.BACKPORT, link is Link.MARKED and _is_as_we_picked(pull)
        elif own := in_heads.get(pull):
            evidence, certain = own.evidence, own.certain
        else:
            evidence, certain = Evidence.CLAIMED, False
        copies.append(Copy(pull.merge_commit, evidence, certain, pull.number))
    return copies


def _is_as_we_picked(pull: PullRequest) -> bool:
    """Our marker vouches only for a clean pick, at the head that we pushed."""
    return pull.stamp is not None and pull.stamp.kind == "clean" and not pull.has_left_our_head
