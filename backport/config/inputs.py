"""Reads the text that people type into inputs. A `ValueError` completes "The input X …"."""

import re

from backport.config.korthout import python_regex
from backport.model.options import LabelRule
from backport.text.quoting import code

_REFERENCE = re.compile(r"\$(?:(\d)|\{(\w+)\}|<(\w+)>)")


def words(text: str) -> tuple[str, ...]:
    """Items that hold no spaces, between commas, spaces or line breaks."""
    return tuple(dict.fromkeys(re.findall(r"[^\s,]+", _without_bullets(text))))


def phrases(text: str) -> tuple[str, ...]:
    """Items that may hold spaces, between commas or line breaks."""
    items = (item.strip() for item in re.split(r"[,\r\n]", _without_bullets(text)))
    return tuple(dict.fromkeys(item for item in items if item))


def _without_bullets(text: str) -> str:
    return re.sub(r"(?m)^\s*- +", "", text)


def accounts(text: str) -> tuple[str, ...]:
    """Users or teams, with or without `@` and the organisation."""
    return tuple(word.removeprefix("@").rpartition("/")[2] for word in words(text))


def pull_number(text: str) -> int:
    if not (match := re.fullmatch(r"#?0*([1-9][0-9]{0,9})", text.strip())):
        raise ValueError(f"must be a pull request's number, such as `123`, not {code(text)}.")
    return int(match[1])


def repository(text: str) -> str:
    if not (match := re.fullmatch(r"(\w[\w.-]*/(?!\.+$)[\w.-]+?)(?:\.git)?/?", text, re.ASCII)):
        raise ValueError(f"must be `owner/name`, not {code(text)}.")
    return match[1]


def regex(text: str, flags: int = 0) -> re.Pattern[str]:
    try:
        return re.compile(python_regex(text), flags)
    except (re.error, OverflowError) as error:
        raise ValueError(
            f"has a bad regular expression, {code(text)}: {error}. Correct it."
        ) from None


def label_pattern(text: str) -> re.Pattern[str]:
    pattern = regex(text, re.IGNORECASE)
    if not pattern.groups:
        raise ValueError("needs a group around the branch name, as in `^backport (.+)$`.")
    return pattern


def label_map(text: str) -> tuple[LabelRule, ...]:
    lines = (line.strip() for line in text.splitlines())
    return tuple(_rule(line) for line in lines if line and not line.startswith("#"))


def _rule(line: str) -> LabelRule:
    label, _, branches = (part.strip() for part in line.rpartition("->"))
    if not (label and words(branches)):
        raise ValueError(f"has the line {code(line)}. Write each rule as `label -> branch`.")
    pattern = regex(label, re.IGNORECASE)

    def group(reference: re.Match[str]) -> str:
        name = reference[reference.lastindex or 0]
        if not (int(name) <= pattern.groups if name.isdigit() else name in pattern.groupindex):
            raise ValueError(f"uses {code(reference[0])} in {code(line)}. Add that group.")
        return f"\\g<{name}>"

    templates = (_REFERENCE.sub(group, name.replace("\\", "\\\\")) for name in words(branches))
    return LabelRule(pattern, tuple(templates))
