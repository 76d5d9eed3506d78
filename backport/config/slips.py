"""Spots inputs that are valid but unlikely to do what their writer meant."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from backport.config import inputs
from backport.config.labels import asks_of, is_state
from backport.formats.patterns import PLACEHOLDERS
from backport.formats.quoting import code, codes
from backport.model.options import TargetOptions

BRANCH_LISTS = ("supported_branches", "source_branches", "target_branches", "audit_branches")
_STATUS_LABELS = ("done_label", "failed_label", "pending_label")
_LABEL_LISTS = ("add_labels", "default_labels", "skip_label")
_OF_ANY_PULL = tuple(name for name in PLACEHOLDERS if name != "commits")
_TEMPLATES: dict[str, tuple[str, ...]] = {
    "pull_description": PLACEHOLDERS,
    **dict.fromkeys(("branch_name", "pull_title"), _OF_ANY_PULL),
    **dict.fromkeys(("welcome_comment", "docs_preview_url"), _OF_ANY_PULL),
    **dict.fromkeys(_STATUS_LABELS, ("target_branch",)),
    **dict.fromkeys((*_LABEL_LISTS, "target_branches"), ()),
}
_NAMES = "|".join((*PLACEHOLDERS, "title", "number", "author", "body", "base", "branch"))
_LIKE_A_PLACEHOLDER = re.compile(
    r"\$?\{\{[^{}\n]{1,80}\}\}|<%[=-]?[^%\n]{1,80}%>|[$%]\{[^{}\n]{1,80}\}"
    rf"|\{{(?:{_NAMES})\}}|\$[({{]?(?:{_NAMES})\b\)?",
    re.IGNORECASE,
)
_NOT_A_GLOB = re.compile(r"^[/^-]|^\$\w|[$:]$|\\d|\w[|;]\w|[/_-]\.[*+]$|(?<!\$)\{[\w./-]+$")
_RUN_TOGETHER = re.compile(r"""\A- .+ - .+\Z|\w["'] +["']\w""")
# A group of fixed words, and then one that takes any name.
_WORDS_CAPTURED = re.compile(r"[^(\n]*\(([\w |/:-]+)\)[^(|\n]*\((?!\?:)[^()]*[+*]")
# What other tools call them, in lower case and without punctuation.
_OTHER_NAMES = {
    "pull_number": ("number", "prnumber", "sourcepullrequestnumber", "pr", "id"),
    "pull_title": ("title", "prtitle", "sourcepullrequesttitle", "originaltitle"),
    "pull_author": ("author", "user", "login", "sourcepullrequestauthor"),
    "pull_description": ("body", "description", "pullbody", "sourcepullrequestbody"),
    "target_branch": ("base", "branch", "target", "destinationbranch", "basebranch"),
    "issue_refs": ("issues",),
    "commits": ("commitmessages", "mergecommitsha", "sha"),
}
_SPELLINGS = {
    other: name
    for name, others in _OTHER_NAMES.items()
    for other in (name.replace("_", ""), *others)
}


def doubts_about(given: Mapping[str, Any], targets: TargetOptions) -> Iterator[tuple[str, str]]:
    """An input's name, and words that complete "The input X …"."""
    for name, allowed in _TEMPLATES.items():
        if given[name].lower() in ("true", "false"):
            yield name, f"takes text and is not a switch, so {code(given[name])} is read as a word."
        for typed in dict.fromkeys(_LIKE_A_PLACEHOLDER.findall(given[name])):
            if typed not in (f"${{{known}}}" for known in allowed):
                yield name, f"has {code(typed)}, which stays as it is. {_advice(typed, allowed)}"
    for name in (*BRANCH_LISTS, "docs_paths"):
        for item in inputs.words(given[name]):
            if _NOT_A_GLOB.search(item):
                yield name, f"has {code(item)}, but takes names and globs, such as `release/*`."
    for name in _LABEL_LISTS:
        if inputs.is_one_bracketed_label(given[name]):
            fix = "Remove them, or put quotes inside the value to say which you mean."
            yield name, f"is read as one label, {code(given[name])}, with its brackets. {fix}"
        if re.search(r"\w;[ \w]", given[name]):
            yield name, "has a `;`, which is read as part of a label. Put commas between labels."
        if _RUN_TOGETHER.search(given[name]):
            yield name, "seems to have several labels that are read as one. Put commas between."
    for label in inputs.phrases(given["add_labels"]):
        asks = [ask for ask in asks_of(label, targets) if not is_state(ask)]
        if any(ask.spelling != "guessed" or re.search(r"[\d ]", label) for ask in asks):
            fix = "To reach several branches, use `and_newer` or a `label_map` rule."
            yield "add_labels", f"has {code(label)}, but no backport starts another. {fix}"
    for label in inputs.phrases(given["skip_label"]):
        if re.search(r"\*$|^\^|\$$|\w\|\w", label):
            yield "skip_label", f"has {code(label)}, but takes whole labels, not patterns."
    for name in (*_STATUS_LABELS, "branch_name"):
        if inputs.unquoted(given[name]) != given[name]:
            yield name, f"is read with its quotes, as {code(given[name])}. Remove them."
    for name in _STATUS_LABELS:
        if re.search(r"\n|^- |^\[[\"']", given[name]):
            yield name, "takes one label, not a list."
    for name in ("audit_issue", "catch_up"):
        if given[name] and not given["audit"]:
            yield name, "does nothing without `audit: true`."
    for name in ("label_pattern", "copy_labels_pattern", "label_map"):
        if doubled := re.search(r"\\\\[dwsS.]", given[name]):
            yield name, f"has {code(doubled[0])}, which matches a backslash. Write only one."
    for name in ("label_pattern", "copy_labels_pattern"):
        if "\n" not in given[name] and re.search(r"[$)/]\s+#\s", given[name]):
            yield name, "reads what follows `#` as part of the pattern. Move the comment above it."
        if re.search(r"""\$/?[,; ]+/?\^|^r(["']).*\1$""", given[name]):
            yield name, "takes bare regular expressions, one on each line."
    if words := _WORDS_CAPTURED.match(given["label_pattern"]):
        meant = code(f"(?:{words[1]})")
        yield "label_pattern", f"takes its first group for the branch. Write that one as {meant}."
    if "\n" in given["label_pattern"] and "auto" in inputs.lines(given["label_pattern"]):
        yield "label_pattern", "takes `auto` only by itself. Put your own rules in `label_map`."
    if re.search(r"\w\"?, ?\"?[a-zA-Z]", given["copy_labels_pattern"]):
        yield "copy_labels_pattern", "is a regular expression, not a list. Write `bug|security`."


def _advice(typed: str, allowed: tuple[str, ...]) -> str:
    if not allowed:
        return "This input takes no placeholders."
    close = get_close_matches(re.sub("[^a-z]", "", typed.lower()), _SPELLINGS, 1, cutoff=0.75)
    if close and _SPELLINGS[close[0]] in allowed:
        return f"Write `${{{_SPELLINGS[close[0]]}}}`."
    return f"This input takes {codes([f'${{{name}}}' for name in allowed])}."
