"""Reads the pull requests and commits that a person names, and fetches what they landed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cmp_to_key

from backport.cli.pick_flow.connection import Connection
from backport.cli.pick_flow.journal import Source
from backport.git.own_tree import WorkingTree
from backport.model.access import Server
from backport.model.commits import Landed
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.pipeline.sources import landed_of
from backport.text.quoting import code, codes
from backport.triggers.asking import why_not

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


def sources_of(
    names: Sequence[Named], tree: WorkingTree, connection: Connection, config: Config
) -> list[Source]:
    """In the order in which they merged."""
    sources: dict[str, Source] = {}
    for name in names:
        if name.number is None:
            source = _commit(_full_id(name.commit, tree, connection), connection, config)
        else:
            source = _pull(_merged_pull(name.number, connection, config), connection, config)
        sources[source.name] = source
    history = connection.repo.history

    def compare(first: Source, second: Source) -> int:
        one, other = first.landed.whole.commit, second.landed.whole.commit
        if history.contains(other.id, one.id):
            return -1
        return 1 if history.contains(one.id, other.id) else one.time - other.time

    return sorted(sources.values(), key=cmp_to_key(compare))


def _merged_pull(number: int, connection: Connection, config: Config) -> PullRequest:
    github = connection.github.source
    if (pull := github.pulls.find(number)) is None:
        raise BackportError(
            f"{code(github.repo.name)} has no pull request #{number} that the token can read.",
            "Check the number. For another repository, pass `--repo OWNER/NAME`.",
        )
    if refusal := why_not(pull, config.targets):
        raise refusal
    return pull


def _pull(pull: PullRequest, connection: Connection, config: Config) -> Source:
    pulls = connection.github.source.pulls
    return Source(landed_of(pull, (), connection.repo, pulls, config.picking), pull)


def _commit(commit: str, connection: Connection, config: Config) -> Source:
    """A commit that is all that a pull request landed counts as that pull request."""
    connection.source.fetch_commits([commit], 2)
    landed = Landed.of(connection.repo.objects.commit(commit))
    if connection.project.token and connection.project.repo.name:
        for listed in connection.github.source.pulls.with_commit(commit):
            if listed.merge_commit == commit:
                pull = connection.github.source.pulls.get(listed.number)
                source = _pull(pull, connection, config)
                if source.landed.whole.base == landed.whole.base:
                    if refusal := why_not(pull, config.targets):
                        raise refusal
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
