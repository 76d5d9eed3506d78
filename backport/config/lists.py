"""Reads lists as people type them into a YAML string: with bullets, quotes, brackets, comments."""

import re
from itertools import accumulate

_PAIRS = {'"': '"', "'": "'", "`": "`", "\u201c": "\u201d", "\u2018": "\u2019"}
_QUOTED = "|".join(f"{start}[^{start}{end}\n]*{end}" for start, end in _PAIRS.items())
# A quote counts only at the start of an item, so that the apostrophe in "won't fix" is a letter.
_COMMENT = re.compile(rf"(?<![^\s,\[])(?:{_QUOTED})|(?<!\S)(?P<comment>#.*)")
_LABEL_COMMENT = re.compile(rf"(?<![^\s,\[])(?:{_QUOTED})|(?<!\S)(?P<comment>#+(?!\S).*)")
_WORD = re.compile(rf"(?:{_QUOTED})(?![^\s,;])|[^\s,]+")
_PHRASE = re.compile(rf"(?:{_QUOTED})(?=[ \t]*(?:[,\n]|$))|[^\s,][^,\n]*")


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
