"""Recognises reverts in titles, descriptions and commit messages."""

import re
from collections.abc import Collection, Sequence

from backport.model.pulls import LoggedCommit, PullRequest
from backport.model.revert_sign import REVERT_SIGN

_COMMIT = re.compile(r"\bThis reverts commit\s+([0-9a-f]{7,64})\b", re.IGNORECASE)
_PULL = re.compile(r"^Reverts:?\s+([\w.-]+/[\w.-]+)?#(\d{1,9})\b", re.IGNORECASE | re.MULTILINE)
_PREFIX = r"(?:\[[^]]*\]\s*|\w+(?:\([^)]*\))?:\s+)?Reverts?:?\s+"
_LISTED = re.compile(_PREFIX + r"((?:(?:PRs?\s*)?#\d{1,9}\b(?:[\s,&]|and\b)*)+)", re.IGNORECASE)
_QUOTED = re.compile(_PREFIX + r"[\"“].*\(#(\d{1,9})\)[\"”]", re.IGNORECASE)


def may_be_revert(pull: PullRequest) -> bool:
    return bool(REVERT_SIGN.search(f"{pull.title}\n{pull.head}\n{pull.body}"))


def reverted_pulls(title: str, body: str, repo: str) -> list[int]:
    numbers = [n for name, n in _PULL.findall(body) if name.casefold() in ("", repo.casefold())]
    if match := _LISTED.match(title.strip()) or _QUOTED.match(title.strip()):
        numbers += re.findall(r"\d+", match[1])
    return list(dict.fromkeys(map(int, numbers)))


def reverted_commits(text: str) -> list[str]:
    return [oid.lower() for oid in _COMMIT.findall(text)]


def standing_revert(
    later: Sequence[LoggedCommit], source: PullRequest, ids: Collection[str]
) -> LoggedCommit | None:
    """The commit that reverts the source, unless it was reverted in its turn."""
    for index, commit in enumerate(later):
        if _undoes(commit, source.repo.name, [source.number], ids):
            own = [int(n) for n in re.findall(r"\(#(\d{1,9})\)$", _subject(commit))]
            rest = later[index + 1 :]
            if not any(_undoes(after, source.repo.name, own, [commit.id]) for after in rest):
                return commit
    return None


def _undoes(commit: LoggedCommit, repo: str, pulls: Collection[int], ids: Collection[str]) -> bool:
    # A merge commit has the pull request's title in its body.
    titles = commit.message.split("\n")[:3]
    named = (n for title in titles for n in reverted_pulls(title, commit.message, repo))
    prefixes = tuple(reverted_commits(commit.message))
    return any(number in pulls for number in named) or any(oid.startswith(prefixes) for oid in ids)


def _subject(commit: LoggedCommit) -> str:
    return commit.message.partition("\n")[0]
