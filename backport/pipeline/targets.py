"""Checks what was asked for against the branches that exist."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches

from backport.config.labels import is_state, readings, vetoing
from backport.config.target_globs import expand_globs, is_glob
from backport.model.errors import BackportError
from backport.model.options import MAX_TARGETS, TargetOptions, Templates
from backport.model.pulls import PullRequest
from backport.model.requests import Ask, Target
from backport.text.globs import matches
from backport.text.quoting import code, codes

_VERSION = re.compile(r"(?:[a-z]+[-/_]){0,2}[a-z]?\d+(?:[._-](?:\d+|[xyz]))*(?:[-/_][a-z]+)?", re.I)
_NOT_IN_A_BRANCH = re.compile(
    r"[\x00-\x20\x7f~^:?*[\\]|\.\.|@\{|//|(?:^|/)\.|\.lock(?:/|$)|^[-/]|[./]$|^(?:@|HEAD|)$|^refs/"
)


@dataclass(frozen=True)
class MatchedTargets:
    targets: tuple[Target, ...]
    unknown: Mapping[Target, BackportError]

    @property
    def labels(self) -> set[str | None]:
        every = (*self.targets, *self.unknown)
        return {ask.label for target in every for ask in target.asks}


class TooManyTargets(BackportError):
    pass


def acts_on(base: str, options: TargetOptions) -> bool:
    return not options.source_branches or matches(options.source_branches, base)


def is_trusted_base(source: PullRequest, options: TargetOptions) -> bool:
    return source.lands_on == source.repo.default_branch or matches(
        options.source_branches, source.lands_on
    )


def is_skipped(source: PullRequest, options: TargetOptions) -> bool:
    return vetoing(source.labels, options) is not None


def is_valid_branch(name: str) -> bool:
    too_long = any(len(part.encode(errors="replace")) > 250 for part in name.split("/"))
    return not (too_long or _NOT_IN_A_BRANCH.search(name))


def with_globs_expanded(
    asks: Iterable[Ask], branches: Collection[str], templates: Templates
) -> list[Ask]:
    """Only `target_branches` takes globs. In a label or a command, `*` is a slip."""
    asks = list(asks)
    # All at once, as a `!glob` takes out what the ones before it brought in.
    listed = [ask.name for ask in asks if _is_listed(ask)]
    wanted = expand_globs(listed, branches, templates.branch)
    expanded = []
    for ask in asks:
        if _is_listed(ask):
            names = expand_globs([ask.name], branches, templates.branch)
            expanded += [replace(ask, name=name) for name in names if name in wanted]
        else:
            expanded.append(ask)
    return expanded


def _is_listed(ask: Ask) -> bool:
    """Whether it comes from `target_branches`, or from a list that stands in for that."""
    return not (ask.label or ask.command or ask.milestone or ask.recalled)


def match_targets(
    asks: Iterable[Ask], source: PullRequest | None, repo: str, branches: Collection[str]
) -> MatchedTargets:
    found: dict[str, list[Ask]] = {}
    unknown: dict[str, tuple[Target, BackportError]] = {}
    for ask in asks:
        names = _named(ask, branches)
        if len(names) == 1:
            found.setdefault(names[0], []).append(ask)
        elif not ask.recalled and (error := _unknown(ask, names, repo, branches)):
            name = readings(ask)[0]
            unknown[name] = Target(repo, name, (ask,), exists=False), error
    if source and source.repo.is_named(repo):
        found.pop(source.lands_on, None)
        if not source.from_fork:
            found.pop(source.head, None)
    targets = tuple(Target(repo, name, tuple(why)) for name, why in found.items())
    return MatchedTargets(targets, dict(unknown.values()))


def refuse_if_too_many(targets: int) -> None:
    if targets > MAX_TARGETS:
        raise TooManyTargets(
            f"There are {targets:,} targets, and the limit is {MAX_TARGETS}.",
            "Ask for fewer at a time.",
        )


def _named(ask: Ask, branches: Collection[str]) -> list[str]:
    names = [name.removeprefix("refs/heads/") for name in readings(ask)]
    if exact := [name for name in names if name in branches]:
        return exact[:1]
    folded = {name.casefold() for name in names}
    return [branch for branch in branches if branch.casefold() in folded]


def _unknown(
    ask: Ask, names: list[str], repo: str, branches: Collection[str]
) -> BackportError | None:
    name = readings(ask)[0]
    what = "label" if ask.label else "milestone or its rule" if ask.milestone else "name"
    if names:
        return BackportError(
            f"{code(name)} matches several branches that differ only in letter case.",
            f"Spell the {what} exactly as the branch.",
            detail=f"They are {codes(names)}.",
        )
    if is_state(ask):
        return None
    if _is_listed(ask) and is_glob(name):
        return BackportError(
            f"No branch of {code(repo)} matches {code(name)}.",
            "Correct the glob. It must be narrower than `*`, and one with `!` must follow another.",
        )
    inside = [
        part for part in dict.fromkeys(re.split(r"[\s,;:=+&|/<>]+", name)) if part in branches
    ]
    several = len(inside) > 1
    near = get_close_matches(name, branches, cutoff=0.8)
    if ask.guessed and not (near or several or _VERSION.fullmatch(name)):
        return None
    fix = f"Correct the {what}, or create the branch and ask again."
    if several:
        fix = "Use one label for each branch." if ask.label else "Put a space between the branches."
    close = near or inside or get_close_matches(name, branches)
    return BackportError(
        f"{code(repo)} has no branch named {code(name)}.",
        fix,
        detail=f"Close matches: {codes(close)}." if close else "",
    )


def branch_name_problem(
    branch: str, heads: Collection[str], reserved: Collection[str]
) -> BackportError | None:
    fix = "Change `branch_name`."
    if not is_valid_branch(branch):
        return BackportError(f"Git cannot create a branch named {code(branch)}.", fix)
    if branch in reserved:
        return BackportError(
            f"The branch name {code(branch)} is taken by a target or by another backport.",
            "Put `${pull_number}` and `${target_branch}` in `branch_name`.",
        )
    for other in heads:
        if other.startswith(f"{branch}/") or branch.startswith(f"{other}/"):
            return BackportError(
                f"Git cannot create {code(branch)}: one branch's name cannot be another's folder.",
                "Delete the other branch, or change `branch_name`.",
                detail=f"It clashes with {code(other)}.",
            )
    return None
