"""Turns the globs in `target_branches` into the names of branches."""

import re
from collections.abc import Collection, Sequence

from backport.model.options import Templates
from backport.text.globs import matches
from backport.text.templates import pattern_of

# Work in progress that GitHub and other tools name after the branch that it is for.
_OTHER_TOOLS = re.compile(r"mergify/|patchback/|gh-readonly-queue/|dependabot/|revert-\d+-")


def is_glob(name: str) -> bool:
    return bool(re.search(r"[*?[]|^!", name))


def expand_globs(
    names: Sequence[str], branches: Collection[str], branch_template: str
) -> tuple[str, ...]:
    """Each glob gives way to the branches that it matches, and a later `!glob` takes some out.

    A glob that matches nothing, or that would match anything, stays as it is, so that it is
    reported like any other branch that does not exist.
    """
    found: list[str] = []
    for name in names:
        if name in branches or not is_glob(name):
            found.append(name)
        elif name.startswith("!"):
            found = [kept for kept in found if not matches([name[1:]], kept)] if found else [name]
        else:
            fitting = [b for b in branches if name.strip("*/") and matches([name], b)]
            wanted = [b for b in fitting if not is_a_backports_branch(b, branches, branch_template)]
            found += sorted(wanted) or [name]
    return tuple(dict.fromkeys(found))


def is_a_backports_branch(name: str, branches: Collection[str] | None, template: str) -> bool:
    """With no `branches`, whether it has the shape of one."""
    groups = {"pull_number": r"\d+", "target_branch": "(.+)"}
    for known in (template, Templates.branch):
        match = re.fullmatch(pattern_of(known, groups), name)
        targets = match.groups() if match and branches is not None else ()
        if match and all(target in (branches or ()) and target != name for target in targets):
            return True
    return bool(_OTHER_TOOLS.match(name))
