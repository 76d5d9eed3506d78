"""Labels and globs to branch names, and back."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

from backport.formats.patterns import matches, pattern_of
from backport.model.options import CONFLICT_LABEL, LabelRule, TargetOptions, Templates
from backport.model.pairs import Statement, Via

# Work in progress that GitHub and other tools name after the branch that it is for.
_OTHER_TOOLS = re.compile(r"mergify/|patchback/|gh-readonly-queue/|dependabot/|revert-\d+-")
MAX_LABEL = 50
_BUILT_IN = re.compile(r"(?:needs[\s_-]+)?backport\s*[-/:\s]\s*(\S.*)", re.IGNORECASE)
_TO = re.compile(r"to\s*[-/:\s]\s*(\S.*)", re.IGNORECASE)
_STATE = re.compile(
    r"(?<![a-z])(?:done|fail(?:ed|ure)?|pending|skip(?:ped)?|conflicts?|needed|candidate|complete"
    r"d?|merged|open|created|requested|approved|declined|blocked|manual(?:ly)?|not?|none)(?![a-z])",
    re.IGNORECASE,
)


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


def asks_of(label: str, options: TargetOptions) -> tuple[Statement, ...]:
    text = label.strip()
    if is_our_own(text, options):
        return ()
    for rule in options.label_map:
        if match := rule.pattern.fullmatch(text):
            return _by_rule(match, rule, Via.LABEL, label)
    if options.label_pattern and (match := options.label_pattern.search(text)):
        name = next((group.strip() for group in match.groups() if group), "")
        return (Statement(name, Via.LABEL, label=label),) if name else ()
    if options.built_in_labels and (match := _BUILT_IN.fullmatch(text)):
        return (Statement(match[1], Via.LABEL, label=label, spelling="guessed"),)
    return ()


def asks_in(labels: Iterable[str], options: TargetOptions) -> tuple[Statement, ...]:
    return tuple(ask for label in labels for ask in asks_of(label, options))


def asks_of_milestone(title: str, options: TargetOptions) -> tuple[Statement, ...]:
    for rule in options.milestone_map:
        if title and (match := rule.pattern.fullmatch(title.strip())):
            return _by_rule(match, rule, Via.MILESTONE)
    return ()


def _by_rule(
    match: re.Match[str], rule: LabelRule, via: Via, label: str = ""
) -> tuple[Statement, ...]:
    """Only the rule can give a glob. In the label itself, `*` is a slip."""
    return tuple(
        Statement(
            match.expand(name), via, label=label, spelling="glob" if is_glob(name) else "exact"
        )
        for name in rule.branches
    )


def vetoing(labels: Iterable[str], options: TargetOptions) -> str | None:
    """The first of these labels that is a skip label."""
    skips = {label.casefold() for label in options.skip_labels}
    return next((label for label in labels if label.casefold() in skips), None)


def readings(ask: Statement) -> list[str]:
    """The branch names that it may mean, likeliest first: `to-1.x` could be a branch too."""
    match = _TO.fullmatch(ask.branch) if ask.spelling == "guessed" else None
    return [match[1], ask.branch] if match else [ask.branch]


def is_state(ask: Statement) -> bool:
    return ask.spelling == "guessed" and bool(_STATE.search(ask.branch))


def only_looks_like_a_request(label: str, options: TargetOptions) -> bool:
    looks = re.match(r"(?:needs[\s_-]+)?backport(?![a-z])", label, re.IGNORECASE)
    is_known = asks_of(label, options) or is_our_own(label, options) or _STATE.search(label)
    return bool(looks) and not is_known


def is_our_own(label: str, options: TargetOptions) -> bool:
    if vetoing([label], options) or label.casefold() == CONFLICT_LABEL:
        return True
    # A template that is only the placeholder would match every label.
    templates = {options.done_label, options.failed_label, options.pending_label}
    templates -= {"", "${target_branch}"}
    return any(re.fullmatch(pattern_of(t), label, re.IGNORECASE) for t in templates)


def label_for(branch: str, options: TargetOptions, known: Iterable[str] = ()) -> str | None:
    """A label that our rules map to this branch and no other."""
    for label in (*known, *_spellings(branch, options)):
        asks = asks_of(label, options)
        if len(label) <= MAX_LABEL and len(asks) == 1 and branch in readings(asks[0]):
            return label
    return None


def _spellings(branch: str, options: TargetOptions) -> Iterator[str]:
    """Guesses, made by putting parts of the name where a pattern has its group."""
    yield f"backport {branch}"
    spans = sorted(combinations(range(min(len(branch), 60) + 1), 2), key=lambda s: s[0] - s[1])
    for pattern in (*(rule.pattern for rule in options.label_map), options.label_pattern):
        if pattern:
            # Of a group that does not capture, the first choice will do.
            text = re.sub(r"\(\?:([^|()]*)[^()]*\)\??", r"\1", pattern.pattern)
            before, _, rest = text.partition("(")
            after = rest.rpartition(")")[2]
            for start, end in spans if rest else [(0, 0)]:
                yield _literal(before) + branch[start:end] + _literal(after)


def _literal(pattern: str) -> str:
    """One text that a simple pattern matches."""
    text = re.sub(r"\[\\?([^]^])[^]]*\]", r"\1", pattern.strip("^$").replace(r"\s", " "))
    return re.sub(r"(?<!\\)[?*+]|\\(.)", r"\1", text)
