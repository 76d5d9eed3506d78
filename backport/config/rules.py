"""Reads the inputs with a rule a line. A `ValueError` or a doubt completes "The input X …"."""

import re
from dataclasses import dataclass
from functools import reduce

from backport.config import inputs
from backport.formats.quoting import code
from backport.model.options import LabelRule
from backport.model.picks import PathAction, PathPolicy

_REFERENCE = re.compile(r"\$(?:(\d)|\{(\w+)\}|<(\w+)>)")
_MILESTONE = re.compile(r"milestone\s*:\s*(\S.*)", re.IGNORECASE)
_ARROWS = (" --> ", " ==> ", "->", "=>", "\u2192")
_ACTIONS: dict[str, PathAction] = {
    "keeptarget": "keep-target",
    "takesource": "take-source",
    "union": "union",
}
_RULE = re.compile(
    r"(.+?)(?:->|=>|→)\s*['\"`]?(keep[-_ ]?target|take[-_ ]?source|union)['\"`]?(?![\w-])(.*)",
    re.IGNORECASE,
)
_BEFORE_NOTE = re.compile(r"^\s*(?:->|[#:,;]|--?\s)?\s*")


@dataclass(frozen=True)
class LabelMap:
    labels: tuple[LabelRule, ...] = ()
    milestones: tuple[LabelRule, ...] = ()
    doubts: tuple[str, ...] = ()


def read_label_map(text: str) -> LabelMap:
    rules = LabelMap()
    for typed in text.splitlines():
        try:
            rules = reduce(_with_line, inputs.lines(typed), rules)
        except ValueError as error:
            if not re.search(r"(?i)(\s#|milestone\s*:).*->", typed):
                raise
            hint = "If `#` or `milestone:` is part of a label, put that label in quotes."
            raise ValueError(f"{error} {hint}") from None
    return rules


def _with_line(rules: LabelMap, line: str) -> LabelMap:
    arrow = next((arrow for arrow in _ARROWS if arrow in line), "->")
    left, _, right = (part.strip() for part in line.rpartition(arrow))
    if not (left and inputs.words(right)):
        raise ValueError(f"has the line {code(line)}. Write each rule as `label -> branch`.")
    milestone = _MILESTONE.fullmatch(left)
    name = inputs.unquoted(milestone[1] if milestone else left)
    rule = _rule(name, right, line)
    doubts = rules.doubts
    if re.search(rf"{arrow}\s*[^\s,;]+[\s,;]+\S", left):
        doubts += (
            f"reads {code(line)} as one rule, for the label {code(left)}. "
            "Give each rule its own line, under `label_map: |`.",
        )
    elif _is_hidden(rule, rules.milestones if milestone else rules.labels):
        doubts += (
            f"never uses {code(line)}, because an earlier rule matches first. "
            "List all the branches in one rule, as in `lts -> 1.x 2.x`.",
        )
    if re.search(r"\\\d", right):
        doubts += (f"has a backslash in {code(right)}. Write a group as `$1`.",)
    if re.fullmatch(r"[\w /:-]+[ /:_-]\*", name):
        doubts += (f"reads {code(name)} as a regular expression. Write {code(name[:-1] + '.*')}.",)
    if re.fullmatch(r"[\w./:-]+(?:, *[\w./:-]+)+", name):
        either = code(re.sub(", *", "|", name))
        doubts += (f"reads {code(name)} as one name. For any of them, write {either}.",)
    own = (rule, *_to_the_letter(rule, name, right))
    if not milestone:
        return LabelMap((*rules.labels, *own), rules.milestones, doubts)
    return LabelMap(rules.labels, (*rules.milestones, *own), doubts)


def _to_the_letter(rule: LabelRule, name: str, branches: str) -> tuple[LabelRule, ...]:
    """As a regular expression, `[LTS]` or `c++` would not match the label of that name."""
    if rule.pattern.fullmatch(name) or _REFERENCE.search(branches) or re.search(r"[\\^$/]", name):
        return ()
    return (LabelRule(re.compile(re.escape(name), re.IGNORECASE), rule.branches),)


def _is_hidden(rule: LabelRule, earlier: tuple[LabelRule, ...]) -> bool:
    text = rule.pattern.pattern.strip("^$")
    is_one_label = not re.search(r"[(\[*+?|{]|\\\w", text)
    return any(
        other.pattern.pattern.strip("^$") == text
        or (is_one_label and other.pattern.fullmatch(text.replace("\\", "")))
        for other in earlier
    )


def _rule(name: str, branches: str, line: str) -> LabelRule:
    pattern = inputs.regex(name, re.IGNORECASE)

    def group(reference: re.Match[str]) -> str:
        name = reference[reference.lastindex or 0]
        if not (int(name) <= pattern.groups if name.isdigit() else name in pattern.groupindex):
            raise ValueError(f"uses {code(reference[0])} in {code(line)}. Add that group.")
        return f"\\g<{name}>"

    escaped = (branch.replace("\\", "\\\\") for branch in inputs.words(branches))
    return LabelRule(pattern, tuple(_REFERENCE.sub(group, branch) for branch in escaped))


def path_policies(text: str) -> tuple[PathPolicy, ...]:
    # Not `inputs.lines`, since what follows a `#` here is the note.
    lines = (inputs.unquoted(line.strip().removeprefix("- ").strip()) for line in text.splitlines())
    return tuple(
        policy
        for line in lines
        if line and not line.startswith("#")
        for policy in _policies_in(line)
    )


def _policies_in(line: str) -> list[PathPolicy]:
    match = _RULE.fullmatch(line)
    if not match or not (globs := inputs.path_globs(match[1].strip())):
        raise ValueError(
            f"has the line {code(line)}. Write each rule as `GLOB -> keep-target`, "
            "`GLOB -> take-source` or `GLOB -> union`, with any note after it."
        )
    if _RULE.fullmatch(match[3]):
        raise ValueError(f"has two rules in {code(line)}. Give each a line, under `|` in YAML.")
    inputs.refuse_shell_globs(match[1])
    if any(glob.startswith("!") for glob in globs):
        raise ValueError(f"cannot exclude paths with `!`, as in {code(line)}. Narrow the glob.")
    action = _ACTIONS[re.sub("[-_ ]", "", match[2].lower())]
    note = _BEFORE_NOTE.sub("", match[3]).strip()
    note = note[1:-1] if re.fullmatch(r"\([^()]*\)|`[^`]*`", note) else inputs.unquoted(note)
    return [PathPolicy(glob.removeprefix("/"), action, note) for glob in globs]
