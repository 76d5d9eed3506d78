"""Reads the text that people type into inputs. A `ValueError` completes "The input X …"."""

import re
from contextlib import suppress

from backport.config import lists
from backport.config.korthout import python_regex
from backport.config.lists import phrases as phrases
from backport.config.lists import words as words
from backport.text.quoting import code

_REGEX_LITERAL = re.compile(r"/(.+)/([dgimsuvy]*)")


def branch_globs(text: str) -> tuple[str, ...]:
    return tuple(re.sub("^(!?)refs/heads/", r"\1", word) for word in words(text))


def path_globs(text: str) -> tuple[str, ...]:
    """`./docs/` means the files in that folder."""
    globs = (re.sub(r"^(!?)\./", r"\1", word) for word in words(text))
    return tuple(f"{glob}**" if glob.endswith("/") else glob for glob in globs)


def skip_labels(text: str) -> tuple[str, ...]:
    """Version 1 took the whole text as one label, and a label of that name still vetoes."""
    listed = phrases(text)
    return (*listed, text) if listed and text not in listed else listed


def accounts(text: str) -> tuple[str, ...]:
    """Users or teams, with or without `@` and the organisation."""
    return tuple(word.removeprefix("@").rpartition("/")[2] for word in words(text))


def pull_number(text: str) -> int:
    if not (match := re.fullmatch(r"#?0*([1-9][0-9]{0,9})", lists.unquoted(text.strip()))):
        raise ValueError(f"must be a pull request's number, such as `123`, not {code(text)}.")
    return int(match[1])


def repository(text: str) -> str:
    text = lists.unquoted(text)
    if not (match := re.fullmatch(r"(\w[\w.-]*/(?!\.+$)[\w.-]+?)(?:\.git)?/?", text, re.ASCII)):
        raise ValueError(f"must be `owner/name`, not {code(text)}.")
    return match[1]


def regex(text: str, flags: int = 0) -> re.Pattern[str]:
    source = lists.unquoted(text)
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
            return _any_of(lists.lines(text) if "\n" in text else [text.removeprefix("- ")], flags)
    return regex(text, flags)


def _any_of(lines: list[str], flags: int) -> re.Pattern[str]:
    if len(lines) == 1:
        return regex(lines[0], flags)
    choices = []
    for line in filter(None, (re.sub(r"^\||(?<!\\)\|$", "", line).strip() for line in lines)):
        one = regex(line, flags)
        scope = "i" if one.flags & re.IGNORECASE else ""
        choices.append(f"(?{scope}:{one.pattern.removeprefix('(?i)')})")
    return regex("|".join(choices) or "(?!)", flags)


def label_pattern(text: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    pattern = any_regex(text, flags)
    if not pattern.groups:
        raise ValueError("needs a group around the branch name, as in `^backport (.+)$`.")
    return pattern
