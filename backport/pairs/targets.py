"""Checks the names that people give against the branches that exist."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches

from backport.config.labels import expand_globs, is_glob, is_state, readings, vetoing
from backport.formats.patterns import matches
from backport.formats.quoting import code, codes
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.options import MAX_TARGETS, TargetOptions, Templates
from backport.model.pairs import Statement, Via

_VERSION = re.compile(r"(?:[a-z]+[-/_]){0,2}[a-z]?\d+(?:[._-](?:\d+|[xyz]))*(?:[-/_][a-z]+)?", re.I)
_NOT_IN_A_BRANCH = re.compile(
    r"[\x00-\x20\x7f~^:?*[\\]|\.\.|@\{|//|(?:^|/)\.|\.lock(?:/|$)|^[-/]|[./]$|^(?:@|HEAD|)$|^refs/"
)


@dataclass(frozen=True)
class Matched:
    by_branch: dict[str, list[Statement]]
    unmatched: list[Statement]  # they name no branch, or several


class TooManyTargets(BackportError):
    pass


def acts_on(base: str, options: TargetOptions) -> bool:
    return not options.source_branches or matches(options.source_branches, base)


def is_trusted_base(source: PullRequest, options: TargetOptions) -> bool:
    return source.lands_on == source.repo.default_branch or matches(
        options.source_branches, source.lands_on
    )


def why_not(source: PullRequest, options: TargetOptions) -> BackportError | None:
    """Why no branch at all can have a backport of it."""
    if label := vetoing(source.labels, options):
        cause = f"#{source.number} has the label {code(label)}, which vetoes every backport."
        return BackportError(cause, "Remove it to backport.")
    if not acts_on(source.lands_on, options):
        cause = (
            f"The base of #{source.number}, {code(source.lands_on)}, is not in `source_branches`."
        )
        return BackportError(cause, "Add it there to backport from it.")
    if source.state != "merged":
        return BackportError(
            f"#{source.number} is not merged.", "Only merged changes are backported."
        )
    return None


def no_targets(source: PullRequest, named: Collection[str] = ()) -> BackportError:
    """`named` holds the branches that were asked for, all of which were passed over."""
    if named:
        branch = next(iter(named))
        how = "was merged into" if branch.casefold() == source.lands_on.casefold() else "came from"
        cause = f"#{source.number} {how} {code(branch)}, so the change is there already."
        return BackportError(cause, "Name another branch.")
    return BackportError(f"#{source.number} has no backport label.", "Add one, or name a branch.")


def refuse_if_too_many(targets: int) -> None:
    if targets > MAX_TARGETS:
        raise TooManyTargets(
            f"There are {targets:,} targets, and the limit is {MAX_TARGETS}.",
            "Ask for fewer at a time.",
        )


def match_targets(
    statements: Iterable[Statement],
    source: PullRequest | None,
    repo: str,
    branches: Collection[str],
    templates: Templates,
) -> Matched:
    """Leaves out the source's own base and head, which have the change."""
    found: dict[str, list[Statement]] = defaultdict(list)
    unmatched: list[Statement] = []
    for each in _with_globs_expanded(list(statements), branches, templates):
        names = _named(each, branches)
        (found[names[0]] if len(names) == 1 else unmatched).append(each)
    if source and source.repo.is_named(repo):
        found.pop(source.lands_on, None)
        if not source.from_fork:
            found.pop(source.head, None)
    return Matched(dict(found), unmatched)


def _with_globs_expanded(
    statements: list[Statement], branches: Collection[str], templates: Templates
) -> Iterable[Statement]:
    for each in statements:
        # Those of one list go together, as a `!glob` takes out what the others brought in.
        together = [s for s in statements if (s.via, s.label) == (each.via, each.label)]
        if not any(other.spelling == "glob" for other in together):
            yield each
            continue
        kept = expand_globs([other.branch for other in together], branches, templates.branch)
        names = expand_globs([each.branch], branches, templates.branch)
        yield from (replace(each, branch=name) for name in names if name in kept)


def _named(statement: Statement, branches: Collection[str]) -> list[str]:
    names = [name.removeprefix("refs/heads/") for name in readings(statement)]
    if exact := [name for name in names if name in branches]:
        return exact[:1]
    folded = {name.casefold() for name in names}
    return [branch for branch in branches if branch.casefold() in folded]


def why_unmatched(
    statement: Statement, repo: str, branches: Collection[str]
) -> BackportError | None:
    """None for a label that may well mean something else than a branch."""
    name = readings(statement)[0]
    what = {Via.LABEL: "label", Via.MILESTONE: "milestone or its rule"}.get(statement.via, "name")
    if names := _named(statement, branches):
        return BackportError(
            f"{code(name)} matches several branches that differ only in letter case.",
            f"Spell the {what} exactly as the branch.",
            detail=f"They are {codes(names)}.",
        )
    if is_state(statement):
        return None
    if statement.spelling == "glob" and is_glob(name):
        return BackportError(
            f"No branch of {code(repo)} matches {code(name)}.",
            "Correct the glob. It must be narrower than `*`, and one with `!` must follow another.",
        )
    inside = [
        part for part in dict.fromkeys(re.split(r"[\s,;:=+&|/<>]+", name)) if part in branches
    ]
    several = len(inside) > 1
    near = get_close_matches(name, branches, cutoff=0.8)
    if statement.spelling == "guessed" and not (near or several or _VERSION.fullmatch(name)):
        return None
    fix = f"Correct the {what}, or create the branch and ask again."
    if several and statement.label:
        fix = "Use one label for each branch."
    elif several:
        fix = "Put a space between the branches."
    close = near or inside or get_close_matches(name, branches)
    return BackportError(
        f"{code(repo)} has no branch named {code(name)}.",
        fix,
        detail=f"Close matches: {codes(close)}." if close else "",
    )


def names_no_branch(label: Statement, source: PullRequest) -> BackportError:
    return BackportError(
        f"The label {code(label.label)} names no branch that #{source.number} could go to."
    )


def is_a_slip(statement: Statement, branches: Collection[str]) -> bool:
    """Whether it is nearly a branch's name, or differs from one only in its numbers."""
    name = readings(statement)[0]
    shapes = {re.sub(r"\d+", "0", branch) for branch in branches}
    is_near = bool(get_close_matches(name, branches, cutoff=0.8))
    return is_near or re.sub(r"\d+", "0", name) in shapes


def branches_named(
    names: Iterable[str], repo: str, branches: Collection[str], templates: Templates
) -> tuple[list[str], list[BackportError]]:
    """For names and globs that a person lists: the branches, and why some name none."""
    matched = match_targets(listed(names, Via.DIRECT), None, repo, branches, templates)
    errors = (why_unmatched(each, repo, branches) for each in matched.unmatched)
    return list(matched.by_branch), [error for error in errors if error]


def listed(names: Iterable[str], via: Via, by: str = "") -> tuple[Statement, ...]:
    """Requests for `target_branches`, or for a list that stands in for that."""
    return tuple(Statement(name, via, by=by, spelling="glob") for name in names)


def is_valid_branch(name: str) -> bool:
    too_long = any(len(part.encode(errors="replace")) > 250 for part in name.split("/"))
    return not (too_long or _NOT_IN_A_BRANCH.search(name))


def name_in_use(branch: str) -> BackportError:
    return BackportError(
        f"{code(branch)} is in use for another backport.",
        "Put `${pull_number}` and `${target_branch}` in `branch_name`, and make it differ "
        "between repositories.",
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
