"""Reads the text that people type into inputs, with its bullets, quotes, brackets and comments.

A `ValueError` completes "The input X …".
"""

import re
from contextlib import suppress
from itertools import accumulate

from backport.config.korthout import python_regex
from backport.formats.quoting import code

_PAIRS = {'"': '"', "'": "'", "`": "`", "\u201c": "\u201d", "\u2018": "\u2019"}
_QUOTED = "|".join(f"{start}[^{start}{end}\n]*{end}" for start, end in _PAIRS.items())
# A quote counts only at the start of an item, so that the apostrophe in "won't fix" is a letter.
_COMMENT = re.compile(rf"(?<![^\s,\[])(?:{_QUOTED})|(?<!\S)(?P<comment>#.*)")
_LABEL_COMMENT = re.compile(rf"(?<![^\s,\[])(?:{_QUOTED})|(?<!\S)(?P<comment>#+(?!\S).*)")
_WORD = re.compile(rf"(?:{_QUOTED})(?![^\s,;])|[^\s,]+")
_PHRASE = re.compile(rf"(?:{_QUOTED})(?=[ \t]*(?:[,\n]|$))|[^\s,][^,\n]*")
_NUMBER = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+\.?[0-9]*)(?:[eE][-+]?[0-9]+)?")
_REGEX_LITERAL = re.compile(r"/(.+)/([dgimsuvy]*)")
_MEANT_FOR_A_SHELL = re.compile(
    r"(?:^!?|\*)\?|(?<![]\\])\?(?:[.?]|$)|(?<![]\\])\+.*\*|\*.*(?<![]\\])\+"
)


def as_the_runner_passes(unquoted_value: str) -> str:
    """The runner reads YAML and prints each value again, so `3.10` arrives as `3.1`."""
    if _NUMBER.fullmatch(unquoted_value):
        return f"{float(unquoted_value):.15g}"
    if re.fullmatch("True|TRUE|False|FALSE", unquoted_value):
        return unquoted_value.lower()
    return "" if unquoted_value in ("~", "null", "Null", "NULL") else unquoted_value


def words(text: str) -> tuple[str, ...]:
    """Items that hold no spaces, between commas, spaces or line breaks."""
    # YAML drops a comment that is the whole value, so a lone `#1` was quoted, and is meant.
    is_lone = re.fullmatch(r"#[^\s#]+", text)
    plain = text if is_lone else _plain(text, _COMMENT)
    if _is_bracketed(plain) and not re.fullmatch(r"\[(?:\w-\w)+\]", plain):
        plain = plain[1:-1]
    items = (unquoted(item.rstrip(";")) for item in _WORD.findall(plain))
    parts = (part for item in items for part in re.findall(r"[^\s,]+", item))
    # Folded into one line, a list keeps its bullets between the items.
    return tuple(dict.fromkeys(part for part in parts if part != "-"))


def phrases(text: str) -> tuple[str, ...]:
    """Items that may hold spaces, between commas or line breaks."""
    plain = _plain(text, _LABEL_COMMENT)
    if _is_bracketed(plain) and not is_one_bracketed_label(plain):
        plain = plain[1:-1]
    items = (unquoted(item.strip()).strip() for item in _PHRASE.findall(plain))
    return tuple(dict.fromkeys(filter(None, items)))


def lines(text: str) -> list[str]:
    """Items that take a line each, and may hold any punctuation."""
    plain = _plain(re.sub(r"(?m)^[ \t]*#.*", "", text), _LABEL_COMMENT)
    return [unquoted(line) for line in plain.split("\n") if line]


def is_one_bracketed_label(text: str) -> bool:
    """`[WIP]` could be a list, but labels are often named so."""
    inside = text[1:-1].strip()
    return _is_bracketed(text) and bool(inside) and not re.search(f"[,\n]|^(?:{_QUOTED})$", inside)


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


def _plain(text: str, comment: re.Pattern[str]) -> str:
    """Without comments, bullets and blank lines."""
    kept = (comment.sub(lambda m: "" if m["comment"] else m[0], line) for line in text.splitlines())
    found = [line.strip() for line in kept if line.strip()]
    # Alone, `* !main` is two globs.
    has_stars = len(found) > 1 and all(line.startswith("* ") for line in found)
    bullet = r"^\*\s+" if has_stars else r"^[-\u2022](?:\s+|$)"
    return "\n".join(re.sub(bullet, "", line) for line in found)


