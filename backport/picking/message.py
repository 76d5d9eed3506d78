"""The message of a picked commit, and reading it back."""

import re
from collections.abc import Iterable

from backport.model.commits import Commit, Identity

_PICKED_FROM = re.compile(r"^\(cherry picked from commit ([0-9a-f]{40,64})\)\s*$", re.MULTILINE)
_CO_AUTHOR = re.compile(r"^Co-authored-by[ \t]*:(.*)$", re.MULTILINE | re.IGNORECASE)
_TRAILER = re.compile(r"[A-Za-z0-9-]+\s*:")
_WRITTEN_BY_GIT = ("Signed-off-by: ", "(cherry picked from commit ")


def picked_message(message: str, source: str, signoff: Identity | None) -> str:
    lines = [f"(cherry picked from commit {source})"]
    if signoff:
        lines.append(f"Signed-off-by: {signoff}")
    return with_trailers(message, lines)


def with_co_authors(message: str, author: Identity, commits: Iterable[Commit]) -> str:
    """For a commit by `author` that stands for all of `commits`: credits everyone that they do."""
    people = []
    for commit in commits:
        if len(commit.parents) < 2:  # whoever merges the base into a branch writes nothing by it
            people.append(str(commit.author))
        people += _co_authors(commit.message)
    last_paragraph = message.rstrip().rpartition("\n\n")[2]  # no other counts as trailers
    credited = {person.casefold() for person in (str(author), *_co_authors(last_paragraph))}
    trailers = []
    for person in people:
        if person.casefold() not in credited:
            credited.add(person.casefold())
            trailers.append(f"Co-authored-by: {person}")
    return with_trailers(message, trailers) if trailers else message


def _co_authors(message: str) -> list[str]:
    return [person.strip() for person in _CO_AUTHOR.findall(message) if person.strip()]


def with_trailers(message: str, trailers: list[str]) -> str:
    """Joins any trailers that are there: git reads only the last paragraph as trailers."""
    lines = message.rstrip().split("\n")
    end = len(lines)
    while end and (lines[end - 1].startswith("#") or not lines[end - 1].strip()):
        end -= 1  # git looks past closing comment lines
    start = end
    while start and lines[start - 1].strip():
        start -= 1
    if start and _are_trailers(lines[start:end]):
        lines[end:end] = trailers
    else:
        lines += ["", *trailers]
    return "\n".join(lines).lstrip("\n") + "\n"


def _are_trailers(paragraph: list[str]) -> bool:
    lines = [line for line in paragraph if not line.startswith(("#", " ", "\t"))]
    by_git = [line for line in lines if line.startswith(_WRITTEN_BY_GIT)]
    trailers = [line for line in lines if line in by_git or _TRAILER.match(line)]
    return bool(trailers) and len(trailers) * (4 if by_git else 1) >= len(lines)


def picked_from(message: str) -> set[str]:
    return set(_PICKED_FROM.findall(message))
