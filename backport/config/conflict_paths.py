"""Reads the input `conflict_paths`. A `ValueError` completes "The input X …"."""

import re

from backport.config import inputs
from backport.model.conflicts import PathAction, PathPolicy
from backport.text.quoting import code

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
