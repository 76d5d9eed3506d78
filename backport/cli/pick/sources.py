"""Reads the pull requests and commits that a person names, and fetches what they landed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cmp_to_key

from backport.cli.pick.desk import Desk
from backport.cli.pick.journal import Source
from backport.cli.pick.remotes import Connection
from backport.git.own_tree import WorkingTree
from backport.model.access import Server
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.model.pulls import PullRequest
from backport.text.quoting import code, codes

MAX_SOURCES = 100
_REPO = r"(?P<repo>[\w.-]+/[\w.-]+)"


@dataclass(frozen=True)
class Named:
    repo: str = ""  # if the words say which
    number: int | None = None
    commit: str = ""  # any name that git knows


def read_names(words: Sequence[str], server: Server, tree: WorkingTree) -> list[Named]:
    typed = list(dict.fromkeys(re.findall(r"[^\s,]+", " ".join(words))))
    if not typed:
        raise BackportError(
            "No pull request or commit is named.",
            "Write `backport pick 41 --to 2.x`. A shell takes `#41` for a comment, unless quoted.",
        )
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
    site = rf"(?:https?://)?(?:www\.)?{re.escape(server.web.partition('://')[2])}/{_REPO}"
    for form in (
        r"(?:#|pr#?|gh-)?(?P<number>\d{1,9})",
        rf"{_REPO}#(?P<number>\d{{1,9}})",
        rf"{site}/pulls?/\d+/commits/(?P<commit>[0-9a-f]{{7,64}})(?:[/?#].*)?",
        rf"{site}/pulls?/(?P<number>\d{{1,9}})(?:[/?#].*)?",
        rf"{site}/commit/(?P<commit>[0-9a-f]{{7,64}})(?:[/?#].*)?",
    ):
        if match := re.fullmatch(form, word, re.IGNORECASE | re.ASCII):
            found = match.groupdict()
            number = int(found["number"]) if "number" in found else None
            return Named(found.get("repo", ""), number, found.get("commit", ""))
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


def sources_of(desk: Desk, names: Sequence[Named], tree: WorkingTree) -> list[Source]:
    """In the order in which they merged."""
    connection = desk.connection
    pulls = [_merged_pull(name.number, connection) for name in names if name.number is not None]
    found = desk.standing.sources(pulls) if pulls else []
    found += (_commit(desk, _full_id(n.commit, tree, connection)) for n in names if n.commit)
    sources = {source.name: source for source in found}
    history = connection.repo.history

    def compare(first: Source, second: Source) -> int:
        one, other = first.landed.whole.commit, second.landed.whole.commit
        if history.contains(other.id, one.id):
            return -1
        return 1 if history.contains(one.id, other.id) else one.time - other.time

    return sorted(sources.values(), key=cmp_to_key(compare))


def _merged_pull(number: int, connection: Connection) -> PullRequest:
    github = connection.github.source
    if (pull := github.pulls.find(number)) is None:
        raise BackportError(
            f"{code(github.repo.name)} has no pull request #{number} that the token can read.",
            "Check the number. For another repository, pass `--repo OWNER/NAME`.",
        )
    return pull


def _commit(desk: Desk, commit: str) -> Source:
    """A commit that is all that a pull request landed counts as that pull request."""
    connection = desk.connection
    connection.source.fetch_commits([commit], 2)
    landed = Landed.of(connection.repo.objects.commit(commit))
    if connection.project.token and connection.project.repo.name:
        for listed in connection.github.source.pulls.with_commit(commit):
            if listed.merge_commit == commit:
                pull = connection.github.source.pulls.get(listed.number)
                (source,) = desk.standing.sources([pull])
                if source.landed.whole.base == landed.whole.base:
                    return source
    return Source(landed)


def _full_id(name: str, tree: WorkingTree, connection: Connection) -> str:
    if commit := tree.commit_of(name):
        return commit
    # It may have merged since the clone last fetched.
    if re.fullmatch(r"[0-9a-fA-F]{7,64}", name):
        branches = connection.branches(connection.source)
        connection.source.fetch_commits(list(branches.values()), 1)
        if commit := tree.commit_of(name):
            return commit
    raise BackportError(
        f"There is no commit named {code(name)}.", "Check the name, or fetch it first."
    )
