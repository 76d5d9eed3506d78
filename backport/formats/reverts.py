"""Recognises reverts in titles, descriptions and commit messages."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from backport.formats.claims import bare_title, own_pull, reverted_title, split_numbers, title_of
from backport.formats.revert_sign import REVERT_SIGN
from backport.model.github import LoggedCommit, PullRequest

_COMMIT = re.compile(
    r"(?:\bThis reverts|^Reverts?:?)\s+(?:commits?\s+)?"
    r"((?:[0-9a-f]{7,64}\b(?:,?\s+and\s+|,\s*)?)+)",
    re.IGNORECASE | re.MULTILINE,
)
_PULL = re.compile(r"^Reverts:?\s+([\w.-]+/[\w.-]+)?#(\d{1,9})\b", re.IGNORECASE | re.MULTILINE)
_PREFIX = r"(?:\[[^]]*\]\s*|\w+(?:\([^)]*\))?:\s+)?Reverts?:?\s+"
_LISTED = re.compile(_PREFIX + r"((?:(?:PRs?\s*)?#\d{1,9}\b(?:[\s,&]|and\b)*)+)", re.IGNORECASE)
_SHORT_ID = 7

# What a revert can call a commit: its short id, its pull request's number, or its title in quotes.
Name = str | int


def may_be_revert(pull: PullRequest) -> bool:
    return bool(REVERT_SIGN.search(f"{pull.title}\n{pull.head}\n{pull.body}"))


def reverted_pulls(title: str, body: str, repo: str) -> list[int]:
    """`repo` is "" where its name is not known."""
    numbers = [
        int(number)
        for name, number in _PULL.findall(body)
        if not name or repo.casefold() in ("", name.casefold())
    ]
    if listed := _LISTED.match(title.strip()):
        numbers += map(int, re.findall(r"\d+", listed[1]))
    elif quoted := reverted_title(title.strip()):
        numbers += split_numbers(quoted)[1][-1:]
    return list(dict.fromkeys(numbers))


def reverted_commits(text: str) -> list[str]:
    lists = " ".join(_COMMIT.findall(text)).lower() if "revert" in text.lower() else ""
    return re.findall(r"[0-9a-f]{7,}", lists)


def names_of(commit: str, message: str) -> set[Name]:
    names: set[Name] = {commit[:_SHORT_ID], _title_name(title_of(message))}
    return names | {number} if (number := own_pull(message)) else names


def id_names(ids: Iterable[str]) -> set[Name]:
    return {oid[:_SHORT_ID] for oid in ids}


def _title_name(title: str) -> str:
    """The same for a title however often it was numbered, tagged or quoted on the way."""
    depth = 0
    while depth < 10 and (quoted := reverted_title(title)):
        title, depth = quoted, depth + 1
    return '"' * (depth + 1) + bare_title(title)


class RevertLog:
    """The reverts in a run of commits, which are given oldest first and known by position."""

    def __init__(self, commits: Sequence[LoggedCommit], repo: str) -> None:
        self._undone_by: dict[Name, list[int]] = defaultdict(list)
        self._victims: dict[int, set[Name]] = {}
        known = id_names(commit.id for commit in commits)
        for position, commit in enumerate(commits):
            message = commit.message
            lowered = message.lower()
            if not any(word in lowered for word in ("revert", "reapply", "reland")):
                continue
            title = title_of(message)
            victims = id_names(reverted_commits(message))
            # Titles repeat, so one counts only where no id says which commit is meant.
            if not victims & known and (quoted := reverted_title(title)):
                victims.add(_title_name(quoted))
            victims.update(reverted_pulls(title, message, repo))
            for name in victims:
                self._undone_by[name].append(position)
                self._victims[position] = victims

    def __bool__(self) -> bool:
        return bool(self._victims)

    def standing(
        self,
        names: Collection[Name],
        copies: Collection[int],
        names_at: Callable[[int], set[Name]],
    ) -> int | None:
        """The revert that leaves a change undone at the end, if there is one."""
        return last_revert(self.turns(names, copies, names_at))

    def turns(
        self,
        names: Collection[Name],
        copies: Collection[int],
        names_at: Callable[[int], set[Name]],
        back_outs: Collection[int] = (),
    ) -> Iterator[tuple[int, bool]]:
        """Each commit that brings a change in (true) or takes it out (false), oldest first.

        The change goes by `names`, and the `copies` bring it in. Whatever reverts a commit that
        brought it in takes it out, and whatever reverts a commit that took it out brings it in.
        """
        bringing, removing = set(names), set[Name]()
        waiting = {*copies, *back_outs, *self._reverts_of(bringing)}
        while waiting:
            waiting.remove(position := min(waiting))
            victims, own = self._victims.get(position, set()), names_at(position)
            if position in copies or victims & removing:
                bringing |= own
                yield position, True
            else:
                removing |= own - bringing
                yield position, False
            waiting.update(later for later in self._reverts_of(own) if later > position)

    def _reverts_of(self, names: Iterable[Name]) -> list[int]:
        return [position for name in names for position in self._undone_by.get(name, ())]


def last_revert(turns: Iterable[tuple[int, bool]]) -> int | None:
    """The first of the turns that take a change out after it last came in."""
    standing = None
    for position, brings in turns:
        if brings or standing is None:
            standing = None if brings else position
    return standing