def _is_bracketed(text: str) -> bool:
    """Whether one pair of brackets holds it all, unlike in `[0-9].[0-9]`."""
    depths = list(accumulate({"[": 1, "]": -1}.get(char, 0) for char in text))
    return text.startswith("[") and depths[-1] == 0 and all(depths[:-1])


def is_printed_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) and as_the_runner_passes(text) == text


def branch_globs(text: str) -> tuple[str, ...]:
    return tuple(re.sub("^(!?)refs/heads/", r"\1", glob) for glob in words(text))


def path_globs(text: str) -> tuple[str, ...]:
    """`./docs/` means the files in that folder."""
    globs = (re.sub(r"^(!?)\./", r"\1", glob) for glob in words(text))
    return tuple(f"{glob}**" if glob.endswith("/") else glob for glob in globs)


def refuse_shell_globs(text: str) -> None:
    for glob in words(text):
        if _MEANT_FOR_A_SHELL.search(re.sub(r"(\.[a-zA-Z]{2,})\?$", r"\1", glob)):
            raise ValueError(
                f"has {code(glob)}, in which `?` or `+` applies to the character before it, unlike "
                "in a shell. Write `[0-9]` for any digit, and `\\+` for a plus sign."
            )


def reviewers(users: str, teams: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Users and teams, with or without `@`. Only a team has an organisation before its name."""
    named = [word.removeprefix("@") for word in words(users)]
    groups = (*words(teams), *(name for name in named if "/" in name))
    slugs = (name.removeprefix("@").rpartition("/")[2] for name in groups)
    return tuple(name for name in named if "/" not in name), tuple(dict.fromkeys(slugs))


def pull_number(text: str) -> int:
    if not (match := re.fullmatch(r"#?0*([1-9][0-9]{0,9})", unquoted(text.strip()))):
        raise ValueError(f"must be a pull request's number, such as `123`, not {code(text)}.")
    return int(match[1])


def repository(text: str) -> str:
    text = unquoted(text)
    if not (match := re.fullmatch(r"(\w[\w.-]*/(?!\.+$)[\w.-]+?)(?:\.git)?/?", text, re.ASCII)):
        raise ValueError(f"must be `owner/name`, not {code(text)}.")
    return match[1]


def regex(text: str, flags: int) -> re.Pattern[str]:
    source = unquoted(text)
    if literal := _REGEX_LITERAL.fullmatch(source):
        source = literal[1]
        flags |= re.IGNORECASE if "i" in literal[2] else 0
    try:
        return re.compile(python_regex(source), flags)
    except (re.error, OverflowError) as error:
        raise ValueError(
            f"has a bad regular expression, {code(text)}: {error}. Correct it."
        ) from None


def any_regex(text: str, flags: int = 0) -> re.Pattern[str]:
    """One expression, or one on each line. No label holds a line break."""
    if not re.match(r"\(\?[a-z]*x", text):  # a verbose expression may take several lines
        with suppress(ValueError):
            return _any_of(lines(text) if "\n" in text else [text.removeprefix("- ")], flags)
    return regex(text, flags)


def _any_of(patterns: list[str], flags: int) -> re.Pattern[str]:
    if len(patterns) == 1:
        return regex(patterns[0], flags)
    choices = []
    for line in filter(None, (re.sub(r"^\||(?<!\\)\|$", "", line).strip() for line in patterns)):
        one = regex(line, flags)
        scope = "i" if one.flags & re.IGNORECASE else ""
        choices.append(f"(?{scope}:{one.pattern.removeprefix('(?i)')})")
    return regex("|".join(choices) or "(?!)", flags)


def label_pattern(text: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    pattern = any_regex(text, flags)
    if not pattern.groups:
        raise ValueError("needs a group around the branch name, as in `^backport (.+)$`.")
    return pattern


def labels_to_copy(text: str) -> re.Pattern[str] | None:
    """Other tools have a switch for this."""
    switch = unquoted(text).lower()
    return None if switch == "false" else any_regex("." if switch == "true" else text)
