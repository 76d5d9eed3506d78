"""Finds the commit that brought a lacking name."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from backport.git.repo import Repo
from backport.model.hints import Lack
from backport.model.picks import FileConflict
from backport.names.languages import language_of
from backport.resolving.syntax.readers import read
from backport.resolving.syntax.reading import Owner

HISTORY_DEPTH = 1000
_MAX_TRACED = 20


def fetch_history(repo: Repo, base: str, onto: str) -> None:
    repo.source.fetch_commits([base, onto] if repo.source is repo.target else [base], HISTORY_DEPTH)
    repo.target.fetch_commits([onto], HISTORY_DEPTH)


def declined_for(files: Sequence[FileConflict]) -> tuple[Lack, ...]:
    """The names for lack of which proposals were declined."""
    lacks = (lack for file in files for decline in file.declines for lack in decline.lacks)
    return tuple(dict.fromkeys(lacks))


def with_origins(repo: Repo, lacks: Sequence[Lack], base: str, onto: str) -> tuple[Lack, ...]:
    """Looks in what `base` has and `onto` lacks. Call it within a time limit."""
    fetch_history(repo, base, onto)
    traced = lacks[:_MAX_TRACED]
    selection = repo.history.lacking(base, onto)
    if repo.downloads:
        repo.need_blobs(repo.history.versions(selection, [lack.path for lack in traced]))
    parents = repo.history.parents_in([base], [onto])
    found = (_first_with(_has(repo, lack, base, onto), base, parents) for lack in traced)
    named = (replace(lack, commit=commit) for lack, commit in zip(traced, found, strict=True))
    return (*named, *lacks[_MAX_TRACED:])


def _has(repo: Repo, lack: Lack, base: str, onto: str) -> Callable[[str], bool]:
    """Tells whether a commit has the name."""
    objects = repo.objects

    def exists(commit: str) -> bool:
        return objects.entry(objects.tree(commit), lack.path) is not None

    def scopes(commit: str) -> set[Owner]:
        text = objects.content(objects.entry(objects.tree(commit), lack.path)) or b""
        bindings = read(lack.path, text).bindings
        return {scope for scope, name in bindings if name == lack.name + lack.shape}

    if not language_of(lack.path) or not scopes(base):
        return exists  # The name is the file's own.
    new = scopes(base) - scopes(onto)  # The target may have the word too, for something else.
    return lambda commit: bool(scopes(commit) & new)


def _first_with(has: Callable[[str], bool], tip: str, parents: dict[str, list[str]]) -> str | None:
    """Bisects along the first parents, and then within the merge that it finds."""
    line = [tip]
    while parents.get(line[-1]):
        line.append(parents[line[-1]][0])
    first_without = bisect_left(line, True, key=lambda commit: not has(commit))
    if first_without in (0, len(line)):
        return None  # It is older than the target, or than the history that we have.
    commit = line[first_without - 1]
    inner = (_first_with(has, parent, parents) for parent in parents[commit][1:])
    return next(filter(None, inner), commit)
